#include "schema/Fields.h"

#include "schema/CaseDraft.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

struct FieldPlace {
    const Field *field = nullptr;
    std::string tablePath; ///< beam.0.pulse
    std::string entryPath; ///< beam.0
};

FieldPlace locateField(std::string_view path)
{
    const std::vector<std::string> parts = splitPath(path);
    FieldPlace place;
    std::string table;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        place.field = findField(table, parts[i]);
        if (place.field)
            return place;
        table = childPath(table, parts[i]);
        const FieldTable *inner = findFieldTable(table);
        if (!inner)
            break;
        place.tablePath = childPath(place.tablePath, parts[i]);
        if (inner->shape != FieldTable::Shape::Single && ++i < parts.size())
            place.tablePath = childPath(place.tablePath, parts[i]);
        if (place.entryPath.empty())
            place.entryPath = place.tablePath;
    }
    return {};
}

bool excludesKey(const Field &field, std::string_view key)
{
    return std::ranges::find(field.excludes, key) != field.excludes.end();
}

} // namespace

const FieldTable *findFieldTable(std::string_view name)
{
    const std::span<const FieldTable> tables = fieldTables();
    const auto table = std::ranges::find(tables, name, &FieldTable::name);
    return table == tables.end() ? nullptr : &*table;
}

std::vector<const Field *> fieldsOf(std::string_view table)
{
    std::vector<const Field *> fields;
    for (const Field &field : allFields())
        if (field.table == table)
            fields.push_back(&field);
    return fields;
}

const Field *findField(std::string_view table, std::string_view key)
{
    for (const Field &field : allFields())
        if (field.table == table && field.key == key)
            return &field;
    return nullptr;
}

const Field *fieldAt(std::string_view path)
{
    return locateField(path).field;
}

std::optional<bool> meetsCondition(const Field &field, const Value &table)
{
    if (!field.replacedBy.empty() && table.find(field.replacedBy))
        return false;
    if (field.when.key.empty())
        return true;
    const Field &decider = *findField(field.table, field.when.key);
    const Value *given = table.find(decider.key);
    std::string word = given ? given->toInput() : std::string(decider.defaultValue);
    if (decider.kind == FieldKind::Choice) {
        const std::optional<std::size_t> index = choiceIndex(decider, word);
        if (!index)
            return std::nullopt;
        word = decider.choices[*index];
    } else if (given && given->type != Value::Type::Boolean) {
        return std::nullopt;
    }
    return std::ranges::find(field.when.values, word) != field.when.values.end();
}

bool fieldApplies(const CaseDraft &draft, std::string_view path)
{
    const FieldPlace place = locateField(path);
    if (!place.field)
        return true;
    const Value empty;
    const Value *table = draft.find(place.tablePath);
    // Beside a misspelt choice it may apply; with no choice made, it does not.
    return meetsCondition(*place.field, table ? *table : empty)
        .value_or(table && table->find(place.field->when.key));
}

bool areRivals(const Field &first, const Field &second)
{
    if (&first == &second)
        return false;
    if (!first.group.empty() && first.group == second.group)
        return true;
    return first.table == second.table &&
           (excludesKey(first, second.key) || excludesKey(second, first.key));
}

std::vector<std::string> rivalPaths(std::string_view path)
{
    const FieldPlace place = locateField(path);
    std::vector<std::string> paths;
    for (const Field &other : allFields()) {
        if (!place.field || !areRivals(*place.field, other))
            continue;
        const std::size_t dot = other.table.find('.');
        const std::string tablePath = dot == std::string_view::npos
                                          ? place.entryPath
                                          : childPath(place.entryPath, other.table.substr(dot + 1));
        paths.push_back(childPath(tablePath, other.key));
    }
    return paths;
}

std::optional<std::size_t> choiceIndex(const Field &field, std::string_view word)
{
    const auto choice = std::ranges::find(field.choices, foldedName(word), foldedName);
    if (choice == field.choices.end())
        return std::nullopt;
    return choice - field.choices.begin();
}

std::string describeRange(const Field &field)
{
    if (!std::isfinite(field.range.least) || !std::isfinite(field.range.most))
        return {};
    const Dimension dimension =
        field.dimension == Dimension::Fraction ? Dimension::Number : field.dimension;
    const std::string least = formatQuantity(field.range.least, dimension, 7);
    const std::string most = formatQuantity(field.range.most, dimension, 7);
    return least == most ? least : fmt::format("{} to {}", least, most);
}

} // namespace beamheat
