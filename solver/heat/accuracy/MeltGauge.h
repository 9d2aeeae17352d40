#pragma once

#include "heat/accuracy/MoltenExtent.h"
#include "heat/accuracy/Summit.h"

namespace beamheat {

/// Keeps the greatest depth and width of what has reached its melting point, in the layers that
/// began as solids.
class MeltGauge
{
public:
    explicit MeltGauge(const HeatProblem &problem);

    /// Collective. `summits` are the layers'.
    void measure(const Grid &grid, Solution &solution, const std::vector<Summit> &summits);
    std::optional<MeltSize> greatest() const;

    void save(CheckpointState &state) const;
    /// A checkpoint that has melted, by its layers' `rises`, but has no sizes leaves them unknown.
    void restore(const CheckpointState &state, const std::vector<Interval> &rises);

private:
    std::vector<double> m_melting; ///< Each layer's rise; infinite if it has none.
    MeltSize m_greatest;
    bool m_isKnown = true;
};

} // namespace beamheat
