#include "support/Process.h"
#include "support/Testing.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace beamheat::testing;

/// The plan against what the system counts.
class MemoryPlanTest : public QObject
{
    Q_OBJECT

    /// The most bytes that the solver holds.
    static double bytesHeld(const QStringList &ofCase)
    {
        const QTemporaryDir folder;
        // The address sanitizer would hold on to freed memory.
        const QString sanitizer = qEnvironmentVariable("ASAN_OPTIONS") + ":quarantine_size_mb=0";
        const Finished run = runProgram(
            "/usr/bin/time",
            QStringList{"-f", "%M", "-o", folder.filePath("kib"), solverPath(), "run", "-o",
                        folder.filePath("run"), "--backend", "cpu", "--threads", "1"} +
                ofCase,
            {{"ASAN_OPTIONS", sanitizer}});
        return run.status == 0 ? 1024 * readFile(folder.filePath("kib")).trimmed().toDouble()
                               : qQNaN();
    }

private slots:
    void thePlanCoversARunWithoutMuchToSpare_data()
    {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<QString>("cells");
        const QString cells = "[100,128,32]";
        const QString once = "run={duration=\"1 us\", frames=1, tolerance=0.1}";
        // A steady run holds few fields, and needs more cells to stand out from the smallest run.
        QTest::newRow("steady") << "offset-window" << QStringList{"run={steady=true}"}
                                << "[200,128,64]";
        QTest::newRow("reduced") << "offset-window"
                                 << QStringList{once,
                                                "boundary.1={faces=[\"rim\"], angle=[\"0 deg\", "
                                                "\"90 deg\"], convection=\"9 W/(m^2 K)\"}"}
                                 << cells;
        QTest::newRow("stepped") << "orbiting-beam" << QStringList{once} << cells;
        QTest::newRow("with tables") << "hot-silicon" << QStringList{once} << cells;
    }

    void thePlanCoversARunWithoutMuchToSpare()
    {
        QFETCH(QString, example);
        QFETCH(QStringList, settings);
        QFETCH(QString, cells);
        QStringList ofCase{examplePath(example)};
        for (const QString &setting : settings)
            ofCase << "--set" << setting;
        const QStringList large = ofCase + QStringList{"--set", "mesh.cells=" + cells};
        const Finished check = runSolver(QStringList{"check", "--json"} + large);
        QVERIFY2(check.status == 0, qPrintable(check.err));
        const double plan = QJsonDocument::fromJson(check.out.toUtf8())["memory_bytes"].toDouble();
        const double held =
            bytesHeld(large) - bytesHeld(ofCase + QStringList{"--set", "mesh.cells=[4,4,4]"});
        // Memory comes in pages of 2 MiB, which adds up to a tenth to fields of this size.
        QVERIFY2(held <= 1.1 * plan && held >= plan / 2,
                 qPrintable(QString("%1 held, %2 planned").arg(held).arg(plan)));
    }
};

BEAMHEAT_TEST(MemoryPlanTest)
#include "MemoryPlanTest.moc"
