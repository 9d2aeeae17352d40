#include "Dice.h"
#include "Numerics.h"
#include "SpectralTrains.h"
#include "heat/scan/spectral/SpectralMarch.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Trains of pulses off the axis, on spectral grids that follow their heat.
class SpectralTest : public QObject, SpectralTrains
{
    Q_OBJECT

private slots:
    void aLineThroughTheAxis()
    {
        Case linear =
            train(6e-5, {-24 * um, -18 * um}, {.duration = 1e-7, .rate = 2e5, .energy = 1e-6});
        linear.beams[0].path = lineTo({24 * um, 18 * um}, linear);
        addProbe(linear, {}, 0);
        addProbe(linear, {10 * um, -5 * um}, 2 * um);
        verifyWithTables(linear, false);
    }

    void gaussianPulsesOnACircleFromTheBack()
    {
        Case linear = train(2e-4, {1 * mm, 0}, {PulseShape::Gaussian, 2e-6, 3e4, {}, 4e-6});
        linear.layers[0].material.conductivityInPlane = constantCurve(40);
        linear.beams[0].path = Path{.kind = PathKind::Circle, .rate = 80};
        linear.beams[0].face = Face::Back;
        addProbe(linear, {1 * mm, 50 * um}, 0.1 * mm);
        verifyWithTables(linear, false);
    }

    /// Each leaves a streak of its own, and the train ends before the run does.
    void longPulsesThatDoNotOverlap()
    {
        Case linear =
            train(4e-4, {0.3 * mm, 0}, {.duration = 2e-5, .rate = 2e4, .count = 3, .energy = 2e-5});
        linear.beams[0].start = 1e-5;
        linear.beams[0].path = lineTo({0.3 * mm, 0.5 * mm}, linear);
        addProbe(linear, {0.3 * mm, 0.09 * mm}, 0);
        addProbe(linear, {0.3 * mm, 0.1 * mm}, 25 * um);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(disagreement(heatCase, throughPotential(slabSolution(linear))));
    }

    /// No heat reaches the rim, but a grid about the beam that holds its wake does.
    void aLongTrackThatEndsNearTheRim()
    {
        Case linear = train(2e-5, {84 * w, 0}, {.duration = 1e-7, .rate = 1e6, .energy = 1e-6});
        linear.sample.radius = 100 * w;
        linear.beams[0].path = lineTo({94 * w, 0}, linear);
        linear.boundaries = {held({Face::Rim})};
        addProbe(linear, {89 * w, w / 2}, 0);
        addProbe(linear, {100 * w, 0}, 0);
        const HeatProblem problem(linear);
        const Timeline timeline(problem);
        const GridLayout last = SpectralPlan(problem, timeline, {}).layouts(1.9e-5, 2e-5, {})[0];
        QVERIFY(last.origin.x > 0 && last.origin.x + last.rings.range.to > 105 * w);
        verifyWithTables(linear, false);
    }

    /// However few its nodes, a probe there must not read what one spoke makes of it.
    void aGridHasOneValueAtItsOrigin()
    {
        const Case heatCase =
            train(1e-7, {w / 2, 0}, {.duration = 1e-7, .rate = 1e6, .energy = 1e-6});
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const Communicator ranks;
        const SpectralPlan plan(problem, timeline,
                                {.space = 0.65, .isDriven = true}); // About the axis.
        SpectralMarch march(problem, plan, ranks, 1);
        SpectralState state;
        for (const Instant end{1e-7}; end - state.now > 0;)
            march.cross(plan.strideAfter(state, end), state);
        const SpectralPicture picture = march.pictureOf(state.coarse());
        const double ahead = picture.riseAt({1e-9 * w, 0}, {});
        QVERIFY(ahead > 100);
        VERIFY_NEAR(picture.riseAt({-1e-9 * w, 0}, {}), ahead, 1e-6 * ahead);
    }

