#include "RemoteDriver.h"
#include "support/GuiTesting.h"

#include <QDir>

using namespace beamheat;
using namespace beamheat::testing;

namespace {

/// Compiling the solver a second time would take minutes. For an object that our own build has,
/// this only preprocesses, which shows that the archive is complete, and then copies it.
constexpr const char *thriftyCompiler = R"sh(#!/bin/sh
for word; do
    [ "$last" = -o ] && object=$word
    last=$word
done
built="%1/${PWD#*/source/build/}/$object"
case $object in
*.o) [ -f "$built" ] && { "%2" -E "$@" && cp "$built" "$object"; exit; } ;;
esac
exec "%2" "$@"
)sh";

} // namespace

class InstallTest : public QObject
{
    Q_OBJECT
    QTemporaryDir m_packages;
    const QString m_archive = m_packages.filePath("solver.tar.gz");

    /// A solver for the window, beside which lies `archive` as the relocatable one, or none.
    static QString solverBeside(const Cluster &cluster, const QString &archive = {})
    {
        for (const QString name : {"beamheat-solver", "beamheat-askpass", "beamheat-source.tar.gz"})
            QFile::link(BEAMHEAT_BIN_DIR "/" + name, cluster.path(name));
        if (!archive.isEmpty())
            QFile::link(archive, cluster.path("beamheat-solver.tar.gz"));
        return cluster.path("beamheat-solver");
    }

    static void verifyInstalledSolver(RemoteDriver &driver)
    {
        Driver::click(driver.find("save hosts"));
        QVERIFY(driver.session().remotes.hosts().at(0).solver.isEmpty());
        driver.openCase("silica-disc", {"run.tolerance=0.02"});
        const Job *job = driver.run();
        driver.awaitState("Done");
        QCOMPARE(job->run().setup.ranks, 2);
        driver.verifyAgainstLocalRun(job, 1e-9);
    }

private slots:
    void initTestCase()
    {
        const Finished made =
            runProgram(sourcePath("packaging/relocatable/make"), {BUILD_FOLDER, m_archive});
        QVERIFY2(made.status == 0, qPrintable(made.err));
    }

    void theArchiveNeedsNoLibraryOfTheHost()
    {
        const QTemporaryDir root;
        const QString folder = "/a b:c";
        QVERIFY(QDir().mkdir(root.path() + folder));
        QCOMPARE(runProgram("tar",
                            {"-xf", m_archive, "--strip-components=1", "-C", root.path() + folder})
                     .status,
                 0);
        const auto solver = [&](const QStringList &arguments) {
            return runProgram(sourcePath("tests/remote/in-bare-root"),
                              QStringList{root.path(), folder + "/bin/beamheat-solver"} +
                                  arguments);
        };
        const Finished run =
            solver({"run", folder + "/share/beamheat/examples/silica-disc.toml", "-o", "/run"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        // From the disc's Fourier-Bessel series.
        VERIFY_NEAR(readSummary(root.filePath("run").toStdString()).result.probes[0], 2.28034e-3,
                    3e-6);

        const Finished test =
            solver({"selftest", "--threads", "1", "--memory", "50MB", "--seconds", "900"});
        QVERIFY2(test.status == 0 && test.out.contains("Passed."), qPrintable(test.out + test.err));

        const QByteArray disc = readFile(examplePath("silica-disc"));
        for (const QString image : {"grey.jpg", "grey.bmp", "jpeg.tif"}) {
            QFile::copy(sourcePath("tests/measured/images/" + image), root.filePath(image));
            writeFile(
                root.filePath("case.toml"),
                QByteArray(disc).replace("\"top-hat\"\nradius = \"1 mm\"",
                                         "\"image\"\nimage = { pixel_size = \"50 um\", file = \"" +
                                             image.toUtf8() + "\" }"));
            const Finished check = solver({"check", "/case.toml"});
            QVERIFY2(check.out.contains("D4σ"), qPrintable(check.out + check.err));
        }
        QVERIFY(readFile(root.path() + folder + "/README.txt").contains("fftw3="));
        QVERIFY(readFile(root.path() + folder + "/licences/libfftw3-double3.txt").contains("GPL"));
    }

    void theArchiveIsSentAndSolves()
    {
        Cluster cluster;
        Host host = cluster.host();
        host.folder = "~/my solver";
        host.preamble = "export CXX=false";
        RemoteDriver driver(host, solverBeside(cluster, m_archive));
        for (int count = 0; count < 3; ++count) {
            const QString report = driver.hostReport("install solver");
            QVERIFY2(report.contains("✓ Installation"), qPrintable(report));
        }
        const QDir kept(cluster.home() + "/my solver/relocatable");
        QCOMPARE(kept.entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 2);
        verifyInstalledSolver(driver);
    }

    void anArchiveThatDoesNotRunGivesWayToTheSource()
    {
        Cluster cluster;
        QDir().mkpath(cluster.path("alien/bin"));
        writeFile(cluster.path("alien/bin/beamheat-solver"), "\177ELF of another processor");
        QFile::setPermissions(cluster.path("alien/bin/beamheat-solver"),
                              QFile::ReadOwner | QFile::ExeOwner);
        runProgram("tar", {"-czf", cluster.path("alien.tar.gz"), "-C", cluster.path("."), "alien"});
        Host host = cluster.host();
        host.preamble = "export CXX=no-compiler";
        const RemoteDriver driver(host, solverBeside(cluster, cluster.path("alien.tar.gz")));
        const QString report = driver.hostReport("install solver");
        QVERIFY2(report.contains("Building one from the source") &&
                     report.section("✗", 1).contains("no-compiler"),
                 qPrintable(report));
        QVERIFY(!report.contains("packaging/package"));
        QVERIFY(QDir(cluster.home() + "/beamheat/relocatable").isEmpty());
    }

    void everyMissingLibraryIsNamed()
    {
        Cluster cluster;
        Host host = cluster.host();
        host.preamble = "export PKG_CONFIG_LIBDIR=/nowhere";
        const RemoteDriver driver(host, solverBeside(cluster));
        const QString report = driver.hostReport("install solver").section("✗", 1);
        QVERIFY2(report.contains("libfftw3-dev") && report.contains("libhdf5-dev"),
                 qPrintable(report));
        QVERIFY(!report.contains("libfmt-dev"));
        QVERIFY(report.contains("packaging/package"));
    }

    void theSolverThatIsBuiltThereSolves()
    {
        Cluster cluster;
        Host host = cluster.host();
        host.folder = "~/my solver";
        const QString compiler = cluster.path("c++");
        writeFile(compiler, QString(thriftyCompiler).arg(BUILD_FOLDER, REAL_COMPILER).toUtf8());
        QFile::setPermissions(compiler, QFile::ReadOwner | QFile::ExeOwner);
        host.preamble = "export CCACHE_DISABLE=1 CXX=" + compiler;
        RemoteDriver driver(host, solverBeside(cluster));
        const QString report = driver.hostReport("install solver");
        QVERIFY2(report.contains("✓ Installation"), qPrintable(report.right(3000)));
        verifyInstalledSolver(driver);
    }
};

BEAMHEAT_GUI_TEST(InstallTest)
#include "InstallTest.moc"
