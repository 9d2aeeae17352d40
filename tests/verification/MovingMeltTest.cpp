#include "Numerics.h"
#include "SpectralMelts.h"
#include "heat/scan/spectral/LatentAxis.h"

#include <random>

namespace beamheat::verification {

/// Melts on spectral grids, whose latent heat has a grid that travels with the beam.
class MovingMeltTest : public QObject, SpectralMelts
{
    Q_OBJECT

    /// As long in time as `track`, of which each leg takes an equal share.
    static Case onLegs(double overheat, double latentHeat, const std::vector<Point2> &corners)
    {
        Case heatCase = track(overheat, latentHeat);
        Path table{.kind = PathKind::Table};
        for (const Point2 corner : corners)
            table.waypoints.push_back(
                {heatCase.run.duration * static_cast<double>(table.waypoints.size()) /
                     static_cast<double>(corners.size() - 1),
                 corner});
        heatCase.beams[0].position = corners.front();
        heatCase.beams[0].path = table;
        return heatCase;
    }

    /// As the run ends.
    static bool skipsStepsOfPool(const Case &heatCase)
    {
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const SpectralPlan plan(problem, timeline, {.pool = PoolReach{w, 2 * w, w, w / 2}});
        const Stride stride =
            plan.strideAfter({{0.9 * heatCase.run.duration}}, {heatCase.run.duration});
        return plan.poolStepsIn(stride, SpectralPlan::fine) <
               plan.stepsIn(stride, SpectralPlan::fine);
    }

private slots:
    /// With next to no latent heat the case is linear.
    void aTrackIsAsLargeAsItsIsotherm()
    {
        const Case heatCase = track(2, 1);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = slabSolution(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        double depth = 0;
        double width = 0;
        for (double x = 4 * w; x < 6 * w; x += w / 10) {
            const auto shortfall = [&](double y, double z) {
                return toMelt - exact.rise({x, y}, z, heatCase.run.duration);
            };
            if (shortfall(0, 0) > 0)
                continue;
            depth = std::max(depth, findRoot([&](double z) { return shortfall(0, z); }, 0, 2 * w));
            width =
                std::max(width, 2 * findRoot([&](double y) { return shortfall(y, 0); }, 0, 2 * w));
        }
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.depth, depth, melt.depthCell / 4);
        VERIFY_NEAR(melt.width, width, melt.widthCell / 4);
        QVERIFY(melt.depthCell < depth / 5 && melt.widthCell < width / 10);
    }