    /// The root of the sum of its squares rounds to more than the radius.
    void aProbeOnTheRimIsOnTheGrid()
    {
        Case linear = train(0.02, {140 * um, 0}, {.duration = 1e-3, .rate = 200, .energy = 1e-3});
        linear.sample.radius = 0.5 * mm;
        linear.run.tolerance = 2e-3;
        linear.beams[0].radius = {60 * um, 60 * um};
        linear.beams[0].path = lineTo({240 * um, 0}, linear);
        const Point2 onRim{0.0004938441702975689, 7.821723252011544e-05};
        addProbe(linear, onRim, 0);
        addProbe(linear, {0.9999 * onRim.x, 0.9999 * onRim.y}, 0);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(run.result().probes[1] > 10);
        VERIFY_NEAR(run.result().probes[0], run.result().probes[1], *run.result().errorEstimate);
    }

    /// The ellipse turns against the sample as that spins.
    void anEllipseOnASpinningSample()
    {
        Case linear = train(1e-4, {5 * w, 0}, {.duration = 1e-7, .rate = 1e5, .energy = 2e-6});
        linear.run.tolerance = 3e-3;
        linear.sample.spin = 1500;
        linear.beams[0].radius.x *= 2.5;
        linear.beams[0].rotation = 0.6;
        addProbe(linear, {5 * w, -w}, 0);
        addProbe(linear, {3 * w, -4 * w}, 0);
        verifyWithTables(linear, false);
    }

    /// Its two sides pass a probe one after the other. On a circle its inner side is the hotter.
    void aRing_data()
    {
        QTest::addColumn<bool>("isPulsed");
        QTest::newRow("pulses on a line, most of them skipped") << true;
        QTest::newRow("continuous, on a circle") << false;
    }

    void aRing()
    {
        QFETCH(bool, isPulsed);
        Case linear = train(2e-4, {6 * w, 0}, {.duration = 1e-7, .rate = 2e6, .energy = 1e-6});
        linear.run.tolerance = 2e-3;
        Beam &beam = linear.beams[0];
        beam.profile = Profile::Ring;
        beam.ringRadius = 2 * w;
        beam.path = isPulsed ? lineTo({6 * w, 6 * w}, linear)
                             : Path{.kind = PathKind::Circle, .rate = 1500};
        addProbe(linear, {5.5 * w, 3 * w}, 0);
        if (isPulsed)
            return verifyWithTables(linear, true);
        beam.pulse.reset();
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(disagreement(heatCase, throughPotential(slabSolution(linear))));
    }

    void heatThatReachesTheWalls_data()
    {
        QTest::addColumn<bool>("isCooled");
        QTest::addColumn<bool>("isHeld");
        QTest::newRow("tables") << false << false;
        QTest::newRow("cooled, and absorbing in depth") << true << false;
        QTest::newRow("held, under a super-Gaussian") << false << true;
    }

    void heatThatReachesTheWalls()
    {
        QFETCH(bool, isCooled);
        Case linear =
            train(0.02, {-60 * um, 80 * um}, {.duration = 1e-7, .rate = 2e4, .energy = 1e-6});
        linear.sample.radius = 0.2 * mm;
        addProbe(linear, {-60 * um, 80 * um}, 0);
        addProbe(linear, {0, -0.2 * mm}, 0.1 * mm);
        if (isCooled) {
            linear.beams[0].surfaceAbsorptance = 0;
            linear.layers[0].absorptionCoefficient = 1 / (30 * um);
            linear.boundaries = {cooled({Face::Front}, 3e4), cooled({Face::Back, Face::Rim}, 1e5)};
            linear.boundaries[0].emissivity = 1e-12; // Too little to change a figure.
        }
        QFETCH(bool, isHeld);
        if (isHeld) {
            linear.boundaries = {held({Face::Back, Face::Rim})};
            linear.beams[0].profile = Profile::SuperGaussian;
            linear.beams[0].order = 4;
            linear.run.tolerance = 3e-3;
        }
        const Case heatCase = isCooled ? linear : withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact series = seriesSolution(linear);
        VERIFY_NO_FAULT(disagreement(run, heatCase, isCooled ? series : throughPotential(series)));
        QVERIFY(skipsPulses(run, heatCase));
    }

