#include "Workplace.h"
#include "support/Testing.h"

#include <QFileInfo>

using namespace beamheat::testing;

class StandbyTest : public QObject
{
    Q_OBJECT

    static QByteArray callOf(const QStringList &words)
    {
        return (words.join(QChar(0)) + QChar(0)).toUtf8();
    }

    static Finished standBy(const Workplace &place, const QByteArray &input)
    {
        writeFile(place.path("call"), input);
        return runProgram(
            "sh", {"-c", R"(exec "$0" --standby < "$1")", solverPath(), place.path("call")});
    }

private slots:
    void runsTheCallInItsFolder()
    {
        const Workplace place;
        const QString log = place.path("a løg");
        writeFile(log, "earlier\n");
        const Finished outcome =
            standBy(place, callOf({place.temporary.path(), log, "run", examplePath("silica-disc"),
                                   "-o", "run", "--set", "beam.0.power=\"2 W\""}));
        VERIFY_STATUS(outcome, 0);
        VERIFY_NEAR(place.rise("centre"), 2 * silicaDiscRise, 2e-3 * silicaDiscRise);
        QCOMPARE(outcome.out + outcome.err, "");
        QVERIFY(readFile(log).startsWith("earlier\n"));
        VERIFY_CONTAINS(QString(readFile(log)), "centre");
    }

    void logsAFailureAndGivesItsStatus()
    {
        const Workplace place;
        const QString log = place.path("log");
        VERIFY_STATUS(standBy(place, callOf({place.temporary.path(), log, "check", "no.toml"})), 2);
        VERIFY_CONTAINS(QString(readFile(log)), "no.toml");
    }

    void endsQuietlyWithoutACall()
    {
        const Finished outcome = standBy({}, {});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out + outcome.err, "");
    }

    void refusesABadCall()
    {
        const Workplace place;
        const QString folder = place.temporary.path();
        const QString log = place.path("log");
        const QStringList solve{"run", examplePath("silica-disc"), "-o", place.run};
        const std::vector<std::pair<QByteArray, QString>> calls{
            {callOf(QStringList{folder, log} + solve).chopped(1), "zero byte"},
            {callOf({folder, log}), "zero byte"},
            {QByteArray(2 << 20, 0), "1 MiB"},
            {callOf(QStringList{place.path("gone"), log} + solve), place.path("gone")},
            {callOf(QStringList{folder, place.path("gone/log")} + solve), place.path("gone/log")}};
        for (const auto &[input, cause] : calls) {
            const Finished outcome = standBy(place, input);
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.err, cause);
        }
        const Finished shared = runSolverOnRanks(2, {"--standby"});
        VERIFY_STATUS(shared, 2);
        VERIFY_CONTAINS(shared.err, "without mpirun");
        QVERIFY(!QFileInfo::exists(place.run));
    }
};

BEAMHEAT_TEST(StandbyTest)
#include "StandbyTest.moc"
