#include "driver/Driver.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QDir>
#include <QDropEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>

using namespace beamheat;
using namespace beamheat::testing;

class FilesTest : public QObject
{
    Q_OBJECT
private slots:
    void savingKeepsUnitsAndComments()
    {
        Driver driver;
        driver.setLive(false);
        const QString file = driver.open("test-mass");
        driver.line("sample.radius")->setFocus();
        driver.line("sample.radius")->selectAll();
        QTest::keyClicks(driver.line("sample.radius"), "7 inch"); // Without Enter.
        driver.press(QKeySequence::Save);
        QCOMPARE(readFile(file), readFile(examplePath("test-mass")).replace("170 mm", "7 inch"));
        QVERIFY(!driver.window().isWindowModified());

        driver.restart();
        auto *recent = driver.find<QListWidget>("recent");
        QTest::mouseClick(recent->viewport(), Qt::LeftButton, {},
                          recent->visualItemRect(recent->item(0)).center());
        AWAIT_EQUAL(driver.input("sample.radius"), "7 inch");
    }

    void unsavedChangesAreAskedAbout()
    {
        Driver driver;
        driver.setLive(false);
        driver.press(QKeySequence::New);
        driver.type("title", "<i>Mine</i>");
        driver.press(QKeySequence::New);
        QVERIFY(driver.takeMessage().contains("<i>Mine</i>"));
        QCOMPARE(driver.input("title"), "<i>Mine</i>");
        driver.answer(QMessageBox::Cancel);
        QVERIFY(!driver.window().close());
        driver.answer(QMessageBox::Save);
        driver.answerWithFile(driver.path("mine"));
        QVERIFY(driver.window().close());
        QVERIFY(readFile(driver.path("mine.toml")).contains("<i>Mine</i>"));
    }

    void aFailedSaveLosesNothing()
    {
        Driver driver;
        driver.setLive(false);
        const QString file = driver.open("silica-disc");
        driver.type("sample.radius", "11 mm");
        writeFile(file, "# Someone else's work\n");
        driver.answer(QMessageBox::Cancel);
        driver.press(QKeySequence::Save);
        QCOMPARE(readFile(file), "# Someone else's work\n");

        QFile::remove(file);
        QDir().mkdir(file);
        driver.answer(QMessageBox::Yes);
        driver.press(QKeySequence::Save);
        QVERIFY(driver.takeMessage().contains("not saved"));
        QVERIFY(driver.window().isWindowModified());
    }

    void aBadFileIsRefusedAndTheCaseStays()
    {
        Driver driver;
        driver.setLive(false);
        driver.open("silica-disc");
        writeFile(driver.path("new.toml"), "format = 2\n");
        driver.answerWithFile(driver.path("new.toml"));
        driver.press(QKeySequence::Open);
        QVERIFY(driver.takeMessage().contains("format"));
        driver.window().start(driver.path(""));
        QVERIFY(driver.takeMessage().contains("not a run folder"));
        QCOMPARE(driver.input("layer.0.thickness"), "1 mm");
    }

    void aTableIsFoundWhereverTheCaseIsSaved()
    {
        Driver driver;
        driver.setLive(false);
        QDir().mkpath(driver.path("cases/deep"));
        writeFile(driver.path("cases/track.csv"), "t,x,y\n0,0,0\n10,4,0\n");
        driver.press(QKeySequence::New);
        driver.page("Beams");
        driver.click("beam.0.path");
        driver.choose("beam.0.path.kind", "Table");
        driver.type("beam.0.path.time_unit", "s");
        driver.answerWithFile(driver.path("cases/track.csv"));
        driver.click("beam.0.path.file");
        const auto farEnd = [&] {
            return driver.session().document.load().heatCase.beams[0].path->waypoints[1].position.x;
        };
        QCOMPARE(farEnd(), 4e-3);
        driver.answerWithFile(driver.path("cases/a.toml"));
        driver.trigger("save");
        QCOMPARE(driver.input("beam.0.path.file"), "track.csv");
        driver.type("beam.0.power", "5 W");
        driver.answerWithFile(driver.path("cases/deep/b.toml"));
        driver.trigger("save as");
        QCOMPARE(runSolver({"check", driver.path("cases/deep/b.toml")}).status, 0);
        driver.press(QKeySequence::Undo);
        QCOMPARE(driver.input("beam.0.path.file"), "../track.csv");
        QCOMPARE(farEnd(), 4e-3);
    }

