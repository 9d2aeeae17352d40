#pragma once

#include "heat/scan/spectral/SpectralPlan.h"

#include <map>

namespace beamheat {

/// Says which skipped pulse may give a target a higher crest than those that were resolved. Between
/// them the crests are taken to follow a "guide": the mean power's rise, with rather more than a
/// pulse's ripple on it.
class CrestOutline
{
public:
    /// `hasEdge` is for a probe under a top hat.
    CrestOutline(const PowerHistory &train, const SpectralPlan &plan, bool hasEdge);

    void addGuide(double time, double rise); ///< In the order of time.
    /// A rise that was reached in the period of a resolved pulse.
    void addCrest(std::int64_t pulse, double rise);
    const std::map<std::int64_t, double> &crests() const { return m_crests; }
    double guideAt(std::int64_t pulse) const;
    double lowestGuide(std::int64_t first, std::int64_t last) const;

    struct Doubt {
        std::int64_t pulse = 0;
        double excess = 0;      ///< By which its crest may pass the highest.
        std::int64_t count = 1; ///< Of the pulses in doubt, from that one on.
    };
    /// The greatest, which is of no pulse unless its excess is above `slack`. No crest of this
    /// target passes a later one of `rising`, if that is given.
    Doubt worstDoubt(double highest, double slack, const CrestOutline *rising = nullptr) const;

private:
    struct Sample {
        double time = 0;
        double rise = 0;
    };
    using Crest = std::map<std::int64_t, double>::const_iterator;

    double crestDelay() const; ///< From the start of a pulse.
    std::int64_t flankOf(std::int64_t pulse) const;
    /// The first crest from `pulse` on; infinite if that is the last, which may be cut short.
    double crestFrom(std::int64_t pulse) const;
    Doubt doubtBetween(Crest first, Crest last, double highest, double slack, double mostOffset,
                       const CrestOutline *rising) const;
    Doubt doubtAround(Crest crest, double highest, double slack) const;

    const PowerHistory &m_train;
    const SpectralPlan &m_plan;
    bool m_hasEdge;
    std::vector<Sample> m_guide;
    std::map<std::int64_t, double> m_crests;
};

} // namespace beamheat
