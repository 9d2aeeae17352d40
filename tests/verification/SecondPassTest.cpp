#include "SpectralTrains.h"
#include "compute/Devices.h"
#include "heat/run/ChosenMethod.h"
#include "heat/run/SilentObserver.h"
#include "parallel/Communicator.h"

namespace beamheat::verification {

/// Ordinary cases whose first pass misses the tolerance, or might.
class SecondPassTest : public QObject, SpectralTrains
{
    Q_OBJECT

    /// It goes 20 mm and back.
    static Case lineOn(const Material &material, double power, double duration)
    {
        Case heatCase = disc(20 * mm, 3 * mm, material, duration);
        heatCase.beams = {surfaceBeam(power, 1.5 * mm, {-10 * mm, 0})};
        heatCase.beams[0].path =
            Path{.kind = PathKind::Line, .to = {10 * mm, 0}, .period = duration};
        addProbe(heatCase, {}, 0);
        return heatCase;
    }

private slots:
    /// The trials end before the line turns back on its own heat.
    void aPassThatHasMissedIsGivenUp()
    {
        Case heatCase = lineOn(plainMaterial(40, 3980, 760), 15, 2);
        giveCorners(heatCase.layers[0].material);
        heatCase.beams[0].radius = {0.6 * mm, 0.6 * mm};
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        QVERIFY(run.finishedPasses() < run.passes());
        QVERIFY(std::ranges::is_sorted(run.history(), {}, &HistoryRow::time));
        heatCase.run.tolerance = 5e-3;
        verifyAgreement(run, solvedOnMeshes(heatCase));
    }

    /// The spot's heat settles within a twentieth of the time in which it passes.
    void meshesFollowATurnInAGoodConductor()
    {
        const Case heatCase = lineOn(plainMaterial(400, 8960, 385), 17.5, 2);
        const Case halved = inSteps(withHalvedBeams(heatCase));
        const SolvedRun run(halved);
        QCOMPARE(run.passes(), 1);
        verifyAgreement(run, SolvedRun(heatCase, usualBackend() << "--set"
                                                                << "run.tolerance=2e-4"));
    }

    /// As when a line's ends are typed to five digits: the run ends with a sliver of a stride.
    void aLineThatTurnsJustBeforeTheEnd()
    {
        const QString text = R"(format = 1
            sample = { diameter = "100 mm" }
            layer = [{ thickness = "5 mm", material = "silicon" }]
            run = { duration = "2 ms" }
            [[beam]]
            power = "9.28 W"
            radius = "50 um"
            surface_absorptance = 0.4
            position = ["-0.5 mm", "0 mm"]
            path = { kind = "line", to = ["%1 mm", "0 mm"], speed = "500 mm/s" })";
        const SolvedRun whole(text.arg("0.5"));
        const SolvedRun run(text.arg("0.4999998"));
        verifyAgreement(run, whole);
        QCOMPARE(run.passes(), whole.passes());
        QVERIFY(*run.result().errorEstimate < 1.5 * *whole.result().errorEstimate);
    }

