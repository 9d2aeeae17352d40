#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace beamheat {

/// A problem or a warning as data. Wordings.h has the codes, and `notice` to make one.
struct Notice {
    /// A number, a text, or a notice that is part of this one.
    struct Detail {
        template <typename Number>
            requires std::is_arithmetic_v<Number>
        explicit Detail(Number value) : number(static_cast<double>(value))
        {
        }
        explicit Detail(std::string_view value) : text(value) {}
        explicit Detail(const Notice &value) : inner{value} {}

        std::string name;
        std::optional<double> number;
        std::string text;
        std::vector<Notice> inner; ///< One at most.
    };

    std::string code;
    std::string
        key; ///< What in the case it is about, such as layer.0 or beam.0.power. May be empty.
    std::vector<Detail> details;

    bool empty() const { return code.empty(); }
    Notice about(std::string path) const { return {code, std::move(path), details}; }
    Notice about(std::string_view table, std::size_t entry) const
    {
        return about(std::string(table) + '.' + std::to_string(entry));
    }
};

/// How the window's forms put things.
struct FormsVoice {
    std::function<std::string(const std::string &)> key;
    std::function<std::string(const std::string &)> plainText; ///< For the code "text".
};

/// In the words of the case file, unless `forms` is given.
std::string sentenceOf(const Notice &what, const FormsVoice *forms = nullptr);

/// A list of sentences without repeats, which knows the notice behind each.
class Warnings : public std::vector<std::string>
{
public:
    using vector::vector;
    Warnings(std::vector<std::string> sentences) : vector(std::move(sentences)) {}

    void add(const Notice &what);
    void add(const Warnings &others);
    /// For one that was stored. `what` is dropped unless this version words it as `sentence`.
    void add(const std::string &sentence, const Notice &what);

    const std::vector<std::string> &sentences() const { return *this; }
    /// One for each sentence. A sentence without data has the code "text".
    std::vector<Notice> notices() const;

private:
    std::map<std::string, Notice> m_notices; ///< By sentence.
};

} // namespace beamheat
