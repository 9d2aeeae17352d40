#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "compute/Backend.h"
#include "heat/Simulation.h"
#include "heat/mesh/MeshFamily.h"
#include "heat/run/SilentObserver.h"
#include "heat/scan/TrailFrames.h"
#include "parallel/Communicator.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Sectors that are graded toward a spot, or toward the ends of a clamp.
class SectorTest : public QObject
{
    Q_OBJECT

private slots:
    void aSpotFarFromTheRimEqualsACentredOne_data()
    {
        QTest::addColumn<double>("radii");
        QTest::addColumn<QStringList>("backend");
        QTest::newRow("600 radii") << 600.0 << usualBackend();
        QTest::newRow("600 radii, OpenCL") << 600.0 << onOpenClDouble;
        QTest::newRow("30,000 radii") << 30000.0 << usualBackend();
    }

    void aSpotFarFromTheRimEqualsACentredOne()
    {
        QFETCH(double, radii);
        QFETCH(QStringList, backend);
        const Point2 spot = turned({30 * mm, 0}, 4);
        const double w = 30 * mm / radii;
        Case centred = disc(5 * mm, 0.5 * mm, silica(), 0);
        centred.beams = {surfaceBeam(100 * w, w)};
        centred.boundaries = {held({Face::Back})};
        Case heatCase = centred;
        heatCase.sample.radius = 50 * mm;
        heatCase.beams[0].position = spot;
        const std::vector<Point2> offsets{{}, {w, 0}, {0, -3 * w}};
        for (const Point2 offset : offsets)
            addProbe(heatCase, {spot.x + offset.x, spot.y + offset.y}, 0);

        const SolvedRun run(heatCase, backend);
        VERIFY_DONE(run);
        QVERIFY(!run.frames()[0].mesh().hasEqualSectors());
        QVERIFY(run.result().cells[1] < 300);
        const Exact exact = seriesSolution(centred);
        const double error = run.result().errorEstimate.value();
        VERIFY_NEAR(run.result().peak, exact.rise({}, 0, 0), error);
        VERIFY_NEAR(run.result().peakPosition[0], spot.x, 0.05 * w);
        VERIFY_NEAR(run.result().peakPosition[1], spot.y, 0.05 * w);
        for (std::size_t n = 0; n < offsets.size(); ++n)
            VERIFY_NEAR(run.result().probes[n], exact.rise(offsets[n], 0, 0), error);
        VERIFY_NO_FAULT(ledgerFault(run));
    }

    /// It lies at the rim, opposite the spot, where the cells are widest.
    void theEstimateCoversTheMinimum()
    {
        Case heatCase = disc(5 * mm, 5 * mm, plainMaterial(7, 4560, 590), 2);
        heatCase.layers[0].absorptionCoefficient = 400;
        heatCase.beams = {surfaceBeam(8, 0.8 * mm, {0.5 * mm, 0.2 * mm})};
        heatCase.beams[0].profile = Profile::TopHat;
        heatCase.beams[0].surfaceAbsorptance = 0;
        heatCase.boundaries = {cooled({Face::Rim}, 1e4)};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const Point2 opposite = turned({5 * mm, 0}, std::atan2(-0.2, -0.5));
        VERIFY_NEAR(run.history().back().minimum,
                    seriesSolution(heatCase).rise(opposite, 5 * mm, 2),
                    run.result().errorEstimate.value());
    }

    /// A mesh that resolves its edge all along this track would have 90 million cells.
    void theFramesOfALongScanStaySmall()
    {
        Case heatCase = disc(12.5 * mm, 0.5 * mm, steel(), 4e-3);
        heatCase.beams = {surfaceBeam(1, 50 * um, {-1.9 * mm, 0.9 * mm})};
        heatCase.beams[0].profile = Profile::TopHat;
        heatCase.beams[0].path =
            Path{.kind = PathKind::Line, .to = {1.9 * mm, 1.6 * mm}, .period = 8e-3};
        setFrames(heatCase, 20);
        const Mesh mesh = meshToDrawSpot(HeatProblem(heatCase), 1e-7).mesh;
        QVERIFY(1.0 * mesh.rings() * mesh.sectors * mesh.slices() < 5e6);
        const auto face = std::ranges::lower_bound(mesh.radialFaces, 1.5 * mm);
        QVERIFY(face[1] - face[0] < heatCase.beams[0].radius.x * 0.6);
    }

