#include "heat/scan/spectral/EarlierTurns.h"

namespace beamheat {
namespace {

/// What the crests of one passing of the beam may gain between the places of its pulses.
struct Hill {
    std::int64_t top = 0;
    double bend = 0;  ///< For a pulse squared, where they are smooth.
    double climb = 0; ///< For a pulse, where they drop at an edge.
    bool hasEdge = false;

    double mostGain() const { return hasEdge ? climb : bend / 4; }
    /// `known` holds the highest crest by phase, at 0 and 1 too.
    double boundAt(double phase, const std::map<double, double> &known) const
    {
        const auto after = known.upper_bound(phase);
        const auto [from, rise] = *std::prev(after);
        const double past = phase - from;
        return hasEdge ? rise + climb * past
                       : std::lerp(rise, after->second, past / (after->first - from)) +
                             bend * past * (after->first - phase);
    }
};

/// What share of the peak's warming from turn to turn a probe has surely gained. Between its
/// crests it shows how much of that has reached it.
double shareOfWarming(std::int64_t top, double pulsesInTurn, const CrestOutline &ofProbe,
                      const CrestOutline &ofPeak)
{
    constexpr double surely = 0.5; // The two need not warm in step.
    const std::int64_t turn = std::llround(pulsesInTurn);
    const double ofPeaks = ofPeak.guideAt(top) - ofPeak.guideAt(turn);
    const double own = ofProbe.lowestGuide(top - turn, top) - ofProbe.lowestGuide(turn, 2 * turn);
    return ofPeaks > 0 ? surely * std::clamp(own / ofPeaks, 0.0, 1.0) : 0;
}

CrestOutline::Doubt doubtBefore(const Hill &hill, double pulsesInTurn, const CrestOutline &ofProbe,
                                const CrestOutline &ofPeak, double highest, double enough)
{
    const double ofWarming = shareOfWarming(hill.top, pulsesInTurn, ofProbe, ofPeak);
    const std::map<std::int64_t, double> &crests = ofProbe.crests();
    const double ofTop = crests.at(hill.top);
    std::map<double, double> known{{0, ofTop}, {1, ofTop}};
    double mostKnown = ofTop;
    CrestOutline::Doubt worst;
    for (double turns = 1; worst.excess <= enough; ++turns) {
        const double back = turns * pulsesInTurn;
        const std::int64_t pulse = hill.top - std::llround(std::floor(back)) - 1;
        if (pulse < 0)
            break;
        const double cooler = ofWarming * (ofPeak.guideAt(hill.top) - ofPeak.guideAt(pulse));
        if (mostKnown + hill.mostGain() - cooler - highest <= worst.excess)
            break;
        const double phase = back - std::floor(back);
        if (crests.contains(pulse) && crests.contains(pulse + 1)) {
            const double rise = std::max(crests.at(pulse), crests.at(pulse + 1)) + cooler;
            known.emplace(phase, rise);
            mostKnown = std::max(mostKnown, rise);
        } else if (const double excess = hill.boundAt(phase, known) - cooler - highest;
                   excess > worst.excess) {
            worst = {pulse, excess, 2};
        }
    }
    return worst;
}

} // namespace

CrestOutline::Doubt EarlierTurns::doubtOf(const CrestOutline &ofProbe, const CrestOutline &ofPeak,
                                          double highest, double scale, double slack,
                                          bool seeksWorst) const
{
    constexpr double margin = 1.5;    // Three crests show less than the bend at a Gaussian's top.
    constexpr double lastTurns = 1.1; // The run may end on a hill, and the one before then counts.
    const std::map<std::int64_t, double> &crests = ofProbe.crests();
    const std::int64_t first = crests.rbegin()->first - std::llround(lastTurns * pulsesInTurn) - 1;
    CrestOutline::Doubt worst;
    for (auto crest = crests.upper_bound(std::max<std::int64_t>(first, 0));
         crest != crests.end() && std::next(crest) != crests.end(); ++crest) {
        const auto [top, rise] = *crest;
        const auto [earlier, before] = *std::prev(crest);
        const auto [later, after] = *std::next(crest);
        CrestOutline::Doubt doubt{top - 1, rise + mostLost * scale - highest, 3};
        if (rise < std::max(before, after) || doubt.excess <= slack)
            continue;
        if (later - earlier == 2) {
            const Hill hill{top, margin * (rise - (before + after) / 2), margin * (rise - before),
                            hasEdge};
            doubt = doubtBefore(hill, pulsesInTurn, ofProbe, ofPeak, highest,
                                seeksWorst ? HUGE_VAL : slack);
        }
        if (doubt.excess > worst.excess)
            worst = doubt;
    }
    return worst;
}

} // namespace beamheat
