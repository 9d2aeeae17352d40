#include "Answers.h"

#include <QFileInfo>

using namespace beamheat;
using namespace beamheat::testing;

namespace {

QJsonValue lensOfRun(const Workplace &place, const QStringList &options = {})
{
    const Finished asked = runSolver(QStringList{"lens", place.run, "--json"} + options);
    if (asked.status != 0)
        qWarning("%s", qPrintable(asked.err));
    return QJsonDocument::fromJson(asked.out.toUtf8()).object();
}

} // namespace

class LensTest : public QObject
{
    Q_OBJECT
private slots:
    void theSummaryMeetsTheSeries_data()
    {
        QTest::addColumn<QString>("example");
        QTest::newRow("test-mass") << "test-mass";
        QTest::newRow("pumped-rod") << "pumped-rod";
    }
    void theSummaryMeetsTheSeries()
    {
        QFETCH(QString, example);
        const Workplace place;
        VERIFY_STATUS(place.solve(examplePath(example)), 0);
        const QJsonValue found = place.summary().value("lens");
        const QJsonValue exact = expectedOf(example)["lens"];
        for (const char *key : {"path_centre_m", "path_at_beam_radius_m"})
            VERIFY_WITHIN(found[key].toDouble(), exact[key].toDouble(), 2e-3);
        VERIFY_WITHIN(found["focal_length_paraxial_m"].toDouble(),
                      exact["focal_length_paraxial_m"].toDouble(), 1e-2);
        QCOMPARE(place.reader().summary()->lens->pathCentre, found["path_centre_m"].toDouble());
    }

    void aWiderProbeSeesAWeakerLens()
    {
        const Workplace place;
        VERIFY_STATUS(place.solve(examplePath("pumped-rod")), 0);
        VERIFY_WITHIN(lensOfRun(place)["focal_length_weighted_m"].toDouble(), 2 * rodFocus(), 2e-3);
        VERIFY_WITHIN(
            lensOfRun(place, {"--probe-radius", "200um"})["focal_length_weighted_x_m"].toDouble(),
            1.25 * rodFocus(), 2e-3);
    }

    void theCaseKeepsTheSettingsAndFlagsOverrideThem()
    {
        const Workplace place;
        VERIFY_STATUS(
            place.solve(examplePath("pumped-rod"),
                        withSettings({"lens.probe_radius=200 um", "lens.wavelength=1064 nm",
                                      "lens.aperture_radius=1 mm"})),
            0);
        const QJsonValue own = lensOfRun(place);
        VERIFY_WITHIN(own["focal_length_weighted_m"].toDouble(), 1.25 * rodFocus(), 2e-3);
        QCOMPARE(own["wavelength_m"].toDouble(), 1064e-9);
        QCOMPARE(own["aperture"]["radius_m"].toDouble(), 1e-3);
        const QJsonValue summary = place.summary().value("lens");
        QCOMPARE(summary["focal_length_weighted_m"].toDouble(),
                 own["focal_length_weighted_m"].toDouble());
        QCOMPARE(summary["strehl"].toDouble(-1), own["aperture"]["strehl"].toDouble());

        const QJsonValue flagged =
            lensOfRun(place, {"--probe-radius", "400um", "--wavelength", "532nm"});
        VERIFY_WITHIN(flagged["focal_length_weighted_m"].toDouble(), 2 * rodFocus(), 2e-3);
        QCOMPARE(flagged["wavelength_m"].toDouble(), 532e-9);
        QCOMPARE(flagged["aperture"]["radius_m"].toDouble(), 1e-3);
    }

    void anApertureThatDoesNotFitCostsARunOnlyItsStrehlRatio()
    {
        const Workplace place;
        VERIFY_STATUS(
            place.solve(examplePath("pumped-rod"),
                        withSettings({"lens.wavelength=1 um", "lens.aperture_radius=3 mm"})),
            0);
        const QJsonValue lens = place.summary().value("lens");
        QVERIFY(lens["strehl"].isNull());
        VERIFY_CONTAINS(lens["warnings"][0].toString(), "room for a radius of 2 mm");
    }

