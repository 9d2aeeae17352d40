#pragma once

#include "heat/peak/SourceTrace.h"
#include "heat/peak/TimeSet.h"

#include <functional>

namespace beamheat {

/// The highest rise of one place over a run.
struct Crest {
    double rise = std::numeric_limits<double>::lowest();
    Instant time;
    double ceiling = std::numeric_limits<double>::lowest(); ///< It is above this at no time.
};

struct CrestTask {
    TimeSpan run;
    /// For each place, what it competes for. A crest is sought only while it may come within
    /// `margins` of the best that is known of that target, as a share.
    std::vector<int> targets;
    std::vector<double> known;   ///< Of each target.
    std::vector<double> margins; ///< Of each target.
    double scale = 0;            ///< The largest change that is known.
    double tolerance = 0;
    double effort = 0; ///< About how many sets of times may be bounded.
    std::function<void()> heartbeat;
};

/// The share of the tolerance by which a ceiling is above its crest, where the effort allows.
constexpr double crestSlack = 0.02;

/// Branch and bound over time, on the sum of the sources. It gives the same on every rank.
std::vector<Crest> findCrests(std::vector<SourceTrace> &sources, const CrestTask &task);

} // namespace beamheat
