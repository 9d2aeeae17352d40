#include "model/FaceCover.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// The ends of `range` and the cuts within it, sorted, without those that differ by rounding.
std::vector<double> distinctCuts(std::vector<double> cuts, Interval range)
{
    const double rounding = 1e-12 * range.to;
    std::ranges::sort(cuts);
    std::vector<double> kept{range.from};
    for (const double cut : cuts)
        if (cut - kept.back() > rounding && range.to - cut > rounding)
            kept.push_back(cut);
    kept.push_back(range.to);
    return kept;
}

} // namespace

double turnsPast(double angle, double from)
{
    return angle - from - fullTurn * std::floor((angle - from) / fullTurn);
}

FaceCover::FaceCover(const std::vector<Boundary> &boundaries, Face face, Interval extent)
    : m_face(face)
{
    std::vector<int> onFace;
    for (int n = 0; n < std::ssize(boundaries); ++n) {
        const Boundary &boundary = boundaries[n];
        if (std::ranges::count(boundary.faces, face) == 0)
            continue;
        onFace.push_back(n);
        if (const auto along = boundary.along(face))
            m_along.insert(m_along.end(), {along->from, along->to});
        if (const auto angle = boundary.angle)
            m_angles.insert(m_angles.end(), {angle->from, turnsPast(angle->to, 0)});
    }
    m_along = distinctCuts(m_along, extent);
    m_angles = distinctCuts(m_angles, {0, fullTurn});
    m_owners.assign(static_cast<std::size_t>(bands()) * arcs(), uncovered);
    for (const int owner : onFace) {
        const Interval along = boundaries[owner].along(face).value_or(extent);
        const Interval angle = boundaries[owner].angle.value_or(Interval{0, fullTurn});
        std::vector<int> covered;
        for (int arc = 0; arc < arcs(); ++arc)
            if (turnsPast((m_angles[arc] + m_angles[arc + 1]) / 2, angle.from) <=
                angle.to - angle.from)
                covered.push_back(arc);
        for (int band = 0; band < bands(); ++band)
            if (const double middle = (m_along[band] + m_along[band + 1]) / 2;
                middle > along.from && middle < along.to)
                for (const int arc : covered)
                    m_owners[band * arcs() + arc] = owner;
    }
}

FaceCover::FaceCover(const Case &heatCase, Face face)
    : FaceCover(heatCase.boundaries, face,
                isFlat(face) ? Interval{heatCase.sample.boreRadius, heatCase.sample.radius}
                             : Interval{0, layerDepths(heatCase).back()})
{
}

} // namespace beamheat
