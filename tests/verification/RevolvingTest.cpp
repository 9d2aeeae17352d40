#include "Dice.h"
#include "Numerics.h"
#include "SpectralTrains.h"
#include "heat/run/SpectralTrials.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Continuous beams that go round the axis, solved in their own frame.
class RevolvingTest : public QObject
{
    Q_OBJECT

    static constexpr double w = 1 * mm;

    static Case spinning(double spin, double duration, double power)
    {
        Case heatCase = disc(15 * mm, 0.5 * mm, steel(), duration);
        heatCase.sample.spin = spin;
        heatCase.beams = {surfaceBeam(power, w, turned({3 * mm, 0}, 1))};
        setFrames(heatCase, 2);
        addProbe(heatCase, {0, -3 * mm}, 0);
        addProbe(heatCase, {2.5 * mm, 0}, 0.1 * mm);
        return heatCase;
    }

    /// No passing of the beam, shown or not, may take a probe past its stated peak.
    static void verifyWithTables(const Case &linear)
    {
        const Case heatCase = withRisingProperties(linear);
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        const Beam &beam = heatCase.beams[0];
        const double turn = 1 / std::abs((beam.path ? beam.path->rate : 0) - heatCase.sample.spin);
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
            const ProbePeak &peak = run.result().probePeaks[n];
            for (const double turns : {-1.0, -0.02, -0.005, 0.005, 0.02, 1.0}) {
                const double time =
                    std::clamp(peak.time + turns * turn, 0.0, heatCase.run.duration);
                QVERIFY(exact.rise(heatCase.probes[n].position, heatCase.probes[n].depth, time) <
                        peak.rise + run.result().errorEstimate.value());
            }
        }
    }

