#pragma once

#include "heat/accuracy/Interpolation.h"

namespace beamheat {

/// Interpolates fields from one grid of a family to the nodes of another.
class Transfer
{
public:
    Transfer(const Grid &from, const Grid &to, int points);

    /// target += factor · source, interpolated. Collective.
    void add(std::span<const double> source, double factor, std::span<double> target,
             int threads) const;

    /// The stencil on the source grid that equals `stencil` applied to the interpolated field.
    Stencil pullBack(const Stencil &stencil) const;

private:
    Slab ringsNeededBy(int rank) const;
    /// The rings of the cells and walls, or of the planes, that this rank needs; those of other
    /// ranks are put in `fetched`.
    std::vector<const double *> collectRings(std::span<const double> source, bool planes,
                                             std::vector<double> &fetched) const;
    void addRing(int ring, bool planes, const std::vector<const double *> &rings, double factor,
                 double *target, std::vector<double> &scratch) const;

    const Grid &m_from;
    const Grid &m_to;
    std::vector<Taps> m_radial; ///< For each target ring, from the bore (-1) to the rim.
    std::vector<Taps> m_angular;
    std::vector<Taps> m_opposite; ///< For each source sector.
    std::vector<Taps> m_axial;    ///< For each target level.
    std::vector<Slab> m_needed;   ///< By each rank.
};

} // namespace beamheat
