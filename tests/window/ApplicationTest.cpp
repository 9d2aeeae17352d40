#include "window/Application.h"
#include "driver/Driver.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QDirIterator>
#include <QProcess>
#include <QThreadPool>

using namespace beamheat;
using testing::Driver;

namespace {

QMessageBox *shownFailure()
{
    for (QWidget *widget : QApplication::topLevelWidgets())
        if (widget->objectName() == "failure" && widget->isVisible())
            return qobject_cast<QMessageBox *>(widget);
    return nullptr;
}

/// The text of all files of that name below a folder.
QByteArray textBelow(const QString &folder, const QString &pattern)
{
    QByteArray text;
    for (QDirIterator files(folder, {pattern}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        if (QFile file(files.next()); file.open(QIODevice::ReadOnly))
            text += file.readAll();
    }
    return text;
}

/// A process of its own: edits a case, loses a worker thread, and prints the message that it shows.
int editAndLoseAThread(const QString &data)
{
    Driver driver([&](Places &places) { places.data = data; });
    driver.setLive(false);
    driver.open("silica-disc");
    driver.page("Beams");
    driver.type("beam.0.power", "123 W");
    driver.onDialog([](QDialog *dialog) {
        std::fprintf(stderr, "shown: %s\n",
                     qPrintable(qobject_cast<QMessageBox *>(dialog)->text()));
        dialog->accept();
    });
    QThreadPool::globalInstance()->start([] { throw std::runtime_error("the worker's cause"); });
    return QApplication::exec();
}

} // namespace

class ApplicationTest : public QObject
{
    Q_OBJECT

    /// The real program on an example, with all its folders in `home`.
    static void launch(QProcess &program, const QTemporaryDir &home,
                       const testing::Environment &more = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR"})
            environment.insert(name, home.path());
        for (const auto &[name, value] : more.toStdMap())
            environment.insert(name, value);
        program.setProcessEnvironment(environment);
        program.start(BEAMHEAT_BIN_DIR "/beamheat", {testing::examplePath("silica-disc")});
    }

private slots:
    void theProgramStartsAndSolves()
    {
        const QTemporaryDir home;
        QProcess program;
        launch(program, home);
        Driver::waitFor(
            [&] {
                return program.state() == QProcess::NotRunning ||
                       textBelow(home.path(), "summary.json").contains("\"rise_K\": 0.002");
            },
            "a result");
        const QByteArray said = program.readAllStandardError();
        QVERIFY2(program.state() == QProcess::Running && !said.contains("error"), said);
        QVERIFY2(QApplication::platformName() != "wayland" || said.isEmpty(), said);
        program.kill();
        program.waitForFinished();
    }

    void aFailureAtTheStartIsNamed()
    {
        const QTemporaryDir home;
        QProcess program;
        launch(program, home, {{"UDUNITS2_XML_PATH", home.filePath("none.xml")}});
        QByteArray said;
        Driver::waitFor(
            [&] {
                said += program.readAllStandardError();
                return said.contains("table of units") || program.state() == QProcess::NotRunning;
            },
            "a message");
        QVERIFY2(said.contains("beamheat: error: The table of units cannot be read"), said);
        program.kill();
        program.waitForFinished();
    }

    void aSlotsExceptionIsShownAndTheWorkGoesOn()
    {
        Driver driver;
        driver.setLive(false);
        driver.open("silica-disc");
        driver.page("Beams");
        driver.type("beam.0.power", "123 W");
        QTimer repeating;
        int thrown = 0;
        connect(&repeating, &QTimer::timeout, [&] {
            ++thrown;
            throw std::out_of_range("the slot's cause");
        });
        for (const int count : {1, 2}) {
            repeating.start(0);
            Driver::waitFor([&] { return thrown >= count && shownFailure(); }, "a message");
            repeating.stop();
        }
        QVERIFY(shownFailure()->text().contains("the slot's cause"));
        QVERIFY(textBelow(driver.places().data + "/recovery", "*.json").contains("123 W"));
        QCoreApplication::processEvents();
        shownFailure()->accept();
        QVERIFY(!shownFailure());

        driver.click("run button");
        QVERIFY(driver.settle().result.peak > 0);
    }

    void aThreadsExceptionIsShownAndTheWorkIsOfferedBack()
    {
        const QTemporaryDir data;
        const testing::Finished ended = testing::runProgram(
            QCoreApplication::applicationFilePath(),
            {"ApplicationTest", "--lose-a-thread", data.path()}, {{"TMPDIR", data.path()}});
        QVERIFY2(ended.status == 1 && ended.err.section("shown:", 1).contains("the worker's cause"),
                 qPrintable(ended.err));

        Driver driver([&](Places &places) { places.data = data.path(); });
        const std::vector<Recovery::Orphan> orphans = driver.session().recovery.orphans();
        QCOMPARE(orphans.size(), 1);
        driver.session().recovery.restore(orphans[0]);
        QCOMPARE(driver.input("beam.0.power"), "123 W");
    }
};

int runApplicationTest(int argc, char **argv)
{
    const Application application(argc, argv);
    if (QApplication::arguments().value(1) == "--lose-a-thread")
        return editAndLoseAThread(QApplication::arguments().value(2));
    ApplicationTest suite;
    return QTest::qExec(&suite, argc, argv);
}

#include "ApplicationTest.moc"