    void meltsThatNeedOnePass_data()
    {
        QTest::addColumn<QString>("text");
        const QString line = R"(format = 1
            sample = { diameter = "40 mm" }
            layer = [{ thickness = "3 mm", material = "%1" }]
            run = { duration = "%2" }
            [[beam]]
            power = "%3"
            radius = "1.5 mm"
            surface_absorptance = 0.35
            position = ["%4", "0 mm"]
            path = { kind = "line", to = ["%5", "0 mm"], period = "4 s" })";
        // The field ends at the rim, and the fall to nothing beyond it is no melting front.
        QTest::newRow("a warm rim, far from the pool")
            << line.arg("aluminium", "3 s", "2576 W", "-10 mm", "10 mm");
        QTest::newRow("a pool that comes to the rim")
            << line.arg("copper", "2 s", "5581 W", "-5 mm", "19 mm");
        // A melt that is read before it has turned makes a dip, and a cubic through that a crest.
        QTest::newRow("a turn just before the end") << R"(format = 1
            sample = { diameter = "100 mm" }
            layer = [{ thickness = "0.5 mm", material = "silicon" }]
            run = { duration = "0.4001 s", frames = 2 }
            [[beam]]
            power = "54 W"
            profile = "top-hat"
            radius = "0.33 mm"
            surface_absorptance = 1
            position = ["-1 mm", "0 mm"]
            path = { kind = "line", to = ["1 mm", "0 mm"], period = "0.4 s" })";
        QTest::newRow("a great latent heat") << R"(format = 1
            sample = { diameter = "20 mm" }
            layer = [{ thickness = "1 mm", material = "silicon" }]
            run = { duration = "20 ms" }
            [[beam]]
            radius = "0.3 mm"
            surface_absorptance = 0.35
            position = ["9.5 mm", "0 mm"]
            pulse = { duration = "3 ms", count = 1, energy = "2.34 J" })";
    }

    void meltsThatNeedOnePass()
    {
        QFETCH(QString, text);
        const SolvedRun run(text);
        VERIFY_DONE(run);
        QVERIFY(run.result().melt && run.result().converged.value());
        QCOMPARE(run.passes(), 1);
    }

    /// The trials see nothing of the mean power, whose field is then still changing fast.
    void aFrameJustAfterTheBeamsFrameTakesOver()
    {
        Case heatCase = disc(40 * mm, 0.5 * mm, plainMaterial(150, 2330, 700), 0.6);
        giveCorners(heatCase.layers[0].material);
        heatCase.sample.spin = 1;
        heatCase.beams = {surfaceBeam(40, 3 * mm, {25 * mm, 0})};
        heatCase.beams[0].pulse = Pulse{.duration = 1e-6, .rate = 1e5, .energy = 4e-4};
        heatCase.run.frameTimes = {0.068, 0.6};
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        // Under half a turn, the mean stays in the sample's frame.
        heatCase.run.duration = 0.068;
        heatCase.run.frameTimes = {0.068};
        const SolvedRun start(heatCase);
        const auto row = std::ranges::find(run.history(), 0.068, &HistoryRow::time);
        QVERIFY(row != run.history().end());
        VERIFY_NEAR(row->peak, start.history().back().peak,
                    *run.result().errorEstimate + *start.result().errorEstimate);
    }

    void spectralGridsTakeOverFromMeshesThatMiss()
    {
        Case heatCase = lineOn(plainMaterial(40, 3980, 760), 35, 2);
        Material &material = heatCase.layers[0].material;
        giveCorners(material);
        heatCase.beams[0].radius = {1.2 * mm, 1.2 * mm};
        QVERIFY(isSpectral(heatCase));
        // A conductivity that recovers hides its change from the plan.
        material.conductivity.points = {{300, 40}, {380, 22}, {520, 44}};
        material.conductivityInPlane = material.conductivity;
        ChosenMethod method(heatCase);
        const auto isOnGrids = [](const ChosenMethod &chosen) {
            return chosen.plan(memoryForTests, 1).method.find("spectral") != std::string::npos;
        };
        QVERIFY(!isOnGrids(method));
        const Progress first{.resolution = method.study().firstResolution()};
        SilentObserver observer;
        const PassOutcome missed =
            method.solve(first, *makeCpuBackend(1), Communicator(), observer, nullptr).value();
        QVERIFY(!missed.result.converged.value());

        // So does a run that is resumed there.
        const auto next = std::get<Progress>(method.after(first, missed, memoryForTests));
        ChosenMethod resumed(heatCase);
        resumed.prepare(Progress::restored(next.saved()));
        QVERIFY(isOnGrids(resumed));

        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.finishedPasses(), 2);
        const double error = *run.result().errorEstimate + *missed.result.errorEstimate;
        VERIFY_NEAR(run.result().peak, missed.result.peak, error);
        VERIFY_NEAR(run.result().probes[0], missed.result.probes[0], error);
    }
};

} // namespace beamheat::verification

using beamheat::verification::SecondPassTest;
BEAMHEAT_TEST(SecondPassTest)
#include "SecondPassTest.moc"
