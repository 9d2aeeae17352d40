#include "MadeRun.h"
#include "support/Process.h"
#include "support/Testing.h"
#include "text/Errors.h"

using namespace beamheat;
using namespace beamheat::testing;

class WriterTest : public QObject
{
    Q_OBJECT

    static void saveCheckpoint(RunWriter &writer, const std::vector<double> &second = {4, 5, 6})
    {
        CheckpointWriter checkpoint = writer.beginCheckpoint(
            {{"time", {0.1, 5e-324}}, {"none", {}}}, {2, std::ssize(second)});
        checkpoint.append(std::array{1.0, 2.0});
        checkpoint.append(second);
        writer.commit(checkpoint);
    }

    static RunReader readerOf(const Scratch &scratch)
    {
        RunReader reader(scratch.run);
        reader.poll();
        return reader;
    }

private slots:
    void keepsSupersededFramesUntilTheEnd()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        writeMadeFrame(writer, 0, madeMesh());
        const FrameEvent coarse = writer.state().frames.at(0);
        saveCheckpoint(writer);
        writer.startPass({2, {10, 6, 4}});
        writeMadeFrame(writer, 0, madeMesh(10));
        QCOMPARE(openFrame(scratch.run, coarse, FrameCheck::Checksum).mesh().rings(), 5);
        writer.finish(madeSummary());
        QCOMPARE(scratch.files(), (std::set<std::string>{
                                      "case.toml", "inputs/a/b.csv", "events.jsonl", "history.csv",
                                      "summary.json", writer.state().frames.at(0).file}));
    }

    void admitsOneWriter()
    {
        const Scratch scratch;
        for (const bool force : {false, true}) {
            {
                const RunWriter writer = startMadeRun(scratch.run, force);
                QVERIFY(isBeingWritten(scratch.run) && !canResume(scratch.run));
                QVERIFY(thrown<InputError>([&] {
                            startMadeRun(scratch.run, true);
                        }).contains("Another solver"));
                QVERIFY(thrown<InputError>([&] {
                            RunWriter::reopen(scratch.run);
                        }).contains("Another solver"));
            }
            QVERIFY(!isBeingWritten(scratch.run) && canResume(scratch.run));
        }
    }

    void replacesOnlyWhatARunWrote()
    {
        const Scratch scratch;
        {
            RunWriter writer = startMadeRun(scratch.run);
            writeMadeFrame(writer, 0, madeMesh());
            saveCheckpoint(writer);
        }
        std::set<std::string> kept{"notes.txt", "frames/00001.h5", "inputs/mine.csv",
                                   "checkpoint/mine"};
        for (const std::string &name : kept)
            writeFile(scratch.at(name), "mine");
        RunWriter::create(scratch.run, true, {{"case.toml", "new"}});
        kept.insert({"case.toml", "events.jsonl"});
        QCOMPARE(scratch.files(), kept);
        QCOMPARE(readFile(scratch.at("case.toml")), "new");
    }

    void takesNoOtherEventsFileForARun()
    {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.run);
        writeFile(scratch.at("events.jsonl"), "{\"seq\":1,\"type\":\"login\",\"attempt\":1}\n");
        QVERIFY(
            thrown<InputError>([&] { startMadeRun(scratch.run, true); }).contains("holds no run"));
        QCOMPARE(scratch.files(), std::set<std::string>{"events.jsonl"});
    }

    void goesBackToACheckpointOfAnEarlierPass()
    {
        const Scratch scratch;
        {
            RunWriter writer = startMadeRun(scratch.run);
            writer.addHistory(madeRow(1));
            writeMadeFrame(writer, 0, madeMesh());
            saveCheckpoint(writer);
            writer.addHistory(madeRow(2));
            writer.startPass({2, {10, 6, 4}});
            writer.addHistory(madeRow(0.5));
            writeMadeFrame(writer, 0, madeMesh(10));
        }
        writeFile(scratch.at("events.jsonl"),
                  readFile(scratch.at("events.jsonl")) + "{\"seq\":7,\"ty");
        RunReader reader = readerOf(scratch);

        RunWriter writer = RunWriter::reopen(scratch.run);
        const Checkpoint checkpoint = Checkpoint::open(scratch.run).value();
        checkpoint.requireUsable(scratch.run);
        QVERIFY(checkpoint.header().state ==
                (CheckpointState{{"time", {0.1, 5e-324}}, {"none", {}}}));
        std::array<double, 2> part{};
        checkpoint.read(1, 1, part);
        QCOMPARE(part, (std::array{5.0, 6.0}));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, checkpoint.read(0, 1, part));

        writer.startAttempt(madeDescription(), {});
        writer.restore(checkpoint.header());
        writer.startPass({1, {5, 6, 4}, true});
        writer.addHistory(madeRow(3));
        writer.finish(madeSummary());
        reader.poll();
        QCOMPARE(reader.state().attempt, 2);
        QCOMPARE(reader.state().seq, readFile(scratch.at("events.jsonl")).count('\n'));
        QCOMPARE(reader.history().size(), 2U);
        QCOMPARE(reader.history()[0].time, 1.0);
        QCOMPARE(reader.history()[1].time, 3.0);
        QCOMPARE(openFrame(scratch.run, reader.state().frames.at(0)).mesh().rings(), 5);
    }

    void trustsNoDamagedCheckpoint()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        writeMadeFrame(writer, 0, madeMesh());
        QVERIFY(!Checkpoint::open(scratch.run));
        saveCheckpoint(writer);
        const QString path = scratch.at("checkpoint/state.bin");
        const QByteArray whole = readFile(path);

        std::filesystem::remove(scratch.run / writer.state().frames.at(0).file);
        QVERIFY_THROWS_EXCEPTION(Checkpoint::Unusable,
                                 Checkpoint::open(scratch.run)->requireUsable(scratch.run));
        for (const QByteArray &damaged : {QByteArray(), whole.left(40), whole.chopped(1),
                                          QByteArray(whole).replace(whole.size() - 20, 1, "?")}) {
            writeFile(path, damaged);
            QVERIFY_THROWS_EXCEPTION(Checkpoint::Unusable, Checkpoint::open(scratch.run));
        }
        const auto format = [](int number) { return "\"format\":" + QByteArray::number(number); };
        writeFile(path, QByteArray(whole).replace(QByteArray(format(checkpointFormat)),
                                                  QByteArray(format(checkpointFormat + 1))));
        QVERIFY(thrown<InputError>([&] { Checkpoint::open(scratch.run); }).contains("newer"));
    }

    void keepsTheLastCheckpointWhenTheNextDoesNotFit()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        saveCheckpoint(writer);
        const std::set<std::string> before = scratch.files();
        const QString cause = thrown<std::system_error>([&] {
            const FileSizeLimit limit(4000);
            saveCheckpoint(writer, std::vector(1000, 1.0));
        });
        QVERIFY(cause.contains("state.bin"));
        QCOMPARE(scratch.files(), before);
        QCOMPARE(Checkpoint::open(scratch.run)->header().fieldSizes.at(1), 3);
    }

    void claimsNothingThatDidNotFit()
    {
        int finished = 0;
        int failed = 0;
        for (rlim_t bytes = 0; bytes < 12'000; bytes += 101) {
            const Scratch scratch;
            const QString cause = thrown<std::system_error>([&] {
                const FileSizeLimit limit(bytes);
                RunWriter writer = startMadeRun(scratch.run);
                writeMadeFrame(writer, 0, madeMesh());
                for (int i = 0; i < 60; ++i)
                    writer.addHistory(madeRow(i));
                writer.finish(madeSummary());
            });
            ++(cause.isEmpty() ? finished : failed);
            QVERIFY2(cause.isEmpty() || cause.contains("File too large"), qPrintable(cause));
            const RunReader reader = readerOf(scratch);
            QVERIFY(holdsRun(scratch.run));
            QCOMPARE(reader.state().status == RunStatus::Done, cause.isEmpty());
            QCOMPARE(scratch.files().contains("summary.json"), cause.isEmpty());
            for (const auto &[index, frame] : reader.state().frames)
                openFrame(scratch.run, frame, FrameCheck::Checksum);
        }
        QVERIFY(finished > 0 && failed > 0);
    }

    void takesBackTheSummaryWhenTheLastRecordDoesNotFit()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        writer.record(WarningEvent{std::string(5000, 'w')});
        const QByteArray events = readFile(scratch.at("events.jsonl"));
        const QString cause = thrown<std::system_error>([&] {
            const FileSizeLimit limit(events.size() + 10);
            writer.finish(madeSummary());
        });
        QVERIFY(cause.contains("events.jsonl"));
        QVERIFY(!scratch.files().contains("summary.json"));
        QCOMPARE(readFile(scratch.at("events.jsonl")), events);
    }

    void callsNoNanDone()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        Summary summary = madeSummary();
        summary.result.probes[1] = std::nan("");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, writer.finish(summary));
        QVERIFY(!scratch.files().contains("summary.json"));
    }
};

BEAMHEAT_TEST(WriterTest)
#include "WriterTest.moc"
