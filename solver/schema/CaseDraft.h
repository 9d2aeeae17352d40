#pragma once

#include "text/Value.h"

#include <filesystem>
#include <memory>

namespace beamheat {

/// A case as its user wrote it, in their units and order. It may be incomplete or invalid;
/// `checkCase` says. Paths are those of Value.h.
class CaseDraft
{
public:
    /// Holds `format = 1` and nothing else.
    CaseDraft();

    /// Both throw InputError for what is not TOML, is past a limit, or is of a newer format.
    static CaseDraft fromText(std::string_view text, std::string_view fileName = {});
    static CaseDraft fromFile(const std::filesystem::path &file);

    /// The very text it came from while it is unchanged; after that, TOML with its comments.
    std::string toText() const;

    const Value &root() const { return m_root; }
    /// Null when absent. Valid until the next change.
    const Value *find(std::string_view path) const;
    /// `Value::toInput` of the value, or empty when it is absent.
    std::string input(std::string_view path) const;
    /// The entries of a list or table; zero when it is absent.
    std::size_t count(std::string_view path) const;

    /// Makes the tables on the way; an index one past the end of a list appends. Throws InputError
    /// for a path that cannot be followed, as do `append` and `move`.
    void set(std::string_view path, Value value);
    /// Removes a key or a list's entry, if it is there. A list or optional table at the top goes
    /// with its last entry.
    void remove(std::string_view path);
    /// Adds to a list, making it if need be, and returns the new entry's path.
    std::string append(std::string_view listPath, Value value = {});
    void move(std::string_view listPath, std::size_t from, std::size_t to);

    /// Sets a field from what a user typed, as its kind requires (a title of 2024 stays text), and
    /// removes the keys that it excludes, such as `diameter` for `radius`. Empty input removes it.
    void setInput(std::string_view path, std::string_view input);
    /// `setInput` for KEY=VALUE from a command line; a new choice also removes the keys that it
    /// makes inapplicable. Throws InputError.
    void applyOverride(std::string_view assignment);
    /// Removes the keys that do not apply, such as `order` once the profile is `gaussian`.
    void removeInapplicable();

    bool operator==(const CaseDraft &other) const { return m_root == other.m_root; }

private:
    struct Original;

    Value m_root;
    std::shared_ptr<const Original> m_original;
};

} // namespace beamheat
