#include "MadeRun.h"
#include "store/History.h"
#include "support/Process.h"
#include "support/Testing.h"
#include "text/Errors.h"

using namespace beamheat;
using namespace beamheat::testing;

class ReaderTest : public QObject
{
    Q_OBJECT

    static void finishedRun(const Scratch &scratch)
    {
        RunWriter writer = startMadeRun(scratch.run);
        writer.addHistory(madeRow(1));
        writeMadeFrame(writer, 0, madeMesh());
        writer.addHistory(madeRow(2));
        writer.finish(madeSummary());
    }

private slots:
    void followsARunFromBeforeItBegins()
    {
        const Scratch scratch;
        RunReader reader(scratch.run);
        QVERIFY(!reader.poll().any());
        QCOMPARE(reader.state().status, RunStatus::Waiting);

        RunWriter writer = startMadeRun(scratch.run);
        writer.addHistory(madeRow(1));
        writeMadeFrame(writer, 0, madeMesh());
        writeMadeFrame(writer, 1, madeMesh());
        writer.record(ProgressEvent{1, 0.5, 7});
        QCOMPARE(reader.poll().frames, (std::vector{0, 1}));
        QCOMPARE(reader.state().status, RunStatus::Running);
        QCOMPARE(reader.state().run.title, madeDescription().title);
        QCOMPARE(reader.state().progress.secondsLeft, 7.0);
        QCOMPARE(reader.history().size(), 1U);
        QVERIFY(!reader.poll().any());

        writer.startPass({2, {10, 12, 4}});
        writer.addHistory(madeRow(0.5));
        writeMadeFrame(writer, 0, madeMesh(10, 12));
        const RunReader::Changes changes = reader.poll();
        QVERIFY(changes.historyReplaced);
        QCOMPARE(changes.frames, std::vector{0});
        QCOMPARE(reader.history().size(), 1U);
        QCOMPARE(reader.history()[0].time, 0.5);
        QCOMPARE(openFrame(scratch.run, reader.state().frames.at(0)).mesh().rings(), 10);
        QCOMPARE(openFrame(scratch.run, reader.state().frames.at(1)).mesh().rings(), 5);
        QVERIFY(!reader.summary());

        writer.finish(madeSummary());
        reader.poll();
        QCOMPARE(reader.state().status, RunStatus::Done);
        QCOMPARE(summaryText(reader.summary().value()), summaryText(madeSummary()));
        QCOMPARE(reader.summary()->result.probes, madeSummary().result.probes);
    }

    void keepsTheDigitsOfAMillikelvinRise()
    {
        const HistoryRow row = madeRow(1.0 / 3);
        const HistoryRow read =
            parseHistoryLine(historyLine(row, madeDescription()), madeDescription()).value();
        QVERIFY(read.time == row.time && read.energy.lost == row.energy.lost);
        QCOMPARE(read.energy.missed, 5.0);
        VERIFY_NEAR(read.peak, row.peak, 6e-14);
        VERIFY_NEAR(read.minimum, row.minimum, 6e-14);
        VERIFY_NEAR(read.probes.at(1), row.probes[1], 6e-14);
    }

    void keepsUsersTextAsText()
    {
        QCOMPARE(csvText("spot-1"), "spot-1");
        QCOMPARE(csvText("=1+1"), "'=1+1");
        QCOMPARE(csvText("\t@x"), " '@x");
        QCOMPARE(csvText("a;=1"), "\"a;'=1\"");
        QCOMPARE(csvText("a,\"b\"\r\n"), "\"a,\"\"b\"\"  \"");
        QVERIFY(historyHeader(madeDescription())
                    .starts_with("time_s,peak_K,mean_K,minimum_K,probe_zeta_K,\"probe_=A1, "
                                 "\"\"b\"\"_K\",incident_J,"));
    }

    void takesNoLineBeforeItsEnd()
    {
        const Scratch whole;
        finishedRun(whole);
        const Scratch copy;
        std::filesystem::copy(whole.run, copy.run);
        const QByteArray events = readFile(whole.at("events.jsonl"));
        const QByteArray history = readFile(whole.at("history.csv"));
        RunReader reader(copy.run);
        for (qsizetype size = 0; size <= events.size(); ++size) {
            writeFile(copy.at("events.jsonl"), events.left(size));
            reader.poll();
            QCOMPARE(reader.state().seq, events.left(size).count('\n'));
            QCOMPARE(reader.state().status == RunStatus::Done, size == events.size());
        }
        for (qsizetype size = 0; size <= history.size(); ++size) {
            writeFile(copy.at("history.csv"), history.left(size));
            reader.poll();
            QCOMPARE(std::ssize(reader.history()),
                     std::max<qsizetype>(0, history.left(size).count('\n') - 1));
        }
    }

    void passesOverCutLinesAndUnknownRecords()
    {
        const Scratch scratch;
        startMadeRun(scratch.run);
        writeFile(
            scratch.at("events.jsonl"),
            readFile(scratch.at("events.jsonl")) + "{\"seq\":3,\"type\":\"do\n" +
                "{\"seq\":3,\"type\":\"lens\",\"attempt\":1}\n" +
                "{\"seq\":4,\"type\":\"failed\",\"attempt\":1,\"message\":\"why\",\"more\":1}\n");
        RunReader reader(scratch.run);
        QCOMPARE(reader.poll().events.size(), 4U);
        QCOMPARE(reader.state().status, RunStatus::Failed);
        QCOMPARE(reader.state().failure, "why");
    }

    void noticesAReplacedRun()
    {
        const Scratch scratch;
        finishedRun(scratch);
        RunReader reader(scratch.run);
        reader.poll();
        startMadeRun(scratch.run, true);
        QVERIFY(reader.poll().runReplaced);
        QCOMPARE(reader.state().status, RunStatus::Running);
        QVERIFY(reader.state().frames.empty() && reader.history().empty() && !reader.summary());
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const char *file, const char *from, const char *to,
                            const char *message) {
            QTest::newRow(name) << file << QByteArray(from) << QByteArray(to) << message;
        };
        row("newer run", "events.jsonl", "\"format\":1", "\"format\":2", "newer");
        row("newer summary", "summary.json", "\"format\": 1", "\"format\": 2", "newer");
        row("lost field", "events.jsonl", "\"size\"", "\"seize\"", "damaged");
        row("cut summary", "summary.json", "\"warnings\"", "", "damaged");
        row("frame above", "events.jsonl", "frames/", "frames/../../", "not a file of a run");
        row("frame at the root", "events.jsonl", "frames/", "/frames/", "not a file of a run");
        row("input above", "events.jsonl", "inputs/a", "inputs/../..", "not a file of a run");
    }

    void refuses()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, message);
        const Scratch scratch;
        finishedRun(scratch);
        const QString path = scratch.at(file.toStdString());
        writeFile(path, readFile(path).replace(from, to));
        const QString refusal = thrown<InputError>([&] { RunReader(scratch.run).poll(); });
        QVERIFY2(refusal.contains(message), qPrintable(refusal));
    }

    void survivesDeepNesting()
    {
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 parseEvent(std::string(200'000, '[') + std::string(200'000, ']')));
    }
};

BEAMHEAT_TEST(ReaderTest)
#include "ReaderTest.moc"
