#include "Answers.h"
#include "studies/plan/SweepGrid.h"
#include "text/Errors.h"

#include <QFileInfo>
#include <QProcess>

#include <complex>

using namespace beamheat;
using namespace beamheat::testing;

namespace {

QStringList rodSweep(const Workplace &place, const QStringList &varied)
{
    QStringList arguments{"sweep", examplePath("pumped-rod"), "-o", place.run};
    for (const QString &axis : varied)
        arguments << "--vary" << axis;
    return arguments;
}

QStringList pointColumn(const Workplace &place, const QString &name)
{
    const QList<QStringList> rows = csvRows(place.run + "/points.csv");
    QStringList cells;
    for (const QStringList &row : rows.mid(1))
        cells << row.value(rows[0].indexOf(name));
    return cells;
}

CaseBundle rodBundle()
{
    return loadCase(examplePath("pumped-rod").toStdString()).bundle;
}

} // namespace

class SweepTest : public QObject
{
    Q_OBJECT
private slots:
    void theLensOfEachPointIsByTheCasesSettings()
    {
        const Workplace place;
        VERIFY_STATUS(runSolver(rodSweep(place, {"lens.probe_radius=200 um, 400 um"}) +
                                withSettings({"lens.wavelength=1064 nm"})),
                      0);
        QVERIFY(csvRows(place.run + "/points.csv")[0].join(',').endsWith(
            "status,message,strehl,mode_overlap"));
        const QStringList focus = pointColumn(place, "focal_length_weighted_m");
        VERIFY_WITHIN(focus.at(0).toDouble(), 1.25 * rodFocus(), 2e-3);
        VERIFY_WITHIN(focus.at(1).toDouble(), 2 * rodFocus(), 2e-3);

        // With u = 2r²/w² the path is −A Ein(u), of which the best focus takes −A u / 2.
        const double phase = 2 * std::numbers::pi * rodStrength() / 1064e-9;
        constexpr double step = 1e-3;
        std::complex<double> field;
        for (int n = 0; n < 30'000; ++n) {
            const double u = (n + 0.5) * step;
            const double ein = std::numbers::egamma + std::log(u) - std::expint(-u);
            field += std::polar(step * std::exp(-u), phase * (ein - u / 2));
        }
        VERIFY_NEAR(pointColumn(place, "mode_overlap").at(1).toDouble(), std::norm(field), 1e-3);
    }

    void valuesAreReadAsTyped()
    {
        const std::vector<std::pair<std::string, std::vector<double>>> typed{
            {"beam.0.power=1W,2 kW, 5 W,", {1, 2000, 5}},
            {R"(beam.0.power = ["1 W", "2 W"])", {1, 2}},
            {"beam.0.power=1 W; 2.5 W", {1, 2.5}},
            {"beam.0.power=1 W : 1 kW : 4 : LOG", {1, 10, 100, 1000}},
            {"beam.0.reflectance=0.1:50 %:5", {0.1, 0.2, 0.3, 0.4, 0.5}},
            {"beam.0.position.1=-1 m:2 m:4", {-1, 0, 1, 2}},
            {"beam.0.diameter.0=1 m", {1}}};
        for (const auto &[text, values] : typed)
            QCOMPARE(planSweep(rodBundle(), {text}).axes.at(0).values, values);
        const Case moved = caseWith(rodBundle(), {settingOf("beam.0.position.1", 1e-4),
                                                  settingOf("beam.0.diameter.0", 1e-3)});
        QCOMPARE(moved.beams[0].position, (Point2{0, 1e-4}));
        VERIFY_WITHIN(moved.beams[0].radius.x, 5e-4, 1e-12);
        VERIFY_WITHIN(moved.beams[0].radius.y, 4e-4, 1e-12);
    }

