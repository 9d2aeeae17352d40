#include "display/ResultModel.h"
#include "driver/Driver.h"
#include "jobs/Files.h"
#include "plots/XyPlot.h"
#include "scene/SceneView.h"
#include "store/SignalFile.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QAction>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSpinBox>
#include <QTreeWidget>

#include <csignal>
#include <numbers>

using namespace beamheat;
using namespace beamheat::testing;

namespace {

/// A million small steps: a few seconds, with a frame every fiftieth of the way.
Job *startSlowRun(Driver &driver)
{
    driver.setLive(false);
    driver.open("silica-disc", {"run.method=explicit", "run.time_step=10 us", "run.frames=50",
                                "mesh.cells=[24, 1, 8]"});
    driver.press(Qt::Key_F5);
    driver.press(Qt::ALT | Qt::Key_4);
    Job *job = driver.session().jobs.jobs().at(0);
    Driver::waitFor([&] { return driver.results().field() != nullptr; }, "a first frame");
    return job;
}

QString listedState(const Driver &driver)
{
    return driver.find<QTreeWidget>("job list")->topLevelItem(0)->text(3);
}

} // namespace

class JobsTest : public QObject
{
    Q_OBJECT
private slots:
    void aRunIsCancelledAndResumedAfterARestart()
    {
        Driver driver;
        const Job *job = startSlowRun(driver);
        QCOMPARE(driver.scene().badge(), "Still solving");
        QVERIFY(driver.find("progress")->isVisible());
        Driver::waitFor([&] { return listedState(driver).contains("left"); }, "the time left");
        driver.click("cancel button");
        Driver::waitFor([&] { return listedState(driver) == "Stopped"; }, "the solver to stop");
        QCOMPARE(driver.scene().badge(), "Unfinished");
        QVERIFY(job->run().frames.size() < 50);

        driver.restart();
        driver.setLive(false);
        driver.window().start(driver.path("silica-disc.toml"));
        driver.press(Qt::ALT | Qt::Key_4);
        QCOMPARE(listedState(driver), "Stopped");
        driver.click("resume job");
        VERIFY_NEAR(driver.settle().result.probes[0], 0.00228034, 3e-5);
        QVERIFY(driver.session().jobs.jobs().at(0)->run().pass.resumed);
        QCOMPARE(driver.results().run()->frames.size(), 50U);
        QCOMPARE(listedState(driver), "Done");
        driver.click("show log");
        QVERIFY(driver.find<QPlainTextEdit>("job log")->toPlainText().contains("Peak"));
    }

