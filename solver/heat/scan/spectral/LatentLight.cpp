#include "heat/scan/spectral/LatentLight.h"

#include "heat/scan/spectral/AxisDeposit.h"

namespace beamheat {
namespace {

DepthDeposit depositOnCells(const HeatProblem &problem, const LatentGrid &grid, int entry)
{
    DepthDeposit deposit = depositBetween(problem, 0, {});
    const double atEntry = deposit.heat[entry == 0 ? 0 : 1];
    deposit.heat.clear();
    for (const LatentGrid::Part &part : grid.parts) {
        std::vector<double> faces;
        for (int k = part.first; k < part.last(); ++k)
            faces.push_back((grid.places[k].z + grid.places[k + 1].z) / 2);
        const std::vector<double> heat = depositBetween(problem, part.layer, faces).heat;
        std::copy_n(heat.begin() + facesOfDeposit + part.layer, part.count,
                    std::back_inserter(deposit.heat));
    }
    deposit.heat[entry] += atEntry;
    return deposit;
}

} // namespace

LatentLight::LatentLight(const HeatProblem &problem, const LayerTables &tables,
                         const LatentGrid &grid)
    : m_problem(problem), m_grid(grid), m_face(problem.heatCase, problem.heatCase.beams.front()),
      m_entry(*grid.nodeOn(problem, problem.heatCase.beams.front().face)),
      m_table(tables[grid.places[m_entry].layer]), m_cold(depositOnCells(problem, grid, m_entry))
{
}

void LatentLight::aim(const LatentField &field, Instant now)
{
    const Beam &beam = m_problem.heatCase.beams.front();
    m_power = PowerHistory::amplitude(beam) * m_problem.histories.front().powerBefore(now);
    const BeamPose pose = poseInSample(beam, m_problem.heatCase.sample.spin, now.seconds());
    const double perArea = 1 / effectiveArea(beam);
    m_footprint.clear();
    for (int i = 0; m_power > 0 && i < m_grid.behind.size(); ++i) {
        for (int j = 0; j < m_grid.aside.size(); ++j) {
            const Point2 point = field.pointOf(i, j);
            const Point2 seen =
                rotated({point.x - pose.centre.x, point.y - pose.centre.y}, -pose.rotation);
            m_footprint.push_back(m_grid.behind.lengths[i] * m_grid.aside.lengths[j] * perArea *
                                  relativeIrradiance(beam, seen.x, seen.y));
        }
    }
}

void LatentLight::addGain(const LatentField &field, std::span<double> heating)
{
    const std::size_t depths = m_cold.heat.size();
    m_gain = {};
    for (std::size_t column = 0; column < m_footprint.size(); ++column) {
        const std::size_t first = column * depths;
        const double solid = field.solid[first + m_entry];
        WarmFace::Gain gain =
            m_face.at(m_table.rise(solid + field.added.potential[first + m_entry]).value);
        gain.add(-1, m_face.at(m_table.rise(solid).value));
        m_gain.add(m_grid.copies * field.walls.shares[column] * m_footprint[column], gain);
        const double power = m_power * m_footprint[column];
        heating[first + m_entry] += power * gain.atFace;
        for (std::size_t k = 0; k < depths; ++k)
            heating[first + k] += power * gain.ofAll * m_cold.heat[k];
    }
}

void LatentLight::record(const LatentField &last, LatentField &next) const
{
    next.lightGain = m_gain;
    next.light = last.light;
    for (const WarmFace::Gain gain : {last.lightGain, next.lightGain}) {
        WarmFace::Gain inStep;
        inStep.add(m_power * next.lastSpan / 2, gain);
        m_face.record(inStep, m_cold, next.light);
    }
}

} // namespace beamheat
