#include "SpectralTrains.h"

namespace beamheat::verification {

/// Light that goes right through, on spectral grids: to a held back, a sink, a coating or a mirror.
class ExitFaceTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static constexpr double thickness = 40 * um;

    /// It is absorbed within, and a third of it gets to the back.
    static void letIn(Case &linear)
    {
        linear.layers[0].thickness = thickness;
        linear.layers[0].absorptionCoefficient = 1 / thickness;
        linear.beams[0].surfaceAbsorptance = 0;
    }

    static Case pulsedLine(double energy)
    {
        Case linear = train(1e-3, {-4 * w, 0}, {.duration = 1e-8, .rate = 1e5, .energy = energy});
        linear.beams[0].path = lineTo({4 * w, 0}, linear);
        letIn(linear);
        addProbe(linear, {}, 0);
        return linear;
    }

    /// `same` has the exact answer, if the references cannot take the case as it is.
    static void verifyAs(const Case &linear, const Case &same)
    {
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(same));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        QVERIFY(run.result().peak > 100); // The properties change by a quarter.
        if (heatCase.beams[0].pulse)
            verifyProbePeaks(run, heatCase, exact);
    }

private slots:
    /// One probe lies within the skin of a pulse, which is 0.2 µm thick.
    void pulsesLeaveASkinOnAHeldBack()
    {
        Case linear = pulsedLine(5e-6);
        linear.boundaries = {held({Face::Back})};
        addProbe(linear, {}, thickness - 0.1 * um);
        addProbe(linear, {}, thickness - 3 * um);
        verifyAs(linear, linear);
    }

    void aBeamGoesRoundOnAHeldBack()
    {
        Case linear = disc(5 * mm, thickness, steel(), 4e-3);
        linear.beams = {surfaceBeam(0.8, w, {6 * w, 0})};
        linear.sample.spin = 800;
        letIn(linear);
        linear.boundaries = {held({Face::Back})};
        addProbe(linear, {6 * w, 0}, thickness - 3 * um);
        setFrames(linear, 2);
        verifyAs(linear, linear);
    }

    /// The ripple of the edge comes from a table, whose cells must shrink toward both faces.
    void aTopHatsEdgeMeetsAHeldBack()
    {
        Case centred = train(2.5e-5, {}, {.duration = 1e-7, .rate = 1e5, .energy = 8e-6});
        letIn(centred);
        giveCorners(centred.layers[0].material);
        centred.beams[0].profile = Profile::TopHat;
        centred.boundaries = {held({Face::Back})};
        for (const double offset : {0.85 * w, 1.1 * w})
            addProbe(centred, {offset, 0}, thickness - 0.4 * um);
        const Case moved = hardlyMoving(centred);
        QVERIFY(isSpectral(moved) && !isSpectral(centred));
        verifyAgreement(SolvedRun(moved), SolvedRun(centred));
    }

    /// A pumped disc on copper.
    void pulsesLeaveASkinOnASink()
    {
        Case linear = train(2e-4, {}, {.duration = 1e-8, .rate = 1e5, .energy = 5e-6});
        letIn(linear);
        linear.layers.push_back({.thickness = 0.1 * mm, .material = plainMaterial(400, 8900, 385)});
        addProbe(linear, {}, thickness - 0.1 * um);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(seriesSolution(linear))));
        QCOMPARE(run.passes(), 1);
    }

    void bothCoatingsAbsorb_data()
    {
        QTest::addColumn<double>("atEntry");
        QTest::addColumn<double>("atExit");
        QTest::newRow("the exit is hotter") << 0.1 << 0.3;
        QTest::newRow("they are alike") << 0.2 << 0.25;
        QTest::newRow("only the exit") << 0.0 << 0.3;
    }

    /// The exit heats as a beam from behind does.
    void bothCoatingsAbsorb()
    {
        QFETCH(double, atEntry);
        QFETCH(double, atExit);
        Case linear = pulsedLine(5e-7);
        linear.layers[0].absorptionCoefficient = 0;
        linear.beams[0].surfaceAbsorptance = atEntry;
        addProbe(linear, {}, thickness);
        addProbe(linear, {}, thickness - 0.05 * um); // It crests just after each pulse.
        Case same = linear;
        linear.beams[0].exitAbsorptance = atExit;
        same.beams.push_back(same.beams[0]);
        same.beams[1].face = Face::Back;
        same.beams[1].surfaceAbsorptance = (1 - atEntry) * atExit;
        verifyAs(linear, same);
    }

    void aHeldExitTakesItsCoatingsHeat()
    {
        Case linear = pulsedLine(5e-6);
        linear.boundaries = {held({Face::Back})};
        addProbe(linear, {}, thickness - 0.1 * um);
        const Case same = linear;
        linear.beams[0].exitAbsorptance = 0.05;
        verifyAs(linear, same);
    }

    void aMirrorSendsItBack()
    {
        Case linear = pulsedLine(3e-6);
        addProbe(linear, {}, thickness);
        Case same = linear;
        linear.beams[0].mirror = BackMirror{.reflectance = 1};
        same.beams.push_back(same.beams[0]);
        same.beams[1].face = Face::Back;
        same.beams[1].power *= std::exp(-1);
        same.beams[1].pulse->energy *= std::exp(-1);
        verifyAs(linear, same);
    }
};

} // namespace beamheat::verification

using beamheat::verification::ExitFaceTest;
BEAMHEAT_TEST(ExitFaceTest)
#include "ExitFaceTest.moc"
