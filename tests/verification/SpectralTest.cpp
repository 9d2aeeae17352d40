#include "Cases.h"
#include "Comparison.h"
#include "Dice.h"
#include "Numerics.h"
#include "RisingProperties.h"
#include "heat/scan/spectral/RevolvingMean.h"
#include "model/Measurement.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Trains of pulses off the axis, on spectral grids that follow their heat.
class SpectralTest : public QObject
{
    Q_OBJECT

    static constexpr double w = 20 * um;

    static Case train(double duration, Point2 position, Pulse pulse)
    {
        Case heatCase = disc(5 * mm, 0.1 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(pulse.energy * pulse.rate, w, position)};
        heatCase.beams[0].pulse = pulse;
        setFrames(heatCase, 2);
        return heatCase;
    }

    /// It gets there as the run ends.
    static Path lineTo(Point2 end, const Case &heatCase)
    {
        return {.kind = PathKind::Line, .to = end, .period = 2 * heatCase.run.duration};
    }

    static bool skipsPulses(const SolvedRun &run, const Case &heatCase)
    {
        return static_cast<double>(run.result().troughs.size()) <
               heatCase.run.duration * heatCase.beams[0].pulse->rate / 2;
    }

    static bool hasPatch(const Case &heatCase, Interval window)
    {
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        return SpectralPlan(problem, timeline, {}).patchLayouts(window, 0).has_value();
    }

