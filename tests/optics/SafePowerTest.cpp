#include "Answers.h"
#include "studies/plan/PowerSearch.h"

#include <numbers>

using namespace beamheat;
using namespace beamheat::testing;

namespace {

Finished searchIn(const Workplace &place, const QString &caseFile, const QStringList &options)
{
    return runSolver(QStringList{"safe-power", caseFile, "-o", place.run} + options);
}

QJsonValue safePowerIn(const Workplace &place)
{
    return place.summary().value("safe_power");
}

qsizetype solvesIn(const Workplace &place)
{
    return place.summary().value("points").toArray().size();
}

QStringList atSafePower(const Workplace &place)
{
    return withSettings(safePowerIn(place)["settings"].toVariant().toStringList());
}

/// The glue is hottest between frames, well after each pulse has heated the foil.
constexpr const char *gluedFoil = R"toml(format = 1
sample.radius = "2 mm"
layer = [{thickness = "20 um", material = "foil"}, {thickness = "200 um", material = "glue"}]
boundary = [{faces = ["back"], temperature = "20 degC"}]
probe = [{name = "glue", position = ["0 mm", "0 mm", "20 um"]}]
run = {duration = "10 ms", frames = 1}

[material.foil]
conductivity = "15 W/(m K)"
density = "8000 kg/m^3"
specific_heat = "500 J/(kg K)"
melting_point = "1400 degC"

[material.glue]
conductivity = "0.3 W/(m K)"
density = "1200 kg/m^3"
specific_heat = "1500 J/(kg K)"
max_temperature = "120 degC"

[[beam]]
radius = "0.3 mm"
surface_absorptance = 0.4
pulse = {duration = "10 us", rate = "500 Hz", count = 3, energy = "1 mJ"}
)toml";

} // namespace

class SafePowerTest : public QObject
{
    Q_OBJECT
private slots:
    // The pulse is over before its heat has moved. The case's own leaves the face half molten,
    // where the peak says nothing of how far past the limit it is.
    void findsTheStartOfAMushyZone()
    {
        const Workplace place;
        const QString caseFile = place.path("mushy.toml");
        writeFile(caseFile, R"toml(format = 1
sample.radius = "5 mm"
layer = [{thickness = "2 mm", material = "m", absorption_depth = "0.1 mm"}]
beam = [{radius = "1 mm", pulse = {duration = "1 ps", count = 1, energy = "1 J"}}]
run = {duration = "2 ps", frames = 1, tolerance = 3e-3}

[material.m]
conductivity = "15 W/(m K)"
density = "8000 kg/m^3"
specific_heat = "500 J/(kg K)"
melting_point = "1020 degC"
latent_heat = "600 kJ/kg"
)toml");
        const Finished search = searchIn(place, caseFile, {});
        QVERIFY2(search.status == 0, qPrintable(search.err));
        const double toMelt = 1000.0 * 8000 * 500 * 1e-4 * std::numbers::pi * 1e-6 / 2;
        VERIFY_NEAR(safePowerIn(place)["factor"].toDouble(), toMelt, 5e-3 * toMelt);
    }

    void aLinearCaseTakesOneSolve()
    {
        const Workplace place;
        VERIFY_STATUS(searchIn(place, examplePath("pumped-rod"), {"--limit", "100 degC"}), 0);
        QCOMPARE(solvesIn(place), 1);
        VERIFY_WITHIN(safePowerIn(place)["power_W"].toDouble(), 25 * 80 / rodRise(), 1e-3);
        const Workplace check;
        VERIFY_STATUS(check.solve(examplePath("pumped-rod"), atSafePower(place)), 0);
        VERIFY_NEAR(check.summary().value("peak_K").toDouble(), 373.15, 1e-5);
    }

    void warmCoolantIsNotScaledWithTheBeam()
    {
        const Workplace place;
        VERIFY_STATUS(searchIn(place, examplePath("pumped-rod"),
                               {"--limit", "100 degC", "--set", "boundary.0.ambient=60 degC"}),
                      0);
        VERIFY_WITHIN(safePowerIn(place)["power_W"].toDouble(), 25 * 40 / rodRise(), 2e-3);
    }

    void aNonlinearCaseIsSearched_data()
    {
        QTest::addColumn<QString>("start");
        QTest::newRow("from far below") << "1 mW";
        QTest::newRow("from above") << "40 W";
    }
    void aNonlinearCaseIsSearched()
    {
        QFETCH(QString, start);
        const double rise = expectedOf("hot-silicon")["rise_K"]["spot"].toDouble();
        const Workplace place;
        VERIFY_STATUS(searchIn(place, examplePath("hot-silicon"),
                               {"--limit", QString("%1 K").arg(300 + rise), "--set",
                                "beam.0.power=" + start}),
                      0);
        VERIFY_WITHIN(safePowerIn(place)["power_W"].toDouble(), 17, 2e-3);
        QVERIFY(solvesIn(place) <= 10);
        const Workplace check;
        VERIFY_STATUS(check.solve(examplePath("hot-silicon"), atSafePower(place)), 0);
        VERIFY_NEAR(check.rise("spot"), rise, 1e-3 * rise);
    }