    void aCrashIsAMessageWithItsCause()
    {
        Driver driver([](Places &places) {
            // The real solver, which notes its process.
            const QString script = places.data + ".sh";
            writeFile(script, QString("#!/bin/sh\nulimit -c 0\n[ $1 = run ] && echo $$ > '%1.pid'\n"
                                      "exec '%2' \"$@\"\n")
                                  .arg(script, places.solver)
                                  .toUtf8());
            QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner);
            places.solver = script;
        });
        startSlowRun(driver);
        const int process = readFile(driver.places().solver + ".pid").trimmed().toInt();
        QVERIFY(process > 1);
        ::kill(process, SIGSEGV);
        QVERIFY(driver.takeMessage().contains("Segmentation fault"));
        QCOMPARE(listedState(driver), "Failed");
        QVERIFY(driver.find("resume job")->isEnabled());
    }

    void aMissingSolverIsNamed()
    {
        Driver driver([](Places &places) { places.solver = places.data + "/no-solver"; });
        driver.open("silica-disc");
        AWAIT(driver.text("advice").contains("no-solver could not be started"));
        driver.press(Qt::Key_F5);
        QVERIFY(driver.takeMessage().contains("no-solver could not be started"));
    }

    void quittingAsksAboutRunningJobs()
    {
        Driver driver;
        const Job *job = startSlowRun(driver);
        const std::filesystem::path folder = pathOf(job->record().runFolder());
        driver.answer(QMessageBox::No);
        QVERIFY(!driver.window().close());
        driver.answer(QMessageBox::Yes);
        QVERIFY(driver.window().close());
        driver.restart();
        QVERIFY(!isBeingWritten(folder));
    }

    void aRunTakesMpiRanks()
    {
        Driver driver;
        driver.setLive(false);
        driver.open("pumped-rod");
        driver.find<QSpinBox>("ranks")->stepUp();
        driver.press(Qt::Key_F5);
        VERIFY_NEAR(driver.settle().result.probes[0], 72.8413, 0.073);
        QVERIFY(driver.text("solution").contains("2 MPI ranks"));
    }

    void ranksAreUnboundAndSaveACheckpointOnCancel()
    {
        Driver driver([](Places &) {
            qunsetenv("OMPI_MCA_hwloc_base_binding_policy");
            qunsetenv("PRTE_MCA_hwloc_default_binding_policy");
        });
        driver.setLive(false);
        driver.open("silica-disc", {"run.method=explicit", "run.time_step=5 us", "run.frames=2000",
                                    "mesh.cells=[24, 1, 8]"});
        driver.find<QSpinBox>("ranks")->stepUp();
        driver.press(Qt::Key_F5);
        const Job *job = driver.session().jobs.jobs().last();
        AWAIT(!job->run().frames.empty());
        const auto coresOf = [](const QString &process) {
            return QString(readFile(process + "/status"))
                .section("Cpus_allowed_list:", 1)
                .section('\n', 0, 0);
        };
        QStringList cores;
        for (const QString &number : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
            if (const QString process = "/proc/" + number;
                QFile::symLinkTarget(process + "/cwd") == job->record().folder &&
                QFile::symLinkTarget(process + "/exe").endsWith("/beamheat-solver"))
                cores << coresOf(process);
        QCOMPARE(cores, QStringList(2, coresOf("/proc/self")));
        driver.press(Qt::ALT | Qt::Key_4);
        driver.click("cancel job");
        AWAIT(!job->isActive());
        QVERIFY(QFile::exists(job->record().runFolder() + "/checkpoint"));
    }

    void aSignalFileIsTransformedOnRanks()
    {
        Driver driver;
        driver.setLive(false);
        driver.open("silica-disc");
        Signal tone(200);
        for (std::size_t j = 0; j < tone.size(); ++j) // 50 Hz at 1 kHz, 30° ahead.
            tone[j] = 3 * std::cos(std::numbers::pi * (0.1 * static_cast<double>(j) + 1.0 / 6));
        writeSignal(pathOf(driver.path("tone.csv")), tone);
        driver.press(Qt::ALT | Qt::Key_5);
        driver.answerWithFile(driver.path("tone.csv"));
        driver.click("choose signal");
        driver.type("sample rate", "1 kHz");
        driver.find<QSpinBox>("ranks")->stepUp();
        driver.click("transform");
        const auto *magnitude = driver.find<XyPlot>("magnitude");
        Driver::waitFor([&] { return !magnitude->series().isEmpty(); }, "the spectrum");
        QCOMPARE(driver.session().jobs.jobs().at(0)->record().target.ranks, 2);
        QCOMPARE(magnitude->series()[0].x.size(), 101);
        VERIFY_NEAR(magnitude->series()[0].x[10], 50, 1e-9);
        VERIFY_NEAR(magnitude->series()[0].y[10], 1.5, 1e-12);
        VERIFY_NEAR(magnitude->series()[0].y[11], 0, 1e-12);
        VERIFY_NEAR(driver.find<XyPlot>("phase")->series()[0].y[10], 30, 1e-9);

        driver.answerWithFile(driver.path("spectrum.csv"));
        driver.trigger("export spectrum");
        AWAIT(QFile::exists(driver.path("spectrum.csv")));
        const QByteArrayList lines = readFile(driver.path("spectrum.csv")).split('\n');
        QCOMPARE(lines[0], "frequency (Hz),magnitude / n,phase (deg)");
        VERIFY_NEAR(lines[11].split(',')[1].toDouble(), 1.5, 1e-12);

        writeFile(driver.path("tone.csv"), "1\n2\nOver\n4\n");
        driver.find<QSpinBox>("ranks")->stepDown();
        driver.click("transform");
        QVERIFY(driver.takeMessage().contains("Over"));
        QVERIFY(magnitude->series().isEmpty());
    }

    void aProbeShowsThePulseRate()
    {
        Driver driver;
        driver.open("silica-disc", {"beam.0.pulse={duration=0.25 s, rate=2 Hz}",
                                    "boundary.0.temperature=20 degC", "run.tolerance=0.03"});
        driver.settle();
        driver.press(Qt::ALT | Qt::Key_5);
        driver.choose("signal source", "Probe centre");
        driver.click("transform");
        const auto *magnitude = driver.find<XyPlot>("magnitude");
        Driver::waitFor([&] { return !magnitude->series().isEmpty(); }, "the spectrum");
        const Series &curve = magnitude->series()[0];
        const auto strongest = std::max_element(curve.y.begin() + 1, curve.y.end());
        VERIFY_NEAR(curve.x[strongest - curve.y.begin()], 2, 1e-9);
    }
};

BEAMHEAT_GUI_TEST(JobsTest)
#include "JobsTest.moc"
