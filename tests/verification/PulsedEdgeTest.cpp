#include "Dice.h"
#include "SpectralTrains.h"

namespace beamheat::verification {

/// Short pulses of a top hat, under which the diffusivity falls to a half or less. A centred beam
/// in finite volumes is the reference.
class PulsedEdgeTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static constexpr double length = 1e-8;
    static constexpr double skin = 0.3 * um; // Of that time.
    static constexpr double period = 2e-6;

    static Case centred(double duration, double energy, double penetration = 0)
    {
        Case heatCase =
            train(duration, {}, {.duration = length, .rate = 1 / period, .energy = energy});
        heatCase.beams[0].profile = Profile::TopHat;
        setFrames(heatCase, 1);
        giveCorners(heatCase.layers[0].material);
        if (penetration > 0) {
            heatCase.beams[0].surfaceAbsorptance = 0;
            heatCase.layers[0].absorptionCoefficient = 1 / penetration;
        }
        return heatCase;
    }

    static SolvedRun inOnePass(const Case &heatCase)
    {
        return SolvedRun(heatCase, usualBackend() << "--set"
                                                  << "run.refinement_time_limit=1 ms");
    }

private slots:
    void convergesBesideTheEdge_data()
    {
        QTest::addColumn<double>("penetration");
        QTest::addColumn<double>("energy");
        QTest::addColumn<bool>("isGaussian");
        QTest::addColumn<bool>("isFromBehind");
        QTest::newRow("at the face") << 0.0 << 4e-7 << false << false;
        QTest::newRow("in depth, from behind") << 1 * um << 1.5e-6 << false << true;
        QTest::newRow("Gaussian in time") << 0.0 << 5e-7 << true << false;
    }

    void convergesBesideTheEdge()
    {
        QFETCH(double, penetration);
        QFETCH(double, energy);
        QFETCH(bool, isGaussian);
        QFETCH(bool, isFromBehind);
        Case reference = centred(period + (isGaussian ? 2.4 : 1) * length, energy, penetration);
        reference.beams[0].pulse->shape = isGaussian ? PulseShape::Gaussian : PulseShape::Square;
        reference.beams[0].face = isFromBehind ? Face::Back : Face::Front;
        for (const double offset : {0.6, 0.88, 1.12})
            addProbe(reference, {offset * w, 0}, isFromBehind ? reference.layers[0].thickness : 0);
        Case moving = hardlyMoving(reference);
        moving.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        reference.run.tolerance = 3e-4;
        const SolvedRun run(moving);
        verifyAgreement(run, solvedOnMeshes(reference));
        QVERIFY(run.result().peak > 180);
    }

    /// Both faces have a skin a million times thinner than the heated depth.
    void femtosecondsThatLightTheWholeDepth()
    {
        Case reference = centred(1.5 * period, 1e-4, 1 * mm);
        reference.beams[0].pulse->duration = 3e-13;
        reference.layers[0].thickness = 1 * mm;
        for (const double depth : {0.0, 1 * mm})
            addProbe(reference, {0.8 * w, 0}, depth);
        Case moving = hardlyMoving(reference);
        moving.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        verifyAgreement(inOnePass(moving), solvedOnMeshes(reference));
    }

    void aSampleAtAbsoluteZero()
    {
        Case reference = centred(period + length, 6e-7);
        reference.sample.initialTemperature = 0;
        addProbe(reference, {0.85 * w, 0}, 0);
        Case moving = hardlyMoving(reference);
        moving.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        verifyAgreement(SolvedRun(moving), solvedOnMeshes(reference));
    }

    /// It lands far from the first, so it is as one on a cold sample where its edge does not pass.
    void theSecondPulseOfAFastLine_data()
    {
        QTest::addColumn<int>("beams");
        QTest::addColumn<double>("bearing");
        QTest::newRow("ahead") << 1 << 0.0;
        QTest::newRow("behind") << 1 << fullTurn / 2;
        QTest::newRow("aside, on meshes") << 2 << fullTurn / 4;
    }

