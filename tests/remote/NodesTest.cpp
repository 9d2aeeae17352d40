#include "RemoteDriver.h"
#include "support/GuiTesting.h"

using namespace beamheat;
using namespace beamheat::testing;

/// Jobs across three hosts. It runs under tests/remote/in-network.
class NodesTest : public QObject
{
    Q_OBJECT
    Cluster m_cluster;

    static qsizetype hostsOf(const QList<int> &processes)
    {
        QSet<QString> networks;
        for (const int process : processes)
            networks
                << QFile::symLinkTarget(QString("/proc/%1/ns/net").arg(process)).section('/', -1);
        return networks.size();
    }

    qsizetype hostsAtWork() const { return hostsOf(m_cluster.processes()); }

    /// Open MPI 4's daemon is one process on a host, and 5's is two.
    qsizetype hostsWithDaemons() const
    {
        return hostsOf(m_cluster.processes("orted") + m_cluster.processes("prted"));
    }

private slots:
    void initTestCase() { m_cluster.startNodes(3); }

    void heatAndStressAreThoseOfOneRank()
    {
        RemoteDriver driver(m_cluster.hostOfNodes({1, 2, 3}));
        driver.openCase("offset-window",
                        {"run.tolerance=0.02", "run.frames=2", "layer.0.material=N-BK7",
                         "material={}", "stress.tolerance=0.05"});
        const Job *job = driver.run();
        driver.awaitState("Done");
        QCOMPARE(job->run().setup.ranks, 3);
        driver.verifyAgainstLocalRun(job, 1e-7);
        QCOMPARE(runSolver({"run", job->record().caseFile(), "-o", driver.path("one")}).status, 0);
        const double tension =
            readSummary(driver.path("one").toStdString()).stress->mostTensile().tension.value;
        VERIFY_NEAR(job->summary()->stress->mostTensile().tension.value, tension, 1e-6 * tension);
    }

    void aSpectrumIsTheLocalOne()
    {
        RemoteDriver driver(m_cluster.hostOfNodes({1, 2, 3}));
        driver.openCase("silica-disc");
        driver.verifyTransformOfTone("tone.csv");
    }

    void cancelLeavesACheckpointAndNothingElse()
    {
        RemoteDriver driver(m_cluster.hostOfNodes({1, 2, 3}));
        driver.openCase("silica-disc", {"run.method=explicit", "run.time_step=20 us",
                                        "run.frames=2000", "mesh.cells=[24, 1, 8]"});
        const Job *job = driver.runLongCase();
        QCOMPARE(hostsAtWork(), 3);
        QCOMPARE(hostsWithDaemons(), 3);
        driver.click("cancel job");
        AWAIT(hostsWithDaemons() == 0);
        driver.awaitState("Stopped");
        AWAIT(m_cluster.processes().isEmpty());
        QCOMPARE(job->run().status, RunStatus::Cancelled);
        const QString folder = driver.remoteFolder(m_cluster, job);
        QVERIFY(QFile::exists(folder + "/run/checkpoint"));
        QCOMPARE(readFile(folder + "/attempt-1/status"), "130\n"); // Not mpirun's own, when ended.
    }

    void aLostHostEndsTheJobAndTwoFinishIt()
    {
        RemoteDriver driver(m_cluster.hostOfNodes({1, 2, 3}));
        driver.openCase("silica-disc", {"run.method=explicit", "run.time_step=1 ms",
                                        "run.frames=100", "mesh.cells=[24, 1, 8]"});
        const Job *job = driver.runLongCase();
        m_cluster.unplug(3);
        const QString said = driver.takeMessage();
        QVERIFY2(said.contains("hosts was lost"), qPrintable(said));
        driver.session().remotes.setHosts({m_cluster.hostOfNodes({1, 2})});
        driver.click("resume job");
        driver.awaitState("Done");
        QCOMPARE(job->run().setup.ranks, 2);
        VERIFY_NEAR(job->summary()->result.probes[0], 0.00228034, 3e-5);
        AWAIT(m_cluster.processes().isEmpty() && hostsWithDaemons() == 0); // On the lost host too.
    }
};

BEAMHEAT_GUI_TEST(NodesTest)
#include "NodesTest.moc"
