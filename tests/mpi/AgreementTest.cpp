#include "RunComparison.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QDir>
#include <QTemporaryDir>

using namespace beamheat;
using namespace beamheat::testing;

/// A run on many ranks gives the run on one.
class AgreementTest : public QObject
{
    Q_OBJECT

    /// With it, the spinning wafer needs finite volumes.
    static constexpr const char *secondBeam =
        "beam.1={power=5 W, radius=3 mm, surface_absorptance=0.65, position=[30 mm, 0 mm]}";

    QTemporaryDir m_folder;

    QString path(const QString &name) const { return m_folder.filePath(name); }

    static QStringList runOf(const QString &example, const QStringList &settings)
    {
        QStringList arguments{"run", examplePath(example), "--threads", "1"};
        for (const QString &setting : settings)
            arguments << "--set" << setting;
        return arguments;
    }

    static QStringList slowRunOf(const QString &name, const QStringList &settings)
    {
        QStringList arguments = runOf("offset-window", settings);
        arguments[1] = sourcePath("tests/cases/slow/" + name + ".toml");
        return arguments;
    }

    void verifyAgainstOneRank(const QStringList &run, const QList<int> &rankCounts,
                              const QString &backend = "cpu")
    {
        const Finished alone = runSolver(run + QStringList{"--backend", "cpu", "-o", path("one")});
        QVERIFY2(alone.status == 0, qPrintable(alone.err));
        for (const int ranks : rankCounts) {
            const QString folder = path(QString::number(ranks));
            const Finished job =
                runSolverOnRanks(ranks, run + QStringList{"--backend", backend, "-o", folder});
            QVERIFY2(job.status == 0, qPrintable(job.err));
            QCOMPARE(polledRun(folder).summary().value().setup.ranks, ranks);
            QCOMPARE(polledRun(folder).summary().value().setup.backend, backend.toStdString());
            VERIFY_NEAR(runDifference(folder, path("one")), 0, 1e-9);
        }
    }

private slots:
    void init() { m_folder = QTemporaryDir(); }

