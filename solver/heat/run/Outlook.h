#pragma once

#include "heat/accuracy/RunObserver.h"
#include "heat/run/Refinement.h"

// What a run should still take: the one estimate behind the plan, its warning and the time left.
namespace beamheat {

/// Before a pass, of which `before` is the last, if there was any.
RunObserver::Outlook outlookBefore(const Study &study, double passSeconds,
                                   const std::optional<PassRecord> &before = {});

/// How a spectral pass stands.
struct SpectralStanding {
    double fraction = 0;
    double errorShare = 0;   ///< Its error so far, over what is allowed.
    double passingShare = 0; ///< The part of that which may go again.
    double wholeShare = 1;   ///< Its whole time, over that of a pass as dear as what is left.
    bool hasPool = false;
    bool isAimed = false; ///< From the error of a pass before, so that it seldom misses.
};
RunObserver::Outlook spectralOutlook(const Study &study, double passSeconds,
                                     const SpectralStanding &now);

/// When `fraction` of a pass is done, and has shown what `soFar` holds, and perhaps a `pool`.
RunObserver::Outlook outlookWithin(const Study &study, double passSeconds, const PassRecord &soFar,
                                   const std::optional<PassRecord> &before, double fraction,
                                   const std::optional<Pool> &pool = {});

/// When a pass has shown that one at the `next` resolution must follow.
RunObserver::Outlook outlookToPass(const Study &study, double passSeconds, const Resolution &now,
                                   const Resolution &next);

} // namespace beamheat
