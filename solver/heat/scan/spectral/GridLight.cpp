#include "heat/scan/spectral/GridLight.h"

#include "compute/Multiply.h"
#include "light/Irradiance.h"

#include <numeric>
#include <utility>

namespace beamheat {

GridLight::GridLight(const HeatProblem &problem, const PulseGains *ofMean)
    : m_problem(problem), m_beam(problem.heatCase.beams.front()), m_ofMean(ofMean)
{
    if (m_beam.hasFaceTable())
        m_face.emplace(problem.heatCase, m_beam);
}

void GridLight::aim(const SpectralGrid &grid, double time)
{
    m_grid = &grid;
    if (std::exchange(m_blur, grid.blur) != grid.blur)
        m_blurred.emplace(m_blur);
    const BeamPose pose = poseInSample(m_beam, m_problem.heatCase.sample.spin, time);
    const double darkBeyond =
        std::pow(m_blurred ? BlurredDisc::reach(m_beam, m_blur) : beamReach(m_beam), 2);
    const auto irradiance = [&](double x, double y) {
        return m_blurred ? (*m_blurred)(std::sqrt(x * x + y * y) / m_beam.radius.x)
                         : relativeIrradiance(m_beam, x, y);
    };
    // Along the beam's own axes.
    const Point2 centre =
        rotated({pose.centre.x - grid.origin.x, pose.centre.y - grid.origin.y}, -pose.rotation);
    m_footprint.clear();
    for (const double angle : grid.angles.nodes) {
        const Point2 way = rotated({1, 0}, angle - pose.rotation);
        for (const double radius : grid.rings.nodes) {
            const double x = radius * way.x - centre.x;
            const double y = radius * way.y - centre.y;
            m_footprint.push_back(
                x * x + y * y < darkBeyond ? grid.areas[m_footprint.size()] * irradiance(x, y) : 0);
        }
    }
    m_fate.landed = landedShare(m_beam, pose, m_problem.heatCase.sample);
    // A patch need not hold the ledger's heat, so the error of its sum is kept out of the crest.
    const double scale = grid.size().isPatch()
                             ? 1 / effectiveArea(m_beam)
                             : m_fate.landed / std::reduce(m_footprint.begin(), m_footprint.end());
    for (double &share : m_footprint)
        share *= scale;
}

void GridLight::setPower(double power, bool averages)
{
    m_power = power;
    m_averages = averages && m_ofMean;
    m_fate.gain = {};
}

void GridLight::shine(double base, std::span<double> heating) const
{
    const double power = m_power - base;
    if (power == 0)
        return void(std::ranges::fill(heating, 0));
    std::vector<double> inDepth = m_grid->deposit.heat;
    for (double &share : inDepth)
        share *= power;
    multiplyRows(std::ssize(m_footprint), 1, m_grid->depths.size(), m_footprint.data(),
                 inDepth.data(), heating.data());
}

void GridLight::addGain(const LayerTables &tables, std::span<const double> potential,
                        std::span<double> heating)
{
    if (!followsFace())
        return;
    const std::vector<double> &cold = m_grid->deposit.heat;
    const std::size_t entry = m_beam.face == Face::Front ? 0 : cold.size() - 1;
    const KirchhoffTable &table = tables[m_grid->depths.nodes[entry].layer];
    const double area = effectiveArea(m_beam);
    m_fate.gain = {};
    for (std::size_t column = 0, first = 0; column < m_footprint.size();
         ++column, first += cold.size()) {
        if (m_footprint[column] == 0)
            continue;
        const double rise = table.rise(potential[first + entry]).value;
        const WarmFace::Gain gain =
            m_averages ? m_ofMean->at(rise, area * m_footprint[column] / m_grid->areas[column])
                       : m_face->at(rise);
        m_fate.gain.add(m_footprint[column], gain);
        const double power = m_power * m_footprint[column];
        heating[first + entry] += power * gain.atFace;
        for (std::size_t k = 0; k < cold.size(); ++k)
            heating[first + k] += power * gain.ofAll * cold[k];
    }
}

void GridLight::record(double incident, const Fate &fate, const SpectralGrid &grid,
                       Energy &ledger) const
{
    grid.deposit.record(incident, incident * fate.landed, ledger);
    if (m_face)
        m_face->record({incident * fate.gain.atFace, incident * fate.gain.ofAll}, grid.deposit,
                       ledger);
}

} // namespace beamheat
