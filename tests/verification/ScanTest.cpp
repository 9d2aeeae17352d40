#include "Cases.h"
#include "Comparison.h"
#include "heat/Simulation.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Small spots that move far from the rim, which are summed along their path.
class ScanTest : public QObject
{
    Q_OBJECT

    static constexpr double w = 20 * um;

    static Case plate(double duration, const Path &path)
    {
        Case heatCase = disc(5 * mm, 0.1 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(0.5, w, {1 * mm, 0})};
        heatCase.beams[0].path = path;
        addProbe(heatCase, {1 * mm, 0.1 * mm}, 0);
        addProbe(heatCase, {1 * mm + w, 0.13 * mm}, 10 * um);
        return heatCase;
    }

    static Path line(double period)
    {
        return {.kind = PathKind::Line, .to = {1 * mm, 0.3 * mm}, .period = period};
    }

    static bool isSummed(const Case &heatCase)
    {
        return planRun(heatCase, std::int64_t{1} << 34).method.starts_with("one spot");
    }

    /// No time at which the exact field is read may pass a probe's stated peak.
    static void verify(const Case &heatCase)
    {
        QVERIFY(isSummed(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = slabSolution(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        const double error = run.result().errorEstimate.value();
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
            const Probe &probe = heatCase.probes[n];
            for (int step = 1; step <= 200; ++step)
                QVERIFY(
                    exact.rise(probe.position, probe.depth, heatCase.run.duration * step / 200) <
                    run.result().probePeaks[n].rise + error);
        }
    }

private slots:
    void aLineThereAndBack() { verify(plate(1e-3, line(1.2e-3))); }

    void aCircleFromTheBack()
    {
        Case heatCase = plate(1e-3, {.kind = PathKind::Circle, .rate = 80});
        heatCase.beams[0].face = Face::Back;
        for (Probe &probe : heatCase.probes)
            probe.depth = 0.1 * mm - probe.depth;
        verify(heatCase);
    }

    /// The place where it rested stays the hottest for a while after it has left.
    void aTableWithARest()
    {
        verify(plate(1e-3, {.kind = PathKind::Table,
                            .waypoints = {{0, {1 * mm, 0}},
                                          {2e-4, {1 * mm, 0.1 * mm}},
                                          {6e-4, {1 * mm, 0.1 * mm}},
                                          {7e-4, {1.4 * mm, 0.2 * mm}}}}));
    }

    void pulses_data()
    {
        QTest::addColumn<bool>("isGaussian");
        QTest::addColumn<double>("length");
        QTest::newRow("short") << false << 1e-7;
        QTest::newRow("long enough to smear") << false << 2.5e-5;
        QTest::newRow("Gaussian") << true << 2e-6;
    }

    void pulses()
    {
        QFETCH(bool, isGaussian);
        QFETCH(double, length);
        Case heatCase = plate(4e-4, line(8e-4));
        heatCase.beams[0].pulse =
            Pulse{isGaussian ? PulseShape::Gaussian : PulseShape::Square, length, 3e4, {}, 2e-6};
        verify(heatCase);
    }

    /// Its heat soon outgrows the circle, but its turns stay apart.
    void aCircleSmallerThanTheSpot()
    {
        Case heatCase = plate(1e-3, {.kind = PathKind::Circle, .rate = 9e3});
        heatCase.beams[0].position = {0.4 * w, 0};
        heatCase.probes = {{"p", {0, w}, 0}};
        heatCase.beams[0].pulse = Pulse{.duration = 1e-6, .rate = 5e4, .energy = 4e-6};
        verify(heatCase);
    }

    /// The legs of old heat join many times over.
    void aLineOfHundredsOfRadii()
    {
        Case heatCase =
            plate(2e-3, {.kind = PathKind::Line, .to = {-3 * mm, 1 * mm}, .period = 4e-3});
        heatCase.probes = {{"p", {-1 * mm, 0.5 * mm}, 0}, {"q", {}, 0.1 * mm}};
        verify(heatCase);
    }

    /// Nothing is exempt beside the edge. The hottest point lies just within it, at the back.
    void aTopHat_data()
    {
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("rate");
        QTest::newRow("continuous") << 0.0 << 0.0;
        QTest::newRow("pulses") << 1e-7 << 1e5;
        QTest::newRow("pulses whose edges stay apart") << 1e-9 << 3e6;
    }

    void aTopHat()
    {
        QFETCH(double, length);
        QFETCH(double, rate);
        const double duration = rate > 0 ? 12 / rate : 1e-4;
        Case heatCase = plate(
            duration, {.kind = PathKind::Line, .to = {1 * mm + w, 3 * w}, .period = 2 * duration});
        heatCase.beams[0].profile = Profile::TopHat;
        heatCase.probes = {{"p", {1 * mm + w / 2, 1.5 * w}, 0}, {"q", {1 * mm + w, 0}, 0}};
        setFrames(heatCase, 2);
        if (rate > 0)
            heatCase.beams[0].pulse = Pulse{.duration = length, .rate = rate, .energy = 1e-6};
        verify(heatCase);
    }

    void aTopHatOfManyTurnsGoesToSpectralGrids()
    {
        Case heatCase = plate(3e-4, {.kind = PathKind::Circle, .rate = 2e3});
        heatCase.run.tolerance = 5e-3;
        heatCase.beams[0].profile = Profile::TopHat;
        heatCase.beams[0].position = {8 * w, 0};
        heatCase.probes = {{"p", {0, 8.5 * w}, 0}};
        setFrames(heatCase, 2);
        QVERIFY(isSummed(heatCase));
        heatCase.beams[0].path->rate = 1e5;
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(disagreement(heatCase, slabSolution(heatCase)));
    }

    void aSuperGaussianAgreesWithTimeSteps()
    {
        Case heatCase =
            plate(1e-4, {.kind = PathKind::Line, .to = {1 * mm, 3 * w}, .period = 2e-4});
        heatCase.beams[0].profile = Profile::SuperGaussian;
        heatCase.beams[0].order = 5;
        heatCase.probes = {{"p", {1 * mm + 0.8 * w, 2 * w}, 0}};
        Case rough = inSteps(heatCase);
        rough.run.tolerance = 4e-3;
        QVERIFY(isSummed(heatCase) && !isSummed(rough));
        const SolvedRun summed(heatCase);
        const SolvedRun stepped(rough);
        VERIFY_DONE(summed);
        VERIFY_DONE(stepped);
        const double error = *summed.result().errorEstimate + *stepped.result().errorEstimate;
        VERIFY_NEAR(summed.result().peak, stepped.result().peak, error);
        VERIFY_NEAR(summed.result().probePeaks[0].rise, stepped.result().probePeaks[0].rise, error);
    }

    /// The hottest point lies under the cooled face.
    void agreesWithTimeStepsInLayers()
    {
        Case heatCase =
            plate(4e-4, {.kind = PathKind::Line, .to = {1 * mm, 60 * um}, .period = 8e-4});
        heatCase.run.tolerance = 3e-3;
        heatCase.beams[0].surfaceAbsorptance = 0;
        heatCase.layers.insert(heatCase.layers.begin(),
                               {.thickness = 5 * um, .material = silica()});
        heatCase.layers[1].absorptionCoefficient = 1 / (10 * um);
        heatCase.boundaries = {cooled({Face::Front}, 1e6)};
        heatCase.probes = {{"p", {1 * mm, 30 * um}, 8 * um}};
        QVERIFY(isSummed(heatCase) && !isSummed(inSteps(heatCase)));
        const SolvedRun summed(heatCase);
        const SolvedRun stepped(inSteps(heatCase));
        VERIFY_DONE(summed);
        VERIFY_DONE(stepped);
        const double error = *summed.result().errorEstimate + *stepped.result().errorEstimate;
        VERIFY_NEAR(summed.result().peak, stepped.result().peak, error);
        QVERIFY(summed.result().peakPosition[2] > 5 * um);
        VERIFY_NEAR(summed.result().probePeaks[0].rise, stepped.result().probePeaks[0].rise, error);
        VERIFY_NEAR(summed.result().energy.lost, stepped.result().energy.lost,
                    1e-3 * summed.result().energy.absorbed);
    }

    void heatThatReachesTheRimNeedsTimeSteps()
    {
        Case heatCase = plate(1e-3, line(1.2e-3));
        heatCase.sample.radius = 1.3 * mm;
        QVERIFY(!isSummed(heatCase));
    }

    void aLineMayBeGivenByItsSpeed()
    {
        const Case heatCase = plate(2e-4, line(1.2e-3));
        const SolvedRun byPeriod(heatCase);
        const SolvedRun bySpeed(heatCase, usualBackend() +
                                              QStringList{"--set", "beam.0.path.speed=30 m/min"});
        const SolvedRun slower(heatCase,
                               usualBackend() + QStringList{"--set", "beam.0.path.speed=0.25 m/s"});
        VERIFY_NEAR(bySpeed.result().probes[0], byPeriod.result().probes[0], 1e-6);
        QVERIFY(slower.result().probes[0] < byPeriod.result().probes[0] / 2);
    }
};

} // namespace beamheat::verification

using beamheat::verification::ScanTest;
BEAMHEAT_TEST(ScanTest)
#include "ScanTest.moc"