    /// Grids about the axis are far dearer, and are needed only once the heat is at the rim.
    void aDiscServesUntilItsHeatIsAtAWall()
    {
        const Point2 spot{0.25 * mm, 0};
        Case linear = train(0.02, spot, {.duration = 1e-7, .rate = 5e4, .energy = 1e-6});
        linear.sample.radius = 0.5 * mm;
        linear.beams[0].stop = 1.9e-4;
        addProbe(linear, {0.5 * mm, 0}, 0);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const SpectralPlan plan(problem, timeline, {});
        const auto originAt = [&](double time) {
            return plan.layouts(time, plan.horizonFor({.to = {time}}, std::nullopt), std::nullopt)
                .back()
                .origin;
        };
        QVERIFY(originAt(1.5e-4) == spot);
        QVERIFY(originAt(1e-3) == Point2{});
        VERIFY_NO_FAULT(disagreement(heatCase, throughPotential(seriesSolution(linear))));
    }

    /// Tables with corners that part ways, and crests that radiate. The beam hardly moves, so a
    /// centred one in finite volumes is the reference.
    void agreesWithFiniteVolumes_data()
    {
        QTest::addColumn<double>("penetration");
        QTest::addColumn<int>("pulses");
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("energy");
        QTest::newRow("at the face") << 0.0 << 2 << 1e-7 << 2e-6;
        QTest::newRow("in depth, with pulses skipped") << 5 * um << 200 << 4e-6 << 3e-6;
    }

    void agreesWithFiniteVolumes()
    {
        QFETCH(double, penetration);
        QFETCH(int, pulses);
        QFETCH(double, length);
        QFETCH(double, energy);
        Case centred = train(pulses / 5e4, {}, {.duration = length, .rate = 5e4, .energy = energy});
        giveCorners(centred.layers[0].material);
        centred.boundaries = {
            {.faces = {Face::Front}, .emissivity = 1, .ambient = roomTemperature}};
        if (penetration > 0) {
            centred.beams[0].surfaceAbsorptance = 0;
            centred.layers[0].absorptionCoefficient = 1 / penetration;
        }
        addProbe(centred, {0.6 * w, 0}, 0);
        addProbe(centred, {}, 3 * um);
        const Case moving = hardlyMoving(centred);
        centred.run.tolerance = 5e-4;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        verifyAgreement(run, solvedOnMeshes(centred));
        QVERIFY(run.result().peak > 120); // It passes a corner of the table.
        QCOMPARE(skipsPulses(run, moving), penetration > 0);
    }