    void everyKindOfCase_data()
    {
        QTest::addColumn<QStringList>("run");
        QTest::addColumn<QList<int>>("rankCounts");
        const QString full = "mesh.cells=[23,12,6]"; // 23 rings divide evenly among no ranks.
        const QString axisymmetric = "mesh.cells=[23,1,12]";
        const QString few = "run.frames=3";
        const QList all{1, 2, 3, 7};
        const QList three{3};
        QTest::newRow("linear") << runOf("offset-window", {full, few}) << all;
        QTest::newRow("moving beam")
            << runOf("orbiting-beam", {full, few, "run.duration=0.2 s"}) << all;
        QTest::newRow("nonlinear") << runOf("hot-silicon", {axisymmetric}) << all;
        QTest::newRow("radiating, spinning")
            << runOf("spinning-wafer", {full, few, "run.duration=1 s"}) << three;
        QTest::newRow("extra fields")
            << runOf("offset-window", {full, few, "run.extra_fields=heat_flux, absorbed_power"})
            << three;
        QTest::newRow("patches") << runOf("nafems-billet", {axisymmetric}) << three;
        QTest::newRow("bore") << runOf("nafems-pipe", {axisymmetric}) << three;
        QTest::newRow("layers") << runOf("film-on-silicon", {axisymmetric}) << three;
        QTest::newRow("pulses") << runOf("pulse-train", {axisymmetric}) << three;
        const QString stop = "beam.0.stop=20 us";
        QTest::newRow("crests in layers") << runOf("film-on-silicon", {stop}) << three;
        QTest::newRow("crests in layers, in steps")
            << runOf("film-on-silicon", {"mesh.cells=[11,1,12]", stop,
                                         "boundary.0={faces=[\"front\"], emissivity=0.5}"})
            << three;
        QTest::newRow("melting") << runOf("melting-front", {"mesh.cells=[4,1,16]"}) << three;
        QTest::newRow("explicit") << runOf("offset-window",
                                           {"mesh.cells=[7,4,3]", few, "run.method=explicit"})
                                  << three;
        QTest::newRow("automatic mesh") << runOf("offset-window", {few}) << three;
        QTest::newRow("automatic mesh, nonlinear") << runOf("hot-silicon", {}) << three;
        const QString rough = "run.tolerance=0.02";
        QTest::newRow("graded sectors") << slowRunOf("wafer-off-axis", {rough, few}) << three;
        const auto secondTrain = [](const QString &position) { // Which keeps a case on meshes.
            return "beam.1={radius=100 um, position=" + position +
                   ", pulse={duration=10 ns, energy=2 uJ, rate=10 kHz}}";
        };
        QTest::newRow("averaged pulses")
            << slowRunOf("silicon-pulses", {rough, few, secondTrain("[0 mm, 0 mm]")}) << three;
        QTest::newRow("a centred train that melts, on spectral grids")
            << slowRunOf("silicon-pulses", {rough, few, "layer.0.material=steel-304",
                                            "beam.0.surface_absorptance=0.63",
                                            "beam.0.pulse.energy=40 uJ", "run.duration=0.3 ms"})
            << three;
        QTest::newRow("a settled cycle")
            << slowRunOf("silicon-pulses", {rough, "run.steady=true",
                                            "boundary.0={faces=[\"back\"], temperature=300 K}"})
            << three;
        QTest::newRow("a lead-in that grows on trial")
            << slowRunOf("glass-pulses",
                         {"run.steady=true", "layer.0.thickness=0.1 mm", "beam.0.pulse.rate=500 Hz",
                          "boundary.0={faces=[\"back\"], temperature=20 degC}"})
            << three;
        QTest::newRow("a train on a cold chuck")
            << slowRunOf("silicon-pulses",
                         {rough, few, "boundary.0={faces=[\"back\"], temperature=10 degC}"})
            << three;
        QTest::newRow("a summed scan")
            << slowRunOf("pulsed-scan", {rough, few, "run.duration=0.1 ms"}) << three;
        QTest::newRow("a summed top hat")
            << slowRunOf("pulsed-scan",
                         {rough, few, "run.duration=0.1 ms", "beam.0.profile=top-hat"})
            << three;
        QTest::newRow("patches on a line that is moved")
            << slowRunOf("pulsed-scan",
                         {rough, few, "run.duration=0.1 ms", "layer.0.material=steel-304",
                          "beam.0.pulse.rate=2 MHz", "beam.0.pulse.energy=0.2 uJ",
                          "beam.0.path.to=[0.25 mm, 0.1 mm]"})
            << three;
        QTest::newRow("a revolving train")
            << slowRunOf("spinning-silicon", {"run.tolerance=0.03", few, "run.duration=1 s",
                                              "beam.0.pulse={duration=100 ns, rate=20 kHz}"})
            << three;
        QTest::newRow("sparse pulses")
            << slowRunOf("spinning-silicon",
                         {"run.tolerance=0.03", few, "run.duration=2 s", "beam.0.power=0.1 W",
                          "beam.0.pulse={duration=10 ns, rate=10 Hz}"})
            << three;
        QTest::newRow("a weld that spectral grids take over")
            << slowRunOf("spot-weld",
                         {few, "layer.0.material=silicon", "beam.0.pulse.energy=1.5 J"})
            << three;
        QTest::newRow("a melt pool")
            << slowRunOf("spot-weld", {"run.tolerance=0.05", few}) << three;
        const QString warming =
            "layer.0.absorption_coefficient=[[20 degC, 3 1/cm], [50 degC, 5 1/cm]]";
        QTest::newRow("a focus, and a mirror")
            << runOf("fibre-pumped-rod", {"beam.0.back_reflectance=0.9"}) << three;
        QTest::newRow("a defect") << runOf("dirty-window", {rough}) << three;
        QTest::newRow("absorption against temperature, in steps")
            << runOf("fibre-pumped-rod", {full, warming, "beam.0.position=[0.5 mm, 0 mm]",
                                          "run={duration=20 ms, frames=2}"})
            << three;
        QTest::newRow("a runaway")
            << QStringList{"run",       sourcePath("tests/cases/light/runaway.toml"),
                           "--threads", "1",
                           "--set",     "beam.0.power=500 W"}
            << three;
        QTest::newRow("a disc around the spot")
            << slowRunOf("silicon-pulses",
                         {rough, few, "beam.0.position=[1 mm, 1 mm]", secondTrain("[1 mm, 1 mm]")})
            << three;
        QTest::newRow("that disc on spectral grids")
            << slowRunOf("silicon-pulses",
                         {rough, few, "beam.0.position=[1 mm, 1 mm]", "run.duration=2 ms"})
            << three;
        QTest::newRow("in a revolving beam's frame")
            << slowRunOf("spinning-silicon", {"run.tolerance=0.03", few, "sample.spin=600 rpm"})
            << three;
        QTest::newRow("a probe with a radius on spectral grids")
            << slowRunOf("spinning-silicon", {"run.tolerance=0.03", few, "probe.0.radius=1 mm"})
            << three;
        QTest::newRow("a turning prediction")
            << slowRunOf("spinning-silicon", {"run.tolerance=0.03", few, "run.duration=0.5 s",
                                              "probe.0.radius=1 mm", secondBeam})
            << three;
        const QString clamps =
            "boundary=[{faces=[back, rim], temperature=20 degC, r=[8 mm, 12.7 mm], "
            "angle=[10 deg, 80 deg]}]";
        QTest::newRow("a held clamp")
            << slowRunOf("silica-off-axis", {rough, few, clamps}) << three;
        QTest::newRow("a held clamp, steady, with idle ranks")
            << slowRunOf("silica-off-axis", {"mesh.cells=[3,4,4]", "run={steady=true}", clamps})
            << QList{2, 5};
        QTest::newRow("more ranks than rings")
            << runOf("offset-window", {"mesh.cells=[3,8,4]", few}) << QList{3, 7};
        QTest::newRow("one ring") << runOf("hot-silicon", {"mesh.cells=[1,1,8]"}) << three;
    }

