#include "Dice.h"
#include "Numerics.h"
#include "SpectralTrains.h"
#include "heat/scan/TrailFrames.h"

namespace beamheat::verification {

/// Scans of tens of radii and more, whose grids have few nodes along the trail.
class LongTrackTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static constexpr double speed = 4; // m/s. Its trail in steel stays sharp for tens of radii.

    /// A line that is gone over so many times. Its pulses fall `pitch` radii apart, if that is
    /// above zero.
    static Case scan(Point2 start, Point2 way, double times, double pitch)
    {
        const double once = std::hypot(way.x, way.y) / speed;
        Case linear = train(times * once, start, {.duration = 1e-8, .energy = 1.5e-7});
        linear.sample.radius = 10 * mm;
        Beam &beam = linear.beams[0];
        beam.path = Path{
            .kind = PathKind::Line, .to = {start.x + way.x, start.y + way.y}, .period = 2 * once};
        if (pitch > 0) {
            beam.pulse->rate = speed / (pitch * w);
            beam.power = beam.pulse->energy * beam.pulse->rate;
        } else {
            beam.pulse.reset();
            beam.power = 1;
        }
        addProbe(linear, {start.x + 0.4 * way.x, start.y + 0.4 * way.y + w / 3}, 0);
        addProbe(linear, start, 0.1 * w);
        return linear;
    }

    static void verify(const Case &linear)
    {
        QVERIFY(isSpectral(withRisingProperties(linear)));
        verifyByAnyMethod(linear);
    }

    static void verifyByAnyMethod(const Case &linear)
    {
        const Case heatCase = withRisingProperties(linear);
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        if (linear.beams[0].pulse)
            verifyProbePeaks(run, heatCase, exact);
    }

    /// On the coarse level, as the scan ends.
    static int ringsOf(const Case &heatCase, bool allowsSkinPatches = false)
    {
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const double end = heatCase.run.duration;
        return SpectralPlan(problem, timeline, {.allowsSkinPatches = allowsSkinPatches})
            .layouts(end - w / speed, end, {})[SpectralPlan::coarse]
            .counts[1];
    }

private slots:
    void aContinuousBeamThatTurnsBack() { verify(scan({1 * mm, 0}, {50 * w, 0}, 1.4, 0)); }

    void aTrainWhoseMeanIsSlight() { verify(scan({-20 * w, 0}, {45 * w, 0}, 1, 0.2)); }

    /// The pulses fall on the same places in each turn, and the start leaves a step among them.
    void aTrainThatGoesRoundMoreThanOnce()
    {
        Case linear = scan({6 * w, 0}, {fullTurn * 6 * w, 0}, 1.5, 0.6);
        linear.beams[0].path = Path{.kind = PathKind::Circle, .rate = speed / (fullTurn * 6 * w)};
        linear.probes[0].position = {0, 6.3 * w};
        linear.run.tolerance = 1e-2;
        verify(linear);
    }

    void onlyPulsesThatStayApartNeedNodesAllAlong()
    {
        const auto rings = [](double radii, double pitch) {
            return ringsOf(scan({1 * mm, 0}, {radii * w, 0}, 1, pitch));
        };
        for (const double pitch : {0.0, 0.3})
            QVERIFY(rings(200, pitch) < 1.5 * rings(25, pitch));
        QVERIFY(rings(50, 1.9) > 1.3 * rings(50, 0.3));
    }

    void faintPulsesNeedFewerOnceTheirSkinsHavePatches()
    {
        const Case sparse = scan({1 * mm, 0}, {50 * w, 0}, 1, 1.9);
        QVERIFY(1.3 * ringsOf(sparse, true) < ringsOf(sparse));
    }

    /// Time steps would take equal sectors, all as narrow as those on the track.
    void framesHaveFineSectorsOnlyOnTheTrack()
    {
        const Case heatCase = scan({-50 * w, 100 * w}, {100 * w, 0}, 1, 0);
        const HeatProblem problem(heatCase);
        QVERIFY(MeshFamily(problem, 1e-6).hasEqualSectors());
        const Mesh mesh = meshToDrawSpot(problem, 1e-6).mesh;
        QVERIFY(mesh.sectors < fullTurn * 100);
        for (int sector = 0; sector < mesh.sectors; ++sector) {
            const Interval angles{mesh.angularFace(sector), mesh.angularFace(sector + 1)};
            if (std::abs(angles.from - pi / 2) < std::atan(0.5))
                QVERIFY(100 * (angles.to - angles.from) < 0.6);
        }
    }

    void randomTracks_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= scanCount(2); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomTracks()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const double angle = fullTurn * dice.uniform();
        const Point2 start = turned({dice.between(1, 100) * w, 0}, angle);
        const double heading = dice.chance(0.3) ? angle + pi : fullTurn * dice.uniform();
        const Point2 way = turned({dice.between(15, 50) * w, 0}, heading);
        const double times = dice.between(0.8, 1.8);
        Case linear = scan(start, way, times, dice.chance(0.3) ? 0 : dice.between(0.05, 0.9));
        linear.run.tolerance = dice.between(2e-3, 3e-2);
        linear.layers[0].thickness = dice.between(0.3, 10) * w;
        if (dice.chance(0.3)) {
            linear.beams[0].radius.y *= dice.between(1.2, 2);
            linear.beams[0].rotation = pi * dice.uniform();
        }
        if (dice.chance(0.3))
            linear.boundaries = {held({Face::Back})};
        verifyByAnyMethod(linear);
    }
};

} // namespace beamheat::verification

using beamheat::verification::LongTrackTest;
BEAMHEAT_TEST(LongTrackTest)
#include "LongTrackTest.moc"
