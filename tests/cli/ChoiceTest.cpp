#include "Workplace.h"
#include "driver/BackendChoice.h"
#include "driver/Resources.h"
#include "support/Oclgrind.h"
#include "support/Process.h"
#include "support/Testing.h"
#include "text/Errors.h"

#include <QDir>
#include <QTemporaryDir>

using namespace beamheat;
using namespace beamheat::testing;

/// Choices on machines unlike this one, from descriptions of them.
class ChoiceTest : public QObject
{
    Q_OBJECT

    const DeviceInfo m_processor{0, "processor", "", false, true};
    const DeviceInfo m_laptop{1, "laptop", "", true, false};
    const DeviceInfo m_first{2, "first", "", true, true};
    const DeviceInfo m_second{3, "second", "", true, true};

    static std::string picked(const SolveOptions &options, const std::vector<DeviceInfo> &devices)
    {
        const std::optional<DeviceShare> share = pickDevice(options, devices, 0, 1);
        return share ? share->device.name : "cpu";
    }

    static std::string machine(const QTemporaryDir &root, const QMap<QString, QByteArray> &files)
    {
        for (const auto &[name, text] : files.asKeyValueRange()) {
            QDir().mkpath(QFileInfo(root.filePath(name)).path());
            writeFile(root.filePath(name), text);
        }
        return root.path().toStdString();
    }

private slots:
    void picksADevice()
    {
        QCOMPARE(picked({}, {}), "cpu");
        QCOMPARE(picked({}, {m_processor}), "cpu");
        QCOMPARE(picked({}, {m_processor, m_laptop}), "laptop");
        QCOMPARE(picked({}, {m_processor, m_laptop, m_first}), "first");
        QCOMPARE(picked({.precision = Precision::Double}, {m_processor, m_laptop}), "cpu");
        QCOMPARE(picked({.precision = Precision::Single}, {m_processor}), "processor");
        QCOMPARE(picked({.backend = BackendKind::OpenCl}, {m_processor, m_laptop}), "laptop");
        QCOMPARE(picked({BackendKind::OpenCl, {}, Precision::Double}, {m_processor, m_laptop}),
                 "processor");
        QCOMPARE(picked({}, {m_first, {3, "card", "", true, true, 0, true}}), "card");
        QCOMPARE(picked({.device = 0}, {m_processor, m_first}), "processor");
        QVERIFY_THROWS_EXCEPTION(InputError, picked({BackendKind::OpenCl, 1, Precision::Double},
                                                    {m_processor, m_laptop}));
    }

    void theCpuTakesOverFromADeviceWithoutRoom()
    {
        NEEDS_OCLGRIND();
        const Workplace place;
        const auto onSmallDevice = [&](const QStringList &more) {
            return runProgram("oclgrind",
                              QStringList{"--global-mem-size", "7000", solverPath(), "run",
                                          examplePath("offset-window"), "-o", place.run, "--force",
                                          "--precision", "single", "--memory", "1GB"} +
                                  more);
        };
        const Finished automatic = onSmallDevice({});
        VERIFY_STATUS(automatic, 0);
        VERIFY_CONTAINS(automatic.err, "solved again on the CPU");
        VERIFY_NEAR(place.rise("spot"), 26.9612, 0.027); // From its series.
        const Finished demanded = onSmallDevice({"--backend", "opencl"});
        VERIFY_STATUS(demanded, 1);
        VERIFY_CONTAINS(demanded.err, "out of memory");
    }

    void spreadsRanksOverTheBestDevices()
    {
        for (int rank = 0; rank < 3; ++rank) {
            const DeviceShare share =
                pickDevice({}, {m_processor, m_laptop, m_first, m_second}, rank, 3).value();
            QCOMPARE(share.device.name, rank == 1 ? "second" : "first");
            QCOMPARE(share.ranks, rank == 1 ? 1 : 2);
        }
    }

    void wantsAGpuForMuchWorkOnManyCells()
    {
        QVERIFY(gainsFromGpu({{256, 1024, 64}, "", 0, 100}, false));
        QVERIFY(!gainsFromGpu({{48, 192, 24}, "", 0, 20}, true));
        QVERIFY(!gainsFromGpu({{40, 1, 20}, "", 0, 1e9}, true));
    }

    void heedsTheTightestControlGroup()
    {
        const QTemporaryDir root;
        const std::string path =
            machine(root, {{"proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable:   8000000 kB\n"},
                           {"proc/self/cgroup", "0::/job/step\n"},
                           {"sys/fs/cgroup/job/memory.max", "3000000000\n"},
                           {"sys/fs/cgroup/job/memory.current", "1000000000\n"},
                           {"sys/fs/cgroup/job/memory.stat",
                            "anon 1\ninactive_file 400000000\nactive_file 100000000\n"},
                           {"sys/fs/cgroup/job/cpu.max", "250000 100000\n"},
                           {"sys/fs/cgroup/job/step/memory.max", "max\n"},
                           {"sys/fs/cgroup/job/step/cpu.max", "max 100000\n"}});
        QCOMPARE(nodeMemory(path), 2.5e9);
        QCOMPARE(cpuQuota(path), 2.5);
        machine(root, {{"proc/self/cgroup", "0::/\n"}});
        QCOMPARE(nodeMemory(path), 8.192e9);
        QVERIFY(std::isinf(cpuQuota(path)));
    }

    void readsControlGroupsOfVersion1()
    {
        const QTemporaryDir root;
        const std::string path = machine(
            root, {{"proc/meminfo", "MemAvailable: 8000000 kB\n"},
                   {"proc/self/cgroup", "5:cpuset:/other\n4:memory:/slurm\n3:cpu,cpuacct:/slurm\n"},
                   {"sys/fs/cgroup/memory/slurm/memory.limit_in_bytes", "2000000000\n"},
                   {"sys/fs/cgroup/memory/slurm/memory.usage_in_bytes", "500000000\n"},
                   {"sys/fs/cgroup/cpu,cpuacct/slurm/cpu.cfs_quota_us", "400000\n"},
                   {"sys/fs/cgroup/cpu,cpuacct/slurm/cpu.cfs_period_us", "100000\n"}});
        QCOMPARE(nodeMemory(path), 1.5e9);
        QCOMPARE(cpuQuota(path), 4.0);
    }
};

BEAMHEAT_TEST(ChoiceTest)
#include "ChoiceTest.moc"
