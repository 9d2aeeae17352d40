#include "driver/SelfTest.h"
#include "Workplace.h"
#include "driver/BackendChoice.h"
#include "support/Backends.h"
#include "support/Oclgrind.h"
#include "support/Testing.h"
#include "text/Errors.h"

#include <QDir>

using namespace beamheat;
using namespace beamheat::testing;

/// `selftest`, what it keeps, and what `--backend auto` makes of that.
class SelfTestTest : public QObject
{
    Q_OBJECT

    struct User : Workplace {
        Environment environment{{"XDG_STATE_HOME", path("state")}};
        QString file = path("state/beamheat/devices.json");

        std::vector<DeviceRecord> records() const { return readDeviceRecords(file.toStdString()); }
        void keep(const DeviceRecord &record) const
        {
            keepDeviceRecord(file.toStdString(), record);
        }

        /// The backend that a small case gets.
        QString backend(const QStringList &more = {}, int threads = 1) const
        {
            const Finished ended = solve(
                examplePath("silica-disc"),
                QStringList{"--force", "--threads", QString::number(threads)} + more, environment);
            return ended.status != 0 ? ended.err : summary()["backend"].toString();
        }
    };

    const QStringList m_quickly{"selftest", "--threads", "1",  "--memory",
                                "50MB",     "--seconds", "900"};

    /// Against a CPU that takes a second for a million cells.
    static DeviceRecord timed(const DeviceInfo &device, double seconds)
    {
        return {DeviceKey::of(device, Precision::Double),
                false,
                1,
                1,
                {{1e3, seconds / 100}, {1e6, seconds}},
                {{1e3, 1e-3}, {1e6, 1}}};
    }

    static DeviceRecord farFaster(const DeviceInfo &device)
    {
        return {DeviceKey::of(device, Precision::Double), false, 1, 0, {{1, 1e-9}}, {{1, 1}}};
    }

private slots:
    void passesFromABareBinaryAndKeepsItsTimes()
    {
        const User user;
        QVERIFY(QFile::copy(solverPath(), user.path("solver")));
        const Finished test = runProgram(user.path("solver"), m_quickly, user.environment);
        QVERIFY2(test.status == 0, qPrintable(test.out + test.err));
        const qsizetype backends = std::ssize(openClDevices()) + 1;
        QCOMPARE(test.out.count("Passed."), backends);
        QCOMPARE(test.out.count(" right "), 6 * backends);
        QCOMPARE(test.out.count("64 x 128 x 32"), backends);
        QVERIFY(!test.out.contains("128 x 256 x 64")); // It would not fit.
        VERIFY_CONTAINS(test.out, "Over the CPU's speed");
        QCOMPARE(std::ssize(user.records()), backends - 1);
        QVERIFY(user.records().back().comparesWith(1));
        QVERIFY(user.records().back().key == DeviceKey::of(openClDevices()[0], Precision::Double));
    }

    void theLaunchesOfAGpuPassToo()
    {
        const BackendTest test =
            testBackend([] { return backendNamed("wide-single"); }, {50'000'000, 900});
        QCOMPARE(test.failure, "");
        QCOMPARE(test.examples.size(), 6);
        for (const ExampleCheck &example : test.examples)
            QVERIFY2(example.verdict == Verdict::Right, example.name.c_str());
    }

    /// Its direct solves are right, but what its probes read is 3 % too high.
    void aWrongAnswerIsCaught()
    {
        struct Boastful : AlteredCpu {
            void launch(Kernel kernel, Work work, Arguments arguments) override
            {
                AlteredCpu::launch(kernel, work, arguments);
                if (kernel != Kernel::Gather)
                    return;
                const Argument &out = arguments.end()[-1];
                AlteredCpu::launch(Kernel::Combine, work,
                                   {std::int64_t{0}, work.values, 1.03, out, 0.0, out, out});
            }
        };
        const BackendTest test =
            testBackend([] { return std::make_shared<Boastful>(); }, {50'000'000, 900});
        QCOMPARE(test.failure, "");
        QCOMPARE(test.verdict(), Verdict::Wrong);
        QCOMPARE(test.examples.back().verdict, Verdict::Wrong);
        VERIFY_NEAR(test.examples.back().error, 0.03, 0.01);
    }

    /// The driver is made to compile a fault into the kernels.
    void aWrongDeviceFailsAndIsNotUsed()
    {
        NEEDS_OCLGRIND();
        const User user;
        const QStringList faulty{"--build-options", "-Dfabs=-fabs", solverPath()};
        const Finished test = runProgram("oclgrind", faulty + m_quickly, user.environment);
        QVERIFY2(test.status == 1, qPrintable(test.out + test.err));
        VERIFY_CONTAINS(test.out, "FAILED: a direct solve");
        const QStringList run{"run", examplePath("silica-disc"), "-o", user.run};
        const Finished demanded = runProgram(
            "oclgrind", faulty + run + QStringList{"--backend", "opencl"}, user.environment);
        VERIFY_STATUS(demanded, 2);
        VERIFY_CONTAINS(demanded.err, "failed its selftest");
        VERIFY_STATUS(runProgram("oclgrind", faulty + run + QStringList{"--precision", "double"},
                                 user.environment),
                      0);
        VERIFY_NEAR(user.rise("centre"), silicaDiscRise, 1e-3 * silicaDiscRise);
        QCOMPARE(user.backend({"--backend", "opencl"}), "opencl"); // Other devices are not blamed.
    }

