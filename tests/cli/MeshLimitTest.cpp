#include "Workplace.h"
#include "driver/StopDeadline.h"
#include "platform/StopSignal.h"
#include "store/RunWriter.h"
#include "support/Testing.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace beamheat;
using namespace beamheat::testing;

class MeshLimitTest : public QObject
{
    Q_OBJECT

private slots:
    void theMostSlicesAreSolved()
    {
        const Workplace place;
        VERIFY_STATUS(place.solve(examplePath("silica-disc"),
                                  {"--set", "mesh.cells=[128,1,4096]", "--set", "run.frames=1"}),
                      0);
        VERIFY_NEAR(place.reader().summary()->result.probes.at(0), silicaDiscRise,
                    1e-3 * silicaDiscRise);
    }

    void tallColumnsAreAlikeOnAnyRanks()
    {
        for (const char *example : {"offset-window", "orbiting-beam"}) {
            const Workplace alone;
            const Workplace shared;
            const QStringList mesh{"--set", "mesh.cells=[2,6,300]", "--set", "run.frames=1"};
            VERIFY_STATUS(alone.solve(examplePath(example), mesh), 0);
            VERIFY_STATUS(runSolverOnRanks(
                              3, QStringList{"run", examplePath(example), "-o", shared.run} + mesh),
                          0);
            const double peak = alone.reader().summary()->result.peak;
            VERIFY_NEAR(shared.reader().summary()->result.peak, peak, 1e-9 * peak);
        }
    }

    void workThatNeverLooksUpIsStoppedAllTheSame()
    {
        const Workplace place;
        const pid_t child = ::fork();
        if (child == 0) {
            RunWriter writer = RunWriter::create(place.run.toStdString(), false, {});
            writer.startAttempt({}, {});
            catchStopSignals();
            const StopDeadline deadline(&writer);
            ::raise(SIGTERM);
            ::sleep(100);
            ::_exit(0);
        }
        int status = 0;
        QCOMPARE(::waitpid(child, &status, 0), child);
        QVERIFY(WIFEXITED(status));
        QCOMPARE(WEXITSTATUS(status), 130);
        QCOMPARE(place.reader().state().status, RunStatus::Cancelled);
        QVERIFY(canResume(place.run.toStdString()));
    }
};

BEAMHEAT_TEST(MeshLimitTest)
#include "MeshLimitTest.moc"