    void aTopHatMakesAPerfectLensThatMayDiverge()
    {
        const Workplace place;
        VERIFY_STATUS(place.solve(examplePath("pumped-rod"),
                                  withSettings({"beam.0.profile=top-hat",
                                                "material.crystal.thermo_optic=-8e-6 1/K"})),
                      0);
        const QJsonValue lens = lensOfRun(place, {"--wavelength", "1064 nm"});
        VERIFY_WITHIN(lens["focal_length_paraxial_m"].toDouble(), -2 * rodFocus(), 1e-2);
        VERIFY_WITHIN(lens["focal_length_weighted_m"].toDouble(), -2 * rodFocus(), 1e-2);
        VERIFY_WITHIN(lens["aperture"]["zernike"][3]["coefficient_m"].toDouble(),
                      rodStrength() / (2 * std::sqrt(3)), 1e-2);
        VERIFY_NEAR(lens["aperture"]["strehl"].toDouble(), 1, 1e-4);
    }

    void anOffsetEllipseIsAstigmaticOnAnyNumberOfRanks()
    {
        const QStringList options =
            withSettings({"beam.0.radius=[300 um, 450 um]", "beam.0.position=[0.2 mm, 0.1 mm]",
                          "sample.diameter=10 mm", "run.tolerance=3e-3"});
        const Workplace alone;
        const Workplace shared;
        VERIFY_STATUS(alone.solve(examplePath("pumped-rod"), options), 0);
        VERIFY_STATUS(
            runSolverOnRanks(3, QStringList{"run", examplePath("pumped-rod"), "-o", shared.run} +
                                    options),
            0);
        // At the centre of an elliptical source in a wide plate, 1/fx = 8A / wx(wx + wy).
        const QJsonValue lens = lensOfRun(shared);
        const double perRadius = 750e-6 / (8 * rodStrength());
        VERIFY_WITHIN(lens["focal_length_paraxial_x_m"].toDouble(), 300e-6 * perRadius, 1e-2);
        VERIFY_WITHIN(lens["focal_length_paraxial_y_m"].toDouble(), 450e-6 * perRadius, 1e-2);
        for (const char *key : {"path_centre_m", "focal_length_paraxial_m"})
            VERIFY_WITHIN(shared.summary().value("lens")[key].toDouble(),
                          alone.summary().value("lens")[key].toDouble(), 1e-6);
    }

    void anImageOfAGaussianGivesItsLens()
    {
        const Workplace place;
        QByteArray matrix;
        for (int row = -64; row <= 64; ++row)
            for (int column = -64; column <= 64; ++column)
                matrix +=
                    QByteArray::number(
                        100 + qRound(5e4 * std::exp(-(row * row + column * column) / 200.0))) +
                    (column < 64 ? ',' : '\n');
        writeFile(place.path("beam.csv"), matrix);
        const QString imaged = place.editedExample(
            "pumped-rod", "profile = \"gaussian\"\ndiameter = \"800 um\"",
            "profile = \"image\"\nimage = {file = \"beam.csv\", pixel_size = \"20 um\"}");
        VERIFY_STATUS(place.solve(imaged, withSettings({"run.tolerance=3e-3"})), 0);
        const QJsonValue lens = lensOfRun(place);
        VERIFY_WITHIN(lens["focal_length_paraxial_m"].toDouble(), rodFocus(), 1e-2);
        VERIFY_WITHIN(lens["focal_length_weighted_m"].toDouble(), 2 * rodFocus(), 1e-2);
    }