    void theSecondPulseOfAFastLine()
    {
        QFETCH(int, beams);
        QFETCH(double, bearing);
        Case reference = centred(length, 4e-7);
        addProbe(reference, rotated({0.85 * w, 0}, bearing), 0);
        Case line = reference;
        line.run.duration = period + length;
        setFrames(line, 1);
        line.run.tolerance = 2e-3;
        line.beams[0].position = {7 * w, 0};
        line.beams[0].path = lineTo({11 * w, 0}, line);
        line.probes[0].position.x += 11 * w;
        if (beams == 2)
            line = withHalvedBeams(line);
        QCOMPARE(isSpectral(line), beams == 1);
        const SolvedRun run = inOnePass(line);
        const SolvedRun atRest = solvedOnMeshes(reference);
        VERIFY_DONE(atRest);
        const double error = *run.result().errorEstimate + *atRest.result().errorEstimate;
        VERIFY_NEAR(run.result().peak, atRest.result().peak, error);
        VERIFY_NEAR(run.result().probes[0], atRest.result().probes[0], error);
        QVERIFY2(error < 0.02 * run.result().peak, qPrintable(run.warnings()));
    }

    /// The error there may pass the tolerance, but not the bar. Each run has one probe, so that no
    /// other's doubt covers it.
    void aProbeOnTheEdge_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= scanCount(5); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void aProbeOnTheEdge()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const double lengths = seed % 2 == 0 ? 1 : dice.between(1.1, 5);
        Case reference = centred(period + lengths * length, dice.between(2e-7, 7e-7));
        addProbe(reference, {w + skin * std::sqrt(lengths) * (4 * dice.uniform() - 1.5), 0}, 0);
        const Case moving = hardlyMoving(reference);
        QVERIFY(isSpectral(moving));
        const SolvedRun run = inOnePass(moving);
        const SolvedRun exact = solvedOnMeshes(reference);
        VERIFY_DONE(exact);
        const double error = *run.result().errorEstimate;
        VERIFY_NEAR(run.result().probes[0], exact.result().probes[0],
                    error + *exact.result().errorEstimate);
        QVERIFY2(error < 0.03 * run.result().peak, qPrintable(run.warnings()));
    }

    /// No light falls on it, so it goes on warming for a moment. A run that ends then has no crest
    /// to find.
    void aProbeJustOutsideCrestsAfterThePulse()
    {
        Case heatCase = centred(period + 1.2 * length, 3e-7, skin / 2);
        heatCase.run.tolerance = 3e-4;
        addProbe(heatCase, {w + skin / 5, 0}, 0);
        const SolvedRun run = solvedOnMeshes(heatCase);
        VERIFY_DONE(run);
        heatCase.run.duration = period + 1.02 * length;
        setFrames(heatCase, 1);
        const SolvedRun cut = solvedOnMeshes(heatCase);
        VERIFY_DONE(cut);
        QVERIFY(run.result().probePeaks[0].time > period + length);
        QVERIFY(run.result().probePeaks[0].rise >
                cut.result().probes[0] - *run.result().errorEstimate - *cut.result().errorEstimate);
    }

    /// Every mesh reads about half of the jump there.
    void aProbeOnAnEdgeThatNoMeshResolves()
    {
        Case reference = centred(length / 100, 4e-8);
        reference.beams[0].pulse->duration = length / 100;
        addProbe(reference, {w - skin / 4, 0}, 0);
        Case moving = hardlyMoving(reference);
        moving.beams[0].path->period = 1e-3;
        QVERIFY(!isSpectral(moving));
        const SolvedRun run = inOnePass(moving);
        QCOMPARE(run.result().converged, false);
        verifyErrorBarsOverlap(run, solvedOnMeshes(reference));

        moving.probes[0].depth = 10 * skin; // No jump reaches it.
        QVERIFY(*inOnePass(moving).result().errorEstimate < *run.result().errorEstimate / 2);
    }
};

} // namespace beamheat::verification

using beamheat::verification::PulsedEdgeTest;
BEAMHEAT_TEST(PulsedEdgeTest)
#include "PulsedEdgeTest.moc"
