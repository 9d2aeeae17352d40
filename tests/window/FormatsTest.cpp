#include "driver/Driver.h"
#include "remote/Submission.h"
#include "store/SweepTable.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace beamheat;
using testing::Driver;

/// tests/window/format-1 holds a user's folders in format 1. Never make it anew.
class FormatsTest : public QObject
{
    Q_OBJECT

    /// Its insulated disc absorbs 1 W for 2 s, and so warms by Q / (ρ c V) on average.
    static constexpr double meanRise = 2 / (1e6 * M_PI * 1e-4 * 2e-3);

    static void useFormat1(const Places &places)
    {
        for (const auto &[from, to] :
             {std::pair{"configuration", places.configuration}, {"data", places.data}}) {
            std::filesystem::create_directories(to.toStdString());
            std::filesystem::copy(testing::sourcePath("tests/window/format-1/").toStdString() +
                                      from,
                                  to.toStdString(), std::filesystem::copy_options::recursive);
        }
    }

private slots:
    void settingsHostsAndMaterialsAreRead()
    {
        const Driver driver(useFormat1);
        const Session &session = driver.session();
        QCOMPARE(session.settings.recent, QStringList{"/cases/window.toml"});
        QCOMPARE(session.settings.dark, true);
        QCOMPARE(session.settings.live, false);
        QCOMPARE(session.settings.target, (Target{Target::Engine::OpenCl, 1, true, 2}));

        const QJsonDocument file = QJsonDocument::fromJson(
            testing::readFile(driver.places().configuration + "/hosts.json"));
        const QJsonObject stored = file["hosts"][0].toObject();
        QCOMPARE(stored.size(), 21);
        QCOMPARE(session.remotes.hosts().size(), 1);
        for (const QString &key : stored.keys())
            QCOMPARE(session.remotes.hosts()[0].toJson().value(key), stored[key]);

        const LibraryMaterial *alloy = session.document.library().find("alloy");
        QVERIFY(alloy);
        QCOMPARE(alloy->error, "");
        VERIFY_NEAR(alloy->material.density, 5000, 1e-9);
        QCOMPARE(alloy->sources.at("density"), "Weighed");
    }

    void anUnsavedCaseIsRecovered()
    {
        Driver driver(useFormat1);
        const std::vector<Recovery::Orphan> orphans = driver.session().recovery.orphans();
        QCOMPARE(orphans.size(), 1);
        driver.session().recovery.restore(orphans[0]);
        QCOMPARE(driver.input("sample.diameter"), "1 inch");
        QCOMPARE(driver.session().document.place().file, "/cases/window.toml");
    }

    void jobsAreListedAndGoOnFromTheirCheckpoints()
    {
        const Driver driver(useFormat1);
        const QList<Job *> &jobs = driver.session().jobs.jobs();
        QCOMPARE(jobs.size(), 3);

        QCOMPARE(jobs[2]->state(), JobState::Failed);
        QCOMPARE(jobs[2]->record().failure, "The queue is closed.");
        QCOMPARE(Submission::load(jobs[2]->record().folder).value().host.partition, "gpu");

        QCOMPARE(jobs[1]->state(), JobState::Done);
        QCOMPARE(jobs[1]->record().title, "Two powers");
        const std::vector<SweepColumn> columns = resultColumns(jobs[1]->run());
        const auto mean = std::ranges::find(columns, "mean_K", &SweepColumn::name);
        QVERIFY(mean != columns.end());
        VERIFY_NEAR(mean->of(jobs[1]->run().points.at(1)).value(), 293.15 + 3 * meanRise, 1e-9);

        Job *stopped = jobs[0];
        QCOMPARE(stopped->state(), JobState::Stopped);
        const std::string firstFrame = stopped->run().frames.at(0).file;
        stopped->start();
        Driver::waitFor([&] { return !stopped->isActive(); }, "the resumed run");
        QCOMPARE(stopped->state(), JobState::Done);
        QVERIFY2(stopped->run().frames.at(0).file == firstFrame, qPrintable(stopped->log()));
        RunReader reader(stopped->record().runFolder().toStdString());
        reader.poll();
        VERIFY_NEAR(reader.history().back().mean, meanRise, 1e-9);
        for (const HistoryRow &row : reader.history())
            QVERIFY(reader.summary()->result.probePeaks.at(0).rise >= row.probes[0] - 1e-9);
    }
};

BEAMHEAT_GUI_TEST(FormatsTest)
#include "FormatsTest.moc"