private slots:
    void aFrameWithinRoundingOfTheStartOrTheStop()
    {
        Case heatCase = spinning(1.5, 1, 40);
        heatCase.layers[0].material = plainMaterial(400, 8900, 385);
        heatCase.boundaries = {held({Face::Back})};
        Beam &beam = heatCase.beams[0];
        beam.start = std::nextafter(0.25, 1.0);
        beam.stop = std::nextafter(0.75, 1.0);
        setFrames(heatCase, 4);
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const RevolvingPlan plan = SpectralPlan(problem, timeline, {}).revolving().value();
        for (const double frame : {0.25, 0.75})
            QVERIFY(plan.strideAfter({frame}, {1}, HUGE_VAL).span < 2 * plan.firstSpan());

        const Case warm = withRisingProperties(heatCase);
        QVERIFY(isSpectral(warm));
        const SolvedRun run(warm);
        VERIFY_NO_FAULT(disagreement(run, warm, throughPotential(slabSolution(heatCase))));
        QCOMPARE(run.passes(), 1);
    }

    void twoTurns()
    {
        const Case linear = spinning(10, 0.2, 60);
        QVERIFY(isSpectral(withRisingProperties(linear)));
        verifyWithTables(linear);
    }

    /// Each long step loses more heat than the sample holds, which must not scale the field.
    void aSlowTurnInsideAHeldRim_data()
    {
        QTest::addColumn<double>("clearance");
        QTest::newRow("far from it") << 7 * w;
        QTest::newRow("with some light on it") << 1.2 * w;
    }

    void aSlowTurnInsideAHeldRim()
    {
        QFETCH(double, clearance);
        Case linear = spinning(1e-3, 2500, 2);
        linear.sample.radius = 3 * mm + clearance;
        linear.boundaries = {held({Face::Rim})};
        linear.run.tolerance = clearance > 2 * w ? 3e-4 : 2e-3;
        const Case heatCase = withRisingProperties(linear);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(isSpectral(heatCase) && run.passes() == 1);
        // So slow a beam has the steady field of one at rest.
        Case steady = withHalvedBeams(heatCase);
        steady.sample.spin = 0;
        steady.run.steady = true;
        const SolvedRun reference(steady);
        VERIFY_DONE(reference);
        VERIFY_NEAR(run.result().peak, reference.result().peak,
                    *run.result().errorEstimate + *reference.result().errorEstimate);
    }

    /// Most turns are crossed in a part of one step.
    void manyTurnsFromTheBackThatStartLateAndStop()
    {
        Case linear = spinning(0, 0.5, 60);
        linear.run.tolerance = 3e-3;
        linear.beams[0].path = Path{.kind = PathKind::Circle, .rate = 61};
        linear.beams[0].face = Face::Back;
        linear.beams[0].start = 0.03;
        linear.beams[0].stop = 0.44;
        QVERIFY(isSpectral(withRisingProperties(linear)));
        verifyWithTables(linear);
    }

    void withNoProbeOnlyTheFirstAndLastTurnsAreShown()
    {
        Case linear = spinning(40, 0.5, 60);
        linear.run.tolerance = 3e-3;
        const SolvedRun probed(withRisingProperties(linear));
        linear.probes.clear();
        const Case heatCase = withRisingProperties(linear);
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(slabSolution(linear))));
        VERIFY_NEAR(run.result().peak, probed.result().peak, *run.result().errorEstimate);
        const auto isInThirdFifth = [](const HistoryRow &row) {
            return row.time > 0.2 && row.time < 0.3;
        };
        QVERIFY(std::ranges::count_if(run.history(), isInThirdFifth) < 8);
        QVERIFY(std::ranges::count_if(probed.history(), isInThirdFifth) > 12);
    }

    /// Its angles close in on the beam, and on what the start has left as that falls behind.
    void aSpotFortyRadiiOffTheAxis()
    {
        Case linear = spinning(1.2, 2, 3);
        linear.sample.radius = 25 * mm;
        linear.beams[0].radius = {0.075 * w, 0.075 * w};
        linear.beams[0].stop = 1.9;
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        QVERIFY(!SpectralPlan(problem, timeline, {}).typicalLayout(false).isEven);
        verifyWithTables(linear);
    }

    /// The chuck takes the heat out as the beam passes, so the field is as sharp as the light.
    void anEllipseOnAWaferThatIsHeldBehind()
    {
        Case linear = spinning(20, 0.5, 150);
        linear.layers[0].thickness = 0.1 * mm;
        linear.probes[1].depth = 0.05 * mm;
        linear.boundaries = {held({Face::Back})};
        linear.beams[0].radius.y *= 1.5;
        QVERIFY(isSpectral(withRisingProperties(linear)));
        verifyWithTables(linear);
    }

    /// What the chuck takes is a tiny potential times a huge rate, which a change of grids spoils.
    /// Rows soon after one must not have their heat scaled to that.
    void aHeldBackTakesTheSameOnANewGrid()
    {
        const QString text = R"(format = 1
[sample]
radius = "50 mm"
[[layer]]
thickness = "2 mm"
material = "gaas"
[[beam]]
radius = "1.6 mm"
power = "105 W"
position = ["24 mm", "0 mm"]
surface_absorptance = 1
path = %1
[[boundary]]
faces = ["back"]
temperature = "20 degC"
[run]
duration = "%2 s"
tolerance = 3e-3
)";
        const SolvedRun run(text.arg("{ kind = 'circle', rate = '1 Hz' }").arg(2));
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        // The heat has gone long before the beam returns, and so wide a circle is nearly straight.
        const SolvedRun line(
            text.arg("{ kind = 'line', to = ['-24 mm', '0 mm'], speed = '150.8 mm/s' }").arg(0.2));
        VERIFY_DONE(line);
        VERIFY_NEAR(run.result().peak, line.result().peak, *run.result().errorEstimate);
    }

    /// The axis and the mean cannot tell where on its ring the beam is.
    void aThousandTurnsBetweenCooledWallsHeatTheAxisAsABeamAtRestDoes_data()
    {
        QTest::addColumn<double>("convection");
        QTest::newRow("still warming") << 500.0;
        QTest::newRow("long settled") << 1e5;
    }

    void aThousandTurnsBetweenCooledWallsHeatTheAxisAsABeamAtRestDoes()
    {
        QFETCH(double, convection);
        Case resting = spinning(0, 10, 5);
        resting.sample.radius = 6.5 * mm;
        resting.beams[0].surfaceAbsorptance = 0;
        resting.layers[0].absorptionCoefficient = 1 / (0.2 * mm);
        resting.boundaries = {cooled({Face::Front}, 30),
                              cooled({Face::Back, Face::Rim}, convection)};
        resting.probes.clear();
        addProbe(resting, {}, 0);
        Case heatCase = resting;
        heatCase.sample.spin = 100;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const Exact series = seriesSolution(resting);
        QVERIFY(run.history().size() < 400);
        QVERIFY2(run.warnings().contains("only some turns"), qPrintable(run.warnings()));
        for (const HistoryRow &row : run.history())
            VERIFY_NEAR(row.probes[0], series.rise({}, 0, row.time), *run.result().errorEstimate);
        VERIFY_NO_FAULT(ledgerFault(run));
        const SolvedRun atRest(resting);
        VERIFY_NEAR(run.history().back().mean, atRest.history().back().mean,
                    *run.result().errorEstimate / 10);
        for (const int boundary : {0, 1})
            VERIFY_NEAR(run.result().energy.lostThrough.at(boundary),
                        atRest.result().energy.lostThrough.at(boundary),
                        1e-3 * run.result().energy.absorbed);
    }

    void agreesWithFiniteVolumesOnARadiatingRingWithCornersInItsTables()
    {
        Case heatCase = spinning(8, 0.6, 60);
        heatCase.run.tolerance = 3e-3;
        heatCase.sample.radius = 8 * mm;
        heatCase.sample.boreRadius = 1 * mm;
        heatCase.beams[0].position = {4.5 * mm, 0};
        giveCorners(heatCase.layers[0].material);
        heatCase.boundaries = {cooled({Face::Front, Face::Bore}, 300)};
        heatCase.boundaries[0].emissivity = 1;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        SpectralTrains::verifyAgreement(run, SolvedRun(withHalvedBeams(heatCase)));
        QVERIFY(run.result().peak > 200);
    }

    /// Silicon's diffusivity falls to a third, and what the start has left outlasts many turns.
    /// Three frames a turn make the strides follow it round.
    void longStridesDriftByNoMoreThanTheirShare()
    {
        const QString text =
            testing::readFile(testing::sourcePath("tests/cases/slow/spinning-silicon.toml"));
        QStringList settings = usualBackend();
        for (const char *setting : {"sample.spin=600 rpm", "beam.0.power=600 W", "run.duration=3 s",
                                    "run.tolerance=3e-3"})
            settings << "--set" << setting;
        const SolvedRun run(text, QStringList(settings) << "--set"
                                                        << "run.frames=15");
        const SolvedRun followed(text, settings << "--set"
                                                << "run.frames=90");
        VERIFY_DONE(run);
        VERIFY_DONE(followed);
        for (const int frame : {0, 1, 4}) { // In the first, the sample is still far from warm.
            const FrameFile ours = run.frames().at(frame);
            const FrameFile theirs = followed.frames().at(6 * frame + 5);
            QVERIFY(ours.mesh() == theirs.mesh());
            const std::vector<double> cells = ours.read().cells;
            const std::vector<double> others = theirs.read().cells;
            for (std::size_t n = 0; n < cells.size(); ++n)
                VERIFY_NEAR(cells[n], others[n], 0.2 * 3e-3 * run.result().scale);
        }
    }

    void theWarmScaleIsJustUnderTheRise_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<double>("convection");
        QTest::newRow("continuous") << 0.0 << 0.0;
        QTest::newRow("continuous, and settled") << 0.0 << 2e4;
        QTest::newRow("the mean of a train") << 1e5 << 0.0;
    }

    /// Errors are counted against it, so it may not pass the rise.
    void theWarmScaleIsJustUnderTheRise()
    {
        QFETCH(double, rate);
        QFETCH(double, convection);
        constexpr double power = 60;
        Case heatCase = spinning(10, 1, power);
        if (convection > 0)
            heatCase.boundaries = {cooled({Face::Back}, convection)};
        giveCorners(heatCase.layers[0].material);
        heatCase.run.tolerance = 5e-3;
        const SolvedRun continuous(heatCase);
        VERIFY_DONE(continuous);
        if (rate > 0)
            heatCase.beams[0].pulse = {.duration = 1e-6, .rate = rate, .energy = power / rate};
        const double share =
            warmScaleOf(Study(heatCase), Communicator(), 2) / continuous.result().scale;
        QVERIFY2(share > 0.8 && share < 1, qPrintable(QString::number(share)));
    }

    void stopsAtATemperature()
    {
        Case linear = spinning(20, 0.6, 60);
        linear.run.tolerance = 5e-3;
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase, usualBackend() << "--set"
                                                     << "run.stop_at_temperature=590 K");
        VERIFY_DONE(run);
        const HeatResult &result = run.result();
        QVERIFY(result.stopTime.value() < 0.6);
        const auto [x, y, z] = result.peakPosition;
        VERIFY_NEAR(throughPotential(slabSolution(linear)).rise({x, y}, z, *result.stopTime),
                    590 - roomTemperature, *result.errorEstimate);
    }

    void randomOrbits_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= scanCount(2); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomOrbits()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const double duration = dice.between(0.02, 0.5);
        const double offset = dice.between(0.3, 6) * w;
        Case linear = spinning(dice.between(0.7, 20) / duration * (dice.chance(0.5) ? 1 : -1),
                               duration, dice.between(20, 80));
        linear.run.tolerance = dice.between(1e-3, 2e-2);
        linear.sample.radius = 20 * mm;
        linear.layers[0].thickness = dice.between(0.3, 5) * w;
        linear.beams[0].position = turned({offset, 0}, 2 * pi * dice.uniform());
        for (Probe &probe : linear.probes)
            probe.position =
                turned({offset + w * (dice.uniform() - 0.5), 0}, 2 * pi * dice.uniform());
        if (dice.chance(0.4))
            linear.boundaries = {held({Face::Back})};
        if (dice.chance(0.4))
            linear.beams[0].radius.y *= dice.between(1.2, 2.5);
        verifyWithTables(linear);
    }
};

} // namespace beamheat::verification

using beamheat::verification::RevolvingTest;
BEAMHEAT_TEST(RevolvingTest)
#include "RevolvingTest.moc"
