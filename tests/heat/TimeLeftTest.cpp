#include "heat/run/TimeLeft.h"
#include "HeatCases.h"
#include "compute/Devices.h"
#include "heat/Simulation.h"
#include "heat/run/SilentObserver.h"
#include "support/Backends.h"
#include "support/Process.h"
#include "support/Testing.h"

namespace {

/// The CPU backend, with a clock that counts the work of its kernels.
class CountingBackend : public beamheat::testing::AlteredCpu
{
public:
    double seconds() const
    {
        constexpr double forValue = 1e-9;
        return forValue * m_values;
    }

    void launch(beamheat::Kernel kernel, beamheat::Work work,
                beamheat::Arguments arguments) override
    {
        count(kernel, work);
        AlteredCpu::launch(kernel, work, arguments);
    }
    beamheat::Partials reduce(beamheat::Kernel kernel, beamheat::Work work,
                              beamheat::Arguments arguments) override
    {
        count(kernel, work);
        return AlteredCpu::reduce(kernel, work, arguments);
    }

private:
    void count(beamheat::Kernel kernel, beamheat::Work work)
    {
        constexpr double withTransforms = 9; // Which are no kernels, and go with each radial solve.
        m_values += (kernel == beamheat::Kernel::SolveRings ? withTransforms : 1) *
                    static_cast<double>(work.values);
    }

    double m_values = 0;
};

class Forecaster : public beamheat::SilentObserver
{
public:
    struct Forecast {
        double time = 0;
        double left = 0;
    };

    explicit Forecaster(const CountingBackend &clock) : m_clock(clock) {}

    void expect(const Outlook &outlook) override { m_left.expect(outlook); }
    void passStarted(int, const beamheat::Mesh &, bool) override { m_left.startPass(); }
    void passFinished(const beamheat::HeatResult &) override
    {
        m_left.finishPass(m_clock.seconds());
        ++passes;
    }
    void progress(double fraction) override
    {
        m_left.reach(fraction, m_clock.seconds());
        forecasts.push_back({m_clock.seconds(), m_left.seconds().value()});
    }

    std::vector<Forecast> forecasts;
    int passes = 0;

private:
    const CountingBackend &m_clock;
    beamheat::TimeLeft m_left;
};

} // namespace

/// The estimate of a run's time, against its counted work. Nothing here is timed.
class TimeLeftTest : public QObject
{
    Q_OBJECT

    static constexpr std::int64_t memory = std::int64_t{4} << 30;

private slots:
    void followsTheCountedWork_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("tolerance");
        QTest::addColumn<int>("passes");
        QTest::newRow("off the axis") << "silica-off-axis" << 1e-3 << 1;
        QTest::newRow("a scan") << "line-scan" << 1e-2 << 1;
        QTest::newRow("a spinning wafer") << "spinning-silicon" << 0.03 << 1;
        QTest::newRow("an averaged train") << "glass-pulses" << 1e-3 << 1;
        QTest::newRow("a melt") << "spot-weld" << 1e-3 << 1;
        QTest::newRow("a tolerance that needs another pass") << "small-spot" << 4e-5 << 2;
    }

    void followsTheCountedWork()
    {
        QFETCH(QString, name);
        QFETCH(double, tolerance);
        QFETCH(int, passes);
        beamheat::Case heatCase = beamheat::testing::caseOf(
            beamheat::testing::readFile(
                beamheat::testing::sourcePath("tests/cases/slow/" + name + ".toml"))
                .toStdString());
        heatCase.run.tolerance = tolerance;
        // Spectral grids use no kernels, and take only one beam.
        if (beamheat::Beam &beam = heatCase.beams.front();
            heatCase.sample.spin != 0 || beam.pulse) {
            beam.power /= 2;
            if (beam.pulse)
                beam.pulse->energy /= 2;
            heatCase.beams.push_back(beamheat::Beam(beam));
        }
        CountingBackend backend;
        Forecaster observer(backend);
        runHeat(heatCase, backend, beamheat::Communicator(), memory, observer);
        QCOMPARE(observer.passes, passes);

        const double planned = beamheat::planRun(heatCase, memory).seconds;
        const double whole = backend.seconds();
        QCOMPARE(observer.forecasts.front().left, planned);
        beamheat::Interval ratios{1, 1}; // Of the whole run's time, as foreseen.
        for (const auto &[time, left] : observer.forecasts)
            if (time > whole / 10)
                ratios = {std::min(ratios.from, (time + left) / whole),
                          std::max(ratios.to, (time + left) / whole)};
        qInfo("planned %.2f, then %.2f to %.2f of the work", planned / whole, ratios.from,
              ratios.to);
        VERIFY_NEAR(std::log2(planned / whole), 0, 1);
        VERIFY_NEAR(std::log2(ratios.from), 0, 1);
        VERIFY_NEAR(std::log2(ratios.to), 0, 1);
    }

    void trialsBeforeAPassDoNotSetItsPace()
    {
        beamheat::TimeLeft left;
        left.expect({10});
        left.startPass();
        left.reach(0, 0);
        left.reach(0, 3);
        QCOMPARE(left.seconds().value(), 10.0);
        left.reach(0.5, 8);
        QCOMPARE(left.seconds().value(), 5.0);
    }

    // Nine tenths of each pass's time lie in its first half, on a machine of a third of the speed.
    void aPassLearnsFromTheOneBefore()
    {
        beamheat::TimeLeft left;
        left.expect({1});
        left.startPass();
        left.reach(0, 0);
        QCOMPARE(left.seconds().value(), 1.0);
        left.reach(0.5, 2.7);
        left.finishPass(3);

        left.expect({4});
        left.startPass();
        left.reach(0, 3);
        QCOMPARE(left.seconds().value(), 12.0);
        left.reach(0.5, 3 + 10.8);
        QCOMPARE(left.seconds().value(), 1.2);
    }

    // On a machine of half the speed, what is left turns out to be three times as dear.
    void workThatIsFoundLateKeepsThePace()
    {
        beamheat::TimeLeft left;
        left.expect({10});
        left.startPass();
        left.reach(0, 0);
        left.reach(0.25, 5);
        left.reach(0.5, 10);
        left.expect({30});
        left.reach(0.625, 17.5);
        QCOMPARE(left.seconds().value(), 22.5);
    }

    // It is expected within the limit, but this machine turns out to be too slow for it.
    void aLaterPassThatWouldBeRefusedIsNotCounted()
    {
        beamheat::TimeLeft left;
        left.expect({.passSeconds = 10, .laterPasses = 20, .timeLimit = 300});
        left.startPass();
        left.reach(0, 0);
        QCOMPARE(left.seconds().value(), 210.0);
        left.reach(0.5, 10);
        QCOMPARE(left.seconds().value(), 10.0);
    }

    void aResumedPassCountsOnlyWhatItSaw()
    {
        beamheat::TimeLeft left;
        left.startPass();
        left.reach(0.6, 0);
        QVERIFY(!left.seconds());
        left.reach(0.8, 5);
        QCOMPARE(left.seconds().value(), 5.0);
        left.finishPass(10);

        left.expect({40});
        left.startPass();
        left.reach(0, 10);
        QCOMPARE(left.seconds().value(), 40.0);
    }
};

BEAMHEAT_TEST(TimeLeftTest)
#include "TimeLeftTest.moc"
