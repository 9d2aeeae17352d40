#include "schema/Fields.h"
#include "text/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace beamheat {
namespace {

std::string codeList(const std::vector<std::string_view> &words)
{
    std::vector<std::string> marked;
    marked.reserve(words.size());
    for (const std::string_view word : words)
        marked.push_back(fmt::format("`{}`", word));
    return listed({marked.begin(), marked.end()});
}

std::string describeKind(const Field &field)
{
    const std::string_view name = dimensionName(field.dimension);
    const std::string parts = fmt::format("`[{}]`", fmt::join(field.parts, ", "));
    switch (field.kind) {
    case FieldKind::Text:
        return "text";
    case FieldKind::Boolean:
        return "`true` or `false`";
    case FieldKind::Integer:
        return "a whole number";
    case FieldKind::Integers:
        return (field.parts.empty() ? "a list" : parts) + ", each a whole number";
    case FieldKind::Quantity:
        return std::string(name);
    case FieldKind::Quantities:
        if (field.takesRange)
            return fmt::format("a list or `FROM:TO:COUNT[:log]`, each {}", name);
        return fmt::format("{}, each {}", field.parts.empty() ? "a list" : parts, name);
    case FieldKind::Size:
        return fmt::format("{} or {}", name, parts);
    case FieldKind::Curve:
        return fmt::format("{} or a table", name);
    case FieldKind::Choice:
        return codeList(field.choices);
    case FieldKind::Choices:
        return "a list from " + codeList(field.choices);
    case FieldKind::Material:
        return "a material's name";
    case FieldKind::File:
        return field.takesRows ? "a file's name, or a list" : "a file's name";
    case FieldKind::Column:
        return "a column's name, or its number from 1";
    case FieldKind::Unit:
        break;
    }
    return fmt::format("the unit of {}", name);
}

std::string referenceRow(const Field &field)
{
    const std::string range = describeRange(field);
    std::string absent = field.required ? "required" : std::string(field.whenAbsent);
    if (!field.defaultValue.empty())
        absent = fmt::format("`{}`", field.defaultValue);
    std::string help(field.help);
    if (!field.when.key.empty())
        help += fmt::format(" Only when `{}` is {}.", field.when.key, codeList(field.when.values));
    if (!field.replacedBy.empty())
        help += fmt::format(" Not with `{}`.", field.replacedBy);
    std::vector<std::string_view> rivals;
    for (const Field &other : allFields())
        if (areRivals(field, other))
            rivals.push_back(other.key);
    if (!rivals.empty())
        help += fmt::format(" {} {}.", field.group.empty() ? "Not with" : "In place of",
                            codeList(rivals));
    return fmt::format("| `{}` | {}{}{} | {} | {} |\n", field.key, describeKind(field),
                       range.empty() ? "" : ": ", range, absent, help);
}

} // namespace

std::string tableHeading(const FieldTable &table)
{
    if (table.name.empty())
        return "the top of the file";
    if (table.name == propertyFileTable)
        return "[material.NAME.PROPERTY]";
    if (table.shape == FieldTable::Shape::List)
        return fmt::format("[[{}]]", table.name);
    return fmt::format("[{}{}]", table.name,
                       table.shape == FieldTable::Shape::Named ? ".NAME" : "");
}

std::string fieldReference()
{
    std::string page;
    for (const FieldTable &table : fieldTables()) {
        page += fmt::format(
            "### {}\n\n{}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n",
            table.name.empty() ? "Top level" : '`' + tableHeading(table) + '`', table.help);
        for (const Field *field : fieldsOf(table.name))
            page += referenceRow(*field);
        page += '\n';
    }
    return page;
}

} // namespace beamheat
