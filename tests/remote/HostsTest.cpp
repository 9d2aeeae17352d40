#include "RemoteDriver.h"
#include "support/GuiTesting.h"

#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace beamheat;
using namespace beamheat::testing;

class HostsTest : public QObject
{
    Q_OBJECT
private slots:
    void aNewHostIsTrustedTestedAndKept()
    {
        Cluster cluster;
        cluster.makeKey("key", "open sesame");
        QFile::remove(cluster.path("known"));
        const Host host = cluster.host();
        Driver driver;
        driver.trigger("hosts");
        driver.line("host destination")->setText("-oProxyCommand=false");
        QVERIFY(driver.text("host problems").contains("in front"));
        QVERIFY(!driver.find("test host")->isEnabled());
        Driver::click(driver.find("save hosts"));
        QVERIFY(driver.session().remotes.hosts().isEmpty());

        driver.line("host destination")->setText(host.destination);
        driver.line("host configuration")->setText(host.sshConfiguration);
        driver.line("host solver")->setText(host.solver);
        driver.find<QSpinBox>("host port")->setValue(host.port);
        driver.find<QSpinBox>("host ranks")->setValue(2);
        QString question;
        driver.onDialog([&](QDialog *dialog) {
            question = dialog->findChild<QLabel *>()->text();
            dialog->findChild<QPushButton *>("approve")->click();
        });
        driver.onDialog([](QDialog *dialog) {
            QCOMPARE(dialog->findChild<QLineEdit *>()->echoMode(), QLineEdit::Password);
            dialog->findChild<QLineEdit *>()->setText("open sesame");
            dialog->accept();
        });
        const QString report = RemoteDriver::hostReport(driver, "test host");
        QVERIFY2(report.count("✓") == 5 && !report.contains("✗"), qPrintable(report));
        QVERIFY(report.contains("run format 1"));
        const Finished print = runProgram("ssh-keygen", {"-l", "-f", cluster.path("host-key.pub")});
        QVERIFY(question.contains(print.out.split(' ').at(1)));
        Driver::click(driver.find("save hosts"));
        driver.restart();
        QCOMPARE(driver.session().remotes.hosts().at(0).port, host.port);
        QCOMPARE(runProgram("grep", {"-r", "sesame", driver.path(".")}).status, 1);
    }

    void anUnknownKeyThatIsDeclinedIsNotKept()
    {
        Cluster cluster;
        QFile::remove(cluster.path("known"));
        RemoteDriver driver(cluster.host());
        QVERIFY(driver.hostReport("test host").contains("cancelled"));
        QVERIFY(!QFile::exists(cluster.path("known")));
        QCOMPARE(cluster.logins(), 0);
    }

    void aChangedKeyIsRefused()
    {
        Cluster cluster;
        cluster.makeKey("old-key");
        cluster.trustHostKey("old-key");
        RemoteDriver driver(cluster.host());
        driver.openCase("silica-disc");
        driver.run();
        QVERIFY(driver.takeMessage().contains("key has changed"));
        QCOMPARE(cluster.logins(), 0);
    }

    void eachFaultHasItsRemedy()
    {
        Cluster cluster;
        Host host = cluster.host();
        writeFile(cluster.home() + "/file", {});
        host.folder = "~/file/below";
        host.solver.clear();
        host.launcher = "no-mpirun";
        host.hostFile = "no-hosts";
        host.preamble = "no-module load mpi\ntrue";
        RemoteDriver driver(host);
        const QString report = driver.hostReport("test host");
        for (const char *words : {"✓ Login", "✗ Folder", "✗ Preamble", "no-module", "✗ Launcher",
                                  "✗ Host file", "Install the solver there"})
            QVERIFY2(report.contains(words), qPrintable(report));

        writeFile(cluster.path("newer"), "#!/bin/sh\necho 'beamheat-solver 9.0 (run format 7)'\n");
        QFile::setPermissions(cluster.path("newer"), QFile::ReadOwner | QFile::ExeOwner);
        driver.line("host solver")->setText(cluster.path("newer"));
        QVERIFY(driver.hostReport("test host").contains("is newer than"));

        writeFile(cluster.path("libmpi.so.40"), {});
        driver.line("host solver")->setText(solverPath());
        driver.find<QPlainTextEdit>("host preamble")
            ->setPlainText("export LD_LIBRARY_PATH=" + cluster.path("."));
        const QString withoutMpi = driver.hostReport("test host");
        QVERIFY2(withoutMpi.contains("✓ Solver") && withoutMpi.contains("✗ MPI library"),
                 qPrintable(withoutMpi));

        writeFile(cluster.path("authorized"), {});
        driver.restart();
        QVERIFY(driver.hostReport("test host").contains("refused the login"));
        cluster.stopSsh();
        QVERIFY(driver.hostReport("test host").contains("cannot be reached"));
    }

    void hostsOfANewerFormatAreLeftAlone()
    {
        const QByteArray newer = R"({"format": 2})";
        Driver driver([&](Places &places) {
            QDir().mkpath(places.configuration);
            writeFile(places.configuration + "/hosts.json", newer);
        });
        driver.trigger("hosts");
        QVERIFY(driver.takeMessage().contains("newer Beamheat"));
        QCOMPARE(readFile(driver.places().configuration + "/hosts.json"), newer);
    }
};

BEAMHEAT_GUI_TEST(HostsTest)
#include "HostsTest.moc"
