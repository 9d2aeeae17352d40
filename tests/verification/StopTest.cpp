#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Runs that end at a temperature.
class StopTest : public QObject
{
    Q_OBJECT

    static SolvedRun stoppedAt(const Case &heatCase, double rise, QStringList more = {})
    {
        more << "--set" << QString("run.stop_at_temperature=%1 K").arg(roomTemperature + rise);
        return SolvedRun(heatCase, usualBackend() + more);
    }

    static Case spot(double duration)
    {
        Case heatCase = disc(10 * mm, 10 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(10, 0.5 * mm)};
        addProbe(heatCase, {}, 0);
        return heatCase;
    }

private slots:
    void aSpotReachesItWhenTheHalfSpaceDoes_data()
    {
        QTest::addColumn<bool>("stepped");
        QTest::addColumn<double>("rise");
        for (const double rise : {5.0, 200.0, 450.0}) {
            QTest::addRow("reduced, %g K", rise) << false << rise;
            QTest::addRow("stepped, %g K", rise) << true << rise;
        }
    }

    // The centre rises by P / (k w √(2π)) · (2/π) atan √(8αt/w²).
    void aSpotReachesItWhenTheHalfSpaceDoes()
    {
        QFETCH(bool, stepped);
        QFETCH(double, rise);
        const SolvedRun run = stoppedAt(stepped ? inSteps(spot(1)) : spot(1), rise);
        VERIFY_DONE(run);
        const HeatResult &result = run.result();
        const double time = result.stopTime.value();
        const double exact = 10 / (15 * 0.5 * mm * std::sqrt(2 * pi)) * 2 / pi *
                             std::atan(std::sqrt(8 * 15 / (7900.0 * 477) * time) / (0.5 * mm));
        VERIFY_NEAR(exact, rise, result.errorEstimate.value());
        QVERIFY(*result.errorEstimate <= 1.001e-3 * rise);
        QCOMPARE(run.history().back().time, time);
        QCOMPARE(run.frames().size(), 4);
        QCOMPARE(run.frames().back().time(), time);
        VERIFY_NEAR(result.energy.incident, 10 * time, 1e-9);
    }

    void atAMeltingPointItIsWhenMeltingBegins()
    {
        Case melting = spot(1);
        melting.layers[0].material.meltingPoint = roomTemperature + 200;
        melting.layers[0].material.latentHeat = 3e5;
        const SolvedRun run = stoppedAt(melting, 200.02);
        VERIFY_DONE(run);
        const double angle = 200 * 15 * 0.5 * mm * std::sqrt(2 * pi) / 10 * pi / 2;
        const double exact = std::pow(0.5 * mm * std::tan(angle), 2) * 7900 * 477 / (8 * 15);
        VERIFY_NEAR(run.result().stopTime.value(), exact, 3e-3 * exact);
        QVERIFY(!run.result().melt);
    }

    void aTrainStopsInTheFirstPulseThatReachesIt_data()
    {
        QTest::addColumn<bool>("stepped");
        QTest::addColumn<bool>("onMeshes");
        QTest::addColumn<int>("pulse");
        for (const int pulse : {0, 2, 17, 300}) {
            QTest::addRow("reduced, pulse %d", pulse) << false << true << pulse;
            QTest::addRow("stepped, pulse %d", pulse) << true << true << pulse;
            QTest::addRow("spectral, pulse %d", pulse) << true << false << pulse;
        }
    }

    void aTrainStopsInTheFirstPulseThatReachesIt()
    {
        QFETCH(bool, stepped);
        QFETCH(bool, onMeshes);
        QFETCH(int, pulse);
        Case heatCase = spot(0.5);
        heatCase.beams[0].pulse = Pulse{.duration = 1e-5, .rate = 1e4, .energy = 1e-3};
        const Exact exact = seriesSolution(heatCase);
        const auto crest = [&](double n) { return n < 0 ? 0 : exact.rise({}, 0, n * 1e-4 + 1e-5); };
        const double rise = std::round(50 * (crest(pulse - 1) + crest(pulse))) / 100;
        if (stepped && onMeshes)
            heatCase = withHalvedBeams(heatCase);
        const SolvedRun run = stoppedAt(stepped ? inSteps(heatCase) : heatCase, rise);
        VERIFY_DONE(run);
        const double time = run.result().stopTime.value();
        const double error = run.result().errorEstimate.value();
        VERIFY_NEAR(exact.rise({}, 0, time), rise, error);
        QVERIFY(crest(std::floor(time * 1e4) - 1) < rise + error);
    }

