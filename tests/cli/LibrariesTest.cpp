#include "Workplace.h"
#include "support/Testing.h"

#include <QDir>
#include <QProcess>

using namespace beamheat::testing;

class LibrariesTest : public QObject
{
    Q_OBJECT

    /// The loader then finds an empty file for each library that is loaded on demand, BLAS aside.
    static Environment withBlasAlone(const Workplace &place)
    {
        for (const QString &path : QString(ON_DEMAND_LIBRARIES).split(':'))
            if (!path.contains("libopenblas"))
                writeFile(place.path(QFileInfo(path).fileName()), {});
        return {{"LD_LIBRARY_PATH", place.temporary.path()}};
    }

private slots:
    void aLocalRunNeedsNoMpiOpenClOrImageLibrary()
    {
        const Workplace place;
        VERIFY_STATUS(place.solve(examplePath("silica-disc"), {}, withBlasAlone(place)), 0);
        VERIFY_NEAR(place.rise("centre"), silicaDiscRise, 1e-3 * silicaDiscRise);
    }

    void aMissingOneIsNamedWhenItIsNeeded()
    {
        const Workplace place;
        const Environment lacking = withBlasAlone(place);
        const QString disc = examplePath("silica-disc");

        const Finished device = place.solve(disc, {"--backend", "opencl"}, lacking);
        VERIFY_STATUS(device, 2);
        VERIFY_CONTAINS(device.err, "libOpenCL.so.1");

        const QByteArray image =
            "profile = \"image\"\nimage = { pixel_size = \"50 um\", file = \"" +
            sourcePath("tests/measured/images/grey.jpg").toUtf8() + "\" }";
        const Finished picture = place.solve(
            place.editedExample("silica-disc", "profile = \"top-hat\"\nradius = \"1 mm\"", image),
            {}, lacking);
        VERIFY_STATUS(picture, 1);
        VERIFY_CONTAINS(picture.err, "JPEG images cannot be loaded");

        const Finished ranks =
            runProgram("mpirun",
                       {"-n", "2", "env", "LD_LIBRARY_PATH=" + place.temporary.path(), solverPath(),
                        "run", disc, "-o", place.run},
                       mpiEnvironment());
        VERIFY_STATUS(ranks, 1);
        VERIFY_CONTAINS(ranks.err, "Install Open MPI");
        QVERIFY(!QFileInfo::exists(place.run));
    }

    void theLibraryOfAnotherMpiMakesNoLoneCopies()
    {
        // What MPICH's launcher tells the first of two.
        Environment launched = mpiEnvironment();
        launched.insert({{"PMI_RANK", "0"}, {"PMI_SIZE", "2"}});
        const Workplace place;
        const Finished copy = place.solve(examplePath("silica-disc"), {}, launched);
        VERIFY_STATUS(copy, 2);
        VERIFY_CONTAINS(copy.err, "was to have 2 MPI ranks, and has 1");
    }

    void blasStartsNoThreads()
    {
        QProcess solver;
        solver.start("env", {"OPENBLAS_NUM_THREADS=2", solverPath(), "--standby"});
        // More than a pipe holds: once that has gone, the solver is ready and reads its call.
        solver.write(QByteArray(1 << 19, ' '));
        while (solver.bytesToWrite() > 0)
            QVERIFY(solver.waitForBytesWritten());
        const QString process = QString("/proc/%1/").arg(solver.processId());
        QVERIFY(readFile(process + "maps").contains("libopenblas"));
        QCOMPARE(QDir(process + "task").entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 1);
        solver.closeWriteChannel();
        QVERIFY(solver.waitForFinished());
    }
};

BEAMHEAT_TEST(LibrariesTest)
#include "LibrariesTest.moc"
