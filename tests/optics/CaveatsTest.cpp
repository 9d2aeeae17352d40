#include "Answers.h"

using namespace beamheat;
using namespace beamheat::testing;

/// Figures that must not stand alone. The wafer's centre rises by about 14 K for each watt.
class CaveatsTest : public QObject
{
    Q_OBJECT

    const QString m_wafer = sourcePath("tests/cases/molten-wafer.toml");

private slots:
    void aLensSaysWhatItLeavesOut_data()
    {
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<bool>("isOpaque");
        QTest::addColumn<bool>("hasMelted");
        const QStringList clear{"beam.0.reflectance=0", "beam.0.surface_absorptance=0.01"};
        QTest::newRow("both") << QStringList() << true << true;
        QTest::newRow("cool") << QStringList{"beam.0.power=10 W"} << true << false;
        QTest::newRow("no reflectance") << QStringList{"beam.0.reflectance=0"} << true << true;
        QTest::newRow("neither") << clear << false << false;
        QTest::newRow("clear") << clear + QStringList{"beam.0.power=20 kW"} << false << true;
        QTest::newRow("absorbing")
            << clear + QStringList{"beam.0.power=1 W", "layer.0.absorption_depth=10 um"} << true
            << false;
        QTest::newRow("frozen again") << QStringList{"run.steady=false", "run.duration=5 s",
                                                     "beam.0.stop=2 s", "run.frames=1"}
                                      << true << true;
    }
    void aLensSaysWhatItLeavesOut()
    {
        QFETCH(QStringList, settings);
        QFETCH(bool, isOpaque);
        QFETCH(bool, hasMelted);
        const Workplace place;
        const Finished solved = place.solve(m_wafer, withSettings(settings));
        VERIFY_STATUS(solved, 0);
        const Finished asked =
            runSolver({"lens", place.run, "--map", place.path("map.csv"), "--profile",
                       place.path("profile.csv"), "--zernike", place.path("terms.csv")});
        VERIFY_STATUS(asked, 0);
        QStringList texts{solved.out, asked.out, runSolver({"lens", place.run, "--json"}).out,
                          QJsonDocument(place.summary().value("lens").toObject()).toJson()};
        for (const char *name : {"map.csv", "profile.csv", "terms.csv"})
            texts << readFile(place.path(name));
        for (const QString &text : texts) {
            QCOMPARE(text.contains("opaque to beam.0"), isOpaque);
            QCOMPARE(text.contains("layer.0 (si) has reached its melting point"), hasMelted);
        }
    }

    /// The frames of a scan have wide cells. The path is a sum of the beam's earlier spots.
    void theErrorOfAMovingLensCoversIt_data()
    {
        QTest::addColumn<double>("aside"); // These in mm and s.
        QTest::addColumn<double>("speed");
        QTest::addColumn<double>("duration");
        QTest::addColumn<double>("radius");
        QTest::newRow("slow") << 3.0 << 2.0 << 7.0 << 0.5;
        QTest::newRow("quick") << 2.0 << 20.0 << 0.8 << 0.5;
        QTest::newRow("through the axis") << 0.0 << 50.0 << 0.35 << 0.2;
    }
    void theErrorOfAMovingLensCoversIt()
    {
        QFETCH(double, aside);
        QFETCH(double, speed);
        QFETCH(double, duration);
        QFETCH(double, radius);
        const Workplace place;
        const QString text = R"case(format = 1
            sample = { diameter = "40 mm" }
            layer = [{ thickness = "3 mm", material = "m", absorption_coefficient = "1 1/m" }]
            run = { duration = "%3 s", frames = 1 }
            [material.m]
            conductivity = "1.4 W/(m K)"
            density = "2200 kg/m^3"
            specific_heat = "740 J/(kg K)"
            thermo_optic = "1e-5 1/K"
            [[beam]]
            power = "20 W"
            radius = "%4 mm"
            position = ["-10 mm", "%1 mm"]
            path = { kind = "line", to = ["10 mm", "%1 mm"], speed = "%2 mm/s" })case";
        writeFile(place.path("scan.toml"),
                  text.arg(aside).arg(speed).arg(duration).arg(radius).toUtf8());
        VERIFY_STATUS(place.solve(place.path("scan.toml")), 0);

