#include "heat/linear/Illumination.h"

#include "compute/Threads.h"
#include "heat/mesh/AngularModes.h"
#include "heat/mesh/MirroredHalf.h"

namespace beamheat {
namespace {

/// A moving beam needs a footprint for each stage, which would keep all other threads waiting.
LitRings threadedRings(const Grid &grid, const Backend &backend)
{
    LitRings rings = grid.litRings();
    const int threads = usefulThreads(backend.hostThreads(), grid.rows());
    rings.shareOut = [threads](const LitRings::Job &job) {
        inParallel(threads, [&](Team team) { job(team.member, team.size); });
    };
    return rings;
}

} // namespace

Illumination::Illumination(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : m_problem(problem), m_case(problem.heatCase), m_grid(grid), m_backend(backend),
      m_poses(m_case.beams.size()), m_ledgers(m_case.beams.size()), m_powers(m_case.beams.size()),
      m_footprints(backend.allocate(std::ssize(m_case.beams) * grid.rows())),
      m_devicePowers(backend.upload(m_powers))
{
    if (!problem.separable) {
        for (const Beam &beam : m_case.beams)
            m_sources.emplace_back(m_case, beam, grid.litRings());
        m_deposits =
            backend.allocate(std::ssize(m_case.beams) * grid.rows() * (grid.mesh.slices() + 2));
        backend.write(m_footprints, 0, std::vector<double>(m_case.beams.size() * grid.rows(), 1));
        return;
    }
    std::vector<double> deposits;
    for (const Beam &beam : m_case.beams) {
        m_depthDeposits.push_back(depositInDepth(m_case, beam, grid.mesh));
        deposits.insert(deposits.end(), m_depthDeposits.back().heat.begin(),
                        m_depthDeposits.back().heat.end());
    }
    m_deposits = backend.upload(deposits);
}

double Illumination::fieldCount(const HeatProblem &problem)
{
    if (problem.separable)
        return 0;
    // On the host, a beam's heat while it is written, and the rise that it follows.
    double count = problem.absorptionVaries ? 2 : 1;
    for (const Beam &beam : problem.heatCase.beams)
        count += 1 + BeamSource::fieldCount(problem.heatCase, beam);
    return count;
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
    if (!m_problem.separable) {
        m_sources[beam].aim(pose, precise);
        if (!m_problem.absorptionVaries)
            writeSource(beam, {});
        return;
    }
    const AngularModes *modes = m_grid.modes;
    const Footprint lit =
        modes ? Footprint{modes->footprint(beam), modes->landed(beam)}
        : m_grid.asHalf
            ? m_grid.asHalf->footprint(m_case.beams[beam], pose, precise)
            : footprintOn(threadedRings(m_grid, m_backend), m_case.beams[beam], pose, precise);
    m_backend.write(m_footprints, static_cast<std::int64_t>(beam) * m_grid.rows(), lit.shares);
    m_depthDeposits[beam].record(1, lit.landed, m_ledgers[beam] = {});
}

void Illumination::writeSource(std::size_t beam, const RingRises &rises)
{
    std::vector<double> heat(m_grid.rows() * (m_grid.mesh.slices() + 2));
    m_ledgers[beam] = m_sources[beam].fill(rises, heat);
    m_backend.write(m_deposits, static_cast<std::int64_t>(beam * heat.size()), heat);
}

void Illumination::follow(const Buffer &rise)
{
    if (std::ranges::count(m_powers, 0) == std::ssize(m_powers))
        return;
    std::vector<double> nodes(m_grid.nodes());
    m_backend.read(rise, 0, nodes);
    const std::span<const double> rises = nodes;
    for (std::size_t beam = 0; beam < m_powers.size(); ++beam)
        if (m_powers[beam] != 0)
            writeSource(beam, {rises.subspan(m_grid.ringSize(), m_grid.cells()),
                               rises.subspan(m_grid.planesStart()), rises.first(m_grid.ringSize()),
                               rises.subspan(m_grid.ringSize() + m_grid.cells())});
    if (!m_heldHeat || !(unscaledHeat() > 0))
        return;
    m_scaling = *m_heldHeat / unscaledHeat();
    std::vector<double> scaled = m_powers;
    for (double &power : scaled)
        power *= m_scaling;
    m_backend.write(m_devicePowers, 0, scaled);
}

double Illumination::unscaledHeat() const
{
    double heat = 0;
    for (std::size_t n = 0; n < m_powers.size(); ++n)
        heat += m_powers[n] * m_ledgers[n].absorbed;
    return heat;
}

Energy Illumination::powerLedger() const
{
    Energy ledger;
    for (std::size_t n = 0; n < m_powers.size(); ++n)
        accumulate(ledger, m_scaling * m_powers[n], m_ledgers[n]);
    return ledger;
}

} // namespace beamheat
