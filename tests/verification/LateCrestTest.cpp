#include "Cases.h"
#include "Exact.h"
#include "SolvedRun.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// A probe near any place where heat is made goes on warming for a moment after a pulse.
class LateCrestTest : public QObject
{
    Q_OBJECT

    static constexpr double length = 15e-6;
    static constexpr double gap = 20 * um; // Half of the depth that the pulse's heat reaches.

    static Layer copper(double thickness, double absorption = 0)
    {
        return {thickness, plainMaterial(400, 8900, 385), absorption};
    }

    static Case pulseOn(std::vector<Layer> layers, double absorptance, double depth)
    {
        Case heatCase = disc(5 * mm, 1 * mm, steel(), 4 * length);
        heatCase.layers = std::move(layers);
        heatCase.beams = {surfaceBeam(1, 0.8 * mm)};
        heatCase.beams[0].surfaceAbsorptance = absorptance;
        heatCase.beams[0].pulse = Pulse{.duration = length, .rate = 1, .count = 1, .energy = 0.1};
        addProbe(heatCase, {}, depth);
        return heatCase;
    }

    static Case besideEdgeOf(Profile profile)
    {
        constexpr double w = 0.1 * mm;
        Case heatCase = pulseOn({copper(1 * mm)}, 1, 0);
        heatCase.beams[0].profile = profile;
        heatCase.beams[0].radius = {w, w};
        heatCase.beams[0].pulse->energy = 1e-3;
        heatCase.probes[0].position.x = w + gap;
        return heatCase;
    }

    /// `same` has the exact answer.
    static void verifyCrest(const Case &heatCase, const Case &same)
    {
        const Exact exact = seriesSolution(same);
        const Probe &probe = heatCase.probes[0];
        const double atEnd = exact.rise(probe.position, probe.depth, length);
        double crest = atEnd;
        for (double age = 1e-4 * length; age < length; age *= 1.05)
            crest = std::max(crest, exact.rise(probe.position, probe.depth, length + age));
        for (const Case &solved : {heatCase, inSteps(heatCase)}) {
            const HeatResult result = solvedInProcess(solved);
            QCOMPARE(result.converged, true);
            VERIFY_NEAR(result.probePeaks.at(0).rise, crest, *result.errorEstimate);
            QVERIFY(crest - atEnd > *result.errorEstimate);
        }
    }

private slots:
    void aboveABuriedFilm()
    {
        const Case heatCase =
            pulseOn({copper(1 * mm), copper(1 * um, 1e7), copper(1 * mm)}, 0, 1 * mm - gap);
        verifyCrest(heatCase, heatCase);
    }

    void belowASecondAbsorber()
    {
        const Case heatCase =
            pulseOn({copper(1 * mm, 10), copper(1 * mm, 1e7)}, 0.01, 1 * mm + gap);
        verifyCrest(heatCase, heatCase);
    }

    void insideTheExitFace()
    {
        Case heatCase = pulseOn({copper(1 * mm)}, 0, 1 * mm - gap);
        Case same = heatCase;
        heatCase.beams[0].exitAbsorptance = 0.5;
        same.beams[0].face = Face::Back;
        same.beams[0].surfaceAbsorptance = 0.5;
        verifyCrest(heatCase, same);
    }

    /// It is wider than the beam, and so absorbs as a coating does.
    void underADefect()
    {
        Case heatCase = pulseOn({copper(1 * mm, 1e-3)}, 0, gap);
        Case same = heatCase;
        heatCase.defects = {{.radius = 3 * mm, .absorptance = 0.5}};
        same.beams[0].surfaceAbsorptance = 0.5;
        verifyCrest(heatCase, same);
    }

    void besideASuperGaussian()
    {
        Case heatCase = besideEdgeOf(Profile::SuperGaussian);
        heatCase.beams[0].order = 20;
        verifyCrest(heatCase, heatCase);
    }

    void insideARing()
    {
        Case heatCase = besideEdgeOf(Profile::Ring);
        heatCase.beams[0].radius = {8 * um, 8 * um};
        heatCase.beams[0].ringRadius = 24 * um;
        heatCase.probes[0].position = {};
        heatCase.run.tolerance = 2e-4;
        verifyCrest(heatCase, heatCase);
    }

    /// The film's own heat leaves at once, and that of the layer below comes a little later.
    void onAClearFilm()
    {
        Case heatCase = pulseOn({{0.7 * um, plainMaterial(85, 3000, 1000)},
                                 {1 * mm, plainMaterial(50, 3000, 1000), 4e3}},
                                1e-3, 0);
        heatCase.beams[0].radius = {0.14 * mm, 0.14 * mm};
        heatCase.beams[0].pulse->energy = 1e-3;
        verifyCrest(heatCase, heatCase);
    }

    void besideATopHatThatCreeps()
    {
        const Case same = besideEdgeOf(Profile::TopHat);
        Case heatCase = same;
        heatCase.beams[0].pulse->count.reset();
        heatCase.beams[0].pulse->rate = 1 / (3 * length);
        heatCase.run.duration = 3.0001 * length; // The second pulse has hardly begun.
        heatCase.beams[0].path = Path{.kind = PathKind::Line, .to = {1 * um, 0}, .period = 10};
        verifyCrest(heatCase, same);
    }

    void behindAContactResistance()
    {
        Case heatCase = pulseOn({copper(5 * um, 1e5), copper(1 * mm)}, 0, 5.001 * um);
        heatCase.layers[0].contactConductance = 1e7;
        heatCase.run.tolerance = 3e-4;
        verifyCrest(heatCase, heatCase);
    }
};

} // namespace beamheat::verification

using beamheat::verification::LateCrestTest;
BEAMHEAT_TEST(LateCrestTest)
#include "LateCrestTest.moc"
