#include "Cases.h"
#include "Comparison.h"
#include "heat/Simulation.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Nonlinear spots off the axis, which are solved on a disc around them while no wall is felt.
class CentredSpotTest : public QObject
{
    Q_OBJECT

    static constexpr double w = 0.2 * mm;
    static constexpr Point2 centre{-1.2 * mm, 0.9 * mm};

    static Case plate(double duration)
    {
        Case heatCase = disc(5 * mm, 0.5 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(5, w, centre)};
        addProbe(heatCase, centre, 0);
        addProbe(heatCase, {centre.x + w, centre.y - w}, 0.1 * mm);
        addProbe(heatCase, {4 * mm, 0}, 0);
        setFrames(heatCase, 3);
        return heatCase;
    }

    static bool isCentred(const Case &heatCase)
    {
        return planRun(heatCase, std::int64_t{1} << 34).method.ends_with("around the spot");
    }

    /// With k and c both ∝ 1 + βT, the integral U = T + βT²/2 obeys the linear equation.
    static Case withTables(Case heatCase, double slope)
    {
        Material &material = heatCase.layers[0].material;
        for (Curve *curve :
             {&material.conductivity, &material.conductivityInPlane, &material.specificHeat})
            curve->points.push_back(
                {roomTemperature + 1000, curve->points[0].value * (1 + 1000 * slope)});
        return heatCase;
    }

    static Exact untransformed(const Exact &linear, double slope)
    {
        return {[=](Point2 point, double depth, double time) {
            return (std::sqrt(1 + 2 * slope * linear.rise(point, depth, time)) - 1) / slope;
        }};
    }

private slots:
    void pulsesFollowKirchhoffsTransform_data()
    {
        QTest::addColumn<bool>("onGrids");
        QTest::newRow("meshes") << false;
        QTest::newRow("spectral grids") << true;
    }

    void pulsesFollowKirchhoffsTransform()
    {
        QFETCH(bool, onGrids);
        Case linear = plate(0.04);
        linear.beams[0].pulse = Pulse{.duration = 2e-3, .rate = 100, .energy = 0.02};
        const Case heatCase = withTables(onGrids ? linear : withHalvedBeams(linear), 2e-3);
        QVERIFY(isCentred(heatCase));
        QCOMPARE(isSpectral(heatCase), onGrids);
        VERIFY_NO_FAULT(disagreement(heatCase, untransformed(slabSolution(linear), 2e-3)));
    }

    // The heat passes the axis, and the series knows the mean.
    void aTopHatOverACooledBack()
    {
        Case linear = plate(0.1);
        linear.beams = {surfaceBeam(5, 0.4 * mm, {0.3 * mm, 0.4 * mm})};
        linear.beams[0].profile = Profile::TopHat;
        linear.beams[0].surfaceAbsorptance = 0;
        linear.layers[0].absorptionCoefficient = 1 / (0.2 * mm);
        linear.boundaries = {cooled({Face::Back}, 1e4), cooled({Face::Rim}, 10)};
        QVERIFY(isCentred(inSteps(linear)));
        VERIFY_NO_FAULT(disagreement(inSteps(linear), seriesSolution(linear)));
    }

    void aCycleOverAHeldBack_data()
    {
        QTest::addColumn<double>("thickness");
        QTest::addColumn<bool>("isOnDisc");
        QTest::newRow("the rim stays cold") << 0.3 * mm << true;
        QTest::newRow("it does not") << 2 * mm << false;
    }

    void aCycleOverAHeldBack()
    {
        QFETCH(double, thickness);
        QFETCH(bool, isOnDisc);
        constexpr double length = 0.02;
        constexpr double period = 0.1;
        const double settled = isOnDisc ? 0.5 : 8; // Twenty times the slowest mode's time.
        Case linear = plate(settled + period);
        linear.layers[0].thickness = thickness;
        linear.beams[0].pulse = Pulse{.duration = length, .rate = 1 / period, .energy = 0.03};
        linear.boundaries = {held({Face::Back}), held({Face::Rim})};
        linear.run.frameTimes.clear();
        linear.run.tolerance = 3e-3;
        Case heatCase = withTables(linear, 2e-3);
        heatCase.run.steady = true;
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const HeatResult &result = run.result();
        const Exact exact = untransformed(seriesSolution(linear), 2e-3);
        const double error = result.errorEstimate.value();
        VERIFY_NEAR(result.peak, exact.rise(centre, 0, settled + length), error);
        VERIFY_NEAR(result.peakPosition[0], centre.x, w / 10);
        QCOMPARE(result.cycle.value().probes.size(), linear.probes.size());
        for (std::size_t n = 0; n < linear.probes.size(); ++n) {
            const Probe &probe = linear.probes[n];
            VERIFY_NEAR(result.probes[n], exact.rise(probe.position, probe.depth, settled), error);
        }
        VERIFY_NEAR(result.energy.lost, 0.03, 3e-3 * 0.03);
        QCOMPARE(result.energy.lostThrough.at(1) == 0, isOnDisc);
    }

    void theErrorCoversWhatReachesAWall_data()
    {
        QTest::addColumn<double>("duration");
        QTest::addColumn<bool>("isOnDisc");
        QTest::newRow("a little") << 0.17 << true;
        QTest::newRow("too much") << 0.8 << false;
    }

    void theErrorCoversWhatReachesAWall()
    {
        QFETCH(double, duration);
        QFETCH(bool, isOnDisc);
        Case linear = plate(duration);
        linear.run.tolerance = 5e-3;
        addProbe(linear, {-4 * mm, 3 * mm}, 0);
        QCOMPARE(isCentred(inSteps(linear)), isOnDisc);
        VERIFY_NO_FAULT(disagreement(inSteps(linear), seriesSolution(linear)));
    }

    // The tables keep the peak far below that of the linear trial, and leave the wall as warm.
    void aWallThatMattersAfterAllGetsTheWholeSample()
    {
        Case linear = plate(0.2);
        linear.run.tolerance = 1e-2;
        addProbe(linear, {-4 * mm, 3 * mm}, 0);
        const Case heatCase = withTables(linear, 0.1);
        QVERIFY(isCentred(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, untransformed(seriesSolution(linear), 0.1)));
        QVERIFY(run.result().probes.back() > 0);
    }

    void onlyOneRoundSpotOnEvenFacesIsCentred()
    {
        const Case even = inSteps(plate(0.01));
        QVERIFY(isCentred(even));
        std::vector<Case> others(6, even);
        others[0].beams[0].radius.x *= 2;
        others[1].beams.push_back(surfaceBeam(1, w, {centre.x, 0}));
        others[2].boundaries.push_back(cooled({Face::Front}, 1e3));
        others[2].boundaries.back().r = Interval{0, 1.5 * mm};
        others[3].boundaries.push_back(held({Face::Rim}, roomTemperature + 10));
        others[4].sample.boreRadius = 1.2 * mm;
        others[5].sample.spin = 1;
        for (const Case &other : others)
            QVERIFY(!isCentred(other));
    }

    void aHeldRimThatTakesHeatIsNotLeftOut()
    {
        Case heatCase = inSteps(plate(0.17));
        heatCase.run.tolerance = 5e-3;
        QVERIFY(isCentred(heatCase));
        heatCase.boundaries.push_back(held({Face::Rim}));
        QVERIFY(!isCentred(heatCase));
    }
};

} // namespace beamheat::verification

using beamheat::verification::CentredSpotTest;
BEAMHEAT_TEST(CentredSpotTest)
#include "CentredSpotTest.moc"
