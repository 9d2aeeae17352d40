#pragma once

#include "heat/scan/SpotResponse.h"

namespace beamheat {

/// The heat that a moving spot has left, as spots at rest along its path. The path is cut into
/// short legs. Within one, the power is shared among a few spots by the weights of the polynomial
/// through them, and each term of each spot's response is integrated exactly. A copy keeps its own
/// time.
class Trail
{
public:
    Trail(const HeatProblem &problem, const SpotResponse &response);

    /// The length of a leg.
    static double legLength(const Case &heatCase);
    static constexpr int spotsInLeg = 5;

    Instant time() const { return m_time; }
    void advanceTo(Instant time);
    const std::vector<Point2> &spots() const { return m_spots; }

    /// `depth` is one of the response's.
    double at(Point2 point, int depth, SpotResponse::Table table = SpotResponse::Table::Rise) const;
    /// The rise at each of `points`, at the first `depths` depths: [point][depth].
    std::vector<double> columnsAt(const std::vector<Point2> &points, int depths, int threads) const;

private:
    void beginLeg();
    /// Over a span with no edge in it, and within the leg if it `isLit`.
    void cross(Instant to, bool isLit);

    const HeatProblem *m_problem;
    const SpotResponse *m_response;
    Instant m_time;
    Instant m_legStart;
    double m_legTime = 0;
    std::vector<Point2> m_spots;
    std::vector<double> m_responses; ///< [spot][term]
};

} // namespace beamheat
