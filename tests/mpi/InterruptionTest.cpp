#include "RunComparison.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QProcess>
#include <QTemporaryDir>

#include <sys/resource.h>

#include <csignal>

using namespace beamheat;
using namespace beamheat::testing;

namespace {

enum class Blow { KillRank, KillJob, FillDisk, Terminate };

/// An MPI job at work in the background, whose ranks leave their process ids in a folder.
class BackgroundJob
{
public:
    static constexpr int ranks = 3;

    BackgroundJob(const QString &scratch, const QStringList &arguments) : m_scratch(scratch)
    {
        QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
        for (const auto &[name, value] : mpiEnvironment().toStdMap())
            variables.insert(name, value);
        // A killed job cannot clear its own files away.
        for (const char *name : {"OMPI_MCA_orte_tmpdir_base", "PRTE_MCA_prte_tmpdir_base",
                                 "OMPI_MCA_btl_vader_backing_directory"})
            variables.insert(name, scratch);
        m_launcher.setProcessEnvironment(variables);
        m_launcher.start("mpirun",
                         QStringList{"-n", QString::number(ranks), "sh", "-c",
                                     R"(echo $$ > "$0/pid$OMPI_COMM_WORLD_RANK"; exec "$@")",
                                     scratch, solverPath()} +
                             arguments);
    }

    ~BackgroundJob()
    {
        m_launcher.terminate(); // Unlike a kill, this ends the ranks too.
        m_launcher.waitForFinished();
    }

    /// False if the job ends first.
    bool waitUntil(const std::function<bool()> &reached)
    {
        while (!reached()) {
            if (m_launcher.waitForFinished(2) || m_launcher.state() == QProcess::NotRunning)
                return false;
        }
        return true;
    }

    void suffer(Blow blow)
    {
        const rlimit littleSpace{1000, 1000};
        switch (blow) {
        case Blow::KillRank:
            ::kill(pidOf(ranks - 1), SIGKILL);
            break;
        case Blow::KillJob:
            m_launcher.kill();
            for (int rank = 0; rank < ranks; ++rank)
                ::kill(pidOf(rank), SIGKILL);
            break;
        case Blow::FillDisk:
            ::prlimit(pidOf(0), RLIMIT_FSIZE, &littleSpace, nullptr);
            break;
        case Blow::Terminate:
            ::kill(pidOf(1), SIGTERM);
            break;
        }
    }

    Finished finish()
    {
        const bool exited =
            m_launcher.waitForFinished(120'000) && m_launcher.exitStatus() == QProcess::NormalExit;
        return {exited ? m_launcher.exitCode() : -1, {}, m_launcher.readAllStandardError()};
    }

private:
    pid_t pidOf(int rank) const
    {
        return std::stoi(readFile(m_scratch + "/pid" + QString::number(rank)).toStdString());
    }

    QString m_scratch;
    QProcess m_launcher;
};

} // namespace

class InterruptionTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    const QString m_unbroken = m_folder.filePath("unbroken");
    const QStringList m_run{"run",       examplePath("orbiting-beam"),
                            "--set",     "mesh.cells=[23,24,6]",
                            "--set",     "run.frames=40",
                            "--threads", "1"};

private slots:
    void initTestCase() { QCOMPARE(runSolver(m_run + QStringList{"-o", m_unbroken}).status, 0); }

    void resumesToTheUnbrokenAnswer_data()
    {
        QTest::addColumn<Blow>("blow");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<int>("ranksAfter");
        QTest::newRow("a rank is killed") << Blow::KillRank << 128 + SIGKILL << "Killed" << 2;
        QTest::newRow("the job is killed") << Blow::KillJob << -1 << "" << 4;
        QTest::newRow("space runs out") << Blow::FillDisk << 1 << "File too large" << 1;
        QTest::newRow("SIGTERM") << Blow::Terminate << 130 << "Cancelled" << 2;
    }

    void resumesToTheUnbrokenAnswer()
    {
        QFETCH(Blow, blow);
        QFETCH(int, status);
        QFETCH(QString, cause);
        QFETCH(int, ranksAfter);
        const QTemporaryDir scratch;
        const QString folder = scratch.filePath("run");
        // SIGTERM must make its own checkpoint. The others may strike in the midst of one.
        const QString interval = blow == Blow::Terminate ? "3600" : "0";
        BackgroundJob job(scratch.path(),
                          m_run + QStringList{"-o", folder, "--checkpoint-every", interval});
        RunReader reader(folder.toStdString());
        QVERIFY(job.waitUntil([&] { return reader.poll(), reader.state().frames.size() >= 3; }));
        job.suffer(blow);
        const Finished broken = job.finish();
        QCOMPARE(broken.status, status);
        QVERIFY2(broken.err.contains(cause), qPrintable(broken.err));

        QTRY_VERIFY_WITH_TIMEOUT(canResume(reader.folder()), 60'000);
        reader.poll();
        QVERIFY(reader.state().status != RunStatus::Done);
        QVERIFY(!QFile::exists(folder + "/summary.json"));
        for (const auto &[index, frame] : reader.state().frames)
            QCOMPARE(openFrame(reader.folder(), frame, FrameCheck::Checksum).time(), frame.time);

        const Finished resumed = runSolverOnRanks(ranksAfter, {"resume", folder, "--threads", "1"});
        QVERIFY2(resumed.status == 0, qPrintable(resumed.err));
        QVERIFY(polledRun(folder).state().pass.resumed);
        VERIFY_NEAR(runDifference(folder, m_unbroken), 0, 1e-9);
    }
};

BEAMHEAT_TEST(InterruptionTest)
#include "InterruptionTest.moc"
