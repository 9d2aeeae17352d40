#pragma once

#include "compute/Hartley.h"
#include "heat/linear/AxialModes.h"
#include "heat/linear/PatchCells.h"

namespace beamheat {

/// The rise G λ that heat λ, put into the circles of some PatchCells, causes there under their
/// `least` cooling. G is one small matrix for each θ mode. The ranks share the modes out, and all
/// calls are collective.
class PatchResponse
{
public:
    PatchResponse(const HeatOperator &heat, const PatchCells &cells);

    /// For the σ of these `modes`.
    void prepare(const AxialModes &modes);

    std::vector<double> riseFrom(std::vector<double> heat) const;
    /// (G + 1/most)⁻¹ rise: the heat that the patches would take if they went all the way round.
    std::vector<double> heatIfRound(std::vector<double> rise) const;

private:
    /// `response` is [circle][circle], and gets its lower half.
    void findResponse(const AxialModes &modes, double turn, std::span<double> response) const;
    /// U M Uᵀ values / sectors, for the matrices M of this rank's modes.
    std::vector<double> applyInModes(const std::vector<double> &matrices,
                                     std::vector<double> values) const;
    void transform(const std::vector<double> &graded, std::vector<double> &values) const;

    const HeatOperator &m_heat;
    const PatchCells &m_cells;
    const std::vector<double> m_rings; ///< Of all ranks.
    const std::vector<double> m_turns;
    const Slab m_ownModes;
    std::optional<Hartley> m_hartley;
    std::vector<double> m_responses; ///< These two are [mode][circle][circle].
    std::vector<double> m_inverses;
};

} // namespace beamheat
