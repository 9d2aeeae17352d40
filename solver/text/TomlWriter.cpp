#include "text/Text.h"
#include "text/Toml.h"

#include <fmt/format.h>

#include <algorithm>

// toml++ would write the keys in alphabetical order and without their comments.
namespace beamheat {
namespace {

std::string tomlString(std::string_view text)
{
    std::string written = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\')
            written += {'\\', character};
        else if (static_cast<unsigned char>(character) < 0x20 || character == 0x7F)
            written += fmt::format("\\u{:04X}", static_cast<int>(character));
        else
            written += character;
    }
    return written + '"';
}

bool isTomlTable(const Value &value)
{
    return value.type == Value::Type::Table;
}

bool holdsOnlyTables(const Value &value)
{
    return !value.items.empty() && std::ranges::all_of(value.items, isTomlTable);
}

bool hasComments(const Value &value)
{
    return !value.commentsAbove.empty() || !value.commentBeside.empty();
}

/// A pulse or a path stays on one line, unless its keys have comments.
bool needsHeader(const Value &value, std::string_view parentPath)
{
    const bool atTop = parentPath.empty();
    if (!isTomlTable(value))
        return atTop && holdsOnlyTables(value);
    return atTop || parentPath == "material" || std::ranges::any_of(value.items, hasComments);
}

void writeTomlLine(std::string &text, const Value &value, const std::string &line)
{
    text += value.commentsAbove + line;
    text += value.commentBeside.empty() ? "\n" : "  " + value.commentBeside + '\n';
}

std::string tomlAssignment(const Value &value)
{
    constexpr std::size_t width = 100;
    const std::string start = writeTomlKey(value.key) + " = ";
    std::string line = start + writeTomlValue(value);
    if (line.size() <= width || value.type != Value::Type::List)
        return line;
    line = start + "[\n";
    for (const Value &item : value.items)
        line += "  " + writeTomlValue(item) + ",\n";
    return line + ']';
}

void writeTomlTable(std::string &text, const Value &table, const std::string &path)
{
    for (const Value &member : table.items)
        if (!needsHeader(member, path))
            writeTomlLine(text, member, tomlAssignment(member));
    for (const Value &member : table.items) {
        if (!needsHeader(member, path))
            continue;
        const std::string name = childPath(path, member.key);
        if (isTomlTable(member)) {
            if (name != "material" || !holdsOnlyTables(member) || hasComments(member))
                writeTomlLine(text += '\n', member, '[' + name + ']');
            writeTomlTable(text, member, name);
            continue;
        }
        if (hasComments(member))
            text += '\n' + member.commentsAbove + member.commentBeside;
        for (const Value &entry : member.items) {
            writeTomlLine(text += '\n', entry, "[[" + name + "]]");
            writeTomlTable(text, entry, name);
        }
    }
}

} // namespace

std::string writeToml(const Value &root)
{
    std::string text;
    writeTomlTable(text, root, "");
    return root.commentBeside.empty() ? text : text + '\n' + root.commentBeside;
}

std::string writeTomlValue(const Value &value)
{
    switch (value.type) {
    case Value::Type::Text:
        return tomlString(value.text);
    case Value::Type::Date:
        return value.text;
    case Value::Type::Integer:
        return std::to_string(value.integer);
    case Value::Type::Boolean:
        return value.boolean ? "true" : "false";
    case Value::Type::Real: {
        const std::string digits = fmt::format("{}", value.real);
        return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
    }
    case Value::Type::List:
    case Value::Type::Table:
        break;
    }
    std::string items;
    for (const Value &item : value.items) {
        items += items.empty() ? "" : ", ";
        items += isTomlTable(value) ? writeTomlKey(item.key) + " = " : "";
        items += writeTomlValue(item);
    }
    if (!isTomlTable(value))
        return '[' + items + ']';
    return items.empty() ? "{}" : "{ " + items + " }";
}

std::string writeTomlKey(std::string_view key)
{
    const bool isBare = !key.empty() && std::ranges::all_of(lowerCased(key), [](char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || c == '_' || c == '-';
    });
    return isBare ? std::string(key) : tomlString(key);
}

} // namespace beamheat
