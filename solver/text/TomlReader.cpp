#include "text/Errors.h"
#include "text/Limits.h"
#include "text/Problem.h"
#include "text/Text.h"
#include "text/Toml.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace beamheat {
namespace {

using CommentsByLine = std::map<int, std::string>;

/// The place just past the string that begins at `at`, or the end of its line if it is left open.
std::size_t endOfTomlString(std::string_view text, std::size_t at)
{
    const char quote = text[at];
    const std::string triple(3, quote);
    const bool isLong = text.substr(at, 3) == triple;
    for (at += isLong ? 3 : 1; at < text.size(); ++at) {
        if (quote == '"' && text[at] == '\\')
            ++at;
        else if (!isLong && text[at] == '\n')
            return at;
        else if (!isLong && text[at] == quote)
            return at + 1;
        else if (isLong && text.substr(at, 3) == triple)
            return std::min(text.find_first_not_of(quote, at), text.size());
    }
    return text.size();
}

/// Collects the comments, which toml++ drops, and applies the limits before it recurses.
CommentsByLine scanToml(std::string_view text, std::string_view fileName)
{
    CommentsByLine comments;
    int line = 1;
    std::size_t depth = 0;
    std::size_t dots = 0;
    std::size_t keys = 0;
    bool atLineStart = true;
    for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
        const char character = text[at];
        next = at + 1;
        if (character == '"' || character == '\'') {
            next = endOfTomlString(text, at);
        } else if (character == '#') {
            next = std::min(text.find('\n', at), text.size());
            comments[line] = trimmed(text.substr(at, next - at));
        } else if (character == '[' || character == '{') {
            keys += depth == 0 && atLineStart ? 1 : 0;
            ++depth;
        } else if ((character == ']' || character == '}') && depth > 0) {
            --depth;
        } else if (character == '.') {
            ++dots;
        } else if (character == '=' || character == ',' || character == '\n') {
            keys += character == '=' ? 1 : 0;
            dots = 0;
        }
        if (depth + dots > limits::nesting)
            throw InputError(describe(
                {"", line,
                 fmt::format(
                     "Values are nested more than {} deep. Look for a bracket that is not closed.",
                     limits::nesting)},
                fileName));
        if (keys > limits::keys)
            throw InputError(describe(
                {"", line,
                 fmt::format("The file has more than {} keys, which is the limit.", limits::keys)},
                fileName));
        atLineStart = character == '\n' || (atLineStart && (character == ' ' || character == '\t'));
        line += static_cast<int>(std::ranges::count(text.substr(at, next - at), '\n'));
    }
    return comments;
}

/// A value that has a line to itself, and so can keep comments.
struct CommentAnchor {
    Value *value = nullptr;
    int lastLine = 0;
};

void convertToml(const toml::node &node, Value &value, std::vector<CommentAnchor> *anchors);

void convertTomlTable(const toml::table &table, Value &value, std::vector<CommentAnchor> *anchors)
{
    std::vector<std::pair<const toml::key *, const toml::node *>> members;
    for (const auto &[key, member] : table)
        members.emplace_back(&key, &member);
    std::ranges::stable_sort(members, [](const auto &first, const auto &second) {
        return first.first->source().begin < second.first->source().begin;
    });
    value.items.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        value.items[i].key = members[i].first->str();
        convertToml(*members[i].second, value.items[i], anchors);
    }
}

bool hasOwnHeader(const toml::node &node)
{
    if (const toml::array *array = node.as_array())
        return !array->empty() && array->front().is_table() && hasOwnHeader(array->front());
    return node.is_table() && !node.as_table()->is_inline();
}

