#include "Dice.h"
#include "Numerics.h"
#include "SpectralTrains.h"

namespace beamheat::verification {

/// Top hats that move over a material with tables: blurred on spectral grids, and read with their
/// edge.
class MovingEdgeTest : public QObject, SpectralTrains
{
    Q_OBJECT

    /// At a speed of `peclet` times 2κ/w, with about the power that doubles the temperature.
    static Case line(double peclet, double radii)
    {
        const Material material = steel();
        const double k = material.conductivity.points[0].value;
        const double diffusivity = k / (material.density * material.specificHeat.points[0].value);
        Case linear = disc(5 * mm, 0.1 * mm, material, radii * w * w / (2 * diffusivity * peclet));
        const Point2 start{0.6 * mm, 0.2 * mm};
        linear.beams = {surfaceBeam(300 * pi * k * w * std::sqrt(1 + peclet), w, start)};
        linear.beams[0].profile = Profile::TopHat;
        linear.beams[0].path = lineTo({start.x, start.y + radii * w}, linear);
        setFrames(linear, 2);
        return linear;
    }

    /// No time near a probe's stated peak may pass it.
    static void verifyContinuous(const Case &linear, double passing)
    {
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
            const ProbePeak &peak = run.result().probePeaks[n];
            for (double shift = passing; shift > 1e-3 * passing; shift /= 1.5) {
                for (const int side : {-1, 1}) {
                    const double time =
                        std::clamp(peak.time + side * shift, 0.0, heatCase.run.duration);
                    const double rise =
                        exact.rise(heatCase.probes[n].position, heatCase.probes[n].depth, time);
                    QVERIFY2(rise < peak.rise + run.result().errorEstimate.value(),
                             qPrintable(QString("%1 K passes %2 K at probe %3, %4 passings away")
                                            .arg(rise)
                                            .arg(peak.rise)
                                            .arg(n)
                                            .arg(side * shift / passing)));
                }
            }
        }
    }

private slots:
    void aLine_data()
    {
        QTest::addColumn<double>("peclet");
        QTest::newRow("slow") << 0.5;
        QTest::newRow("so fast that the summit is at the edge") << 30.0;
    }

    void aLine()
    {
        QFETCH(double, peclet);
        Case linear = line(peclet, 4);
        const Point2 start = linear.beams[0].position;
        addProbe(linear, {start.x + w / 3, start.y + 2 * w}, 0);
        addProbe(linear, {start.x + w, start.y + w}, 0.02 * w);
        verifyContinuous(linear, linear.run.duration / 4);
    }

    /// The edge's own integral must then be as good, or its error counted.
    void aTightTolerance_data()
    {
        QTest::addColumn<bool>("isPulsed");
        QTest::newRow("fast") << false;
        QTest::newRow("short pulses") << true;
    }

    void aTightTolerance()
    {
        QFETCH(bool, isPulsed);
        Case linear = line(isPulsed ? 3 : 50, 0.7);
        linear.run.tolerance = 3e-4;
        Beam &beam = linear.beams[0];
        if (isPulsed)
            beam.pulse = Pulse{.duration = 1e-8, .rate = 2 / linear.run.duration, .energy = 3e-7};
        addProbe(linear, {beam.position.x + 0.8 * w, beam.position.y}, 0);
        addProbe(linear, {beam.position.x + 0.995 * w, beam.position.y + w / 2}, 0);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(disagreement(heatCase, throughPotential(slabSolution(linear))));
    }

    void aSpinningWaferThatIsHeldBehindAndGoesDark()
    {
        Case linear = line(3, 20);
        linear.run.tolerance = 3e-3;
        linear.layers[0].thickness = 0.6 * w;
        linear.boundaries = {held({Face::Front})};
        linear.beams[0].face = Face::Back;
        linear.beams[0].path.reset();
        linear.beams[0].position = {2 * w, 0};
        linear.beams[0].stop = 0.9 * linear.run.duration;
        linear.sample.spin = 20 / (2 * pi * 2 * linear.run.duration);
        addProbe(linear, {0, 2.4 * w}, 0.6 * w);
        verifyContinuous(linear, linear.run.duration / 20);
    }

    /// Its field is as sharp as the light, and settles long before the first row is due. The
    /// blurred light undershoots beside the edge, where the minimum is not.
    void aSlowLineOnAFoilThatIsHeldBehind()
    {
        Case linear = line(0.01, 2);
        linear.run.tolerance = 3e-3;
        linear.sample.radius = 1 * mm;
        linear.layers[0].thickness = 0.05 * w;
        linear.beams[0].power *= 20;
        linear.boundaries = {held({Face::Back})};
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        const double error = *run.result().errorEstimate;
        const double potential = 300 * 20 * std::sqrt(1.01) * 0.05; // The flux, over k / thickness.
        VERIFY_NEAR(run.result().peak, (std::sqrt(1 + 2 * perKelvin * potential) - 1) / perKelvin,
                    error);
        for (const HistoryRow &row : run.history())
            VERIFY_NEAR(row.minimum, 0, error);
    }

    /// The probe's highest crest is that of the last pulse to cover it, which is among the skipped.
    void aTrain()
    {
        Case linear = train(1e-4, {1 * mm, 0}, {.duration = 1e-7, .rate = 4e6, .energy = 1e-7});
        linear.run.tolerance = 4e-3;
        linear.beams[0].profile = Profile::TopHat;
        linear.beams[0].path = lineTo({1 * mm + 3 * w, 0}, linear);
        addProbe(linear, {1 * mm + 1.13 * w, 0.3 * w}, 0);
        verifyWithTables(linear, true);
    }