    /// The exact field may pass a probe's stated peak in no pulse, whether that was resolved or
    /// not.
    static void verifyProbePeaks(const SolvedRun &run, const Case &heatCase, const Exact &exact)
    {
        const Beam &beam = heatCase.beams[0];
        const std::vector<LitSpan> spans = litSpans(beam, heatCase.run.duration);
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
            const Probe &probe = heatCase.probes[n];
            const ProbePeak &peak = run.result().probePeaks[n];
            const auto riseIn = [&](std::ptrdiff_t pulse) {
                const LitSpan &span =
                    spans[std::clamp<std::ptrdiff_t>(pulse, 0, std::ssize(spans) - 1)];
                const bool isSquare = beam.pulse->shape == PulseShape::Square;
                return exact.rise(probe.position, probe.depth,
                                  std::lerp(span.from, span.to, isSquare ? 1 : 0.58));
            };
            // A few dozen pulses over the run, and from each of their crests a climb to its top.
            const std::ptrdiff_t gap = std::ssize(spans) / 48 + 1;
            std::vector<double> rises;
            for (std::ptrdiff_t pulse = -gap; pulse < std::ssize(spans) + 2 * gap; pulse += gap)
                rises.push_back(riseIn(pulse));
            for (std::ptrdiff_t at = 1; at + 1 < std::ssize(rises); ++at) {
                double highest = rises[at];
                if (highest < std::max({rises[at - 1], rises[at + 1], peak.rise / 2}))
                    continue;
                for (std::ptrdiff_t pulse = (at - 1) * gap, step = gap; step > 0;) {
                    const std::array sides{riseIn(pulse - step), riseIn(pulse + step)};
                    if (std::ranges::max(sides) <= highest)
                        step /= 2;
                    else
                        pulse += sides[0] > sides[1] ? -step : step;
                    highest = std::max(highest, std::ranges::max(sides));
                }
                QVERIFY2(highest < peak.rise + run.result().errorEstimate.value(),
                         qPrintable(QString("%1 K passes %2 K").arg(highest).arg(peak.rise)));
            }
        }
    }

    static void verifyWithTables(const Case &linear, bool skips)
    {
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        QVERIFY(run.result().peak > 100); // The properties change by a quarter.
        QCOMPARE(skipsPulses(run, heatCase), skips);
        verifyProbePeaks(run, heatCase, exact);
    }

    static void verifyAgreement(const SolvedRun &run, const SolvedRun &reference)
    {
        VERIFY_DONE(run);
        VERIFY_DONE(reference);
        const HeatResult &ours = run.result();
        const HeatResult &theirs = reference.result();
        const double error = *ours.errorEstimate + *theirs.errorEstimate;
        VERIFY_NEAR(ours.peak, theirs.peak, error);
        VERIFY_NEAR(ours.accumulation()->rise, theirs.accumulation()->rise, error);
        for (std::size_t n = 0; n < ours.probes.size(); ++n) {
            VERIFY_NEAR(ours.probes[n], theirs.probes[n], error);
            VERIFY_NEAR(ours.probePeaks[n].rise, theirs.probePeaks[n].rise, error);
        }
        VERIFY_NEAR(ours.energy.lost, theirs.energy.lost, 1e-3 * ours.energy.absorbed);
        VERIFY_NO_FAULT(ledgerFault(run));
    }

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

    /// The beam turns at a time that no frame has, and passes each probe twice.
    void findsCrestsAmongSkippedPulses()
    {
        Case linear = train(4e-4, {0, 0}, {.duration = 2e-8, .rate = 5e5, .energy = 3e-7});
        linear.run.tolerance = 2e-3;
        linear.beams[0].path = Path{.kind = PathKind::Line, .to = {0.1 * mm, 0}, .period = 4.6e-4};
        addProbe(linear, {61 * um, 5 * um}, 0);
        verifyWithTables(linear, true);
    }

    void aSpinningSample()
    {
        Case linear = train(3e-4, {50 * um, 0}, {.duration = 1e-7, .rate = 5e5, .energy = 4e-7});
        linear.run.tolerance = 5e-3;
        linear.sample.spin = 4e3;
        addProbe(linear, {0, 45 * um}, 0);
        verifyWithTables(linear, true);
    }

    /// Each window is a small part of the track. One probe lies far below it, and one is left
    /// behind.
    void windowsOnPatchesOfALongTrain_data()
    {
        QTest::addColumn<Point2>("start");
        QTest::addColumn<Point2>("end");
        QTest::addColumn<bool>("isGaussian");
        QTest::addColumn<bool>("isTable"); // Which, unlike a line, is solved where it lies.
        QTest::newRow("a line") << Point2{-1 * mm, 3 * w} << Point2{-1.1 * mm, -3 * w} << false
                                << false;
        QTest::newRow("through the axis") << Point2{-6 * w, 0} << Point2{3 * w, 0} << false << true;
        QTest::newRow("aslant, across the angle's cut")
            << Point2{-1 * mm, 3 * w} << Point2{-1.1 * mm, -3 * w} << true << true;
    }

    void windowsOnPatchesOfALongTrain()
    {
        QFETCH(Point2, start);
        QFETCH(Point2, end);
        QFETCH(bool, isGaussian);
        QFETCH(bool, isTable);
        Case linear =
            train(6e-4, start,
                  {isGaussian ? PulseShape::Gaussian : PulseShape::Square, 2e-8, 1e6, {}, 2e-7});
        linear.beams[0].path = lineTo(end, linear);
        if (isTable)
            linear.beams[0].path =
                Path{.kind = PathKind::Table, .waypoints = {{0, start}, {6e-4, end}}};
        linear.run.tolerance = isGaussian ? 5e-3 : 1e-3;
        setFrames(linear, 3);
        addProbe(linear, start, 0);
        addProbe(linear, {(start.x + end.x) / 2, (start.y + end.y) / 2}, 0);
        addProbe(linear, end, 3 * w);
        QVERIFY(hasPatch(linear, {3e-4, 3.1e-4}));
        verifyWithTables(linear, true);
    }

    /// Just after the hop the hottest point is where the beam was, far from its patch.
    void aHillOfOldHeatBesideThePatch()
    {
        Case linear =
            train(5.16e-4, {1 * mm, 0}, {.duration = 2e-7, .rate = 2e6, .energy = 1.5e-7});
        linear.run.tolerance = 2e-3;
        linear.layers[0].thickness = 0.3 * w;
        linear.beams[0].path =
            Path{.kind = PathKind::Table,
                 .waypoints = {{0, {1 * mm, 0}}, {5e-4, {1 * mm, 0}}, {5.06e-4, {1 * mm, 6 * w}}}};
        addProbe(linear, {1 * mm, 0}, 0);
        QVERIFY(hasPatch(linear, {5.13e-4, 5.16e-4}));
        const Exact exact = slabSolution(linear);
        QVERIFY(exact.rise({1 * mm, 0}, 0, 5.16e-4) > exact.rise({1 * mm, 6 * w}, 0, 5.16e-4));
        verifyWithTables(linear, true);
    }

    /// The mean power is solved in the beam's frame.
    void manyTurnsOfATrain_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<bool>("hasProbe");
        QTest::newRow("every turn, for a probe") << 3e5 << true;
        QTest::newRow("turns skipped") << 2e5 << false;
    }

    void manyTurnsOfATrain()
    {
        QFETCH(double, rate);
        QFETCH(bool, hasProbe);
        Case linear =
            train(4e-3, {4 * w, 0}, {.duration = 1e-7, .rate = rate, .energy = 0.15 / rate});
        linear.run.tolerance = 2e-3;
        linear.sample.spin = hasProbe ? -830 : 2900;
        if (hasProbe)
            addProbe(linear, {0, 3.8 * w}, 0);
        const HeatProblem problem(linear);
        const auto mean = RevolvingMean::of(problem, {});
        QVERIFY(mean);
        QCOMPARE(mean->plan.revolving()->skipsTurns(), !hasProbe);
        verifyWithTables(linear, true);
    }

    /// The heat crosses it between two pulses, and the skipped ones are solved on patches.
    void aThinLayerThatIsHeldBehind()
    {
        Case linear = train(4e-4, {1 * mm, 0}, {.duration = 1e-7, .rate = 5e5, .energy = 5e-7});
        linear.layers[0].thickness = 0.4 * w;
        linear.boundaries = {held({Face::Back})};
        linear.beams[0].path = lineTo({1 * mm, 4 * w}, linear);
        addProbe(linear, {1 * mm, 2 * w}, 0);
        addProbe(linear, {1 * mm, 3 * w}, 0.2 * w);
        verifyWithTables(linear, true);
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

    /// Its centre stays where it is, but only one pulse of one turn strikes the probe squarely.
    void aSpinningEllipseShowsEveryTurnToAProbe()
    {
        Case linear = train(8e-3, {}, {.duration = 1e-7, .rate = 1e5, .energy = 1e-6});
        linear.sample.spin = 1100;
        linear.beams[0].radius.x *= 4;
        addProbe(linear, {3 * w, 0}, 0);
        const HeatProblem problem(linear);
        QVERIFY(!RevolvingMean::of(problem, {})->plan.revolving()->skipsTurns());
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
        Material &material = centred.layers[0].material;
        material.conductivity.points = {{300, 40}, {400, 28}, {600, 19}, {1200, 12}};
        material.conductivityInPlane = material.conductivity;
        material.specificHeat.points = {{300, 480}, {500, 560}, {1500, 680}};
        centred.boundaries = {
            {.faces = {Face::Front}, .emissivity = 1, .ambient = roomTemperature}};
        if (penetration > 0) {
            centred.beams[0].surfaceAbsorptance = 0;
            centred.layers[0].absorptionCoefficient = 1 / penetration;
        }
        addProbe(centred, {0.6 * w, 0}, 0);
        addProbe(centred, {}, 3 * um);
        Case moving = centred;
        moving.beams[0].position.x = 7 * w;
        moving.beams[0].path = Path{.kind = PathKind::Line, .to = {8 * w, 0}, .period = 1e4};
        for (Probe &probe : moving.probes)
            probe.position.x += 7 * w;
        centred.run.tolerance = 5e-4;
        QVERIFY(isSpectral(moving) && !isSpectral(centred));
        const SolvedRun run(moving);
        verifyAgreement(run, SolvedRun(centred));
        QVERIFY(run.result().peak > 120); // It passes a corner of the table.
        QCOMPARE(skipsPulses(run, moving), penetration > 0);
    }

    void randomScans_data()
    {
        QTest::addColumn<int>("seed");
        const int count = qEnvironmentVariableIsSet("BEAMHEAT_SCANS")
                              ? qEnvironmentVariableIntValue("BEAMHEAT_SCANS")
                              : 3;
        for (int seed = 1; seed <= count; ++seed)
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

    /// The closed forms that foresee a melt do not know that the heat cannot spread sideways.
    void aSampleThatMeltsAfterAllGetsFiniteVolumes()
    {
        Case heatCase = train(2.02e-4, {w, 0}, {.duration = 2e-5, .rate = 5e3, .energy = 1.18e-5});
        heatCase.run.tolerance = 0.03;
        heatCase.beams[0].path = lineTo({1.5 * w, 0}, heatCase);
        Material &material = heatCase.layers[0].material;
        material.conductivityInPlane = constantCurve(1);
        material.meltingPoint = roomTemperature + 580;
        material.latentHeat = 2e4;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(run.passes() > 1 && run.result().melt);
        VERIFY_NO_FAULT(ledgerFault(run));
    }

    void onlyOneSmoothTrainOnOneEvenLayerIsSpectral()
    {
        Case even =
            withRisingProperties(train(1e-4, {}, {.duration = 1e-7, .rate = 2e5, .energy = 1e-6}));
        even.beams[0].path = lineTo({0.1 * mm, 0}, even);
        QVERIFY(isSpectral(even));
        std::vector<Case> others(10, even);
        others[0].boundaries = {held({Face::Front})};
        others[1].beams[0].profile = Profile::TopHat;
        others[2].beams.push_back(surfaceBeam(1, w));
        others[3].layers.push_back(even.layers[0]);
        others[4].layers[0].material.conductivityInPlane = constantCurve(15);
        others[5].boundaries = {cooled({Face::Front}, 1e3, roomTemperature + 10)};
        others[6].boundaries = {cooled({Face::Front}, 1e3)};
        others[6].boundaries[0].r = Interval{0, 0.1 * mm};
        others[7].sample.radius = 0.12 * mm;
        addProbe(others[8], {}, 0);
        others[8].probes[0].radius = w;
        addProbe(others[9], {}, 0);
        Measurement measured;
        measured.probe = others[9].probes[0].name;
        measured.at = {1.3e-5, 4.1e-5};
        others[9].measurements = {std::make_shared<const Measurement>(measured)};
        for (const Case &other : others)
            QVERIFY(!isSpectral(other));
    }
};

} // namespace beamheat::verification

using beamheat::verification::SpectralTest;
BEAMHEAT_TEST(SpectralTest)
#include "SpectralTest.moc"
