#include "Cases.h"
#include "Comparison.h"
#include "RisingProperties.h"
#include "heat/run/IdleBoundaries.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Boundaries that no heat reaches are left out, and only those.
class IdleBoundaryTest : public QObject
{
    Q_OBJECT

    static constexpr double w = 20 * um;

    /// A short pulsed scan in a plate with three mounts.
    static Case mounted()
    {
        Case heatCase = disc(5 * mm, 0.1 * mm, steel(), 3e-5);
        heatCase.beams = {surfaceBeam(0.2, w)};
        heatCase.beams[0].pulse = Pulse{.duration = 1e-7, .rate = 2e5, .energy = 1e-6};
        heatCase.beams[0].path = Path{.kind = PathKind::Line, .to = {2 * w, 0}, .period = 6e-5};
        heatCase.layers[0].absorptionCoefficient = 1 / (10e-3 * um);
        heatCase.boundaries = {held({Face::Front}), held({Face::Rim}), cooled({Face::Back}, 1e4)};
        heatCase.boundaries[0].r = Interval{4 * mm, 5 * mm};
        heatCase.boundaries[1].angle = Interval{0.3, 1};
        heatCase.boundaries[2].r = Interval{0, w};
        setFrames(heatCase, 2);
        addProbe(heatCase, {w, 0}, 0);
        return heatCase;
    }

    static std::vector<int> kept(const Case &heatCase)
    {
        const Case simpler = withoutIdleBoundaries(heatCase);
        std::vector<int> numbers;
        for (int n = 0; n < std::ssize(simpler.boundaries); ++n)
            if (!simpler.boundaries[n].faces.empty())
                numbers.push_back(n);
        return numbers;
    }

private slots:
    void mountsFarFromATrackKeepNoMethodFromServing()
    {
        const Case heatCase = withRisingProperties(mounted());
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(slabSolution(mounted()))));
        QCOMPARE(run.result().energy.lostThrough, std::vector<double>(3));
    }

    void whatHeatOrLightReachesIsKept()
    {
        QVERIFY(kept(mounted()).empty());
        std::vector<Case> cases(5, mounted());
        cases[0].boundaries[0].r->from = 6 * w;
        QCOMPARE(kept(cases[0]), std::vector{0});
        cases[1].layers[0].thickness = 2 * w;
        QCOMPARE(kept(cases[1]), std::vector{2});
        cases[2].layers[0].absorptionCoefficient = 1 / (0.1 * mm);
        cases[2].beams[0].surfaceAbsorptance = 0;
        QCOMPARE(kept(cases[2]), std::vector{2});
        cases[3].boundaries[1].temperature = roomTemperature + 1;
        QCOMPARE(kept(cases[3]), (std::vector{0, 1, 2}));
        cases[4].sample.boreRadius = 5 * w; // Only the beam's wings land.
        QCOMPARE(kept(cases[4]), (std::vector{0, 1, 2}));
    }

    /// Under a millionth of the light gets through, and it is most of the heat.
    void theBackOfAMirrorIsReached()
    {
        Case heatCase = mounted();
        heatCase.layers[0].absorptionCoefficient = 0;
        Beam &beam = heatCase.beams[0];
        beam.reflectance = 1 - 1e-6;
        beam.surfaceAbsorptance = 2e-7;
        beam.exitAbsorptance = 1;
        QCOMPARE(kept(heatCase), std::vector{2});
    }
};

} // namespace beamheat::verification

using beamheat::verification::IdleBoundaryTest;
BEAMHEAT_TEST(IdleBoundaryTest)
#include "IdleBoundaryTest.moc"
