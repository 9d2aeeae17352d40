#include "compute/BalancedRelay.h"
#include "support/Testing.h"

#include <unistd.h>

#include <mutex>
#include <numeric>
#include <set>

class RelayTest : public QObject
{
    Q_OBJECT

private slots:
    void jobsRunInTheirOrderBeforeItReturns_data()
    {
        QTest::addColumn<int>("threads");
        QTest::newRow("one thread") << 1;
        QTest::newRow("two") << 2;
    }

    void jobsRunInTheirOrderBeforeItReturns()
    {
        QFETCH(int, threads);
        std::vector<int> expected(1000);
        std::iota(expected.begin(), expected.end(), 0);
        std::vector<int> seen;
        beamheat::inRelay(threads, [&](const beamheat::HandOn &handOn) {
            for (const int job : expected)
                handOn([&seen, job] { seen.push_back(job); });
        });
        QCOMPARE(seen, expected);
    }

    void aLackOfMemoryReachesTheCaller_data() { jobsRunInTheirOrderBeforeItReturns_data(); }

    void aLackOfMemoryReachesTheCaller()
    {
        QFETCH(int, threads);
        const auto fail = [] { throw std::bad_alloc(); };
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc,
                                 beamheat::inParallel(threads, [&](beamheat::Team) { fail(); }));
        QVERIFY_THROWS_EXCEPTION(
            std::bad_alloc, beamheat::inRelay(threads, [&](const beamheat::HandOn &) { fail(); }));
        bool hasGoneOn = false;
        const auto lead = [&](const beamheat::HandOn &handOn) {
            handOn(fail);
            handOn([&] { hasGoneOn = true; });
        };
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, beamheat::inRelay(threads, lead));
        QVERIFY(!hasGoneOn);
    }

    void aSideJobRunsOnceOnEitherThread_data() { jobsRunInTheirOrderBeforeItReturns_data(); }

    /// The busier thread changes from one relay to the next.
    void aSideJobRunsOnceOnEitherThread()
    {
        QFETCH(int, threads);
        beamheat::BalancedRelay relay;
        const auto work = [] { QTest::qSleep(2); };
        for (int round = 0; round < 4; ++round) {
            int asides = 0;
            std::vector<int> seen;
            const auto lead = [&](const beamheat::HandOn &handOn) {
                (round % 2 == 0 ? handOn : beamheat::runAtOnce)(work);
                for (const int job : {1, 2, 3})
                    handOn([&seen, job] { seen.push_back(job); });
            };
            relay.run(threads, lead, [&] { ++asides; });
            QCOMPARE(asides, 1);
            QCOMPARE(seen, (std::vector{1, 2, 3}));
        }
    }

    void threadsOutliveSmallerJobs()
    {
        constexpr int most = 5;
        std::mutex mutex;
        std::set<pid_t> seen;
        const auto note = [&](beamheat::Team) {
            const std::lock_guard lock(mutex);
            seen.insert(gettid());
        };
        for (int round = 0; round < 3; ++round) {
            beamheat::inParallel(most, note);
            beamheat::inParallel(2, note);
            beamheat::inRelay(most,
                              [&](const beamheat::HandOn &handOn) { handOn([&] { note({}); }); });
        }
        QCOMPARE(std::ssize(seen), most);
    }
};

BEAMHEAT_TEST(RelayTest)
#include "RelayTest.moc"
