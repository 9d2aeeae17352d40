#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace beamheat {

/// A TOML value that remembers the order of its keys, and its line and comments in the file.
struct Value {
    /// A `Date` is valid TOML that no key takes; `text` holds its spelling.
    enum class Type { Table, List, Text, Integer, Real, Boolean, Date };

    Type type = Type::Table;
    std::string text;
    std::int64_t integer = 0;
    double real = 0;
    bool boolean = false;
    std::vector<Value> items; ///< Of a list or table.

    std::string key; ///< Its own, in the table that holds it.
    int line = 0;    ///< Zero when it did not come from a file.
    std::string commentsAbove;
    std::string commentBeside;

    static Value ofText(std::string text);
    static Value ofInteger(std::int64_t integer);
    static Value ofReal(double real);
    static Value ofBoolean(bool boolean);
    static Value ofList(std::vector<Value> items = {});

    /// What a user typed: a TOML value if it is one (1e-4, true, [48, 192, 24], "2 W"), else the
    /// text itself (2 W). Quotes may be left out inside a list too: [6 mm, 0 mm].
    static Value fromInput(std::string_view input);
    /// For showing in a form: text as it is, anything else as TOML.
    std::string toInput() const;

    /// The member of a table, or null.
    const Value *find(std::string_view name) const;
    Value *find(std::string_view name);
    /// Replaces a table's member, keeping its place and comments, or appends it.
    Value &set(std::string_view name, Value value);

    /// Compares content, but not the order of keys, lines or comments.
    bool operator==(const Value &other) const;
};

/// Paths are dotted, with lists counted from zero: beam.0.pulse.rate, probe.1.position.2.
/// `childPath` quotes a key that needs it: material."Ti-6.5Al".density.
std::string childPath(std::string_view parent, std::string_view key);
std::string childPath(std::string_view parent, std::size_t index);
/// Throws InputError for an empty part or an open quote.
std::vector<std::string> splitPath(std::string_view path);

} // namespace beamheat