    void aBadSweepIsRefusedBeforeAnythingIsWritten()
    {
        const std::vector<std::pair<QStringList, QString>> refusals{
            {{"beam.0.power"}, "KEY=VALUES"},
            {{"beam.0.powr=1 W"}, "not a key"},
            {{"beam.0.profile=1,2"}, "not a key"},
            {{"beam.0.power=1,5 W"}, "unit"},
            {{"beam.0.power=1 W:2 W:0.1 W"}, "not a step"},
            {{"beam.0.power=0 W:2 W:3:log"}, "above zero"},
            {{"beam.0.power=-1 W,-2 W"}, "No point"},
            {{"beam.0.radius=1 mm", "beam.0.diameter=1 mm"}, "same thing"},
            {{"beam.0.power=1 W:2 W:200", "beam.0.radius=1 mm:2 mm:200"}, "10000 at most"}};
        for (const auto &[varied, cause] : refusals) {
            const Workplace place;
            const Finished outcome = runSolver(rodSweep(place, varied));
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.err, cause);
            QVERIFY(!QFileInfo::exists(place.run));
        }
    }

    void twoKeysGiveTheClosedFormAtEachPoint()
    {
        const Workplace place;
        VERIFY_STATUS(runSolver(rodSweep(
                          place, {"beam.0.power=25 W, 50 W", "beam.0.radius=200 um:600 um:3"})),
                      0);
        QCOMPARE(pointColumn(place, "beam.0.power_W").join(' '), "25 25 25 50 50 50");
        const QStringList focus = pointColumn(place, "focal_length_paraxial_m");
        for (int n = 0; n < 6; ++n)
            VERIFY_WITHIN(focus.at(n).toDouble(), rodFocus(200e-6 * (1 + n % 3)) / (n < 3 ? 1 : 2),
                          1e-2);
        VERIFY_WITHIN(pointColumn(place, "peak_rise_K").at(4).toDouble(), 2 * rodRise(), 1e-3);
        VERIFY_NEAR(pointColumn(place, "probe_entry_K").at(1).toDouble(), 293.15 + rodRise(), 0.07);

        const Finished lens = runSolver({"lens", place.run});
        VERIFY_STATUS(lens, 2);
        VERIFY_CONTAINS(lens.err, "holds a sweep");
        VERIFY_STATUS(place.solve(examplePath("pumped-rod")), 2);
        VERIFY_STATUS(place.solve(examplePath("pumped-rod"), {"--force"}), 0);
        QVERIFY(!QFileInfo::exists(place.run + "/points.csv"));
    }

    void aFailedPointIsMarkedAndTheRestGoOn_data()
    {
        QTest::addColumn<int>("ranks");
        QTest::newRow("alone") << 1;
        QTest::newRow("on ranks") << 2;
    }
    void aFailedPointIsMarkedAndTheRestGoOn()
    {
        QFETCH(int, ranks);
        const Workplace place;
        // The barrel's probe is outside the second rod.
        const QStringList arguments = rodSweep(place, {"sample.diameter=5 mm, 3 mm, 4 mm"});
        const Finished outcome =
            ranks > 1 ? runSolverOnRanks(ranks, arguments) : runSolver(arguments);
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.err, "1 of 3 points failed");
        QCOMPARE(pointColumn(place, "status").join(' '), "done failed done");
        QCOMPARE(pointColumn(place, "peak_K").at(1), "");
        VERIFY_CONTAINS(pointColumn(place, "message").at(1), "probe.1.position");
        VERIFY_WITHIN(pointColumn(place, "peak_rise_K").at(2).toDouble(), rodRise(), 1e-3);
        VERIFY_WITHIN(pointColumn(place, "focal_length_paraxial_m").at(2).toDouble(), rodFocus(),
                      1e-2);
    }

    void anInterruptedSweepResumes_data()
    {
        QTest::addColumn<bool>("killed");
        QTest::newRow("cancelled") << false;
        QTest::newRow("killed") << true;
    }
    void anInterruptedSweepResumes()
    {
        QFETCH(bool, killed);
        constexpr int points = 100;
        const Workplace place;
        const auto recorded = [&] {
            RunState state;
            replayEvents(place.run.toStdString(), state);
            return state.points.size();
        };
        QProcess solver;
        solver.start(solverPath(), rodSweep(place, {"beam.0.power=1 W:100 W:100"})
                                       << "--threads" << "1");
        QVERIFY(QTest::qWaitFor([&] { return recorded() >= 2; }, 120'000));
        killed ? solver.kill() : solver.terminate();
        QVERIFY(solver.waitForFinished(120'000));
        QVERIFY(recorded() < points);
        if (!killed) {
            QCOMPARE(solver.exitCode(), 130);
            QCOMPARE(pointColumn(place, "status").size(), recorded());
        }

        VERIFY_STATUS(runSolver({"resume", place.run, "--threads", "1"}), 0);
        QCOMPARE(readFile(place.run + "/events.jsonl").count(R"("type":"point")"), points);
        const QStringList rises = pointColumn(place, "peak_rise_K");
        for (int n = 0; n < points; ++n)
            VERIFY_WITHIN(rises.value(n).toDouble(), (n + 1) * rodRise() / 25, 1e-3);
        const auto finished = place.contents();
        VERIFY_STATUS(runSolver({"resume", place.run}), 0);
        QCOMPARE(place.contents(), finished);
    }
};

BEAMHEAT_TEST(SweepTest)
#include "SweepTest.moc"
