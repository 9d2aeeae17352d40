#pragma once

#include "compute/Backend.h"
#include "heat/mesh/Grid.h"
#include "light/Absorption.h"
#include "model/BeamGeometry.h"

namespace beamheat {

/// The beams on one grid. A beam's heat is its power times its footprint times its deposit. Where
/// all beams are separable, one deposit in depth serves all rows, and no field of sources is
/// stored. Otherwise the deposits are a SourceField for each beam, and the footprints are 1.
class Illumination
{
public:
    Illumination(const HeatProblem &problem, const Grid &grid, Backend &backend);

    /// How many fields it allocates.
    static double fieldCount(const HeatProblem &problem);

    /// Sets each beam's incident power, and moves the lit ones to where they are at `time`.
    /// Collective.
    void shine(const std::vector<double> &powers, double time);

    /// Where the power now goes; `stored` and `lost` are zero.
    Energy powerLedger() const;

    const Buffer &footprints() const { return m_footprints; }
    const Buffer &deposits() const { return m_deposits; }
    const Buffer &powers() const { return m_devicePowers; }

private:
    void aim(std::size_t beam, const BeamPose &pose, bool precise);

    const Case &m_case;
    bool m_separable;
    const Grid &m_grid;
    Backend &m_backend;
    std::vector<DepthDeposit> m_depthDeposits;
    std::vector<std::optional<BeamPose>> m_poses;
    std::vector<double> m_landed; ///< The share of each beam that falls on the face.
    std::vector<double> m_spilled;
    std::vector<double> m_powers;
    Buffer m_footprints;
    Buffer m_deposits;
    Buffer m_devicePowers;
};

/// In the order in which checkpoints store them.
inline constexpr std::array energyTerms{&Energy::incident, &Energy::reflected, &Energy::transmitted,
                                        &Energy::missed,   &Energy::notHeat,   &Energy::absorbed,
                                        &Energy::stored,   &Energy::lost};

/// sum += factor · part, term by term.
void accumulate(Energy &sum, double factor, const Energy &part);
/// The same for Energy::lostThrough alone. An empty one counts as zeros.
void addLosses(std::vector<double> &sum, double factor, const std::vector<double> &part);

} // namespace beamheat
