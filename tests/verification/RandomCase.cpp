#include "RandomCase.h"

#include "BeamSpectrum.h"
#include "Cases.h"
#include "Dice.h"
#include "Exact.h"
#include "Numerics.h"

#include <algorithm>

namespace beamheat::verification {
namespace {

class CaseDrawer : private Dice
{
public:
    explicit CaseDrawer(std::uint64_t seed) : Dice(seed) {}

    Case draw()
    {
        drawBeam();
        drawLayers();
        drawBoundaries();
        drawTime();
        drawProbes();
        m_case.run.tolerance = chance(0.8) ? 1e-3 : chance(0.6) ? 1e-2 : 3e-4;
        scalePower();
        return m_case;
    }

private:
    Beam &beam() { return m_case.beams[0]; }
    double thickness() const { return layerDepths(m_case).back(); }

    void drawBeam();
    Material drawMaterial();
    void drawLayers();
    void drawBoundaries();
    void drawTime();
    void drawProbes();
    void scalePower();

    Case m_case;
};

void CaseDrawer::drawBeam()
{
    const double w = between(2 * um, 50 * mm);
    m_case.beams = {{.power = 1, .radius = {w, w}}};
    const double profile = uniform();
    beam().profile = profile < 0.62   ? Profile::Gaussian
                     : profile < 0.86 ? Profile::TopHat
                     : profile < 0.94 ? Profile::SuperGaussian
                                      : Profile::Ring;
    if (beam().profile == Profile::SuperGaussian)
        beam().order = 2 * std::round(between(2, 5));
    if (beam().profile == Profile::Ring)
        beam().ringRadius = w * between(3, 8);
    beam().face = chance(0.85) ? Face::Front : Face::Back;

    const double offset = chance(0.55) ? 0 : w * between(0.2, 3000);
    beam().position = turned({offset, 0}, 2 * pi * uniform());
    const double clearance = std::max(between(w, std::max(0.1, 4 * w)), 0.3 * offset);
    m_case.sample.radius = offset + beamExtent(beam()) + clearance;
    if (offset == 0 && profile < 0.86 && chance(0.15))
        m_case.sample.radius = w * between(0.5, 2.5);
}

Material CaseDrawer::drawMaterial()
{
    const double conductivity = between(0.2, 2000);
    const double density = between(1500, 8000);
    Material material = plainMaterial(conductivity, density, between(1e6, 4e6) / density);
    if (chance(0.2))
        material.conductivityInPlane = constantCurve(conductivity * between(0.1, 30));
    return material;
}

void CaseDrawer::drawLayers()
{
    const int count = chance(0.75) ? 1 : chance(0.6) ? 2 : 3;
    const int substrate = static_cast<int>(uniform() * count);
    const double depth = between(std::max(20 * um, beam().radius.x / 100), 0.2);
    for (int i = 0; i < count; ++i) {
        Layer layer{.thickness = i == substrate ? depth : between(10e-9, depth)};
        layer.material = drawMaterial();
        layer.absorptionCoefficient = 1 / between(10e-9, 10);
        layer.heatFraction = chance(0.8) ? 1 : between(0.1, 1);
        if (i + 1 < count && chance(0.5))
            layer.contactConductance = between(1e3, 1e9);
        m_case.layers.push_back(layer);
    }
    beam().reflectance = chance(0.5) ? 0 : 0.5 * uniform();
    if (chance(0.3))
        beam().surfaceAbsorptance = between(1e-6, 0.5);
}

void CaseDrawer::drawBoundaries()
{
    for (const Face face : {Face::Front, Face::Back, Face::Rim}) {
        const double kind = uniform();
        const bool rim = face == Face::Rim;
        const Material &material =
            (face == Face::Back ? m_case.layers.back() : m_case.layers[0]).material;
        const double convection = between(1e-4, 1e3) * material.conductivity.points[0].value /
                                  (rim ? m_case.sample.radius : thickness());
        if (kind < (face == beam().face ? 0.08 : 0.3))
            m_case.boundaries.push_back(held({face}));
        else if (kind < 0.7 && !(rim && m_case.layers.size() > 1))
            m_case.boundaries.push_back(cooled({face}, convection));
    }
}

void CaseDrawer::drawTime()
{
    m_case.run.steady = !m_case.boundaries.empty() && chance(0.2);
    if (m_case.run.steady)
        return;
    const double duration = m_case.run.duration = between(1e-9, 3e4);
    setFrames(m_case, static_cast<int>(between(1, 21)));
    const double kind = uniform();
    if (kind < 0.1) {
        beam().start = 0.3 * duration * uniform();
        beam().stop = beam().start + duration * between(1e-3, 0.6);
    } else if (kind < 0.25 && duration > 1e-7) {
        const double rate = between(1, std::min(1e5, duration / 1e-8)) / duration;
        const double width = between(std::max(1e-4, 1e-9 * rate), 0.5) / rate;
        beam().pulse = Pulse{.duration = width, .rate = rate, .energy = 1 / rate};
    }
}

void CaseDrawer::drawProbes()
{
    const double lit = beam().face == Face::Front ? 0 : thickness();
    addProbe(m_case, beam().position, lit);
    for (int i = 0; i < 2; ++i) {
        const double distance = beam().radius.x * between(0.3, 5);
        Point2 point = turned({distance, 0}, 2 * pi * uniform());
        point = {point.x + beam().position.x, point.y + beam().position.y};
        const double inward =
            std::min(1.0, 0.999 * m_case.sample.radius / std::hypot(point.x, point.y));
        const double below = i == 0 ? 0 : thickness() * between(1e-4, 1);
        addProbe(m_case, {inward * point.x, inward * point.y}, std::abs(lit - below));
    }
}

/// Brings the rise near that of a real experiment.
void CaseDrawer::scalePower()
{
    Case continuous = m_case;
    continuous.beams[0].pulse.reset();
    continuous.beams[0].stop.reset();
    const Exact exact = seriesSolution(continuous);
    const Point2 brightest{beam().position.x + beam().ringRadius, beam().position.y};
    double rise = 0;
    for (double fraction = 0.5; fraction > 1e-8; fraction /= 4) {
        for (const double depth : {fraction * thickness(), (1 - fraction) * thickness()})
            rise = std::max(rise, exact.rise(brightest, depth, m_case.run.duration));
    }
    beam().power = std::clamp(between(0.01, 100) / rise, 1e-6, 1e6);
    if (beam().pulse)
        beam().pulse->energy *= beam().power;
}

} // namespace

Case randomCase(std::uint64_t seed)
{
    return CaseDrawer(seed).draw();
}

} // namespace beamheat::verification