    void aTrackAgreesWithFiniteVolumes_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char *kind : {"there and back", "stops", "askew, from behind", "thin plate"})
            QTest::newRow(kind) << kind;
    }

    void aTrackAgreesWithFiniteVolumes()
    {
        QFETCH(QString, kind);
        Case heatCase =
            track(kind == "thin plate" ? 1.4 : 2.5, 3e5, kind == "thin plate" ? w / 3 : 10 * w);
        Beam &beam = heatCase.beams[0];
        if (kind == "there and back") {
            beam.path->to.x = 5 * w;
            beam.path->period *= 0.75;
            heatCase.boundaries = {cooled({Face::Front}, 2e5)}; // Whose loss must outlast the turn.
        } else if (kind == "stops") {
            beam.stop = 0.6 * heatCase.run.duration;
        } else if (kind == "askew, from behind") {
            beam.face = Face::Back;
            beam.path->to = {4.4 * w, 3.2 * w};
        } else {
            heatCase.boundaries = {cooled({Face::Front}, 1e4), cooled({Face::Back}, 1e5)};
            heatCase.boundaries[0].emissivity = 1;
        }
        const double lit = beam.face == Face::Back ? heatCase.layers[0].thickness : 0;
        addProbe(heatCase, {2.3 * w, 0.1 * w}, lit);
        addProbe(heatCase, {4.5 * w, -1.6 * w}, lit);
        heatCase.run.tolerance = 2e-3;
        verifyWithFiniteVolumes(heatCase);
    }

    /// On a table the melt takes every step, even along a straight leg. The latent heat is
    /// silicon's, for its sensible heat.
    void aSettledPoolOnALineAgreesWithOneThatTakesEveryStep()
    {
        Case line = track(2.5, 1e6);
        Beam &beam = line.beams[0];
        constexpr double longer = 4;
        beam.path->to.x = std::lerp(beam.position.x, beam.path->to.x, longer);
        beam.path->period *= longer;
        line.run.duration *= longer;
        line.sample.radius *= longer;
        line.run.tolerance = 3e-3;
        setFrames(line, 2);
        addProbe(line, {beam.position.x + w, 0}, 0.5 * w);
        addProbe(line, {std::lerp(beam.position.x, beam.path->to.x, 0.7), 0.3 * w}, 0);
        Case table = line;
        table.beams[0].path =
            Path{.kind = PathKind::Table,
                 .waypoints = {{0, beam.position}, {beam.path->period / 2, beam.path->to}}};
        QVERIFY(skipsStepsOfPool(line) && !skipsStepsOfPool(table));
        verifySameMelt(SolvedRun(line), SolvedRun(table));
    }

    void aTrackWithCornersAgreesWithFiniteVolumes()
    {
        Case heatCase =
            onLegs(2.5, 3e5, {{2 * w, 0}, {3.4 * w, 0}, {3.4 * w, 1.3 * w}, {2.4 * w, 0.7 * w}});
        addProbe(heatCase, {2.9 * w, -0.3 * w}, 0);
        addProbe(heatCase, {4.6 * w, w}, 0);
        heatCase.run.tolerance = 4e-3;
        verifyWithFiniteVolumes(heatCase);
    }

    /// A circle's grid never turns: it is bent. So the two share only the method's parts.
    void manyShortLegsAgreeWithTheirCircle()
    {
        constexpr int legs = 40;
        constexpr double radius = 3 * w;
        constexpr double angle = 1.4;
        std::vector<Point2> corners;
        for (int n = 0; n <= legs; ++n)
            corners.push_back(turned({radius, 0}, angle * n / legs));
        Case heatCase = onLegs(2.5, 3e5, corners);
        addProbe(heatCase, turned({radius - 1.5 * w, 0}, 0.5), 0);
        addProbe(heatCase, turned({radius, 0}, 0.1), 0.3 * w);
        heatCase.run.tolerance = 2e-3;
        Case circle = heatCase;
        circle.beams[0].path =
            Path{.kind = PathKind::Circle, .rate = angle / fullTurn / heatCase.run.duration};
        QVERIFY(isSpectral(heatCase) && isSpectral(circle));
        verifySameMelt(SolvedRun(heatCase), SolvedRun(circle));
    }

    void aBeamThatLeavesItsPoolOrLoopsInItTakesMeshes()
    {
        std::vector<Point2> loops(12);
        for (int n = 0; n < std::ssize(loops); ++n)
            loops[n] = turned({0.3 * w, 0}, 1.5 * n);
        QVERIFY(isSpectral(onLegs(3, 3e5, {{}, {w, 0}, {w, 2 * w}})));
        QVERIFY(!isSpectral(onLegs(3, 3e5, {{}, {w, 0}, {w, 4 * w}})));
        QVERIFY(!isSpectral(onLegs(3, 3e5, {{}, {}, {4 * w, 0}, {4 * w, 0}})));
        QVERIFY(!isSpectral(onLegs(3, 3e5, loops)));
    }

    /// On the axis a spot has meshes in two dimensions, which can be very fine.
    void randomSpotsAgreeWithCentredOnes_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < scanCount(3); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void randomSpotsAgreeWithCentredOnes()
    {
        QFETCH(int, seed);
        std::mt19937 random(seed);
        const auto between = [&](double from, double to) {
            return from * std::pow(to / from, static_cast<double>(random()) / std::mt19937::max());
        };
        const double lit = spotTime * between(0.03, 1);
        const double thickness = w * between(0.5, 10);
        Case centred = disc(25 * w, thickness, steel(), lit * between(2.5, 4));
        centred.beams = {surfaceBeam(powerFor(between(1.3, 2.5), lit), w)};
        centred.beams[0].stop = lit;
        giveLatentHeat(centred, between(1e5, 4e5));
        centred.boundaries = {seed % 2 == 0 ? cooled({Face::Back}, 1e5) : held({Face::Back})};
        addProbe(centred, {w * between(0.1, 0.3), 0}, 0);
        addProbe(centred, {w * between(1.3, 2), 0}, thickness * between(0.01, 0.3));
        setFrames(centred, 3);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 2e-3;
        centred.run.tolerance = 5e-4;
        QVERIFY(isSpectral(moving));
        verifySameMelt(SolvedRun(moving), solvedOnMeshes(centred));
    }

    void otherProfilesAgreeWithCentredOnes_data()
    {
        QTest::addColumn<bool>("isRing");
        QTest::newRow("a ring, whose middle stays solid") << true;
        QTest::newRow("a top hat") << false;
    }

    void otherProfilesAgreeWithCentredOnes()
    {
        QFETCH(bool, isRing);
        constexpr double lit = 0.2 * spotTime;
        Case centred = disc(25 * w, 4 * w, steel(), 2 * lit);
        centred.beams = {surfaceBeam((isRing ? 12 : 2.5) * powerFor(1, lit), w)};
        centred.beams[0].profile = isRing ? Profile::Ring : Profile::TopHat;
        centred.beams[0].ringRadius = isRing ? 2 * w : 0;
        centred.beams[0].stop = lit;
        giveLatentHeat(centred, 3e5);
        addProbe(centred, {isRing ? 0.4 * w : 1.6 * w, 0}, 0);
        addProbe(centred, {0.2 * w, 0}, 0.9 * w);
        setFrames(centred, 2);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 2e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        verifySameMelt(run, solvedOnMeshes(centred));
        verifyLatentHeatMatters(run, centred);
    }

    /// Its grid has cells as wide as the beam, and the first pool is within one of them.
    void aPoolFarWiderThanItsBeamTakesOnePass()
    {
        constexpr double lit = 300 * spotTime;
        Case centred = disc(200 * w, 100 * w, steel(), lit);
        centred.beams = {surfaceBeam(powerFor(14, lit), w)};
        giveLatentHeat(centred, 3e5);
        addProbe(centred, {8 * w, 0}, 0);
        setFrames(centred, 2);
        const Case moving = hardlyMoving(centred);
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        QCOMPARE(run.passes(), 1);
        verifySameMelt(run, solvedOnMeshes(centred));
    }

    /// What a melt adds falls as a power of the distance, over cells that grow fast.
    void aGridIsReadTrulyBetweenGrowingCells()
    {
        const LatentAxis axis({1, 2, 4, 8, 16, 32});
        for (const double place : {3.0, 5.0, 7.0, 12.0}) {
            const LatentAxis::Stencil stencil = axis.stencilAt(place).value();
            double read = 0;
            for (std::size_t n = 0; n < stencil.nodes.size(); ++n)
                read += stencil.weights[n] / axis.nodes[stencil.nodes[n]];
            VERIFY_NEAR(read * place, 1, 0.01);
        }
    }

    /// Steps that are spread over the whole pulse would leave only one or two to its melt.
    void aPoolThatFormsLateInItsPulse_data()
    {
        QTest::addColumn<double>("overheat");
        for (const double overheat : {1.04, 1.08})
            QTest::addRow("%g", overheat) << overheat;
    }

    void aPoolThatFormsLateInItsPulse()
    {
        QFETCH(double, overheat);
        constexpr double length = spotTime / 500;
        Case centred = train(150 * length, {},
                             {.duration = length,
                              .rate = 0.01 / length,
                              .energy = length * powerFor(overheat, length)});
        giveLatentHeat(centred, 3e5);
        const Case moving = hardlyMoving(centred);
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        QCOMPARE(run.passes(), 1);
        verifyAgreement(run, solvedOnMeshes(centred));
        verifyLatentHeatMatters(run, centred);
    }

    void aTrainAgreesWithACentredOne_data()
    {
        QTest::addColumn<double>("duty");
        QTest::addColumn<double>("overheat");
        QTest::addColumn<int>("pulses");
        QTest::addColumn<bool>("isGaussian");
        QTest::newRow("each pool freezes at once") << 0.02 << 1.6 << 100 << false;
        QTest::newRow("a pool outlasts the gap") << 0.6 << 1.5 << 5 << false;
        QTest::newRow("Gaussian pulses whose pools leave a trace") << 0.028 << 2.0 << 100 << true;
        QTest::newRow("Gaussian pulses whose pools freeze at once") << 0.02 << 1.8 << 100 << true;
    }

    void aTrainAgreesWithACentredOne()
    {
        QFETCH(double, duty);
        QFETCH(double, overheat);
        QFETCH(int, pulses);
        QFETCH(bool, isGaussian);
        Case centred = meltingTrain(duty, overheat, pulses);
        centred.beams[0].pulse->shape = isGaussian ? PulseShape::Gaussian : PulseShape::Square;
        addProbe(centred, {1.5 * w, 0}, 0);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = centred.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        verifySameMelt(run, solvedOnMeshes(centred));
        verifyLatentHeatMatters(run, centred);
        QCOMPARE(skipsPulses(run, moving), pulses > 10);
    }

    /// A rough pass leaves the most unbalanced at the held nodes of the melt's grid.
    void aHeldRimTakesWhatMeshesSay()
    {
        Case heatCase = track(1.8, 3e5, w);
        heatCase.sample.radius = 7 * w;
        heatCase.boundaries = {held({Face::Rim})};
        heatCase.run.tolerance = 2e-2;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const SolvedRun reference = solvedOnMeshes(heatCase);
        VERIFY_DONE(run);
        VERIFY_DONE(reference);
        const Energy &theirs = reference.result().energy;
        QVERIFY(run.result().melt && theirs.lost > 0.01 * theirs.absorbed);
        VERIFY_NEAR(run.result().energy.lost, theirs.lost, 2e-3 * theirs.absorbed);
    }

    /// On the axis, its heat fills the disc in both.
    void aPoolInASmallDiscAgreesWithACentredOne()
    {
        Case centred = disc(2.5 * w, w / 2, steel(), 2 * spotTime);
        centred.beams = {surfaceBeam(powerFor(1.3, spotTime), w)};
        centred.boundaries = {cooled({Face::Rim}, 3e5)};
        giveLatentHeat(centred, 3e5);
        addProbe(centred, {-2 * w, w}, 0);
        setFrames(centred, 1);
        Case moving = centred;
        moving.beams[0].path = Path{.kind = PathKind::Line, .to = {w, 0}, .period = 1e4};
        moving.run.tolerance = 2e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        verifySameMelt(run, solvedOnMeshes(centred));
        verifyLatentHeatMatters(run, centred);
    }

    void aTrackAtAWallAgreesWithFiniteVolumes_data()
    {
        QTest::addColumn<bool>("crosses");
        QTest::newRow("from rim to rim") << true;
        QTest::newRow("past a rim on one side") << false;
    }

    void aTrackAtAWallAgreesWithFiniteVolumes()
    {
        QFETCH(bool, crosses);
        Case heatCase = track(1.9, 3e5, 2 * w);
        heatCase.sample.radius = (crosses ? 1.7 : 2.6) * w;
        const double y = crosses ? 0 : 1.5 * w;
        heatCase.beams[0].position = {-2 * w, y};
        heatCase.beams[0].path->to = {2 * w, y};
        addProbe(heatCase, crosses ? Point2{1.6 * w, 0} : Point2{1.5 * w, 1.9 * w}, 0);
        addProbe(heatCase, {-0.5 * w, y - w}, 0);
        heatCase.run.tolerance = 4e-3;
        verifyWithFiniteVolumes(heatCase);
    }

    /// The beam's heat does not get to the back, where the melt is that of a run without a beam.
    void aFaceThatMeltsOfItselfKeepsItsLatentHeat()
    {
        Case heatCase = track(2, 3e5, 40 * w);
        heatCase.run.tolerance = 0.02;
        heatCase.boundaries = {cooled({Face::Back}, 1e6, roomTemperature + toMelt / 2)};
        QVERIFY(isSpectral(heatCase));
        heatCase.boundaries = {cooled({Face::Back}, 1e6, roomTemperature + 2.5 * toMelt)};
        addProbe(heatCase, {-8 * w, 0}, 40 * w);
        Case dark = heatCase;
        dark.beams.clear();
        const SolvedRun run(heatCase);
        const SolvedRun reference(dark);
        VERIFY_DONE(run);
        QVERIFY(reference.result().melt);
        VERIFY_NEAR(run.result().probes[0], reference.result().probes[0],
                    *run.result().errorEstimate + *reference.result().errorEstimate);
    }

    void lightInDepthIsFollowedUnlessItLeavesMush()
    {
        Case heatCase = track(2.5, 3e5);
        heatCase.run.tolerance = 3e-3;
        heatCase.beams[0].surfaceAbsorptance = 0;
        heatCase.layers[0].absorptionCoefficient = 15 / w;
        QVERIFY(isSpectral(heatCase));
        Case halved = withHalvedBeams(heatCase);
        halved.run.tolerance = 1e-2;
        verifySameMelt(SolvedRun(heatCase), SolvedRun(halved));
        heatCase.layers[0].absorptionCoefficient = 2 / w;
        QVERIFY(!isSpectral(heatCase));
    }

    /// The closed forms that foresee a melt do not know that the heat cannot spread sideways.
    void aMeltThatMeshesFindGoesToSpectralGrids()
    {
        Case heatCase = track(0.8, 3e5);
        heatCase.layers[0].material.conductivityInPlane = constantCurve(1);
        heatCase.beams[0].path->to.x = 3 * w;
        heatCase.beams[0].power *= 0.6;
        QVERIFY(!isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(run.passes() > 1);
        Case halved = withHalvedBeams(heatCase);
        halved.run.tolerance = 6e-3;
        const SolvedRun reference(halved);
        verifyAgreement(run, reference);
        QVERIFY(run.result().cells[0] < reference.result().cells[0]); // They only draw its frames.
    }
};

} // namespace beamheat::verification

using beamheat::verification::MovingMeltTest;
BEAMHEAT_TEST(MovingMeltTest)
#include "MovingMeltTest.moc"