    void everyKindOfCase()
    {
        QFETCH(QStringList, run);
        QFETCH(QList<int>, rankCounts);
        verifyAgainstOneRank(run, rankCounts);
    }

    // Cells that stand at the melting point flip on rounding: on one rank too, the last digit of
    // the energy moves the field by 3e-7. So it is known only as well as a stage is iterated.
    void aMushyZoneIsFoundOnEveryRank()
    {
        constexpr double leftByAStage = 1e-3 * 0.02;
        constexpr double toMelt = 1687 - 293.15;
        const QStringList run =
            slowRunOf("silicon-pulses", {"run.tolerance=0.02", "run.frames=3", "run.duration=1 us",
                                         "beam.0.pulse.energy=140 uJ"}) +
            QStringList{"--backend", "cpu", "-o"};
        const Finished alone = runSolver(run + QStringList{path("one")});
        QVERIFY2(alone.status == 0, qPrintable(alone.err));
        const Finished job = runSolverOnRanks(3, run + QStringList{path("3")});
        QVERIFY2(job.status == 0, qPrintable(job.err));
        const auto result = polledRun(path("3")).summary().value().result;
        VERIFY_NEAR(result.peak, toMelt, 1e-6);
        VERIFY_NEAR(result.probePeaks.at(0).rise, toMelt, 1e-6);
        VERIFY_NEAR(runDifference(path("3"), path("one")), 0, leftByAStage);
    }

    void openClOnEachRank()
    {
        verifyAgainstOneRank(runOf("offset-window", {"mesh.cells=[23,12,6]", "run.frames=3"}), {2},
                             "opencl");
    }

    void gradedSectorsOnOpenCl()
    {
        verifyAgainstOneRank(slowRunOf("small-spot", {"run.tolerance=0.02"}), {2}, "opencl");
    }

    void aTurningPredictionOnOpenCl()
    {
        verifyAgainstOneRank(slowRunOf("spinning-silicon",
                                       {"run.tolerance=0.03", "run.frames=2", "run.duration=0.3 s",
                                        "probe.0.radius=1 mm", secondBeam}),
                             {2}, "opencl");
    }