    void aTestThatIsCutOffClearsNothing()
    {
        const User user;
        user.keep({DeviceKey::of(openClDevices()[0], Precision::Double), true});
        const Finished test = runSolver({"selftest", "--seconds", "0"}, user.environment);
        VERIFY_STATUS(test, 3);
        VERIFY_CONTAINS(test.out, "not finished");
        QVERIFY(user.records().at(0).failed);
        VERIFY_STATUS(runSolver({"selftest", "--device", "99"}, user.environment), 2);
        VERIFY_CONTAINS(runSolver({"selftest", "--seconds", "0"}, user.withoutOpenCl()).out,
                        "No OpenCL device");
    }

    void autoGoesByTheRecord()
    {
        const User user;
        QCOMPARE(user.backend(), "cpu");
        DeviceRecord record = farFaster(openClDevices()[0]);
        user.keep(record);
        QCOMPARE(user.backend(), "opencl");
        QCOMPARE(user.backend({}, 2), "cpu");
        QCOMPARE(user.backend({"--backend", "cpu"}), "cpu");
        user.keep({.key = record.key, .failed = true, .threads = 7});
        QCOMPARE(user.backend(), "cpu");
        user.keep(record);
        QCOMPARE(user.backend(), "opencl");
        for (std::string DeviceKey::*part :
             {&DeviceKey::driver, &DeviceKey::processor, &DeviceKey::solver}) {
            const User other;
            DeviceRecord stale = record;
            stale.key.*part = "older";
            other.keep(stale);
            QCOMPARE(other.backend(), "cpu");
        }
    }

    void aDamagedRecordDoesNoHarm()
    {
        const User user;
        const DeviceRecord record = farFaster(openClDevices()[0]);
        user.keep(record);
        const QByteArray whole = readFile(user.file);
        const auto edited = [&](const char *from, const char *to) {
            return QByteArray(whole).replace(from, to);
        };
        for (const QByteArray &text :
             {whole.left(whole.size() / 2), QByteArray(), QByteArray(100000, '['), QByteArray("7"),
              edited("1e-09", "-1"), edited("1e-09", "null"), edited("1e-09", "1e999"),
              edited("onCpu", "other"), edited("\"format\": 1", "\"format\": \"1\"")}) {
            QVERIFY(text != whole);
            writeFile(user.file, text);
            QCOMPARE(user.backend(), "cpu");
            user.keep(record);
            QCOMPARE(readFile(user.file), whole);
        }
        const QByteArray newer = edited("\"format\": 1", "\"format\": 2");
        writeFile(user.file, newer);
        QCOMPARE(user.backend(), "cpu");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, user.keep(record));
        QCOMPARE(readFile(user.file), newer);
        QVERIFY(QFile::remove(user.file) && QDir().mkdir(user.file));
        QCOMPARE(user.backend(), "cpu");
    }

    void measurementsOutrankTheRuleOfThumb()
    {
        const DeviceInfo card{0, "card", "", true, true, 0, true};
        const DeviceInfo chip{1, "chip", "", true, true};
        const auto picked = [&](const std::vector<DeviceRecord> &records, RankLoad load) {
            const auto share = pickDevice(
                {}, worthwhileDevices({}, trustedDevices({}, {card, chip}, records), records, load),
                0, 1);
            return share ? share->device.name : "cpu";
        };
        const RankLoad large{.cells = 1e6, .solves = 1000, .isLarge = true};
        const RankLoad middling{.cells = 1e5, .solves = 100};
        QCOMPARE(picked({}, large), "card");
        QCOMPARE(picked({}, middling), "cpu");
        QCOMPARE(picked({}, {.cells = 1e6, .solves = 1000, .ranksOnNode = 4, .isLarge = true}),
                 "cpu");
        QCOMPARE(picked({timed(card, 0.2)}, middling), "card");
        QCOMPARE(picked({timed(card, 0.2)}, {.cells = 1e5, .solves = 3}), "cpu"); // It must start.
        QCOMPARE(picked({timed(card, 0.2)}, {.cells = 1e3, .solves = 1e6}), "cpu");
        QCOMPARE(picked({timed(card, 0.2)}, {.cells = 1e5, .solves = 100, .ranksOnNode = 8}),
                 "cpu");
        QCOMPARE(picked({timed(card, 0.2), timed(chip, 0.1)}, large), "chip");
        QCOMPARE(picked({timed(card, 2), timed(chip, 3)}, large), "cpu");
        QCOMPARE(picked({{DeviceKey::of(card, Precision::Double), true}}, large), "chip");
    }
};

BEAMHEAT_TEST(SelfTestTest)
#include "SelfTestTest.moc"
