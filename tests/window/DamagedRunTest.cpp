#include "display/ResultModel.h"
#include "driver/Driver.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QDir>
#include <QSignalSpy>

using namespace beamheat;
using testing::Driver;

class DamagedRunTest : public QObject
{
    Q_OBJECT

    static QString solvedRun(const Driver &driver)
    {
        driver.setLive(false);
        testing::runSolver({"run", testing::examplePath("silica-disc"), "-o", driver.path("run")});
        return driver.path("run");
    }

private slots:
    void aFlippedBitInAFrameIsNotDrawn()
    {
        const Driver driver;
        const QString run = solvedRun(driver);
        const QString frame = QDir(run + "/frames").entryInfoList(QDir::Files).last().filePath();
        QByteArray bytes = testing::readFile(frame);
        bytes[bytes.size() / 2] = char(bytes[bytes.size() / 2] ^ 1);
        testing::writeFile(frame, bytes);
        const QSignalSpy failures(&driver.results(), &ResultModel::loadFailed);
        driver.window().start(run);
        Driver::waitFor([&] { return !failures.isEmpty(); }, "a message");
        QVERIFY(failures[0][0].toString().contains("checksum"));
        QVERIFY(!driver.results().field());
    }

    void otherDamageIsNamed_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("word");
        QTest::addColumn<QByteArray>("damaged");
        QTest::newRow("events") << "events.jsonl" << QByteArray("size") << QByteArray("sise");
        QTest::newRow("case") << "case.toml" << QByteArray("10 s") << QByteArray("11 s");
    }

    void otherDamageIsNamed()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, word);
        QFETCH(QByteArray, damaged);
        Driver driver;
        const QString run = solvedRun(driver);
        const QString path = run + '/' + file;
        testing::writeFile(path, testing::readFile(path).replace(word, damaged));
        driver.window().start(run);
        const QString message = driver.takeMessage();
        QVERIFY2(message.contains(file) && !message.contains("exception"), qPrintable(message));
        QVERIFY(!driver.results().field());
    }
};

BEAMHEAT_GUI_TEST(DamagedRunTest)
#include "DamagedRunTest.moc"
