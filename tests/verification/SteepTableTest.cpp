#include "SpectralTrains.h"
#include "heat/scan/spectral/SpectralMarch.h"

namespace beamheat::verification {

/// Spectral grids in a material like silicon, whose diffusivity falls tenfold as it warms.
class SteepTableTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static Case ofSilicon(Case heatCase)
    {
        Material &material = heatCase.layers[0].material;
        material.density = 2330;
        material.conductivity.points = {{290, 155}, {400, 99}, {600, 62}, {1000, 31}, {1680, 22}};
        material.conductivityInPlane = material.conductivity;
        material.specificHeat.points = {{290, 700}, {400, 790}, {800, 910}, {1680, 1010}};
        material.meltingPoint = 1687;
        material.latentHeat = 1.8e6;
        return heatCase;
    }

private slots:
    /// A short pulse leaves each corner of the tables as a circle, and what the grids miss there
    /// gathers at the middle, on both levels alike.
    void theMiddleOfAShortPulseIsCovered()
    {
        for (const double energy : {2.4e-7, 2.8e-7, 3.2e-7, 3.6e-7, 4e-7}) {
            Case centred =
                ofSilicon(train(2.01e-6, {}, {.duration = 1e-8, .rate = 5e5, .energy = energy}));
            centred.sample.initialTemperature = 150;
            setFrames(centred, 1);
            Case moving = hardlyMoving(centred);
            centred.run.tolerance = 3e-4;
            const SolvedRun reference = solvedOnMeshes(centred);
            for (const double tolerance : {4e-3, 2e-3, 1e-3}) {
                moving.run.tolerance = tolerance;
                QVERIFY(isSpectral(moving));
                verifyAgreement(SolvedRun(moving), reference);
            }
        }
    }

    /// The steps leave most of its error, which more nodes would not mend.
    void aFastLineAgreesWithFiniteVolumes()
    {
        Case heatCase = ofSilicon(disc(2 * mm, 0.5 * mm, steel(), 4e-6));
        heatCase.beams = {surfaceBeam(7, w, {-3 * w, 0})};
        heatCase.beams[0].path = lineTo({3 * w, 0}, heatCase);
        addProbe(heatCase, {}, 0);
        setFrames(heatCase, 2);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        heatCase.run.tolerance = 2e-3;
        verifyAgreement(run, solvedOnMeshes(heatCase));
        QVERIFY(run.result().peak > 700);
    }

    /// Its steps are far longer than its heat takes to cross the spot, and must still be solved
    /// out.
    void aSlowLineTakesNoFinerSteps()
    {
        Case heatCase = ofSilicon(disc(25 * mm, 0.525 * mm, steel(), 5));
        heatCase.beams = {surfaceBeam(13, 0.1 * mm)};
        heatCase.layers[0].material.meltingPoint.reset();
        heatCase.layers[0].material.latentHeat = 0;
        heatCase.beams[0].path = Path{.kind = PathKind::Line, .to = {w, 0}, .period = 1e6};
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const Communicator ranks;
        const SpectralPlan plan(problem, timeline, {});
        SpectralMarch march(problem, plan, ranks, 1);
        SpectralState state;
        double apart = 0;
        for (const Instant end{heatCase.run.duration}; end - state.now > 0;) {
            march.cross(plan.strideAfter(state, end), state);
            apart = std::max(apart, std::abs(march.targetsOf(state.fine()).rises.front() -
                                             march.targetsOf(state.coarse()).rises.front()));
        }
        heatCase.beams[0].path.reset();
        const double peak = SolvedRun(heatCase).result().peak;
        QVERIFY(peak > 700);
        VERIFY_NEAR(march.targetsOf(state.fine()).rises.front(), peak, 1e-3 * peak);
        VERIFY_NEAR(apart, 0, 1e-3 * peak);
    }

    /// What the iteration of each stage leaves must not add up over the short steps of a lead-in.
    void aQuickTrainTakesOnePass()
    {
        Case heatCase =
            ofSilicon(train(5e-3, {}, {.duration = 1e-6, .rate = 2e5, .energy = 1.26e-4}));
        heatCase.beams[0].radius = {0.4 * mm, 0.4 * mm};
        heatCase.beams[0].surfaceAbsorptance = 0;
        heatCase.layers[0].absorptionCoefficient = 1 / (1 * um);
        heatCase.layers[0].thickness = 0.5 * mm;
        addProbe(heatCase, {}, 0);
        setFrames(heatCase, 20);
        const SolvedRun run(heatCase);
        QVERIFY(isSpectral(heatCase) && run.passes() == 1);
        verifyAgreement(run, solvedOnMeshes(heatCase));
    }
};

} // namespace beamheat::verification

using beamheat::verification::SteepTableTest;
BEAMHEAT_TEST(SteepTableTest)
#include "SteepTableTest.moc"
