#pragma once

#include "model/Case.h"

namespace beamheat {

/// How far `angle` lies beyond `from`, within one turn.
double turnsPast(double angle, double from);

/// One face, cut into rectangles on each of which one boundary holds: the last that covers it. The
/// coordinate "along" a face is r on the front and back, and z on the rim and bore.
class FaceCover
{
public:
    static constexpr int uncovered = -1;

    /// `extent` is the face's, along it.
    FaceCover(const std::vector<Boundary> &boundaries, Face face, Interval extent);
    FaceCover(const Case &heatCase, Face face);

    Face face() const { return m_face; }
    bool isWall() const { return !isFlat(m_face); }
    const std::vector<double> &alongCuts() const { return m_along; }  ///< With both ends.
    const std::vector<double> &angleCuts() const { return m_angles; } ///< With 0 and 2π.
    int bands() const { return static_cast<int>(m_along.size()) - 1; }
    int arcs() const { return static_cast<int>(m_angles.size()) - 1; }
    /// For each [band][arc], the index of its boundary, or `uncovered`.
    const std::vector<int> &owners() const { return m_owners; }

private:
    Face m_face;
    std::vector<double> m_along;
    std::vector<double> m_angles;
    std::vector<int> m_owners;
};

} // namespace beamheat