    /// Its summit lies between four cells, and silicon's table has corners on the way down.
    void theEstimateCoversAnOffAxisSummitInSilicon_data()
    {
        QTest::addColumn<QString>("diameter");
        QTest::addColumn<QString>("power");
        QTest::newRow("wide") << "360 um" << "32 W";
        QTest::newRow("cool") << "300 um" << "12 W";
        QTest::newRow("narrow") << "77 um" << "4 W";
    }

    void theEstimateCoversAnOffAxisSummitInSilicon()
    {
        QFETCH(QString, diameter);
        QFETCH(QString, power);
        const QString text =
            testing::readFile(testing::sourcePath("tests/cases/slow/small-spot.toml"));
        QStringList settings = usualBackend();
        for (const QString &setting : {"beam.0.diameter=" + diameter, "beam.0.power=" + power,
                                       QString("boundary.1.convection=50000 W/(m^2 K)")})
            settings << "--set" << setting;
        const SolvedRun run(text, settings);
        const SolvedRun centred(text, settings << "--set" << "beam.0.position=[0 mm, 0 mm]"
                                               << "--set" << "run.tolerance=2e-5");
        VERIFY_DONE(run);
        VERIFY_DONE(centred);
        VERIFY_NEAR(run.result().peak, centred.result().peak,
                    run.result().errorEstimate.value() / 2);
    }

    void onlyBeamsThatAPlaneMirrorsGetHalfOfTheSectors()
    {
        Case even = disc(10 * mm, 1 * mm, steel(), 1);
        even.beams = {surfaceBeam(1, 0.2 * mm, turned({5 * mm, 0}, 2)), surfaceBeam(1, 1 * mm),
                      surfaceBeam(1, 0.2 * mm, turned({-3 * mm, 0}, 2))};
        even.beams[2].radius.y *= 2;
        even.beams[2].rotation = 2 + pi / 2;
        even.beams[0].path =
            Path{.kind = PathKind::Line, .to = turned({6 * mm, 0}, 2), .period = 2};
        const auto isMirrored = [](const Case &heatCase) {
            const HeatProblem problem(heatCase);
            return MeshFamily(problem, 0.01).isMirrored();
        };
        QVERIFY(isMirrored(even));
        std::vector<Case> others(6, even);
        others[0].beams[2].rotation += 0.01;
        others[1].beams[2].position.x += 1 * um;
        others[2].beams[0].path->to.y += 1 * um;
        others[3].sample.spin = 0.01;
        others[4].defects = {{.position = {1 * mm, 0}, .radius = 0.1 * mm, .absorptance = 0.1}};
        others[5].boundaries = {cooled({Face::Rim}, 100)};
        others[5].boundaries[0].angle = Interval{0, 1};
        for (const Case &other : others)
            QVERIFY(!isMirrored(other));
    }

    /// A second beam, too faint to change a figure, takes the mirror away.
    void aMeltOnHalfOfTheSectorsEqualsOneOnAll()
    {
        Case mirrored = disc(2 * mm, 0.3 * mm, steel(), 4e-3);
        mirrored.run.tolerance = 0.03;
        setFrames(mirrored, 1);
        mirrored.layers[0].material.meltingPoint = 700;
        mirrored.layers[0].material.latentHeat = 2e5;
        mirrored.beams = {surfaceBeam(6, 0.1 * mm, turned({1.8 * mm, 0}, 4))};
        addProbe(mirrored, turned({1.8 * mm, 0.1 * mm}, 4), 0);
        addProbe(mirrored, turned({1.8 * mm, -0.1 * mm}, 4), 0);
        Case whole = mirrored;
        whole.beams.push_back(surfaceBeam(1e-9, 0.1 * mm, turned({1.8 * mm, 1 * um}, 4)));
        const SolvedRun half(mirrored);
        const SolvedRun all(whole);
        VERIFY_DONE(half);
        VERIFY_DONE(all);
        const double error = *half.result().errorEstimate + *all.result().errorEstimate;
        VERIFY_NEAR(half.result().peak, all.result().peak, error);
        for (const int probe : {0, 1})
            VERIFY_NEAR(half.result().probes[probe], all.result().probes[probe], error);
        VERIFY_NEAR(half.result().melt.value().width / all.result().melt.value().width, 1, 0.05);
        VERIFY_NO_FAULT(ledgerFault(half));
    }

