#include "studies/plan/SweepGrid.h"

#include "schema/FieldValue.h"
#include "store/SweepTable.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

std::vector<double> listedValues(const Field &field, std::string_view text)
{
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    // Where semicolons part the values a comma is a decimal one, which is refused as such.
    const bool bySemicolon = text.find(';') != std::string_view::npos;
    std::vector<double> values;
    for (const std::string_view piece : piecesOf(text, bySemicolon ? ";" : ","))
        if (!piece.empty())
            values.push_back(parseQuantity(piece, field.dimension));
    if (values.empty())
        throw InputError("Give a list such as 1 W, 2 W, 5 W or a range such as 1 W:10 W:10.");
    return values;
}

SweepAxis parseAxis(std::string_view text)
{
    try {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos)
            throw InputError("Write KEY=VALUES, such as beam.0.power=1 W:10 W:10.");
        const std::string key(trimmed(text.substr(0, equals)));
        if (key == "format" || !holdsOneNumber(key))
            throw InputError("This is not a key that holds one number. Name one such as "
                             "beam.0.power, layer.0.thickness or beam.0.position.0.");
        const std::string values = replaced(trimmed(text.substr(equals + 1)), "\"", "");
        return {key, values.find(':') != std::string::npos ? rangeValues(*fieldAt(key), values)
                                                           : listedValues(*fieldAt(key), values)};
    } catch (const InputError &error) {
        throw InputError(fmt::format("Cannot vary {}: {}", inQuotes(text), error.what()));
    }
}

void collectNumericKeys(const Value &value, const std::string &path, std::vector<std::string> &keys)
{
    if (value.type != Value::Type::Table && value.type != Value::Type::List) {
        if (path != "format" && holdsOneNumber(path))
            keys.push_back(path);
        return;
    }
    for (std::size_t n = 0; n < value.items.size(); ++n)
        collectNumericKeys(value.items[n],
                           value.type == Value::Type::List ? childPath(path, n)
                                                           : childPath(path, value.items[n].key),
                           keys);
}

} // namespace

bool holdsOneNumber(std::string_view key)
{
    const Field *field = fieldAt(key);
    if (!field || field->hasOwnUnit)
        return false;
    const std::vector<std::string> parts = splitPath(key);
    const bool isWhole = parts.back() == field->key;
    switch (field->kind) {
    case FieldKind::Integer:
    case FieldKind::Quantity:
    case FieldKind::Curve:
        return isWhole;
    case FieldKind::Size:
        return true;
    case FieldKind::Integers:
    case FieldKind::Quantities:
        return !isWhole;
    default:
        return false;
    }
}

void requireIndependent(const std::string &first, const std::string &second)
{
    const auto covers = [](const std::string &key, const std::string &other) {
        const std::vector<std::string> rivals = rivalPaths(key);
        return (other + '.').starts_with(key + '.') || std::ranges::count(rivals, other) > 0;
    };
    if (covers(first, second) || covers(second, first))
        throw InputError(fmt::format("{} and {} set the same thing. Take only one of them.",
                                     printable(first), printable(second)));
}

void spellOutDefault(CaseDraft &draft, std::string_view key)
{
    const Field *field = fieldAt(key);
    if (!field || field->parts.empty() || splitPath(key).back() == field->key)
        return;
    const std::string_view whole = key.substr(0, key.rfind('.'));
    if (!draft.find(whole) && !field->defaultValue.empty())
        draft.setInput(whole, field->defaultValue);
    else if (const Value *value = draft.find(whole); value && value->type == Value::Type::Text)
        draft.set(whole, Value::ofList({Value::ofText(value->text), Value::ofText(value->text)}));
}

SweepPlan planSweep(const CaseBundle &bundle, const std::vector<std::string> &varied)
{
    if (CaseDraft::fromText(bundle.caseText).find("run.frequencies"))
        throw InputError(
            "A sweep keeps one figure of each kind, and a run with frequencies has one "
            "for each frequency. Run it with each value instead.");
    if (varied.empty() || varied.size() > 2)
        throw InputError("Vary one or two keys.");
    SweepPlan plan;
    double points = 1;
    for (const std::string &text : varied) {
        plan.axes.push_back(parseAxis(text));
        points *= static_cast<double>(plan.axes.back().values.size());
    }
    if (points > mostSweepPoints)
        throw InputError(fmt::format("That is {} points, and a sweep takes {} at most.", points,
                                     mostSweepPoints));
    if (plan.axes.size() == 2)
        requireIndependent(plan.axes[0].key, plan.axes[1].key);

    std::string firstFailure;
    for (int point = 0; point < plan.points(); ++point) {
        try {
            caseWith(bundle, settingsAt(plan, point));
            return plan;
        } catch (const InputError &error) {
            firstFailure = point == 0 ? error.what() : firstFailure;
        }
    }
    throw InputError("No point of this sweep is a valid case. The first:\n" + firstFailure);
}

std::vector<std::string> numericKeys(const CaseDraft &draft)
{
    std::vector<std::string> keys;
    collectNumericKeys(draft.root(), {}, keys);
    return keys;
}

std::string settingOf(const std::string &key, double value)
{
    const Field *field = fieldAt(key);
    const std::string_view unit = field ? siUnit(field->dimension) : "";
    return fmt::format("{}={}{}{}", key, value, unit.empty() ? "" : " ", unit);
}

std::vector<std::string> settingsAt(const SweepPlan &plan, int point)
{
    std::vector<std::string> settings;
    for (const double value : plan.valuesAt(point))
        settings.push_back(settingOf(plan.axes[settings.size()].key, value));
    return settings;
}

Case caseWith(CaseBundle bundle, const std::vector<std::string> &settings, Warnings *warnings)
{
    CaseDraft draft = CaseDraft::fromText(bundle.caseText);
    for (const std::string_view setting : settings) {
        const std::size_t equals = setting.find('=');
        spellOutDefault(draft, setting.substr(0, equals));
        draft.setInput(setting.substr(0, equals), setting.substr(equals + 1));
    }
    bundle.caseText = draft.toText();
    LoadedCase loaded = loadBundle(bundle);
    if (warnings)
        *warnings = std::move(loaded.warnings);
    return std::move(loaded.heatCase);
}

} // namespace beamheat
