#include "heat/scan/spectral/TableCorners.h"

#include "light/WarmFace.h"

namespace beamheat {

TableCorners::TableCorners(const HeatProblem &problem, double rise)
{
    constexpr Interval litShares{0.1, 1.05};  // Of the rise. Cooler places get little light.
    constexpr double scatterForBend = 1.8e-3; // Measured, on corners at random under the peak.
    if (!problem.absorptionVaries)
        return;
    m_bend = rise * WarmFace(problem.heatCase, problem.heatCase.beams.front())
                        .bendWithin({litShares.from * rise, litShares.to * rise});
    m_scatter = problem.histories.front().isPulsed() ? scatterForBend * m_bend : 0;
}

double TableCorners::errorPerDifference(double usual) const
{
    constexpr double ofSecondOrder = 1.8; // With a quarter more nodes.
    constexpr double fullBend = 0.4;      // Half of it hardly shows, as measured.
    return std::lerp(usual, ofSecondOrder, std::min(m_bend / fullBend, 1.0));
}

double TableCorners::timeFor(double tolerance) const
{
    constexpr double share = 0.4; // Of the tolerance.
    return std::sqrt(m_scatter / (share * tolerance));
}

} // namespace beamheat
