#include "driver/Driver.h"
#include "scene/SceneView.h"
#include "support/GuiTesting.h"
#include "support/Process.h"
#include "widgets/Theme.h"
#include "window/Workbench.h"

#include <QAction>
#include <QDir>
#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>

using namespace beamheat;
using namespace beamheat::testing;

class HabitsTest : public QObject
{
    Q_OBJECT
private slots:
    void docksPaletteAndTargetAreRemembered()
    {
        Driver driver;
        driver.setLive(false);
        driver.open("silica-disc");
        const auto cornerLightness = [&] {
            return driver.scene().canvas()->grab().toImage().pixelColor(2, 2).lightness();
        };
        QVERIFY(cornerLightness() > 200);
        driver.trigger("dark");
        AWAIT(cornerLightness() < 60);
        driver.choose("engine", "CPU");
        driver.window().workbench()->addDockWidget(Qt::LeftDockWidgetArea,
                                                   driver.find<QDockWidget>("results dock"));
        QVERIFY(driver.window().close());
        applyTheme(false);

        driver.restart();
        driver.open("silica-disc");
        const auto area = [&] {
            return driver.window().workbench()->dockWidgetArea(
                driver.find<QDockWidget>("results dock"));
        };
        QCOMPARE(area(), Qt::LeftDockWidgetArea);
        QVERIFY(cornerLightness() < 60);
        QCOMPARE(driver.find("engine")->property("currentText"), "CPU");
        QVERIFY(!driver.session().runs.isLive());
        driver.trigger("reset layout");
        QCOMPARE(area(), Qt::RightDockWidgetArea);
        driver.trigger("dark");
    }

    void itFitsASmallLaptop()
    {
        constexpr QSize room(1366, 700); // Less a title bar and a task bar.
        Driver driver;
        driver.window().resize(room);
        driver.open("film-on-silicon");
        driver.settle();
        for (const char *page : {"Sample", "Materials", "Beams", "Cooling", "Probes", "Run"}) {
            driver.page(page);
            QTest::qWait(30);
            for (const QScrollArea *area : driver.window().findChildren<QScrollArea *>())
                QVERIFY2(!area->horizontalScrollBar()->isVisible(), page);
        }
        QCOMPARE(driver.window().size(), room);
        const QSize picture = driver.scene().canvas()->size();
        QVERIFY2(picture.width() > 600 && picture.height() > 240, QTest::toString(picture));
    }

    void itSaysWhetherItCanDraw() // CMakeLists.txt also runs this without OpenGL.
    {
        Driver driver;
        driver.open("test-mass");
        VERIFY_NEAR(driver.settle().result.peak, 4.5, 4.5e-3);
        QVERIFY(driver.text("peak").startsWith("24.50"));
        QCOMPARE(driver.scene().openGlProblem().contains("OpenGL"),
                 qgetenv("QT_XCB_GL_INTEGRATION") == "none");
    }

    void noShortcutHasTwoMeanings()
    {
        const Driver driver;
        QSet<QKeySequence> taken;
        for (const QAction *action : driver.window().findChildren<QAction *>()) {
            for (const QKeySequence &keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken << keys;
            }
        }
        QVERIFY(taken.contains(QKeySequence::Save));
    }

    void markupInANameStaysText()
    {
        Driver driver;
        driver.open("test-mass", {"probe.0.name=<h1>big</h1>"});
        driver.settle();
        int seen = 0;
        for (const QLabel *label : driver.window().findChildren<QLabel *>()) {
            if (label->text().contains("<h1>")) {
                QCOMPARE(label->textFormat(), Qt::PlainText);
                ++seen;
            }
        }
        QVERIFY(seen > 0);
    }

    void whatANewerVersionWroteIsLeftAlone()
    {
        const QByteArray newer = R"({"format": 2, "recent": 7})";
        QStringList files;
        Driver driver([&](const Places &places) {
            files = {places.configuration + "/settings.json", places.data + "/jobs/a/job.json",
                     places.data + "/recovery/a.json"};
            for (const QString &file : files) {
                QDir().mkpath(QFileInfo(file).path());
                writeFile(file, newer);
            }
        });
        driver.setLive(false);
        driver.open("silica-disc");
        QVERIFY(driver.takeMessage().contains("newer Beamheat"));
        QVERIFY(driver.session().jobs.unreadable().value(0).contains("newer Beamheat"));
        QVERIFY(driver.window().close());
        driver.restart();
        for (const QString &file : files)
            QCOMPARE(readFile(file), newer);
    }

    void theProgramExplainsItsUsage()
    {
        const Finished help = runProgram(BEAMHEAT_BIN_DIR "/beamheat", {"--help"});
        QVERIFY(help.status == 0 && help.out.contains("CASE or RUN"));
        QCOMPARE(runProgram(BEAMHEAT_BIN_DIR "/beamheat", {"--frobnicate"}).status, 2);
    }
};

BEAMHEAT_GUI_TEST(HabitsTest)
#include "HabitsTest.moc"