        const double capacity = 2200 * 740;
        const int steps = 100'000;
        double laplacian = 0;
        for (int n = 0; n < steps; ++n) {
            const double age = duration * (n + 0.5) / steps;
            const double area = radius * radius * 1e-6 + 8 * 1.4 / capacity * age;
            const double apart = std::pow(speed * 1e-3 * age, 2) / area;
            laplacian += (16 * apart - 8) / (area * area) * std::exp(-2 * apart) * duration / steps;
        }
        const double exact = 1e-5 * 20 * std::expm1(-3e-3) / (M_PI * capacity) * laplacian;
        const QJsonObject lens =
            QJsonDocument::fromJson(runSolver({"lens", place.run, "--json"}).out.toUtf8()).object();
        const double error = lens["power_paraxial_error_dpt"].toDouble();
        VERIFY_NEAR(lens["power_paraxial_dpt"].toDouble(), exact, error);
        QVERIFY(error < 0.2 * exact);
    }

    void aLayerThatStaysCoolIsNotCalledMolten()
    {
        const Workplace place;
        VERIFY_STATUS(
            place.solve(m_wafer, withSettings({"layer.1={thickness=1 mm, material=wax}",
                                               "material.wax={based_on=si, melting_point=500 K}",
                                               "layer.0.contact_conductance=1 W/(m^2 K)"})),
            0);
        const QString report = runSolver({"lens", place.run}).out;
        VERIFY_CONTAINS(report, "layer.0 (si) has reached");
        QVERIFY2(!report.contains("layer.1"), qPrintable(report));
    }

    void aSweepMarksThePointsThatMelt()
    {
        const Workplace place;
        const Finished swept = runSolverOnRanks(
            2, {"sweep", m_wafer, "-o", place.run, "--vary", "beam.0.power=10 W, 200 W"});
        VERIFY_STATUS(swept, 0);
        VERIFY_CONTAINS(swept.out, "m *");
        VERIFY_CONTAINS(swept.out, "* The sample is opaque");
        VERIFY_CONTAINS(swept.out, "* At 1 of 2 points: layer.0 (si) has reached");
        const QStringList rows = QString(readFile(place.run + "/points.csv")).split('\n');
        QVERIFY(rows.at(0).endsWith("status,message,lens_warnings"));
        QVERIFY(rows.at(1).contains("opaque") && !rows.at(1).contains("has reached"));
        QVERIFY(rows.at(2).contains("opaque") && rows.at(2).contains("has reached"));
    }

    void aSafePowerSaysThatItRestsOnMelting_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("caveat");
        QTest::newRow("its own") << QStringList() << "begins to melt";
        QTest::newRow("typed") << QStringList{"--limit", "1414 degC"} << "begins to melt";
        QTest::newRow("beyond") << QStringList{"--limit", "2000 K"} << "passes its melting point";
        QTest::newRow("a lower limit") << QStringList{"--limit", "900 K"} << "";
        QTest::newRow("max_temperature")
            << withSettings({"material.si.max_temperature=900 K"}) << "";
    }
    void aSafePowerSaysThatItRestsOnMelting()
    {
        QFETCH(QStringList, options);
        QFETCH(QString, caveat);
        const Workplace place;
        const Finished found = runSolver(
            QStringList{"safe-power", m_wafer, "-o", place.run, "--set", "beam.0.power=1 W"} +
            options);
        VERIFY_STATUS(found, 0);
        const QJsonArray warnings = place.summary().value("safe_power")["warnings"].toArray();
        QCOMPARE(warnings.size(), caveat.isEmpty() ? 0 : 1);
        if (caveat.isEmpty())
            return;
        VERIFY_CONTAINS(warnings[0].toString(), caveat);
        VERIFY_CONTAINS(found.out, caveat);
    }
};

BEAMHEAT_TEST(CaveatsTest)
#include "CaveatsTest.moc"
