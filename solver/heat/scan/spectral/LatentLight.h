#pragma once

#include "heat/scan/spectral/LatentField.h"
#include "light/WarmFace.h"

namespace beamheat {

/// The heat that a face's tables make of the beam, for what latent heat adds to that face.
class LatentLight
{
public:
    /// The `grid` reaches the lit face.
    LatentLight(const HeatProblem &problem, const LayerTables &tables, const LatentGrid &grid);

    /// For the step of `field` that ends `now`.
    void aim(const LatentField &field, Instant now);
    /// Adds it to the `heating` of each node, W.
    void addGain(const LatentField &field, std::span<double> heating);
    /// Enters the step from `last` in the ledger of `next`, as it was last found.
    void record(const LatentField &last, LatentField &next) const;

private:
    const HeatProblem &m_problem;
    const LatentGrid &m_grid;
    WarmFace m_face;
    int m_entry; ///< The depth node of the face.
    const KirchhoffTable &m_table;
    DepthDeposit m_cold;             ///< Its `heat` is each depth's.
    std::vector<double> m_footprint; ///< Each column's share of the beam.
    double m_power = 0;
    WarmFace::Gain m_gain; ///< For each unit of that power.
};

} // namespace beamheat
