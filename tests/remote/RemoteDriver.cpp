#include "RemoteDriver.h"

#include "display/ResultModel.h"
#include "jobs/Files.h"
#include "plots/XyPlot.h"
#include "store/SignalFile.h"
#include "support/Testing.h"

#include <QDialog>
#include <QDir>
#include <QPlainTextEdit>
#include <QTreeWidget>

#include <csignal>
#include <numbers>

namespace beamheat::testing {

RemoteDriver::RemoteDriver(const Host &host, const QString &solver)
    : Driver([&](Places &places) {
          places.solver = solver;
          Remotes(places.configuration + "/hosts.json", {}).setHosts({host});
      }),
      m_host(host)
{
    setLive(false);
}

void RemoteDriver::openCase(const QString &example, const QStringList &changes)
{
    m_case = open(example, changes);
    choose("machine", m_host.name);
    showJobs();
}

void RemoteDriver::showJobs() const
{
    press(Qt::ALT | Qt::Key_4);
}

Job *RemoteDriver::run()
{
    click("run button");
    return session().jobs.jobs().last();
}

Job *RemoteDriver::runHeldCase(const Cluster &cluster)
{
    openCase("silica-disc", {"run.method=explicit", "run.time_step=20 us", "run.frames=50",
                             "mesh.cells=[24, 1, 8]"});
    Job *job = run();
    const QString frames = remoteFolder(cluster, job) + "/run/frames";
    waitFor([&] { return QDir(frames).entryList({"*.h5"}).size() > 1 || !job->isActive(); },
            "frames on the host");
    cluster.signalRanks(SIGSTOP);
    return awaitFrame(job);
}

Job *RemoteDriver::runLongCase()
{
    if (m_case.isEmpty())
        openCase("silica-disc", {"run.method=explicit", "run.time_step=1 us", "run.frames=500",
                                 "mesh.cells=[24, 1, 8]"});
    return awaitFrame(run());
}

Job *RemoteDriver::awaitFrame(Job *job)
{
    waitFor([&] { return !job->run().frames.empty() || !job->isActive(); }, "a first frame");
    return job;
}

Job *RemoteDriver::reopen()
{
    if (!window().close())
        throw std::runtime_error("The window asked about a job that it need not stop.");
    restart();
    window().start(m_case);
    showJobs();
    return session().jobs.jobs().first();
}

QString RemoteDriver::listedState() const
{
    return find<QTreeWidget>("job list")->topLevelItem(0)->text(3);
}

void RemoteDriver::awaitState(const QString &start) const
{
    const Job *job = session().jobs.jobs().last();
    waitFor([&] { return listedState().startsWith(start) || !job->isActive(); }, qPrintable(start));
    if (listedState().startsWith(start))
        return;
    qWarning() << listedState() << job->record().failure << job->log();
    throw std::runtime_error("The job ended otherwise.");
}

void RemoteDriver::cutConnection() const
{
    const qint64 ssh = session().remotes.connection(m_host)->processId();
    if (ssh <= 0)
        throw std::runtime_error("There is no connection to cut.");
    ::kill(pid_t(ssh), SIGKILL);
}

QString RemoteDriver::remoteFolder(const Cluster &cluster, const Job *job) const
{
    return cluster.home() + m_host.folder.mid(1) + '/' + QDir(job->record().folder).dirName();
}

QString RemoteDriver::hostReport(const Driver &driver, const QString &button)
{
    driver.trigger("hosts");
    click(driver.find(button));
    waitFor([&] { return !driver.find("stop host work")->isVisible(); }, "the host");
    return driver.find<QPlainTextEdit>("host report")->toPlainText();
}

void RemoteDriver::verifyAgainstLocalRun(const Job *job, double tolerance) const
{
    QCOMPARE(runSolver({"run", m_case, "-o", path("local"), "--force", "--threads", "1"}).status,
             0);
    RunReader here(pathOf(path("local")));
    RunReader there(pathOf(job->record().runFolder()));
    here.poll();
    there.poll();
    QVERIFY(there.summary().has_value());
    QCOMPARE(there.state().frames.size(), here.state().frames.size());
    VERIFY_NEAR(there.summary()->result.probes[0], here.summary()->result.probes[0], tolerance);
    QCOMPARE(there.history().size(), here.history().size());
    for (std::size_t row = 0; row < here.history().size(); ++row)
        VERIFY_NEAR(there.history()[row].probes[0], here.history()[row].probes[0], tolerance);
}

void RemoteDriver::verifyTransformOfTone(const QString &fileName)
{
    Signal tone(200);
    for (std::size_t j = 0; j < tone.size(); ++j)
        tone[j] = 3 * std::cos(0.1 * std::numbers::pi * double(j));
    writeSignal(pathOf(path(fileName)), tone);
    press(Qt::ALT | Qt::Key_5);
    answerWithFile(path(fileName));
    click("choose signal");
    click("transform");
    awaitState("Done");
    const auto *magnitude = find<XyPlot>("magnitude");
    waitFor([&] { return !magnitude->series().isEmpty(); }, "the spectrum");
    VERIFY_NEAR(magnitude->series()[0].y[10], 1.5, 1e-12);

    const JobRecord &record = session().jobs.jobs().last()->record();
    QCOMPARE(record.target.host, m_host.name);
    QCOMPARE(runSolver({"fft", path(fileName), path("local.bin")}).status, 0);
    const Signal here = readSignal(pathOf(path("local.bin")));
    const Signal there = readSignal(pathOf(record.spectrumFile()));
    QCOMPARE(there.size(), here.size());
    for (std::size_t k = 0; k < here.size(); ++k)
        VERIFY_NEAR(std::abs(there[k] - here[k]), 0, 1e-10);
}

} // namespace beamheat::testing
