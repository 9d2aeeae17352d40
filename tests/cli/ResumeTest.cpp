#include "Workplace.h"
#include "platform/StopSignal.h"
#include "support/Testing.h"

#include <QDir>
#include <QProcess>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace beamheat;
using namespace beamheat::testing;

class ResumeTest : public QObject
{
    Q_OBJECT

    /// A moving beam, which takes steps, on a mesh that keeps the solver busy for a second or two.
    static QStringList steppedRun(const Workplace &place)
    {
        return {"run",   examplePath("orbiting-beam"), "-o",        place.run,
                "--set", "mesh.cells=[24,64,8]",       "--threads", "1"};
    }

    /// Starts a solver, and freezes it once its events are `ripe`.
    static bool freezeWhen(QProcess &solver, const Workplace &place, const QStringList &arguments,
                           const std::function<bool(const RunState &)> &ripe)
    {
        solver.start(solverPath(), arguments);
        RunReader reader(place.run.toStdString());
        while (!solver.waitForFinished(2) && solver.state() != QProcess::NotRunning) {
            reader.poll();
            if (ripe(reader.state()))
                return ::kill(static_cast<pid_t>(solver.processId()), SIGSTOP) == 0;
        }
        return false;
    }

    static int endWith(QProcess &solver, int signal)
    {
        ::kill(static_cast<pid_t>(solver.processId()), signal);
        ::kill(static_cast<pid_t>(solver.processId()), SIGCONT);
        solver.waitForFinished(120'000);
        return solver.exitStatus() == QProcess::NormalExit ? solver.exitCode() : -1;
    }

    /// The exit status of a run that gets `signal` after its third frame.
    static int interrupt(const Workplace &place, int signal, const QStringList &more = {})
    {
        QProcess solver;
        const auto ripe = [](const RunState &state) { return state.frames.size() >= 3; };
        return freezeWhen(solver, place, steppedRun(place) + more, ripe) ? endWith(solver, signal)
                                                                         : -2;
    }

    static void verifyUnfinished(const Workplace &place, RunStatus status)
    {
        const RunReader reader = place.reader();
        QCOMPARE(reader.state().status, status);
        QVERIFY(!QFile::exists(place.run + "/summary.json"));
        for (const auto &[index, frame] : reader.state().frames)
            openFrame(reader.folder(), frame, FrameCheck::Checksum);
    }

    static void verifyAlike(const Workplace &place, const Workplace &unbrokenPlace,
                            double tolerance)
    {
        const RunReader resumed = place.reader();
        const RunReader unbroken = unbrokenPlace.reader();
        const HeatResult &result = unbroken.summary().value().result;
        const double allowed = tolerance * result.scale;
        QCOMPARE(resumed.state().status, RunStatus::Done);
        VERIFY_NEAR(resumed.summary()->result.peak, result.peak, allowed);
        for (std::size_t i = 0; i < result.probes.size(); ++i)
            VERIFY_NEAR(resumed.summary()->result.probePeaks.at(i).rise,
                        result.probePeaks.at(i).rise, allowed);
        VERIFY_NEAR(resumed.summary()->result.energy.lost, result.energy.lost,
                    tolerance * result.energy.absorbed);
        QCOMPARE(resumed.history().size(), unbroken.history().size());
        for (std::size_t i = 0; i < resumed.history().size(); ++i) {
            VERIFY_NEAR(resumed.history()[i].time, unbroken.history()[i].time, tolerance);
            VERIFY_NEAR(resumed.history()[i].probes[0], unbroken.history()[i].probes[0], allowed);
        }
        QCOMPARE(QDir(place.run + "/frames").entryList(QDir::Files).size(),
                 unbroken.state().run.frames);
        for (const auto &[index, frame] : unbroken.state().frames) {
            const FrameEvent &other = resumed.state().frames.at(index);
            QCOMPARE(other.cells, frame.cells);
            VERIFY_NEAR(other.peak, frame.peak, allowed);
            openFrame(resumed.folder(), other, FrameCheck::Checksum);
        }
    }

    Workplace m_unbroken;

private slots:
    void initTestCase() { VERIFY_STATUS(runSolver(steppedRun(m_unbroken)), 0); }

    void goesOnAfterASignal_data()
    {
        QTest::addColumn<int>("signal");
        QTest::addColumn<QStringList>("runOptions");
        QTest::addColumn<QStringList>("resumeOptions");
        QTest::addColumn<bool>("fromCheckpoint");
        QTest::newRow("SIGTERM") << SIGTERM << QStringList() << QStringList() << true;
        QTest::newRow("SIGINT, then OpenCL")
            << SIGINT << QStringList() << QStringList{"--backend", "opencl"} << true;
        QTest::newRow("SIGUSR1 on OpenCL")
            << SIGUSR1 << QStringList{"--backend", "opencl"} << QStringList() << true;
        QTest::newRow("SIGKILL") << SIGKILL << QStringList{"--checkpoint-every", "0"}
                                 << QStringList() << true;
        QTest::newRow("SIGKILL before any checkpoint")
            << SIGKILL << QStringList() << QStringList() << false;
    }

    void goesOnAfterASignal()
    {
        QFETCH(int, signal);
        QFETCH(QStringList, runOptions);
        QFETCH(QStringList, resumeOptions);
        QFETCH(bool, fromCheckpoint);
        const Workplace place;
        QCOMPARE(interrupt(place, signal, runOptions), signal == SIGKILL ? -1 : 130);
        verifyUnfinished(place, signal == SIGKILL ? RunStatus::Running : RunStatus::Cancelled);
        const std::string firstFrame = place.reader().state().frames.at(0).file;

        const Finished finished = runSolver(QStringList{"resume", place.run} + resumeOptions);
        VERIFY_STATUS(finished, 0);
        QCOMPARE(finished.err.contains("starts over"), !fromCheckpoint);
        QCOMPARE(place.reader().state().frames.at(0).file == firstFrame, fromCheckpoint);
        QCOMPARE(place.reader().state().attempt, 2);
        QCOMPARE(place.summary()["backend"], resumeOptions.isEmpty() ? "cpu" : "opencl");
        verifyAlike(place, m_unbroken, 1e-7);
    }

    void goesOnInTheMiddleOfRefining()
    {
        const auto arguments = [](const Workplace &place) {
            return QStringList{
                "run",   examplePath("silica-disc"), "-o",    place.run,       "--threads", "1",
                "--set", "run.tolerance=1e-6",       "--set", "run.frames=200"};
        };
        const Workplace unbroken;
        VERIFY_STATUS(runSolver(arguments(unbroken)), 0);
        const Workplace place;
        QProcess solver;
        QVERIFY(freezeWhen(solver, place, arguments(place),
                           [](const RunState &state) { return state.pass.pass > 0; }));
        QCOMPARE(endWith(solver, SIGTERM), 130);
        VERIFY_STATUS(runSolver({"resume", place.run}), 0);
        verifyAlike(place, unbroken, 1e-7);
    }

    void goesOnInALongTrain_data()
    {
        QTest::addColumn<int>("frames");
        for (const int frames : {2, 5, 9})
            QTest::addRow("after %d frames", frames) << frames;
    }

    /// The steps after a checkpoint start without a prediction, and differ within the estimate.
    void goesOnInALongTrain()
    {
        QFETCH(int, frames);
        const auto arguments = [](const Workplace &place) {
            // Two beams keep it on meshes, which save their fields.
            return QStringList{
                "run",
                sourcePath("tests/cases/slow/silica-megahertz.toml"),
                "-o",
                place.run,
                "--threads",
                "1",
                "--set",
                "beam.0.power=1 W",
                "--set",
                "beam.1={power=1 W, radius=30 um, pulse={duration=300 fs, rate=1 MHz}}"};
        };
        const Workplace place;
        QProcess solver;
        QVERIFY(freezeWhen(solver, place, arguments(place), [&](const RunState &state) {
            return std::ssize(state.frames) >= frames;
        }));
        QCOMPARE(endWith(solver, SIGTERM), 130);
        const std::string firstFrame = place.reader().state().frames.at(0).file;
        VERIFY_STATUS(runSolver({"resume", place.run}), 0);
        QCOMPARE(place.reader().state().frames.at(0).file, firstFrame);
        const HeatResult result = place.reader().summary().value().result;
        VERIFY_NEAR(result.peak, 73.59, 0.005 + result.errorEstimate.value());
        VERIFY_NEAR(result.energy.incident, 0.2, 1e-9);
        VERIFY_NEAR(result.energy.residual(), 0, 1e-6 * result.energy.absorbed);
        VERIFY_NEAR(result.troughs.front().time, 1e-6, 1e-15);
    }

    void goesOnOnADiscAroundTheSpot_data()
    {
        QTest::addColumn<bool>("isOnMeshes");
        QTest::newRow("on meshes") << true;
        QTest::newRow("on spectral grids, whose pass begins again") << false;
    }

    /// The spot is 200 radii from the rim, and heats as the centred one does.
    void goesOnOnADiscAroundTheSpot()
    {
        QFETCH(bool, isOnMeshes);
        const Workplace place;
        QStringList arguments{"run",       sourcePath("tests/cases/slow/silicon-pulses.toml"),
                              "-o",        place.run,
                              "--threads", "1",
                              "--set",     "sample.diameter=50 mm",
                              "--set",     "beam.0.position=[\"3 mm\", \"4 mm\"]"};
        if (isOnMeshes)
            arguments << "--set"
                      << "beam.0.pulse.energy=10 uJ"
                      << "--set"
                      << "beam.1={radius=100 um, reflectance=0.37, position=[3 mm, 4 mm], "
                         "pulse={duration=10 ns, energy=10 uJ, rate=10 kHz}}";
        QProcess solver;
        QVERIFY(freezeWhen(solver, place, arguments,
                           [](const RunState &state) { return state.frames.size() >= 3; }));
        QCOMPARE(endWith(solver, SIGTERM), 130);
        const std::string firstFrame = place.reader().state().frames.at(0).file;
        VERIFY_STATUS(runSolver({"resume", place.run}), 0);
        QCOMPARE(place.reader().state().frames.at(0).file == firstFrame, isOnMeshes);
        const HeatResult result = place.reader().summary().value().result;
        VERIFY_NEAR(result.peak, 282.67, 0.005 + result.errorEstimate.value());
        VERIFY_NEAR(result.peakPosition[0], 3e-3, 1e-6);
        VERIFY_NEAR(result.peakPosition[1], 4e-3, 1e-6);
        QCOMPARE(result.probes.size(), 1U);
    }

    void goesOnAfterAFullDisk()
    {
        const Workplace place;
        const Finished full =
            runProgram("prlimit", QStringList{"--fsize=60000", solverPath()} + steppedRun(place));
        VERIFY_STATUS(full, 1);
        VERIFY_CONTAINS(full.err, "File too large");
        verifyUnfinished(place, RunStatus::Failed);
        QVERIFY(full.err.contains(QString::fromStdString(place.reader().state().failure)));
        VERIFY_STATUS(runSolver({"resume", place.run}), 0);
        verifyAlike(place, m_unbroken, 1e-7);
    }

    void refusesAnEditedCaseAndStartsOverAfterDamage()
    {
        const Workplace place;
        QCOMPARE(interrupt(place, SIGTERM), 130);
        const QByteArray stored = readFile(place.run + "/case.toml");
        writeFile(place.run + "/case.toml", QByteArray(stored).replace("20 W", "30 W"));
        const auto before = place.contents();
        const Finished edited = runSolver({"resume", place.run});
        VERIFY_STATUS(edited, 2);
        VERIFY_CONTAINS(edited.err, "case.toml has been changed");
        QCOMPARE(place.contents(), before);

        writeFile(place.run + "/case.toml", stored);
        writeFile(place.run + "/checkpoint/state.bin", before["checkpoint/state.bin"].chopped(100));
        const Finished damaged = runSolver({"resume", place.run});
        VERIFY_STATUS(damaged, 0);
        VERIFY_CONTAINS(damaged.err, "damaged");
        verifyAlike(place, m_unbroken, 1e-7);
    }

    void onlyTidiesAFinishedRun()
    {
        const auto before = m_unbroken.contents();
        writeFile(m_unbroken.run + "/frames/00000-a1-e1.h5", "superseded");
        const Finished finished = runSolver({"resume", m_unbroken.run});
        VERIFY_STATUS(finished, 0);
        VERIFY_CONTAINS(finished.out, "already done");
        QCOMPARE(m_unbroken.contents(), before);
    }

    void endsAtOnceOnASecondSignal()
    {
        for (const int requests : {1, 2}) {
            const pid_t child = ::fork();
            if (child == 0) {
                catchStopSignals();
                ::raise(SIGINT);
                ::raise(SIGINT); // An echo of the first.
                ::usleep(300'000);
                if (requests == 2)
                    ::raise(SIGINT);
                ::_exit(stopWasSignalled() ? 0 : 1);
            }
            int status = 0;
            QCOMPARE(::waitpid(child, &status, 0), child);
            QVERIFY(WIFEXITED(status));
            QCOMPARE(WEXITSTATUS(status), requests == 2 ? 130 : 0);
        }
    }

    void keepsASecondSolverOut()
    {
        const Workplace place;
        QProcess solver;
        QVERIFY(freezeWhen(solver, place, steppedRun(place),
                           [](const RunState &state) { return state.seq > 0; }));
        for (const QStringList &arguments :
             {steppedRun(place) << "--force", QStringList{"resume", place.run}}) {
            const Finished second = runSolver(arguments);
            VERIFY_STATUS(second, 2);
            VERIFY_CONTAINS(second.err, "Another solver");
        }
        QCOMPARE(endWith(solver, SIGCONT), 0);
        verifyAlike(place, m_unbroken, 1e-12);
    }
};

BEAMHEAT_TEST(ResumeTest)
#include "ResumeTest.moc"