    void randomScans_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= scanCount(3); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomScans()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const auto uniform = [&](double from, double to) {
            return std::lerp(from, to, dice.uniform());
        };
        const auto anywhere = [&](double least, double most) {
            const double radii = dice.between(least, most);
            return turned({radii * w, 0}, uniform(0, 2 * pi));
        };
        const double rate = dice.between(1e4, 3e6);
        const bool isGaussian = dice.chance(0.3);
        const double length = dice.between(1e-3, isGaussian ? 0.2 : 0.8) / rate;
        const double duration = dice.between(3, 600) / rate;
        const Point2 start = anywhere(0.1, 100);
        const Point2 way = anywhere(0.5, 8);
        Case linear = train(duration, start,
                            {isGaussian ? PulseShape::Gaussian : PulseShape::Square,
                             length,
                             rate,
                             {},
                             1e-3 * std::sqrt(length)});
        linear.run.tolerance = dice.between(2e-3, 3e-2);
        linear.sample.radius = 10 * mm;
        linear.layers[0].thickness = dice.between(0.3, 30) * w;
        linear.beams[0].path = Path{.kind = PathKind::Line,
                                    .to = {start.x + way.x, start.y + way.y},
                                    .period = uniform(1, 2) * duration};
        for (const double depth : {0.0, dice.between(0.01, 0.3) * w}) {
            const double share = dice.uniform();
            addProbe(linear,
                     {start.x + share * way.x + uniform(-w, w) / 2, start.y + share * way.y},
                     depth);
        }
        if (dice.chance(0.4))
            linear.boundaries = {held({Face::Back})};
        if (dice.chance(0.4)) {
            linear.beams[0].radius.y *= dice.between(1.2, 3);
            linear.beams[0].rotation = uniform(0, pi);
        }
        if (dice.chance(0.3)) { // It then has a mirror plane.
            linear.beams[0].rotation = std::atan2(start.y, start.x);
            const Point2 outward = turned({std::hypot(way.x, way.y), 0}, linear.beams[0].rotation);
            linear.beams[0].path->to = {start.x + outward.x, start.y + outward.y};
        }
        if (Beam &beam = linear.beams[0]; beam.radius.x == beam.radius.y && dice.chance(0.2)) {
            beam.profile = Profile::Ring;
            beam.ringRadius = dice.between(1.5, 3) * w;
        }
        const Case heatCase = withRisingProperties(linear);
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        verifyProbePeaks(run, heatCase, exact);
    }

    void stopsWithinAPulse()
    {
        Case linear = train(2e-5, {3 * w, 0}, {.duration = 1e-7, .rate = 2e5, .energy = 1e-6});
        linear.beams[0].path = Path{.kind = PathKind::Line, .to = {4 * w, 0}, .period = 1e4};
        const Exact exact = throughPotential(slabSolution(linear));
        const auto riseAt = [&](double time) { return exact.rise({3 * w, 0}, 0, time); };
        // Between the first two crests.
        const double rise = std::round(50 * (riseAt(1e-7) + riseAt(5.1e-6))) / 100;
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const QString stop = QString("run.stop_at_temperature=%1 K").arg(roomTemperature + rise);
        const SolvedRun run(heatCase, usualBackend() << "--set" << stop);
        VERIFY_DONE(run);
        const HeatResult &result = run.result();
        QVERIFY(result.converged.value());
        VERIFY_NEAR(riseAt(result.stopTime.value()), rise, *result.errorEstimate);
    }

    void lightThatSpillsOverAWallIsMissed_data()
    {
        QTest::addColumn<bool>("spins");
        QTest::newRow("pulses on a line to a bore") << false;
        QTest::newRow("an ellipse on a spinning rim") << true;
    }

    void lightThatSpillsOverAWallIsMissed()
    {
        QFETCH(bool, spins);
        Case heatCase = train(5e-5, {2.6 * w, 0}, {.duration = 4e-6, .rate = 1e5, .energy = 3e-6});
        giveCorners(heatCase.layers[0].material);
        Beam &beam = heatCase.beams[0];
        heatCase.sample.radius = (spins ? 3 : 9) * w;
        if (spins) {
            heatCase.sample.spin = 1e4;
            beam.pulse.reset();
            beam.power = 1;
            beam.radius.y *= 1.4;
            beam.rotation = 0.5;
        } else {
            heatCase.sample.boreRadius = 1.5 * w;
            beam.path = lineTo({1.45 * w, 0.5 * w}, heatCase);
        }
        heatCase.boundaries = {cooled({spins ? Face::Rim : Face::Bore}, 1e5)};
        addProbe(heatCase, {spins ? 2.9 * w : 1.6 * w, spins ? -0.5 * w : 0}, 0);
        heatCase.run.tolerance = 2e-3;
        const Case halved = withHalvedBeams(heatCase);
        QVERIFY(isSpectral(heatCase) && !isSpectral(halved));
        const SolvedRun run(heatCase);
        const SolvedRun reference(halved);
        verifyAgreement(run, reference);
        const Energy &energy = reference.result().energy;
        QVERIFY(energy.missed > 0.05 * energy.incident);
        VERIFY_NEAR(run.result().energy.missed, energy.missed, 1e-3 * energy.incident);
    }
};

} // namespace beamheat::verification

using beamheat::verification::SpectralTest;
BEAMHEAT_TEST(SpectralTest)
#include "SpectralTest.moc"
