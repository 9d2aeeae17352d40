#include "heat/accuracy/Extrapolation.h"
#include "HeatCases.h"
#include "heat/accuracy/Transfer.h"
#include "support/Testing.h"

#include <functional>

class ExtrapolationTest : public QObject
{
    Q_OBJECT

    struct Outcome {
        double error = 0;
        double estimate = 0;
    };

    /// Extrapolates values whose error is a function of the cell size.
    static Outcome extrapolate(const beamheat::Scheme &scheme,
                               const std::function<double(double)> &error)
    {
        const double finest = error(1.0 / scheme.multiples.back());
        double value = finest;
        double discrepancy = 0;
        double step = 0;
        for (int level = 0; level < scheme.coarser(); ++level) {
            step = finest - error(1.0 / scheme.multiples[level]);
            value += scheme.correction[level] * step;
            discrepancy += scheme.discrepancy[level] * step;
        }
        beamheat::ErrorTally tally;
        tally.add(discrepancy, step, true);
        return {std::abs(value), tally.estimate()};
    }

private slots:
    void removesTheLeadingTerms()
    {
        VERIFY_NEAR(
            extrapolate(beamheat::Scheme::richardson({2, 3, 4}, 2), [](double h) { return h * h; })
                .error,
            0, 1e-15);
        VERIFY_NEAR(extrapolate(beamheat::Scheme::richardson({2, 3, 4, 6}, 1),
                                [](double h) { return h - 3 * h * h; })
                        .error,
                    0, 1e-14);
    }

    void estimateHoldsWhateverTheOrder()
    {
        for (const double order : {1.01, 1.2, 1.5, 1.8, 2.2, 3.0, 4.0, 6.0}) {
            const auto [error, estimate] =
                extrapolate(beamheat::Scheme::richardson({2, 3, 4}, 2),
                            [&](double h) { return std::pow(h, order); });
            QVERIFY2(estimate >= error, qPrintable(QString::number(order)));
        }
    }

    /// A field that is smooth in x and y has a kink in r at the axis, unless stencils cross it
    /// rightly.
    void transferIsOfHighOrderAcrossTheAxis()
    {
        const std::string text = "format = 1\nsample.radius = '1 m'\nrun.duration = '1 h'\n"
                                 "layer = [{ thickness = '0.4 m', material = 'm' }, { thickness = "
                                 "'0.6 m', material = 'm' }]\n"
                                 "material.m = { conductivity = '1 W/(m K)', density = '1 g/cm^3', "
                                 "specific_heat = '1 J/(kg K)' }\n"
                                 "beam = [{ power = '1 W', profile = 'gaussian', radius = '0.3 m', "
                                 "position = ['0.3 m', '0.1 m'], surface_absorptance = 1 }]\n";
        const beamheat::testing::Meshed fine(text, 4);
        const beamheat::testing::Meshed coarse(text, 3);
        const auto exact = [](const beamheat::Grid &grid) {
            std::vector<double> values(grid.nodes());
            for (std::int64_t index = grid.ringSize(); index < grid.nodes(); ++index) {
                const beamheat::Place place = grid.placeOf(grid.nodeAt(index));
                values[index] =
                    place.layer +
                    std::sin(1 + place.r * (std::cos(place.theta) + std::sin(place.theta) / 2) +
                             place.z);
            }
            return values;
        };
        std::vector<double> difference = exact(coarse.grid);
        beamheat::Transfer(fine.grid, coarse.grid, 6).add(exact(fine.grid), -1, difference, 1);
        for (const double value : difference)
            VERIFY_NEAR(value, 0, 3e-6);
    }
};

BEAMHEAT_TEST(ExtrapolationTest)
#include "ExtrapolationTest.moc"
