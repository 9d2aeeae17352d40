#include "Workplace.h"
#include "support/Testing.h"
#include "text/Errors.h"

using namespace beamheat;
using namespace beamheat::testing;

class DamageTest : public QObject
{
    Q_OBJECT

    static Finished solve(const Workplace &place, const QStringList &more = {})
    {
        return place.solve(
            examplePath("silica-disc"),
            QStringList{"--set", "run.frames=2", "--set", "material.silica.thermo_optic=1e-5 1/K"} +
                more);
    }

private slots:
    void isNamedInPlainWords_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const char *file, const char *from, const char *to,
                            const char *message) {
            QTest::newRow(name) << file << QByteArray(from) << QByteArray(to) << message;
        };
        row("a key", "events.jsonl", "\"size\"", "\"sise\"", "\"size\" is missing");
        row("a type", "events.jsonl", "\"resumed\":false", "\"resumed\":\"no\"",
            "record 2, a value is of the wrong kind");
        row("not JSON", "events.jsonl", "\"index\":1", "\"index\";1", "cannot be read");
        row("a time", "events.jsonl", "\"time_s\":10.0", "\"time_s\":11.0", "not the frame");
        row("the summary", "summary.json", "\"scale_K\"", "\"scale_C\"", "\"scale_K\" is missing");
        row("the history", "history.csv", "\n10,", "\n1p,", "history.csv is damaged");
        row("the case", "case.toml", "10 s", "11 s", "case.toml has been changed");
    }

    void isNamedInPlainWords()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, message);
        const Workplace place;
        VERIFY_STATUS(solve(place), 0);
        const QString path = place.run + '/' + file;
        QVERIFY(readFile(path).contains(from));
        writeFile(path, readFile(path).replace(from, to));
        const Finished refused = runSolver({"lens", place.run});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, message);
        VERIFY_STATUS(solve(place, {"--force"}), 0);
        VERIFY_STATUS(runSolver({"lens", place.run}), 0);
    }

    void noFlippedBitInARecordShowsALibrarysWords()
    {
        const Workplace place;
        VERIFY_STATUS(solve(place), 0);
        for (const QString &path : {place.run + "/events.jsonl", place.run + "/summary.json"}) {
            const QByteArray whole = readFile(path);
            int refusals = 0;
            for (qsizetype at = 0; at < whole.size(); at += 3) {
                QByteArray damaged = whole;
                damaged[at] = static_cast<char>(whole[at] ^ 1 << at % 8);
                writeFile(path, damaged);
                try {
                    place.reader();
                } catch (const InputError &error) {
                    ++refusals;
                    QVERIFY2(!QString(error.what()).contains("exception"), error.what());
                }
            }
            QVERIFY(refusals > whole.size() / 12);
            writeFile(path, whole);
        }
    }

    void aFrameIsCheckedUnlessTheCallerDeclines()
    {
        const Workplace place;
        VERIFY_STATUS(solve(place), 0);
        const FrameEvent frame = place.reader().state().frames.at(1);
        const QString path = place.run + '/' + frame.file.c_str();
        QByteArray bytes = readFile(path);
        bytes[bytes.size() / 2] = static_cast<char>(bytes[bytes.size() / 2] ^ 1);
        writeFile(path, bytes);
        QVERIFY_THROWS_EXCEPTION(InputError, openFrame(place.run.toStdString(), frame));
        VERIFY_CONTAINS(runSolver({"lens", place.run}).err, "checksum");
    }
};

BEAMHEAT_TEST(DamageTest)
#include "DamageTest.moc"