    void aRunawaySetsTheLimit_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("with no limit") << QStringList();
        QTest::newRow("from far below") << QStringList{"--set", "beam.0.power=1 W"};
        QTest::newRow("from above")
            << QStringList{"--limit", "200 degC", "--set", "beam.0.power=5 kW"};
        QTest::newRow("though the hot state is allowed") << QStringList{"--limit", "5000 K"};
    }
    void aRunawaySetsTheLimit()
    {
        QFETCH(QStringList, options);
        const QString window = sourcePath("tests/cases/light/runaway.toml");
        const Workplace place;
        VERIFY_STATUS(searchIn(place, window, options), 0);
        QCOMPARE(safePowerIn(place)["limited_by"].toString(), "runaway");
        VERIFY_WITHIN(safePowerIn(place)["power_W"].toDouble(), 461.5, 2e-3);
        VERIFY_CONTAINS(safePowerIn(place)["warnings"][0].toString(), "runs away");
        const Workplace check;
        VERIFY_STATUS(check.solve(window, atSafePower(place)), 0);
        QVERIFY(!check.summary().contains("runaway"));
    }

    void aLimitBelowTheRunawayComesFirst()
    {
        const Workplace place;
        VERIFY_STATUS(searchIn(place, sourcePath("tests/cases/light/runaway.toml"),
                               {"--limit", "316.4386 K", "--set", "beam.0.power=900 W"}),
                      0);
        QCOMPARE(safePowerIn(place)["limited_by"].toString(), "temperature");
        VERIFY_WITHIN(safePowerIn(place)["power_W"].toDouble(), 400, 1e-3);
    }

    void withNoRunawayALimitIsAskedFor()
    {
        const Workplace place;
        const Finished search = searchIn(
            place, sourcePath("tests/cases/light/runaway.toml"),
            {"--set", "layer.0.absorption_coefficient=[[20 degC, 2 1/m], [50 degC, 2.2 1/m]]"});
        VERIFY_STATUS(search, 1);
        VERIFY_CONTAINS(search.err, "does not run away");
    }

    void aLoggedPowerIsScaled()
    {
        // Long enough to become steady.
        const Workplace place;
        writeFile(place.path("log.csv"), "t,P\n0,10\n100,10\n");
        const QString logged = place.editedExample(
            "pumped-rod", R"(power = "25 W")",
            R"(waveform = {file = "log.csv", time_column = 1, value_column = 2, time_unit = "s", value_unit = "W"})");
        VERIFY_STATUS(searchIn(place, logged,
                               withSettings({"run.steady=false", "run.duration=100 s"})
                                   << "--limit" << "100 degC"),
                      0);
        VERIFY_WITHIN(safePowerIn(place)["power_W"].toDouble(), 25 * 80 / rodRise(), 1e-3);
        VERIFY_CONTAINS(atSafePower(place).at(1), "beam.0.waveform.scale=2.74");
    }

    void aBuriedLayerCanSetTheLimit()
    {
        const Workplace place;
        writeFile(place.path("foil.toml"), gluedFoil);
        VERIFY_STATUS(searchIn(place, place.path("foil.toml"), {}), 0);
        QCOMPARE(safePowerIn(place)["layer"].toInt(), 1);
        VERIFY_CONTAINS(atSafePower(place).at(1), "beam.0.pulse.energy=");
        const Workplace check;
        VERIFY_STATUS(check.solve(place.path("foil.toml"), atSafePower(place)), 0);
        const RunReader run = check.reader();
        double glue = 0;
        for (const HistoryRow &row : run.history())
            glue = std::max(glue, row.probes[0]);
        VERIFY_NEAR(glue, 100, 1e-3 * run.summary()->result.scale);
    }

    void theSearchEndsOnAwkwardCurves()
    {
        const PowerSearch search(loadCase(examplePath("hot-silicon").toStdString()), 400);
        const std::vector<std::pair<std::function<double(double)>, double>> rises{
            {[](double s) { return 100 * std::pow(s / 5e4, 0.25); }, 5e4},
            {[](double s) { return 100 * std::expm1(s / 0.3) / std::expm1(1); }, 0.3},
            {[](double s) { return s < 7 ? 10 * s : 1000 + s; }, 7},
            {[](double s) { return std::max(0.0, s - 900); }, 1000}};
        for (const auto &[rise, exact] : rises) {
            std::vector<SweepPoint> trials;
            auto next = search.next(trials);
            for (; std::holds_alternative<double>(next); next = search.next(trials))
                trials.push_back({.values = {std::get<double>(next)},
                                  .initialTemperature = 300,
                                  .layerPeaks = {300 + rise(std::get<double>(next))},
                                  .absorbed = 1});
            QVERIFY(std::get<SafePower>(next).factor <= exact);
            VERIFY_WITHIN(std::get<SafePower>(next).factor, exact, 2e-3);
        }
    }

    void whenThereIsNoAnswerItSaysWhy_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const auto with = [](const char *setting) {
            return QStringList{"--limit", "50 degC", "--set", setting};
        };
        QTest::newRow("no limit") << QStringList{} << 2 << "Give a limit";
        QTest::newRow("a rise") << QStringList{"--limit", "80 K"} << 2 << "not a rise";
        QTest::newRow("no unit") << QStringList{"--limit", "80"} << 2 << "--limit";
        QTest::newRow("no power") << with("beam.0.power=0 W") << 2 << "some power";
        QTest::newRow("no heat") << with("beam.0.reflectance=1") << 1 << "no light becomes heat";
        QTest::newRow("too hot") << with("boundary.0.ambient=60 degC") << 1 << "without any beam";
    }
    void whenThereIsNoAnswerItSaysWhy()
    {
        QFETCH(QStringList, options);
        QFETCH(int, status);
        QFETCH(QString, cause);
        const Workplace place;
        const Finished outcome = searchIn(place, examplePath("pumped-rod"), options);
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.err, cause);
        QCOMPARE(holdsRun(place.run.toStdString()), status == 1);
    }
};

BEAMHEAT_TEST(SafePowerTest)
#include "SafePowerTest.moc"
