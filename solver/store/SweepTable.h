#pragma once

#include "store/RunReader.h"
#include "text/Units.h"

#include <functional>

// The points of a sweep as a table. `state` is that of a sweep's folder, finished or not.
namespace beamheat {

constexpr int mostSweepPoints = 10'000;

struct SweepColumn {
    std::string name; ///< In the CSV file, with the unit: peak_K.
    std::string label;
    Dimension dimension = Dimension::Number;
    /// None where the point has no such figure.
    std::function<std::optional<double>(const SweepPoint &)> of;
    bool isOfLens = false;
    bool followsMessage = false; ///< In the CSV file, whose earlier columns keep their places.
    bool comesLast = false;      ///< There, after the warnings of the lens too.

    /// Whether the figure is of a lens that has warnings at this point.
    bool isInDoubt(const SweepPoint &point) const;
};

std::vector<SweepColumn> sweptColumns(const SweepPlan &plan);
std::vector<SweepColumn> resultColumns(const RunState &state);

/// Each warning of the points' lenses once, with its count of points unless all of them have it.
Warnings lensWarnings(const RunState &state);

/// "done", "short of tolerance" or "failed".
const char *pointStatus(const SweepPoint &point);

int failedPoints(const RunState &state);
/// Whether the safe power, or else every point that was solved, is within the tolerance.
bool sweepConverged(const RunState &state);

std::string sweepCsv(const RunState &state);
std::string sweepSummaryText(const RunState &state);

} // namespace beamheat
