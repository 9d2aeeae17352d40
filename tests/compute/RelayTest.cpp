#include "compute/Threads.h"
#include "support/Testing.h"

#include <numeric>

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
};

BEAMHEAT_TEST(RelayTest)
#include "RelayTest.moc"
