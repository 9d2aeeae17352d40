#pragma once

#include "heat/scan/spectral/SpectralPicture.h"

namespace beamheat {

struct SpectralSummit {
    Point2 point;
    DepthInLayer depth;
    double rise = 0;
};

/// Climbs the hills of a picture within one layer; or with a `sign` of −1, those of its negative.
class SummitSearch
{
public:
    SummitSearch(const SpectralPicture &picture, const DepthAxis::Part &part, const Beam &beam,
                 double sign = 1);

    /// It is climbed to from the highest node, and from under the beam, which is at `centre`:
    /// between nodes, the lower of two hills may seem the higher.
    SpectralSummit summit(Point2 centre) const;
    /// The rise of the hill that lies uphill from the highest node beyond `patch`; nothing if that
    /// is within it.
    std::optional<double> hillBeside(const SpectralGrid &patch) const;
    /// With that sign: the rise at the bottom of the lowest hollow.
    double lowestRise() const;

private:
    struct Climber {
        Point2 point;
        double depth = 0;
        double value = 0;
        double width = 0; ///< No hill beside it is narrower.
    };

    /// Among the nodes for which isTaken(column, depth) holds.
    template <typename IsTaken>
    std::optional<Climber> highestNode(const IsTaken &isTaken) const;
    /// The highest point of a line from the centre of a top hat to its edge, past `node`.
    Climber towardEdge(Point2 centre, const Climber &node) const;
    Climber roundRing(Point2 centre, const Climber &node) const;
    SpectralSummit summitFrom(const Climber &node, Point2 centre) const;
    /// The highest point of its circle about the axis, as far as the next nodes.
    Climber around(Climber node) const;
    Point2 within(Point2 point) const;
    void climbOn(Climber &climber) const;
    void climbAcross(Climber &climber) const;
    void climbInDepth(Climber &climber) const;

    const SpectralPicture &m_picture;
    const SpectralGrid &m_grid;
    const DepthAxis::Part &m_part;
    const Beam &m_beam;
    double m_sign;
};

/// Of the whole sample.
double lowestRiseOf(const HeatProblem &problem, const SpectralPicture &picture);

} // namespace beamheat