    void aTrainStopsWithinAPulseThatHasNoRowsInside_data()
    {
        QTest::addColumn<bool>("onMeshes");
        QTest::newRow("meshes") << true;
        QTest::newRow("spectral grids") << false;
    }

    /// The heat of such a pulse does not move while it lasts, so one step crosses it.
    void aTrainStopsWithinAPulseThatHasNoRowsInside()
    {
        QFETCH(bool, onMeshes);
        Case heatCase = spot(0.01);
        heatCase.beams[0].surfaceAbsorptance = 0;
        heatCase.layers[0].absorptionCoefficient = 1 / (0.5 * mm);
        heatCase.beams[0].pulse = Pulse{.duration = 1e-8, .rate = 1e4, .energy = 1e-2};
        const Exact exact = seriesSolution(heatCase);
        const double rise = std::round(exact.rise({}, 0, 3e-4 + 0.5e-8));
        const SolvedRun run =
            stoppedAt(inSteps(onMeshes ? withHalvedBeams(heatCase) : heatCase), rise);
        VERIFY_DONE(run);
        QVERIFY(run.result().converged.value());
        VERIFY_NEAR(exact.rise({}, 0, run.result().stopTime.value()), rise,
                    run.result().errorEstimate.value());
    }

    void aSlowAccumulationIsFoundInAFewRuns_data()
    {
        aTrainStopsWithinAPulseThatHasNoRowsInside_data();
    }

    /// From pulse to pulse the crest grows by far less than it stands above the trough.
    void aSlowAccumulationIsFoundInAFewRuns()
    {
        QFETCH(bool, onMeshes);
        Case heatCase = spot(0.5);
        heatCase.beams[0].pulse = Pulse{.duration = 1e-7, .rate = 1e6, .energy = 1e-5};
        const SolvedRun run =
            stoppedAt(inSteps(onMeshes ? withHalvedBeams(heatCase) : heatCase), 400);
        VERIFY_DONE(run);
        VERIFY_NEAR(seriesSolution(heatCase).rise({}, 0, run.result().stopTime.value()), 400,
                    run.result().errorEstimate.value());
        QVERIFY(run.passes() <= 4);
    }

    void givenFramesKeepTheirTimes()
    {
        Case heatCase = spot(1);
        heatCase.run.frameTimes = {1e-3, 0.3, 1};
        const SolvedRun run = stoppedAt(heatCase, 300);
        VERIFY_DONE(run);
        QCOMPARE(run.frames().size(), 3);
        QCOMPARE(run.frames()[0].time(), 1e-3);
        QCOMPARE(run.frames()[2].time(), run.result().stopTime.value());
    }

    void saysWhenItIsNeverReached()
    {
        const SolvedRun run = stoppedAt(spot(1), 600);
        VERIFY_DONE(run);
        QVERIFY(std::isinf(run.result().stopTime.value()));
        QCOMPARE(run.history().back().time, 1.0);
        QVERIFY2(run.warnings().contains("does not reach"), qPrintable(run.warnings()));
    }

    void refusesWhatIsReachedAtTheStart()
    {
        const SolvedRun run = stoppedAt(spot(1), -5);
        QCOMPARE(run.status(), 2);
        QVERIFY2(run.errors().contains("it is not a rise"), qPrintable(run.errors()));
    }
};

} // namespace beamheat::verification

using beamheat::verification::StopTest;
BEAMHEAT_TEST(StopTest)
#include "StopTest.moc"