void convertToml(const toml::node &node, Value &value, std::vector<CommentAnchor> *anchors)
{
    value.line = static_cast<int>(node.source().begin.line);
    if (anchors && !hasOwnHeader(node)) {
        anchors->push_back({&value, static_cast<int>(node.source().end.line)});
        anchors = nullptr;
    }
    if (const toml::table *table = node.as_table()) {
        convertTomlTable(*table, value, anchors);
        // After its members: [material.x] is on the same line as the table `material`.
        if (anchors)
            anchors->push_back({&value, value.line});
    } else if (const toml::array *array = node.as_array()) {
        value.type = Value::Type::List;
        value.items.resize(array->size());
        for (std::size_t i = 0; i < array->size(); ++i)
            convertToml((*array)[i], value.items[i], anchors);
    } else if (node.is_string()) {
        value.type = Value::Type::Text;
        value.text = node.as_string()->get();
    } else if (node.is_integer()) {
        value.type = Value::Type::Integer;
        value.integer = node.as_integer()->get();
    } else if (node.is_floating_point()) {
        value.type = Value::Type::Real;
        value.real = node.as_floating_point()->get();
    } else if (node.is_boolean()) {
        value.type = Value::Type::Boolean;
        value.boolean = node.as_boolean()->get();
    } else {
        std::ostringstream spelling;
        spelling << toml::toml_formatter(node);
        value.type = Value::Type::Date;
        value.text = spelling.str();
    }
}

/// Each comment goes to the value on its line or the next below; the root takes those at the end.
void attachComments(const CommentsByLine &comments, std::vector<CommentAnchor> anchors, Value &root)
{
    std::ranges::stable_sort(anchors, {}, &CommentAnchor::lastLine);
    for (const auto &[line, comment] : comments) {
        const auto anchor = std::ranges::lower_bound(anchors, line, {}, &CommentAnchor::lastLine);
        if (anchor == anchors.end())
            root.commentBeside += comment + '\n';
        else if (anchor->lastLine == line)
            anchor->value->commentBeside = comment;
        else
            anchor->value->commentsAbove += comment + '\n';
    }
}

std::string explainSyntax(const toml::parse_error &error, std::string_view text)
{
    const std::string cause(error.description());
    if (cause.find("utf-8") != std::string::npos || text.find('\0') != std::string_view::npos)
        return "This is not UTF-8 text. Save the file as UTF-8.";
    if (cause.find("redefine") != std::string::npos)
        return fmt::format("This is given twice ({}). Remove one; a list of tables is written "
                           "with double brackets, as in [[beam]].",
                           cause);
    for (toml::source_index line = 1; line < error.source().begin.line; ++line)
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return fmt::format("{} is not valid TOML ({}). Put text and quantities in straight quotes, "
                       "as in radius = \"1.5 mm\", and write decimals with a point.",
                       inQuotes(trimmed(text.substr(0, text.find('\n')))), cause);
}

} // namespace

Value parseToml(std::string_view text, std::string_view fileName)
{
    if (text.size() > limits::caseBytes)
        throw InputError(
            describe({"", 0,
                      fmt::format("The text is larger than {} MiB, which is the limit.",
                                  limits::caseBytes / limits::mebibyte)},
                     fileName));
    text = withoutByteOrderMark(text);
    const CommentsByLine comments = scanToml(text, fileName);
    try {
        Value root;
        std::vector<CommentAnchor> anchors;
        convertTomlTable(toml::parse(text), root, &anchors);
        attachComments(comments, std::move(anchors), root);
        return root;
    } catch (const toml::parse_error &error) {
        const int line = static_cast<int>(error.source().begin.line);
        throw InputError(describe({"", line, explainSyntax(error, text)}, fileName));
    }
}

Value parseVersionedToml(std::string_view text, std::string_view fileName)
{
    Value root = parseToml(text, fileName);
    const Value *format = root.find("format");
    if (format && format->type == Value::Type::Integer && format->integer > limits::caseFormat)
        throw InputError(describe({"format", format->line,
                                   fmt::format("This file is of format {}, and this version reads "
                                               "format {}. Open it with a newer Beamheat.",
                                               format->integer, limits::caseFormat)},
                                  fileName));
    return root;
}

} // namespace beamheat