    void changesSurviveACrash()
    {
        Driver driver;
        driver.setLive(false);
        const QString file = driver.open("silica-disc");
        driver.type("sample.radius", "9 mm");
        const QDir folder(driver.places().data + "/recovery");
        AWAIT_EQUAL(folder.entryList({"*.json"}).size(), 1);
        QVERIFY(driver.session().recovery.orphans().empty());
        // A crash leaves the copy behind, with nobody holding its lock.
        QFile::copy(folder.filePath(folder.entryList({"*.json"})[0]), folder.filePath("left.json"));
        driver.restart();
        QCOMPARE(folder.entryList({"*.json"}), QStringList{"left.json"});
        driver.onDialog([](QDialog *box) { QTest::keyClick(box, Qt::Key_Return); });
        driver.window().start();
        QCOMPARE(driver.line("sample.radius")->text(), "9 mm");
        QVERIFY(driver.window().isWindowModified());
        driver.press(QKeySequence::Save);
        QVERIFY(readFile(file).contains("9 mm"));
        QVERIFY(folder.entryList({"*.json"}).isEmpty());
    }

    void aDroppedRunFolderIsShownAndLeftAsItWas()
    {
        Driver driver;
        const QString run = driver.path("a run");
        QCOMPARE(runSolver({"run", examplePath("pumped-rod"), "-o", run, "--set",
                            "layer.0.material=sapphire"})
                     .status,
                 0);
        const QByteArray solved = readFile(run + "/case.toml");
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(run)});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&driver.window(), &enter);
        QVERIFY(enter.isAccepted());
        QCoreApplication::sendEvent(&driver.window(), &drop);
        AWAIT_EQUAL(driver.input("beam.0.power"), "25 W");
        driver.settle();
        QCOMPARE(QFileInfo(driver.session().runs.onScreen()->record().runFolder()), QFileInfo(run));

        driver.type("title", "Changed");
        driver.answerWithFile(driver.path("copy.toml"));
        driver.press(QKeySequence::Save);
        driver.press(Qt::ALT | Qt::Key_4);
        driver.answer(QMessageBox::Yes);
        driver.click("remove job");
        QVERIFY(driver.session().jobs.jobs().isEmpty());
        QCOMPARE(readFile(run + "/case.toml"), solved);
        QVERIFY(QFile::exists(driver.path("copy.toml")));
    }

    void theExportMenuWritesWhatIsOnScreen()
    {
        Driver driver;
        driver.open("silica-disc", {"run.frames=2"});
        const double peak = driver.settle().result.peak;
        driver.answerWithFile(driver.path("field.csv"));
        driver.trigger("exportField");
        driver.answerWithFile(driver.path("kept"));
        driver.trigger("save run");
        AWAIT(driver.session().settings.recent.contains(driver.path("kept")));
        AWAIT(QFile::exists(driver.path("field.csv")));

        const Finished exported =
            runProgram(BEAMHEAT_BIN_DIR "/beamheat",
                       {"export", driver.path("kept"), "--csv", driver.path("script.csv")});
        QCOMPARE(exported.status, 0);
        QCOMPARE(readFile(driver.path("script.csv")), readFile(driver.path("field.csv")));
        QCOMPARE(parseSummary(readFile(driver.path("kept/summary.json")).toStdString()).result.peak,
                 peak);
    }
};

BEAMHEAT_GUI_TEST(FilesTest)
#include "FilesTest.moc"
