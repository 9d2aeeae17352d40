#include "display/ResultModel.h"
#include "driver/Driver.h"
#include "scene/SceneView.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QDir>

#include <csignal>
#include <unistd.h>

using namespace beamheat;
using testing::Driver;

namespace {

constexpr double discCentreRise = 0.00228034; // Of silica-disc, from its Fourier-Bessel series.

/// Our children that were started with --standby.
QList<pid_t> standbySolvers()
{
    QList<pid_t> found;
    const QByteArray parent = "\nPPid:\t" + QByteArray::number(::getpid()) + '\n';
    for (const QString &process : QDir("/proc").entryList({"[1-9]*"}, QDir::Dirs)) {
        const auto holds = [&](const char *name, const QByteArray &part) {
            QFile file("/proc/" + process + name);
            return file.open(QIODevice::ReadOnly) && file.readAll().contains(part);
        };
        if (holds("/status", parent) && holds("/cmdline", "--standby"))
            found << process.toInt();
    }
    return found;
}

} // namespace

class LiveTest : public QObject
{
    Q_OBJECT
private slots:
    void anEditIsPreviewedAndThenRefined()
    {
        Driver driver;
        driver.open("silica-disc");
        driver.settle();
        QStringList badges;
        connect(&driver.session().runs, &CaseRuns::changed, &driver.scene(),
                [&] { badges << driver.scene().badge(); });
        driver.page("Beams");
        driver.type("beam.0.power", "3 W");
        QCOMPARE(driver.text("standing"), "Out of date");
        const HeatResult result = driver.settle().result;
        driver.session().runs.disconnect(&driver.scene());
        QVERIFY(badges.contains("Preview"));
        QCOMPARE(badges.last(), "");
        VERIFY_NEAR(result.probes[0], 3 * discCentreRise, 3e-3 * discCentreRise);
        QVERIFY(driver.session().jobs.jobs().isEmpty());
    }

    void aNewerEditCancelsTheOlder()
    {
        Driver driver;
        driver.open("silica-disc");
        driver.settle();
        QSet<double> shown;
        connect(&driver.results(), &ResultModel::runChanged, &driver.scene(),
                [&] { shown << driver.results().run()->solved.beams[0].power; });
        for (const char *power : {"2 W", "3 W", "4 W"})
            driver.session().document.edit(
                "Power", [&](CaseDraft &draft) { draft.setInput("beam.0.power", power); });
        VERIFY_NEAR(driver.settle().result.probes[0], 4 * discCentreRise, 4e-3 * discCentreRise);
        QCOMPARE(shown, QSet<double>{4});
        const QDir scratch(driver.session().runs.onScreen()->record().folder + "/..");
        AWAIT_EQUAL(scratch.entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 1);
    }

    void aSolverWaitsForEachEdit()
    {
        {
            Driver driver;
            driver.open("silica-disc");
            driver.settle();
            driver.page("Beams");
            for (const int watts : {2, 3, 4}) {
                AWAIT_EQUAL(standbySolvers().size(), 1);
                const pid_t waiting = standbySolvers().first();
                if (watts == 3) { // The edit must not depend on it.
                    ::kill(waiting, SIGKILL);
                    AWAIT(::kill(waiting, 0) != 0);
                }
                driver.type("beam.0.power", QString("%1 W").arg(watts));
                VERIFY_NEAR(driver.settle().result.probes[0] / watts, discCentreRise,
                            1e-3 * discCentreRise);
                QVERIFY(!standbySolvers().contains(waiting));
            }
            AWAIT_EQUAL(standbySolvers().size(), 1);
        }
        QVERIFY(standbySolvers().isEmpty());
    }

    void aCostlyCaseWaitsForRun()
    {
        Driver driver;
        driver.open("silica-disc");
        driver.settle();
        driver.page("Run");
        driver.session().document.edit(
            "Mesh", [](CaseDraft &draft) { draft.setInput("mesh.cells", "256, 512, 64"); });
        AWAIT_EQUAL(driver.text("activity"), "Waiting for Run");
        QVERIFY(driver.text("advice").contains("too costly"));
        QCOMPARE(driver.scene().badge(), "Out of date");
        driver.press(QKeySequence::Undo);
        QCOMPARE(driver.scene().badge(), "");
    }

    void aMistakeMarksTheResult()
    {
        Driver driver;
        driver.open("silica-disc");
        driver.settle();
        driver.type("sample.radius", "-1 mm");
        QCOMPARE(driver.scene().badge(), "Out of date");
        QVERIFY(!driver.find("peak")->isEnabled());
        QVERIFY(!driver.session().runs.canCancel());
    }

    void aClickAddsAProbe()
    {
        Driver driver;
        driver.open("test-mass");
        driver.settle();
        QTest::mouseClick(driver.scene().canvas(), Qt::LeftButton, {},
                          driver.scene().canvasPosition({-0.05, 0.1}, 0).toPoint());
        AWAIT_EQUAL(driver.input("probe.2.name"), "probe");
        const Summary &summary = driver.settle();
        const Probe probe = driver.session().document.check().heatCase->probes.at(2);
        VERIFY_NEAR(std::hypot(probe.position.x + 0.05, probe.position.y - 0.1), 0, 0.005);
        QCOMPARE(probe.depth, 0);
        QVERIFY(driver.text("probes").contains(
            driver.results().formatTemperature(summary.result.probes.at(2))));
    }

    void warningsAreShownWithThePeak()
    {
        Driver driver;
        driver.open("pumped-rod", {"material.crystal.max_temperature=50 degC"});
        driver.settle();
        QVERIFY2(driver.text("warnings").contains("crystal"), qPrintable(driver.text("warnings")));
    }
};

BEAMHEAT_GUI_TEST(LiveTest)
#include "LiveTest.moc"
