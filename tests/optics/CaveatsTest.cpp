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
