#include "Numerics.h"
#include "SpectralTrains.h"
#include "heat/scan/spectral/RevolvingMean.h"

namespace beamheat::verification {

/// Trains that go round the axis, whose mean power is solved in the beam's frame.
class RevolvingTrainTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static constexpr double spin = 1000;

    /// The heat of one turn has gone before the next.
    static Case settled(double turns, double pulsesInTurn)
    {
        Case linear = train(turns / spin, {4 * w, 0},
                            {.duration = 1e-7, .rate = pulsesInTurn * spin, .energy = 5e-7});
        linear.run.tolerance = 2e-3;
        linear.sample.spin = spin;
        linear.layers[0].thickness = 0.7 * w;
        linear.boundaries = {held({Face::Back})};
        addProbe(linear, {0, -4 * w}, 0);
        return linear;
    }

    /// Of the probe of a `settled` case, in each turn.
    static std::vector<double> exactCrests(const Case &linear)
    {
        const Exact exact = throughPotential(slabSolution(linear));
        const Pulse pulse = linear.beams[0].pulse.value();
        std::vector<double> crests(std::lround(linear.run.duration * spin));
        for (std::size_t turn = 0; turn < crests.size(); ++turn) {
            const double nearest =
                std::round((static_cast<double>(turn) + 0.25) / spin * pulse.rate);
            for (int other = -2; other <= 2; ++other)
                crests[turn] = std::max(
                    crests[turn], exact.rise(linear.probes[0].position, 0,
                                             (nearest + other) / pulse.rate + pulse.duration));
        }
        return crests;
    }

    static bool skipsTurns(const Case &heatCase)
    {
        const HeatProblem problem(heatCase);
        return RevolvingMean::of(problem, {})->plan.revolving()->skipsTurns();
    }

private slots:
    void manyTurns_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<bool>("hasProbe");
        QTest::newRow("with a probe") << 3e5 << true;
        QTest::newRow("without") << 2e5 << false;
    }

    void manyTurns()
    {
        QFETCH(double, rate);
        QFETCH(bool, hasProbe);
        Case linear =
            train(4e-3, {4 * w, 0}, {.duration = 1e-7, .rate = rate, .energy = 0.15 / rate});
        linear.run.tolerance = 2e-3;
        linear.sample.spin = hasProbe ? -830 : 2900;
        if (hasProbe)
            addProbe(linear, {0, 3.8 * w}, 0);
        QVERIFY(skipsTurns(linear));
        verifyWithTables(linear, true);
    }

    void anEarlierTurnStrikesTheProbeMoreSquarely_data()
    {
        QTest::addColumn<double>("pulsesInTurn");
        QTest::addColumn<bool>("skips");
        QTest::newRow("pulses that overlap") << 50.379 << true;
        QTest::newRow("pulses further apart, which repeat after three turns") << 82 / 3.0 << true;
        QTest::newRow("pulses further apart, which never repeat") << 27.379 << false;
    }

    void anEarlierTurnStrikesTheProbeMoreSquarely()
    {
        QFETCH(double, pulsesInTurn);
        QFETCH(bool, skips);
        const Case linear = settled(30, pulsesInTurn);
        QCOMPARE(skipsTurns(linear), skips);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const double error = run.result().errorEstimate.value();
        const std::vector<double> crests = exactCrests(linear);
        QVERIFY(std::ranges::max(crests) > crests.back() + 5 * error);
        VERIFY_NEAR(run.result().probePeaks[0].rise, std::ranges::max(crests), error);
    }

    /// Its track is a hundred thousand radii long, and each turn repeats the third.
    void fourThousandTurns()
    {
        const Case heatCase = withRisingProperties(settled(4000, 51));
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        VERIFY_NEAR(run.result().probePeaks[0].rise, exactCrests(settled(3, 51)).back(),
                    run.result().errorEstimate.value());
    }

    /// The sample turns more than once between two, and each leaves its own spot.
    void pulsesThatFallFarApartOnARing()
    {
        Case linear = train(1.01e-4, {1 * mm, 0}, {.duration = 1e-7, .rate = 5e4, .energy = 1e-6});
        linear.sample.spin = 5.1e4;
        addProbe(linear, {1 * mm, 0}, 0);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(
            disagreement(SolvedRun(heatCase), heatCase, throughPotential(slabSolution(linear))));
    }

    /// Its centre stays where it is, but only one pulse of one turn strikes the probe squarely.
    void aSpinningEllipseShowsEveryTurnToAProbe()
    {
        Case linear = train(8e-3, {}, {.duration = 1e-7, .rate = 1e5, .energy = 1e-6});
        linear.sample.spin = 1100;
        linear.beams[0].radius.x *= 4;
        addProbe(linear, {3 * w, 0}, 0);
        QVERIFY(!skipsTurns(linear));
    }
};

} // namespace beamheat::verification

using beamheat::verification::RevolvingTrainTest;
BEAMHEAT_TEST(RevolvingTrainTest)
#include "RevolvingTrainTest.moc"
