#include "text/Value.h"

#include "text/Errors.h"
#include "text/Limits.h"
#include "text/Text.h"
#include "text/Toml.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace beamheat {
namespace {

std::optional<Value> asTomlValue(std::string_view input)
{
    try {
        Value root = parseToml("value = " + std::string(input));
        if (root.items.size() != 1 || root.items[0].type == Value::Type::Date)
            return std::nullopt;
        return std::move(root.items[0]);
    } catch (const InputError &) {
        return std::nullopt;
    }
}

/// Splits at each `separator` that is outside quotes and brackets.
std::vector<std::string_view> splitOutside(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (inString && text[i] == '\\')
            ++i;
        else if (text[i] == '"')
            inString = !inString;
        else if (!inString && (text[i] == '[' || text[i] == '{'))
            ++depth;
        else if (!inString && (text[i] == ']' || text[i] == '}'))
            --depth;
        else if (!inString && depth == 0 && text[i] == separator) {
            parts.push_back(text.substr(start, i - start));
            start = i + 1;
        }
    }
    parts.push_back(text.substr(start));
    return parts;
}

void forgetOrigin(Value &value)
{
    value.line = 0;
    value.commentsAbove.clear();
    value.commentBeside.clear();
    std::ranges::for_each(value.items, forgetOrigin);
}

/// A shell takes the quotes out of ["6 mm", "0 mm"] and { rate = "1 kHz" }.
Value looseValue(std::string_view input, std::size_t depth)
{
    input = trimmed(input);
    if (std::optional<Value> value = asTomlValue(input)) {
        value->key.clear();
        forgetOrigin(*value);
        return *value;
    }
    const bool isList = input.starts_with('[') && input.ends_with(']');
    const bool isTable = input.starts_with('{') && input.ends_with('}');
    if ((!isList && !isTable) || depth >= limits::nesting / 2)
        return Value::ofText(std::string(input));
    Value value = isList ? Value::ofList() : Value{};
    std::vector<std::string_view> parts = splitOutside(input.substr(1, input.size() - 2), ',');
    if (trimmed(parts.back()).empty())
        parts.pop_back();
    for (const std::string_view part : parts) {
        const std::size_t equals = part.find('=');
        if (isList)
            value.items.push_back(looseValue(part, depth + 1));
        else if (equals == std::string_view::npos)
            return Value::ofText(std::string(input));
        else
            value.set(trimmed(part.substr(0, equals)),
                      looseValue(part.substr(equals + 1), depth + 1));
    }
    return value;
}

} // namespace

Value Value::ofText(std::string text)
{
    return {.type = Type::Text, .text = std::move(text)};
}

Value Value::ofInteger(std::int64_t integer)
{
    return {.type = Type::Integer, .integer = integer};
}

Value Value::ofReal(double real)
{
    return {.type = Type::Real, .real = real};
}

Value Value::ofBoolean(bool boolean)
{
    return {.type = Type::Boolean, .boolean = boolean};
}

Value Value::ofList(std::vector<Value> items)
{
    return {.type = Type::List, .items = std::move(items)};
}

Value Value::fromInput(std::string_view input)
{
    return looseValue(input, 0);
}

std::string Value::toInput() const
{
    return type == Type::Text ? text : writeTomlValue(*this);
}

const Value *Value::find(std::string_view name) const
{
    const auto member = std::ranges::find(items, name, &Value::key);
    return type == Type::Table && member != items.end() ? &*member : nullptr;
}

Value *Value::find(std::string_view name)
{
    return const_cast<Value *>(std::as_const(*this).find(name));
}

Value &Value::set(std::string_view name, Value value)
{
    value.key = name;
    Value *old = find(name);
    if (!old)
        return items.emplace_back(std::move(value));
    value.commentsAbove = std::move(old->commentsAbove);
    value.commentBeside = std::move(old->commentBeside);
    return *old = std::move(value);
}

bool Value::operator==(const Value &other) const
{
    if (type != other.type || text != other.text || integer != other.integer ||
        boolean != other.boolean || items.size() != other.items.size())
        return false;
    if (real != other.real && !(std::isnan(real) && std::isnan(other.real)))
        return false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const bool inPlace = type == Type::List || items[i].key == other.items[i].key;
        const Value *match = inPlace ? &other.items[i] : other.find(items[i].key);
        if (!match || *match != items[i])
            return false;
    }
    return true;
}

std::string childPath(std::string_view parent, std::string_view key)
{
    return std::string(parent) + (parent.empty() ? "" : ".") + writeTomlKey(key);
}

std::string childPath(std::string_view parent, std::size_t index)
{
    return childPath(parent, std::to_string(index));
}

std::vector<std::string> splitPath(std::string_view path)
{
    std::vector<std::string> parts;
    if (path.empty())
        return parts;
    for (std::string_view part : splitOutside(path, '.')) {
        part = trimmed(part);
        const std::optional<Value> unquoted =
            part.starts_with('"') ? asTomlValue(part) : Value::ofText(std::string(part));
        if (part.empty() || !unquoted || parts.size() >= limits::nesting / 2)
            throw InputError(inQuotes(path) + " is not a key. Write one such as beam.0.power.");
        parts.push_back(unquoted->text);
    }
    return parts;
}

} // namespace beamheat