    void theComparisonSeesASmallChange()
    {
        for (const QString power : {"1000", "1000.001"}) {
            const QStringList run =
                runOf("offset-window", {"mesh.cells=[8,8,4]", "beam.0.power=" + power + " W"});
            QCOMPARE(runSolver(run + QStringList{"-o", path(power)}).status, 0);
        }
        VERIFY_NEAR(runDifference(path("1000.001"), path("1000")), 1e-6, 1e-8);
    }

    void onlyTheFirstRankNeedsTheFiles()
    {
        QVERIFY(QDir(m_folder.path()).mkdir("first") && QDir(m_folder.path()).mkdir("others"));
        // The run covers the table's last rows, so it depends on all of it arriving.
        QByteArray table = "t,x,y\n";
        for (int row = -200'000; row <= 0; ++row)
            table += QString("%1,%2,0\n").arg(row + 4).arg(5 + std::sin(row)).toUtf8();
        writeFile(path("first/path.csv"), table);
        writeFile(path("first/case.toml"),
                  readFile(examplePath("orbiting-beam"))
                      .replace(R"(kind = "circle", rate = "30 rpm")",
                               R"(kind = "table", file = "path.csv", time_column = "t", )"
                               R"(x_column = "x", y_column = "y", time_unit = "s", )"
                               R"(length_unit = "mm")")
                      .replace(R"(position = ["5 mm", "0 mm"])", ""));
        const QStringList options{"--set",        "mesh.cells=[11,8,4]", "--set",
                                  "run.frames=2", "--threads",           "1"};
        const Finished alone =
            runSolver(QStringList{"run", path("first/case.toml"), "-o", path("one")} + options);
        QVERIFY2(alone.status == 0, qPrintable(alone.err));

        const QStringList solver =
            QStringList{solverPath(), "run", "case.toml", "-o", "run"} + options;
        // A shell tells the ranks apart, since Debian 13's mpirun crashes on "A : B".
        const QString apart =
            R"(cd "$0/first"; [ $OMPI_COMM_WORLD_RANK = 0 ] || cd ../others; exec "$@")";
        const Finished job =
            runProgram("mpirun", QStringList{"-n", "3", "sh", "-c", apart, path(".")} + solver,
                       mpiEnvironment());
        QVERIFY2(job.status == 0, qPrintable(job.err));
        VERIFY_NEAR(runDifference(path("first/run"), path("one")), 0, 1e-9);
        QVERIFY(QDir(path("others")).isEmpty());
    }

    void badInputIsReportedOnceAndAllRanksExitTwo()
    {
        writeFile(path("case.toml"),
                  readFile(examplePath("offset-window")).replace("thickness", "thicknes"));
        const Finished alone = runSolver({"run", path("case.toml"), "-o", path("run")});
        QVERIFY(alone.err.contains("thicknes"));
        const Finished job = runProgram("mpirun",
                                        {"-n", "3", "sh", "-c", R"("$@"; echo "status $?")", "sh",
                                         solverPath(), "run", path("case.toml"), "-o", path("run")},
                                        mpiEnvironment());
        QCOMPARE(job.out.count("status 2"), 3);
        QCOMPARE(job.err, alone.err);
        QVERIFY(!QFile::exists(path("run")));
    }

    void aFailureOnOneRankEndsTheJobWithItsCause()
    {
        const QStringList solver = QStringList{solverPath()} +
                                   runOf("offset-window", {"mesh.cells=[8,8,4]"}) +
                                   QStringList{"--backend", "opencl", "-o", path("run")};
        const QString oneWithoutDrivers =
            R"([ $OMPI_COMM_WORLD_RANK = 0 ] || export OCL_ICD_VENDORS="$0"; exec "$@")";
        const Finished job = runProgram(
            "mpirun",
            QStringList{"-n", "2", "sh", "-c", oneWithoutDrivers, path("absent")} + solver,
            mpiEnvironment());
        QVERIFY(job.status > 0);
        QVERIFY2(job.err.contains("OpenCL"), qPrintable(job.err));
        QVERIFY(!QFile::exists(path("run/summary.json")));
    }
};

BEAMHEAT_TEST(AgreementTest)
#include "AgreementTest.moc"