    void theLensBuildsUpFrameByFrame()
    {
        const Workplace place;
        VERIFY_STATUS(
            place.solve(examplePath("pumped-rod"),
                        withSettings({"run.steady=false", "run.duration=10 ms", "run.frames=4"})),
            0);
        for (const double time : {2.5e-3, 1e-2}) {
            const double spread = 1 + 8 * 9 / (4220.0 * 560) * time / 16e-8;
            const QJsonValue lens = lensOfRun(place, {"--time", QString("%1 s").arg(time)});
            VERIFY_WITHIN(lens["path_centre_m"].toDouble(), rodStrength() * std::log(spread), 2e-3);
            VERIFY_WITHIN(lens["focal_length_paraxial_m"].toDouble(), rodFocus() / (1 - 1 / spread),
                          1e-2);
        }
        QCOMPARE(place.summary().value("lens")["time_s"].toDouble(), 1e-2);
        const Finished between = runSolver({"lens", place.run, "--time", "3 ms"});
        VERIFY_STATUS(between, 2);
        VERIFY_CONTAINS(between.err, "nearest is at 2.5 ms");
    }

    void mapAndProfileHoldTheClosedForm()
    {
        const Workplace place;
        VERIFY_STATUS(place.solve(examplePath("pumped-rod")), 0);
        const Finished asked =
            runSolver({"lens", place.run, "--map", place.path("map.csv"), "--profile",
                       place.path("profile.csv"), "--zernike", place.path("terms.csv")});
        VERIFY_STATUS(asked, 0);
        VERIFY_CONTAINS(asked.out, "expansion and stress are not included");
        const double centre = expectedOf("pumped-rod")["lens"]["path_centre_m"].toDouble();
        const auto exact = [&](double r) {
            const double u = std::max(2 * r * r / 16e-8, 1e-12);
            return centre - rodStrength() * (std::numbers::egamma + std::log(u) - std::expint(-u));
        };
        const QList<QStringList> map = csvRows(place.path("map.csv"));
        const QList<QStringList> profile = csvRows(place.path("profile.csv"));
        QCOMPARE(map.size(), 1 + 201 * 201);
        QCOMPARE(profile.size(), 1 + 2 * 401);
        for (const QStringList &row : map.mid(1))
            VERIFY_NEAR(row[2].toDouble(), exact(std::hypot(row[0].toDouble(), row[1].toDouble())),
                        2e-3 * centre);
        for (const QStringList &row : profile.mid(1))
            VERIFY_NEAR(row[2].toDouble(), exact(row[1].toDouble()), 2e-3 * centre);
        QCOMPARE(csvRows(place.path("terms.csv")).at(11).mid(0, 4).join(' '), "11 4 0 spherical");
    }

    void whatCannotBeAnsweredIsRefused()
    {
        const Workplace place;
        const auto refusal = [&](const QStringList &options) {
            const Finished asked = runSolver(QStringList{"lens", place.run} + options);
            return asked.status == 2 ? asked.err : QString("status %1").arg(asked.status);
        };
        VERIFY_CONTAINS(refusal({}), "holds no run");
        VERIFY_STATUS(place.solve(examplePath("hot-silicon")), 0);
        QVERIFY(!place.summary().contains("lens"));
        VERIFY_CONTAINS(refusal({}), "thermo_optic");
        VERIFY_STATUS(place.solve(examplePath("pumped-rod"), {"--force"}), 0);
        VERIFY_CONTAINS(refusal({"--aperture-radius", "3 mm"}), "room for a radius of 2 mm");
        VERIFY_CONTAINS(refusal({"--wavelength", "1064"}), "--wavelength");
        VERIFY_CONTAINS(refusal({"--probe-radius", "0 mm"}), "probe radius");
        VERIFY_CONTAINS(refusal({"--time", "1 s"}), "steady");
        const QString stored = place.run + "/case.toml";
        writeFile(stored, readFile(stored).replace("800 um", "80 um"));
        VERIFY_CONTAINS(refusal({}), "has been changed");
    }
};

BEAMHEAT_TEST(LensTest)
#include "LensTest.moc"
