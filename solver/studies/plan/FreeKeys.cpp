#include "studies/plan/FreeKeys.h"

#include "schema/FieldValue.h"
#include "studies/plan/SweepGrid.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// A key moves by a factor of a million at most, or by a hundred of its steps. Further off the data
/// have lost it, and solves grow slow.
constexpr double widestLogarithm = 14;
constexpr double mostSteps = 100;

bool mayBeFitted(const std::string &key)
{
    if (key == "format" || !holdsOneNumber(key))
        return false;
    const Field &field = *fieldAt(key);
    constexpr std::array idle{"run", "mesh", "lens", "stress", "support", "pressure"};
    return !field.hasOwnUnit && field.kind != FieldKind::Integer &&
           field.kind != FieldKind::Integers && std::ranges::count(idle, field.table) == 0;
}

double startOf(CaseDraft draft, const std::string &key)
{
    const Field &field = *fieldAt(key);
    spellOutDefault(draft, key);
    const Value *value = draft.find(key);
    if (value && !value->items.empty())
        throw InputError(field.kind == FieldKind::Curve
                             ? "It is a table against temperature. Give it one value to start from."
                             : fmt::format("It has two values. Name one, such as {}.0.", key));
    if (!value && (field.defaultValue.empty() || !draft.find(key.substr(0, key.rfind('.')))))
        throw InputError("The case does not have it. Give it a value to start from.");
    return parseQuantity(value ? value->toInput() : field.defaultValue, field.dimension);
}

/// The change in a key of either sign that alters a curve about as much as doubling another does.
double stepFor(const Case &heatCase, const Field &field, double start)
{
    if (field.dimension == Dimension::Length) {
        double narrowest = heatCase.sample.radius;
        for (const Beam &beam : heatCase.beams)
            narrowest = std::min({narrowest, beam.radius.x, beam.radius.y});
        return narrowest;
    }
    constexpr double shareOfRun = 0.05;
    if (field.dimension == Dimension::Time && heatCase.run.duration > 0)
        return shareOfRun * heatCase.run.duration;
    // Ten kelvin, or ten degrees of a phase's offset; or a radian.
    constexpr double plainStep = 10;
    if (field.dimension == Dimension::Temperature || field.key == "offset")
        return plainStep;
    if (field.dimension == Dimension::Angle)
        return 1;
    if (start == 0)
        throw InputError("It is zero in the case. Give it a value of about the right size.");
    return std::abs(start);
}

} // namespace

FreeKeys::FreeKeys(const LoadedCase &loaded, const std::vector<std::string> &keys)
    : m_case(loaded.heatCase)
{
    if (m_case.measurements.empty())
        throw InputError("A fit needs a measured curve. Add one with [[measurement]].");
    if (keys.empty() || keys.size() > mostFreeKeys)
        throw InputError(fmt::format("Free from one to {} keys.", mostFreeKeys));
    const CaseDraft draft = CaseDraft::fromText(loaded.bundle.caseText);
    for (const std::string &name : keys) {
        try {
            if (!mayBeFitted(name))
                throw InputError("This is not a key that holds one real number of the sample, its "
                                 "beams or its cooling. Name one such as "
                                 "beam.0.surface_absorptance or material.NAME.conductivity.");
            for (const Key &other : m_keys)
                requireIndependent(other.name, name);
            const Field &field = *fieldAt(name);
            const double start = startOf(draft, name);
            const bool isSize = field.range.least >= 0 && field.dimension != Dimension::Temperature;
            if (isSize && start == 0 && field.dimension != Dimension::Time)
                throw InputError(
                    "It is zero in the case. Give it a value of about the right size.");
            m_keys.push_back({name, start, isSize && start > 0 ? 0 : stepFor(m_case, field, start),
                              field.range});
        } catch (const InputError &error) {
            throw InputError(fmt::format("Cannot fit {}: {}", inQuotes(name), error.what()));
        }
    }
    std::size_t rows = 0;
    for (const auto &measurement : m_case.measurements)
        rows += measurement->at.size() -
                (measurement->quantity == MeasuredQuantity::Detector ? 2 : 0) -
                measurement->baselineRows;
    if (rows <= keys.size())
        throw InputError("The measurements have too few rows for so many keys.");
}

double FreeKeys::valueAt(std::size_t key, double coordinate) const
{
    const Key &own = m_keys[key];
    return std::clamp(isLogarithmic(key) ? own.start * std::exp(coordinate)
                                         : own.start + own.step * coordinate,
                      own.range.least, own.range.most);
}

double FreeKeys::coordinateOf(std::size_t key, double value) const
{
    const Key &own = m_keys[key];
    return isLogarithmic(key) ? std::log(value / own.start) : (value - own.start) / own.step;
}

double FreeKeys::slopeAt(std::size_t key, double coordinate) const
{
    return isLogarithmic(key) ? valueAt(key, coordinate) : m_keys[key].step;
}

Interval FreeKeys::range(std::size_t key) const
{
    const double widest = isLogarithmic(key) ? widestLogarithm : mostSteps;
    return {std::max(coordinateOf(key, m_keys[key].range.least), -widest),
            std::min(coordinateOf(key, m_keys[key].range.most), widest)};
}

std::vector<std::string> FreeKeys::settingsAt(const std::vector<double> &coordinates) const
{
    std::vector<std::string> settings;
    Case moved{.layers = m_case.layers};
    for (std::size_t key = 0; key < size(); ++key) {
        const double value = valueAt(key, coordinates[key]);
        settings.push_back(settingOf(name(key), value));
        if (const std::vector<std::string> parts = splitPath(name(key));
            parts.back() == "thickness")
            moved.layers.at(wholeNumber(parts[1]).value()).thickness = value;
    }
    const std::vector<double> before = layerDepths(m_case);
    const std::vector<double> after = layerDepths(moved);
    for (std::size_t probe = 0; probe < m_case.probes.size(); ++probe) {
        const auto face = std::ranges::find(before, m_case.probes[probe].depth);
        if (face != before.end() && after[face - before.begin()] != *face)
            settings.push_back(
                settingOf(fmt::format("probe.{}.position.2", probe), after[face - before.begin()]));
    }
    return settings;
}

std::vector<std::string> fittableKeys(const CaseDraft &draft)
{
    std::vector<std::string> keys = numericKeys(draft);
    std::erase_if(keys, [](const std::string &key) { return !mayBeFitted(key); });
    // These are often not known, and seldom written down.
    std::vector<std::string> usual{"sample.initial_temperature"};
    for (std::size_t n = 0; !draft.find("run.frequencies") && n < draft.count("measurement"); ++n)
        usual.push_back(fmt::format("measurement.{}.time_shift", n));
    std::ranges::copy_if(usual, std::back_inserter(keys),
                         [&](const std::string &key) { return !draft.find(key); });
    return keys;
}

} // namespace beamheat
