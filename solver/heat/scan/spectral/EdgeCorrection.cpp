#include "heat/scan/spectral/EdgeCorrection.h"

#include "heat/physics/HeatReach.h"
#include "light/Absorption.h"

namespace beamheat {

EdgeCorrection::EdgeCorrection(const SpectralField &field, const SpectralMedium &medium)
    : m_medium(medium),
      m_edge(medium.problem,
             *std::ranges::find(medium.missed, field.grid->blur, &BlurredDisc::Missed::blur),
             field.now, field.averages)
{
    const Case &heatCase = medium.problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    constexpr double skins = 0.4; // Measured to leave the least error on tables that rise or fall.
    const double skin = m_edge.diffusionLength();
    const auto [from, to] = field.grid->depths.range();
    const double depth = skins * std::min(skin, to - from);
    m_skin = {beam.face == Face::Front ? from + depth : to - depth};
    m_inSkin = medium.ofEdge->at({&m_skin, 1});
    if (beam.surfaceAbsorptance == 0)
        m_heatShare = 1 - skin / (skin + crossLayers(heatCase, beam).front().penetration);
}

double EdgeCorrection::diffusivityAt(double value) const
{
    const HeatProblem &problem = m_medium.problem;
    return beamheat::diffusivityAt(problem.heatCase.layers.front().material,
                                   problem.initial() + m_medium.blend[0].rise(value).value);
}

void EdgeCorrection::addMissed(Point2 point, double diffusivity,
                               const DepthResponse::Profiles &profiles,
                               std::span<double> values) const
{
    std::vector<double> missed(values.size());
    m_edge.add(point, diffusivity, profiles, missed);
    const KirchhoffTable &table = m_medium.tables[0];
    const double ofPotential = (1 - m_heatShare) / diffusivity;
    for (std::size_t n = 0; n < values.size(); ++n) {
        const int newtonSteps = m_heatShare > 0 ? 3 : 1;
        const double before = table.potentialAt(m_medium.blend[0].rise(values[n]).value).value;
        const double heatBefore = table.heat(before).value;
        double gain = 0;
        for (int step = 0; step < newtonSteps; ++step) {
            const auto [heat, slope] = table.heat(before + gain);
            gain += (missed[n] - ofPotential * gain - m_heatShare * (heat - heatBefore)) /
                    (ofPotential + m_heatShare * slope);
        }
        values[n] +=
            gain + m_medium.blend.heatWeight(0) * (table.heat(before + gain).value - heatBefore);
    }
}

void EdgeCorrection::apply(Point2 point, double inSkin, const DepthResponse::Profiles &profiles,
                           std::span<double> values) const
{
    double sharp = inSkin;
    addMissed(point, diffusivityAt(inSkin), m_inSkin, {&sharp, 1});
    addMissed(point, diffusivityAt((inSkin + sharp) / 2), profiles, values);
}

} // namespace beamheat