    /// They build the meshes' bases side by side.
    void twoThreadsGiveTheAnswerOfOne()
    {
        Case heatCase = disc(10 * mm, 0.5 * mm, steel(), 0.01);
        heatCase.beams = {surfaceBeam(1, 0.2 * mm, {5 * mm, 0})};
        const auto solve = [&](int threads) {
            SilentObserver observer;
            return runHeat(heatCase, *makeCpuBackend(threads), Communicator(),
                           std::int64_t{1} << 32, observer);
        };
        const HeatResult result = solve(2);
        VERIFY_NEAR(result.peak, slabSolution(heatCase).rise({5 * mm, 0}, 0, 0.01),
                    result.errorEstimate.value());
        VERIFY_NEAR(result.peak / solve(1).peak, 1, 1e-9);
    }

    /// The checkpoint is as version 0.1 left it, on its equal sectors.
    void aCheckpointOfOtherSectorsIsSolvedAgain()
    {
        struct Listener : SilentObserver {
            void warning(const std::string &text) override { warnings += text; }
            std::string warnings;
        } listener;
        Case heatCase = disc(10 * mm, 0.5 * mm, steel(), 0.01);
        heatCase.beams = {surfaceBeam(1, 0.2 * mm, {5 * mm, 0})};
        const ResumePoint resume{
            {{"pass", {0, 0.75, 0.75}},
             {"clock", {0.005, 0, 30, 2}},
             {"meshes",
              {18, 320, 10, 5e-3, 1e-4, 27, 480, 15, 5e-3, 1e-4, 36, 640, 20, 5e-3, 1e-4}}}};
        const HeatResult result = runHeat(inSteps(heatCase), *makeCpuBackend(1), Communicator(),
                                          std::int64_t{1} << 32, listener, &resume);
        QVERIFY2(listener.warnings.find("solved again from t = 0") != std::string::npos,
                 listener.warnings.c_str());
        VERIFY_NEAR(result.peak, slabSolution(heatCase).rise({5 * mm, 0}, 0, 0.01),
                    result.errorEstimate.value());
    }

    /// A thin ring, heated evenly and cooled over an arc of its back, is a fin: u is a cosh under
    /// the clamp and a parabola beyond it.
    void aClampMayEndAtAnyAngle()
    {
        constexpr double radius = 10 * mm;
        constexpr double thickness = 10 * um;
        constexpr double flux = 100;
        constexpr double cooling = 50;
        constexpr Interval arc{0.4137, 1.7719};
        Case heatCase = disc(radius + 5 * um, thickness, plainMaterial(400, 8900, 385), 0);
        heatCase.sample.boreRadius = radius - 5 * um;
        heatCase.boundaries = {{.faces = {Face::Front}, .heatFlux = flux},
                               cooled({Face::Back}, cooling)};
        heatCase.boundaries[1].angle = arc;
        const double middle = (arc.from + arc.to) / 2;
        for (const double angle : {middle, arc.to, middle + pi})
            addProbe(heatCase, turned({radius, 0}, angle), thickness / 2);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);

        const double sheet = 400 * thickness;
        const double fin = std::sqrt(cooling / sheet);
        const double under = radius * (arc.to - arc.from) / 2;
        const double beyond = pi * radius - under;
        const double amplitude = flux * beyond / (sheet * fin * std::sinh(fin * under));
        const double atEdge = flux / cooling + amplitude * std::cosh(fin * under);
        const double error = run.result().errorEstimate.value() + 1e-5 * atEdge;
        VERIFY_NEAR(run.result().probes[0], flux / cooling + amplitude, error);
        VERIFY_NEAR(run.result().probes[1], atEdge, error);
        VERIFY_NEAR(run.result().probes[2], atEdge + flux * square(beyond) / (2 * sheet), error);
    }
};

} // namespace beamheat::verification

using beamheat::verification::SectorTest;
BEAMHEAT_TEST(SectorTest)
#include "SectorTest.moc"