    /// The diffusivity falls to a third, so the edge is not that of any linear sample. The beam
    /// hardly moves, so a centred one in finite volumes is the reference. A thin skin leaves an
    /// error that no grid mends, and the run must say so.
    void agreesWithFiniteVolumes_data()
    {
        QTest::addColumn<double>("penetration");
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("energy");
        QTest::addColumn<bool>("converges");
        QTest::newRow("short pulses at the face") << 0.0 << 1e-8 << 5e-7 << false;
        QTest::newRow("short pulses in depth") << 1 * um << 1e-8 << 1.5e-6 << false;
        QTest::newRow("long pulses in depth") << 3 * um << 5e-6 << 6e-6 << true;
    }

    void agreesWithFiniteVolumes()
    {
        QFETCH(double, penetration);
        QFETCH(double, length);
        QFETCH(double, energy);
        Case centred = train(4e-5, {}, {.duration = length, .rate = 5e4, .energy = energy});
        centred.beams[0].profile = Profile::TopHat;
        giveCorners(centred.layers[0].material);
        if (penetration > 0) {
            centred.beams[0].surfaceAbsorptance = 0;
            centred.layers[0].absorptionCoefficient = 1 / penetration;
        }
        for (const double offset : {0.7, 0.99, 1.1})
            addProbe(centred, {offset * w, 0}, 0);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 5e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving, usualBackend() << "--set"
                                                   << "run.refinement_time_limit=1 ms");
        QFETCH(bool, converges);
        QVERIFY2(run.result().converged == converges, qPrintable(run.warnings()));
        QCOMPARE(run.warnings().contains("across the moving top hat's edge"), !converges);
        verifyErrorBarsOverlap(run, solvedOnMeshes(centred));
        QVERIFY(run.result().peak > 120);
    }

    /// The edge of the pulse at the middle frame falls on the probe. No pulse feels another, so
    /// the probe's peak is that of a centred one.
    void leavesOutTheRowsOfAnEdgeOnAProbe()
    {
        Case centred = train(1e-7, {}, {.duration = 1e-8, .rate = 100, .energy = 1e-7});
        centred.beams[0].profile = Profile::TopHat;
        giveCorners(centred.layers[0].material);
        Case moving = centred;
        moving.run.duration = 2;
        setFrames(moving, 2);
        moving.beams[0].position = {1 * mm, 0};
        moving.beams[0].path = lineTo({1 * mm + 8 * w, 0}, moving);
        moving.boundaries = {held({Face::Back})};
        addProbe(moving, {1 * mm + 4.999 * w, 0}, 0);
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        const SolvedRun reference = solvedOnMeshes(centred);
        const ProbePeak peak = run.result().probePeaks[0];
        VERIFY_NEAR(peak.rise, reference.result().peak,
                    *run.result().errorEstimate + *reference.result().errorEstimate);
        QVERIFY(std::ranges::any_of(run.history(), [&](const HistoryRow &row) {
            return std::abs(row.probes[0] - peak.rise) < 1e-6 * peak.rise;
        }));
    }

    /// The edge's doubt then goes by the diffusivities of the warm sample, not of the cold one.
    void aFoilThatItsFacesHaveWarmed()
    {
        Case centred = line(3, 4);
        centred.layers[0].thickness = 0.2 * w;
        centred.beams[0].position = {};
        centred.beams[0].path.reset();
        centred.beams[0].power *= 0.2;
        giveCorners(centred.layers[0].material);
        centred.boundaries = {cooled({Face::Back}, 2e6)};
        centred.boundaries[0].ambient = roomTemperature + 100;
        for (const double offset : {0.9, 0.99, 1.05})
            addProbe(centred, {offset * w, 0}, 0);
        const Case moving = hardlyMoving(centred);
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        const SolvedRun reference = solvedOnMeshes(centred);
        VERIFY_DONE(run);
        VERIFY_DONE(reference);
        const double error = *run.result().errorEstimate + *reference.result().errorEstimate;
        VERIFY_NEAR(run.result().peak, reference.result().peak, error);
        for (std::size_t n = 0; n < moving.probes.size(); ++n)
            VERIFY_NEAR(run.result().probes[n], reference.result().probes[n], error);
    }

    void randomLines_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= scanCount(2); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomLines()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const double radii = dice.between(1, 6);
        Case linear = line(dice.between(0.3, 100), radii);
        linear.run.tolerance = dice.between(1e-3, 3e-2);
        linear.layers[0].thickness = dice.between(0.1, 10) * w;
        linear.layers[0].material.conductivityInPlane.points[0].value *= dice.between(0.4, 2.5);
        const Point2 start = linear.beams[0].position;
        for (const double depth : {0.0, dice.between(0.003, 0.1) * w})
            addProbe(linear,
                     {start.x + 1.1 * w * dice.uniform(), start.y + radii * w * dice.uniform()},
                     depth);
        if (dice.chance(0.3))
            linear.boundaries = {held({Face::Back})};
        verifyContinuous(linear, linear.run.duration / radii);
    }
};

} // namespace beamheat::verification

using beamheat::verification::MovingEdgeTest;
BEAMHEAT_TEST(MovingEdgeTest)
#include "MovingEdgeTest.moc"
