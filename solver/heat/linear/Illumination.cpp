#include "heat/linear/Illumination.h"

#include "heat/mesh/AngularModes.h"
#include "heat/mesh/Footprint.h"

namespace beamheat {

Illumination::Illumination(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : m_case(problem.heatCase), m_separable(problem.separable), m_grid(grid), m_backend(backend),
      m_poses(m_case.beams.size()), m_landed(m_case.beams.size()), m_spilled(m_case.beams.size()),
      m_powers(m_case.beams.size()),
      m_footprints(backend.allocate(std::ssize(m_case.beams) * grid.rows())),
      m_devicePowers(backend.upload(m_powers))
{
    std::vector<double> deposits;
    for (const Beam &beam : m_case.beams) {
        m_depthDeposits.push_back(depositInDepth(m_case, beam, grid.mesh));
        deposits.insert(deposits.end(), m_depthDeposits.back().heat.begin(),
                        m_depthDeposits.back().heat.end());
    }
    if (m_separable) {
        m_deposits = backend.upload(deposits);
        return;
    }
    m_deposits = backend.allocate(std::ssize(deposits) * grid.rows());
    backend.write(m_footprints, 0, std::vector<double>(m_case.beams.size() * grid.rows(), 1));
}

double Illumination::fieldCount(const HeatProblem &problem)
{
    // One for each beam, and one on the host while a beam is aimed.
    return problem.separable ? 0 : static_cast<double>(problem.heatCase.beams.size() + 1);
}

void Illumination::shine(const std::vector<double> &powers, double time)
{
    if (powers != m_powers)
        m_backend.write(m_devicePowers, 0, m_powers = powers);
    for (std::size_t n = 0; n < powers.size(); ++n) {
        const Beam &beam = m_case.beams[n];
        const bool rests = isAtRest(beam, m_case.sample.spin);
        const BeamPose pose = poseInSample(beam, m_case.sample.spin, rests ? 0 : time);
        if (powers[n] != 0 && pose != m_poses[n])
            aim(n, pose, rests);
    }
}

void Illumination::aim(std::size_t beam, const BeamPose &pose, bool precise)
{
    m_poses[beam] = pose;
    if (!m_separable) {
        const SourceField source =
            sourceFieldOn(m_grid, m_case.beams[beam], pose, m_depthDeposits[beam], precise);
        m_backend.write(m_deposits, static_cast<std::int64_t>(beam * source.shares.size()),
                        source.shares);
        m_landed[beam] = source.landed;
        m_spilled[beam] = source.spilled;
        return;
    }
    const AngularModes *modes = m_grid.modes;
    const Footprint lit = modes ? Footprint{modes->footprint(beam), modes->landed(beam)}
                                : footprintOn(m_grid, m_case.beams[beam], pose, precise);
    m_backend.write(m_footprints, static_cast<std::int64_t>(beam) * m_grid.rows(), lit.shares);
    m_landed[beam] = lit.landed;
}

Energy Illumination::powerLedger() const
{
    Energy ledger;
    for (std::size_t n = 0; n < m_powers.size(); ++n) {
        m_depthDeposits[n].record(m_powers[n], m_powers[n] * m_landed[n], ledger);
        ledger.absorbed -= m_powers[n] * m_spilled[n];
        ledger.missed += m_powers[n] * m_spilled[n];
    }
    return ledger;
}

void accumulate(Energy &sum, double factor, const Energy &part)
{
    for (double Energy::*term : energyTerms)
        sum.*term += factor * part.*term;
    addLosses(sum.lostThrough, factor, part.lostThrough);
}

void addLosses(std::vector<double> &sum, double factor, const std::vector<double> &part)
{
    sum.resize(std::max(sum.size(), part.size()));
    for (std::size_t n = 0; n < part.size(); ++n)
        sum[n] += factor * part[n];
}

} // namespace beamheat
