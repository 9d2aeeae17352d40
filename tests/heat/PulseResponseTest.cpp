#include "light/PowerHistory.h"
#include "support/Testing.h"

#include <numbers>

class PulseResponseTest : public QObject
{
    Q_OBJECT

private slots:
    void matchesQuadrature_data()
    {
        QTest::addColumn<bool>("gaussian");
        QTest::addColumn<double>("rate");
        for (const bool gaussian : {false, true})
            for (const double rate : {0.0, 0.3, 40.0, 900.0})
                QTest::addRow("%s %g", gaussian ? "gaussian" : "square", rate) << gaussian << rate;
    }
    /// Pulses begin at 0.5 s and each second after, and the fourth is cut at 3.6 s.
    void matchesQuadrature()
    {
        QFETCH(bool, gaussian);
        QFETCH(double, rate);
        const double duration = gaussian ? 0.05 : 0.2;
        const beamheat::PowerHistory history(beamheat::Beam{
            .start = 0.5,
            .stop = 3.6,
            .pulse = beamheat::Pulse{.shape = gaussian ? beamheat::PulseShape::Gaussian
                                                       : beamheat::PulseShape::Square,
                                     .duration = duration,
                                     .rate = 1}});
        constexpr int points = 20000;
        const double step = 0.2 / points;
        const auto shape = [&](int n) {
            return gaussian ? std::exp(-4 * std::numbers::ln2 *
                                       std::pow(((n + 0.5) * step - 0.1) / 0.05, 2))
                            : 1;
        };
        double energy = 0;
        for (int n = 0; n < points; ++n)
            energy += shape(n);
        for (const double time : {0.4, 0.62, 0.7, 1.5, 2.58, 2.71, 3.55, 3.605, 9.0}) {
            double sum = 0;
            for (int n = 0; n < 4 * points; ++n) {
                const int pulse = n / points;
                if (const double at = 0.5 + pulse + (n % points + 0.5) * step;
                    at < std::min(time, 3.6))
                    sum += shape(n % points) / energy * std::exp(-rate * (time - at));
            }
            VERIFY_NEAR(history.response(rate, {time}), sum, 1e-5 * sum + 1e-15);
        }
    }

    void femtosecondsSurviveAnHour()
    {
        const beamheat::PowerHistory history(
            beamheat::Beam{.pulse = beamheat::Pulse{.duration = 1e-14, .rate = 1000}});
        const beamheat::Instant begins = history.pulseStart(3'600'000);
        const std::optional<beamheat::Instant> ends = history.edgeAfter(begins);
        QVERIFY(ends);
        QCOMPARE((*ends - begins) / 1e-14, 1.0);
        QCOMPARE(history.powerBefore(begins), 0.0);
        QCOMPARE(history.powerBefore(*ends), 1e14);
        VERIFY_NEAR(history.response(0, begins + 0.25e-14), 3'600'000.25, 1e-6);
    }
};

BEAMHEAT_TEST(PulseResponseTest)
#include "PulseResponseTest.moc"
