#include "display/ColourMap.h"
#include "display/Units.h"
#include "store/ScalarField.h"
#include "support/FormulaRun.h"
#include "support/Testing.h"

#include <QRandomGenerator>
#include <QtMath>

using namespace beamheat;
using testing::FormulaRun;

namespace {

FrameFile lastFrameOf(const FormulaRun &run)
{
    RunReader reader(run.folder().toStdString());
    reader.poll();
    return openFrame(reader.folder(), reader.state().frames.rbegin()->second);
}

/// Over points spread through the sample, and crowded about θ = 0 and the film.
double largestError(const ScalarField &field, const FormulaRun &run)
{
    QRandomGenerator random(7);
    const Interval radii = field.extent(FieldAxis::Radius);
    double largest = 0;
    for (int n = 0; n < 4000; ++n) {
        const FieldPoint point{std::lerp(radii.from, radii.to, random.generateDouble()),
                               (random.generateDouble() - 0.5) * (n % 2 == 0 ? 1 : 20),
                               FormulaRun::thickness * std::pow(random.generateDouble(), 5)};
        const Point2 at{point.radius * std::cos(point.angle), point.radius * std::sin(point.angle)};
        largest = std::max(largest,
                           std::abs(field.rise(point) - run.rise(at, point.depth, field.time())));
    }
    return largest;
}

/// CIE L*, from 0 to 100.
double lightnessOf(const QColor &colour)
{
    const auto linear = [](double c) {
        return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    };
    const double y = 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
                     0.0722 * linear(colour.blueF());
    return y > 0.008856 ? 116 * std::cbrt(y) - 16 : 903.3 * y;
}

} // namespace

class TemperatureFieldTest : public QObject
{
    Q_OBJECT
private slots:
    void followsTheFormulaEverywhere()
    {
        for (const double bore : {0.0, 1e-3}) {
            const FormulaRun run({.bore = bore, .frames = 1});
            VERIFY_NEAR(largestError(ScalarField(lastFrameOf(run)), run), 0, 40 * 2e-3);
        }
    }

    void findsAPeakBetweenNodes()
    {
        for (const double angle : {0.0, 2.0, 6.27}) {
            const FormulaRun run({.spot = {5e-3 * cos(angle), 5e-3 * sin(angle)}, .frames = 1});
            const ScalarField field(lastFrameOf(run));
            VERIFY_NEAR(field.range().to, 40, 40 * 1e-3); // At 0, the hottest node has 39.58.
            VERIFY_NEAR(std::remainder(field.hotSpot().angle - angle, 2 * M_PI), 0, 0.005);
            VERIFY_NEAR(field.hotSpot().radius, 5e-3, 2e-5);
            QCOMPARE(field.hotSpot().depth, 0);
        }
    }

    void keepsTheJumpAtAContact()
    {
        const FormulaRun run({.frames = 1});
        const ScalarField field(lastFrameOf(run));
        const double front = field.rise({5e-3, 0, FormulaRun::film});
        VERIFY_NEAR(front, 40 * std::exp(-1e-3), 0.04);
        VERIFY_NEAR(field.rise({5e-3, 0, FormulaRun::film * (1 + 1e-9)}) / front, 0.8, 1e-9);
        const Station behind = field.stations(FieldAxis::Depth, {FormulaRun::film, 1e-3}).front();
        VERIFY_NEAR(field.rise(field.station(FieldAxis::Radius, 5e-3),
                               field.station(FieldAxis::Angle, 0), behind) /
                        front,
                    0.8, 1e-9);
    }

    void takesOneSectorAndOneRing()
    {
        const FormulaRun round({.spot = {}, .cells = {40, 1, 16}, .frames = 1});
        const ScalarField field(lastFrameOf(round));
        VERIFY_NEAR(largestError(field, round), 0, 40 * 6e-3);
        VERIFY_NEAR(field.range().to, 40, 1e-3);
        QCOMPARE(field.hotSpot().radius, 0);
        QVERIFY(hotRegion(field).isFullTurn());

        const FormulaRun level({.spot = {}, .width = 1e6, .cells = {1, 1, 16}, .frames = 1});
        VERIFY_NEAR(largestError(ScalarField(lastFrameOf(level)), level), 0, 40 * 3e-3);
    }

    void reducesALargeFrameAndKeepsANarrowSpot()
    {
        const FormulaRun run(
            {.spot = {5e-3, 1e-4}, .width = 2e-4, .cells = {300, 2000, 4}, .frames = 1});
        const ScalarField whole(lastFrameOf(run));
        const ScalarField reduced(lastFrameOf(run), 100'000);
        QVERIFY(reduced.isReduced() && !whole.isReduced());
        QVERIFY(reduced.nodes(FieldAxis::Radius).size() * reduced.nodes(FieldAxis::Angle).size() *
                    reduced.nodes(FieldAxis::Depth).size() <=
                100'000);
        VERIFY_NEAR(reduced.range().to, 40, 40 * 1e-3);
        for (int step = -60; step <= 60; ++step) { // Across the spot, and across θ = 0.
            const FieldPoint point{5e-3 + step * 4e-6, 0.02 + step * 1.3e-3, 0};
            VERIFY_NEAR(reduced.rise(point), whole.rise(point), 40 * 1e-3);
        }
        const FieldRegion region = hotRegion(reduced);
        QVERIFY(region.radius.from > 4e-3 && region.radius.from < 4.8e-3 && !region.isFullTurn());
    }

    void colourMapsRiseEvenlyInLightness()
    {
        for (const ColourMap map : allColourMaps) {
            const double first = lightnessOf(colourAt(map, 0));
            const double last = lightnessOf(colourAt(map, 1));
            QVERIFY(last - first > 70);
            // The maps are even in CAM02-UCS, which L* follows only roughly. A rainbow turns back.
            for (int step = 0; step < 9; ++step) {
                const double gain = lightnessOf(colourAt(map, (step + 1) / 9.0)) -
                                    lightnessOf(colourAt(map, step / 9.0));
                VERIFY_NEAR(gain / ((last - first) / 9), 1, 0.35);
            }
        }
    }

    void writesDigitsEnoughForMillikelvins()
    {
        const auto text = [](TemperatureUnit unit) {
            return formatTemperature(2.4807e-3, unit, 293.15, {0, 2.5e-3});
        };
        QCOMPARE(text(TemperatureUnit::Celsius), "20.002481 °C");
        QCOMPARE(text(TemperatureUnit::Kelvin), "293.152481 K");
        QCOMPARE(text(TemperatureUnit::Rise), "2.481 mK");
        QCOMPARE(formatToStep(-1e-9, 0.01), "0.00");
        QCOMPARE(formatPoint({6e-3, -M_PI / 2, 2e-7}), "r 6 mm, θ 270°, z 200 nm");
    }
};

BEAMHEAT_TEST(TemperatureFieldTest)
#include "TemperatureFieldTest.moc"
