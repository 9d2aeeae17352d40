#include "SpectralTrains.h"

namespace beamheat::verification {

/// Moving trains on spectral grids, of which only windows of pulses are resolved.
class PulseWindowTest : public QObject, SpectralTrains
{
    Q_OBJECT

private slots:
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

    void aPatchMeetsTheRim_data()
    {
        QTest::addColumn<bool>("isHeld");
        QTest::addColumn<bool>("isLayered");
        QTest::newRow("insulated") << false << false;
        QTest::newRow("held") << true << false;
        QTest::newRow("held, in two layers") << true << true;
    }

    /// So wide a sample's rim is straight, and acts as the beam's image in it.
    void aPatchMeetsTheRim()
    {
        QFETCH(bool, isHeld);
        QFETCH(bool, isLayered);
        constexpr double rim = 50 * mm;
        Case linear =
            train(6e-4, {rim - 2.3 * w, 0}, {.duration = 2e-8, .rate = 5e5, .energy = 4e-7});
        linear.sample.radius = rim;
        if (isLayered) {
            linear.layers.push_back(linear.layers[0]);
            linear.layers[0].thickness = 0.3 * w;
        }
        addProbe(linear, {rim - 0.5 * w, 0.5 * w}, 0);
        const Exact direct = slabSolution(linear);
        const Exact withImage{[&](Point2 at, double depth, double time) {
            const double scale = 2 * rim / std::max(std::hypot(at.x, at.y), w) - 1;
            return direct.rise(at, depth, time) +
                   (isHeld ? -1 : 1) * direct.rise({scale * at.x, scale * at.y}, depth, time);
        }};
        if (isHeld)
            linear.boundaries = {held({Face::Rim})};
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase) && hasPatch(heatCase, {3e-4, 3.04e-4}));
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(withImage)));
        QVERIFY(skipsPulses(run, heatCase));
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

    /// Each frame falls just after the middle of a gap, where a lead-in ends.
    void aFrameAtTheStartOfAWindowNeedsNoSecondPass()
    {
        Case linear = train(2e-2, {1 * mm, 0}, {.duration = 1e-7, .rate = 2e4, .energy = 1e-6});
        linear.beams[0].path = lineTo({1 * mm, 4 * w}, linear);
        linear.run.frameTimes = {200.51 / 2e4, 2e-2};
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(slabSolution(linear))));
        QCOMPARE(run.passes(), 1);
    }

    /// The beam hardly moves in the window of the frame at which it turns back.
    void aPatchServesAcrossTheCornerOfASlowBeam()
    {
        Case linear = train(4e-3, {1 * mm, 0}, {.duration = 1e-9, .rate = 5e6, .energy = 1e-8});
        linear.beams[0].path = Path{.kind = PathKind::Line, .to = {1 * mm, 2 * w}, .period = 4e-3};
        addProbe(linear, {1 * mm, 2 * w}, 0);
        QVERIFY(hasPatch(linear, {2e-3 - 6e-7, 2e-3 + 2e-7}));
        QVERIFY(!hasPatch(linear, {2e-3 - 6e-5, 2e-3 + 2e-5}));
        const Case heatCase = withRisingProperties(linear);
        VERIFY_NO_FAULT(
            disagreement(SolvedRun(heatCase), heatCase, throughPotential(slabSolution(linear))));
    }

    void pulsesThatFallApart()
    {
        Case linear = train(2e-4, {1 * mm, 0}, {.duration = 1e-7, .rate = 3e4, .energy = 1e-6});
        linear.beams[0].path = lineTo({1 * mm, 21 * w}, linear);
        addProbe(linear, {1 * mm, 7.5 * w}, 0);
        verifyWithTables(linear, false);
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
};

} // namespace beamheat::verification

using beamheat::verification::PulseWindowTest;
BEAMHEAT_TEST(PulseWindowTest)
#include "PulseWindowTest.moc"
