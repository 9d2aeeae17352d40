#include "RandomMix.h"

#include "Cases.h"
#include "Dice.h"
#include "Exact.h"
#include "measured/Waveform.h"

namespace beamheat::verification {
namespace {

class MixDrawer : private Dice
{
public:
    MixDrawer(std::uint64_t seed, bool stepped) : Dice(seed), m_stepped(stepped) {}

    Case draw()
    {
        const double duration = between(0.02, 0.3);
        m_case = disc(12 * mm, 2 * mm, chance(0.5) ? silica() : steel(), duration);
        const bool hops = m_stepped && chance(0.2);
        const bool spread = !m_stepped && chance(0.25);
        m_case.run.tolerance = hops ? 5e-3 : spread || chance(0.2) ? 3e-3 : 1e-3;
        for (int n = hops ? 1 : chance(0.2) ? 1 : chance(0.7) ? 2 : 3; n > 0; --n) {
            Beam beam = surfaceBeam(1, between(0.3 * mm, 0.8 * mm));
            if (spread)
                beam.position = turned({0.7 * mm * uniform(), 0}, 7 * uniform());
            const double kind = uniform();
            if (hops)
                drawHops(beam);
            else if (kind < 0.45)
                drawTrain(beam);
            else if (kind < 0.55)
                drawSinglePulse(beam);
            else if (kind < 0.9)
                drawLog(beam);
            else
                drawDelay(beam);
            add(beam);
        }
        const double contact = depthNearSkin();
        m_case.layers = {m_case.layers[0], m_case.layers[0]};
        m_case.layers[0].thickness = contact;
        m_case.layers[1].thickness -= contact;
        addProbe(m_case, m_case.beams[0].position, 0);
        addProbe(m_case, m_case.beams.back().position, depthNearSkin());
        addProbe(m_case, turned({between(0.3 * mm, 1.2 * mm), 0}, 7 * uniform()), 0);
        return m_stepped ? inSteps(m_case) : m_case;
    }

private:
    double time() { return m_case.run.duration * uniform(); }

    double depthNearSkin()
    {
        const Material &material = m_case.layers[0].material;
        const double diffusivity =
            material.conductivity.at(0) / (material.density * material.specificHeat.at(0));
        return std::min(1 * mm, between(0.03, 5) * std::sqrt(diffusivity * m_briefest));
    }

    void drawTrain(Beam &beam)
    {
        const bool gaussian = chance(0.25);
        const double pulses = m_stepped ? between(2, 6) : between(5, gaussian ? 120 : 300);
        double rate = pulses / m_case.run.duration;
        // Trains that beat slowly, and trains that never meet.
        if (const auto &other = m_case.beams;
            !other.empty() && other[0].pulse && other[0].pulse->rate > 0 && chance(0.5))
            rate = other[0].pulse->rate * (chance(0.3) ? 1 : 1 + between(1e-3, 5e-2));
        beam.pulse = {gaussian ? PulseShape::Gaussian : PulseShape::Square,
                      between(m_stepped ? 1e-2 : 1e-4, 0.2) / rate,
                      rate,
                      {},
                      1};
        beam.start = chance(0.5) ? time() / 2 : uniform() / rate;
        if (chance(0.3))
            beam.stop = beam.start + time();
        m_briefest = std::min(m_briefest, beam.pulse->duration);
    }

    void drawSinglePulse(Beam &beam)
    {
        beam.pulse = {chance(0.5) ? PulseShape::Gaussian : PulseShape::Square,
                      between(1e-4, 2e-2) * m_case.run.duration, 0, 1, 1};
        beam.start = 0.9 * time();
        m_briefest = std::min(m_briefest, beam.pulse->duration);
    }

    /// Bursts of any strength, square or made of ramps.
    void drawLog(Beam &beam)
    {
        const bool ramps = chance(0.5);
        const int bursts = static_cast<int>(m_stepped ? between(1, 5) : between(1, 150));
        const double slot = m_case.run.duration / bursts;
        const double width = between(1e-2, 0.3) * slot;
        const double floor = chance(0.5) ? 0 : between(1e-3, 0.1);
        const int strongest = static_cast<int>(bursts * uniform());
        Waveform log{.times = {0}};
        for (int n = 0; n < bursts; ++n) {
            const double start = (n + 0.05 + 0.3 * uniform()) * slot;
            const double height = n == strongest ? 1 : between(0.3, 1);
            log.times.insert(log.times.end(), {start, start + width, start + 2 * width});
            log.pieces.insert(log.pieces.end(), {{floor, floor},
                                                 {ramps ? floor : height, height},
                                                 {ramps ? height : floor, floor}});
        }
        log.times.push_back(m_case.run.duration);
        log.pieces.push_back({floor, floor});
        beam.waveform = std::make_shared<Waveform>(log);
        m_briefest = std::min(m_briefest, width);
    }

    void drawDelay(Beam &beam)
    {
        beam.start = time() / 2;
        beam.stop = beam.start + between(0.05, 0.5) * m_case.run.duration;
        m_briefest = std::min(m_briefest, *beam.stop - beam.start);
    }

    void drawHops(Beam &beam)
    {
        beam.radius = {1 * mm, 1 * mm};
        beam.position = {between(0.3 * mm, 1 * mm), 0};
        beam.path = Path{.kind = PathKind::Table, .waypoints = {{0, beam.position}}};
        std::vector<Path::Waypoint> &points = beam.path->waypoints;
        for (const double part : {0.0, 0.45}) {
            const double leaves = (part + between(0.15, 0.4)) * m_case.run.duration;
            points.push_back({leaves, points.back().position});
            points.push_back({leaves + between(1e-3, 5e-2) * m_case.run.duration,
                              turned(points.back().position, 2 + 2 * uniform())});
        }
        m_briefest = points[1].time;
    }

    /// Alone, each would warm its spot by 30 to 100 K.
    void add(Beam beam)
    {
        Case alone = m_case;
        alone.beams = {beam};
        const Exact exact = slabSolution(alone);
        const std::vector<LitSpan> spans = litSpans(beam, m_case.run.duration);
        double highest = 0;
        for (std::size_t n = 0; n < spans.size(); n += 1 + spans.size() / 20)
            for (const double share : {0.6, 1.0})
                highest =
                    std::max(highest, exact.rise(beam.position, 0,
                                                 std::lerp(spans[n].from, spans[n].to, share)));
        const double factor = between(30, 100) / highest;
        beam.power = factor * (beam.pulse ? beam.pulse->rate : 1);
        if (beam.pulse)
            beam.pulse->energy = factor;
        m_case.beams.push_back(beam);
    }

    bool m_stepped;
    Case m_case;
    double m_briefest = HUGE_VAL;
};

} // namespace

Case randomMix(std::uint64_t seed, bool stepped)
{
    return MixDrawer(seed, stepped).draw();
}

} // namespace beamheat::verification
