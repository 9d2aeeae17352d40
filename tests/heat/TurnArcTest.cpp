#include "heat/scan/spectral/TurnArc.h"
#include "model/BeamGeometry.h"
#include "support/Testing.h"

#include <numeric>

using namespace beamheat;

class TurnArcTest : public QObject
{
    Q_OBJECT

    static constexpr int count = 401;

    static SpectralAxis evenTurn()
    {
        return {AxisMap(AxisMap::Kind::Turn, {0, fullTurn}, {{0, 1e9}}), count};
    }

    /// As `atan2` gives them.
    static std::vector<double> placesAround(double middle, double half)
    {
        std::vector<double> places(500);
        for (int n = 0; n < std::ssize(places); ++n)
            places[n] = std::remainder(middle + half * std::sin(n), fullTurn);
        return places;
    }

private slots:
    void givesEvenTheShortestWave_data()
    {
        QTest::addColumn<double>("middle");
        QTest::newRow("across zero") << 0.05;
        QTest::newRow("across half a turn") << 3.1;
    }

    void givesEvenTheShortestWave()
    {
        QFETCH(double, middle);
        const auto wave = [](double angle) { return std::cos((count - 1) / 2.0 * angle + 1); };
        const std::vector<double> places = placesAround(middle, 0.15);
        const TurnArc arc = TurnArc::around(evenTurn(), places).value();
        std::vector<double> values(arc.nodes.size());
        std::ranges::transform(arc.nodes, values.begin(), wave);
        const std::vector<double> weights = arc.weightsAt(places);
        for (std::size_t n = 0; n < places.size(); ++n)
            VERIFY_NEAR(
                std::inner_product(values.begin(), values.end(), &weights[n * values.size()], 0.0),
                wave(places[n]), 1e-4);
    }

    void isNotUsedWhereItSavesNothing()
    {
        QVERIFY(!TurnArc::around(evenTurn(), placesAround(1, 1.5)));
        QVERIFY(!TurnArc::around(evenTurn(), std::array{1.0, 1.01}));
        QVERIFY(!TurnArc::around(evenTurn(), placesAround(1, 0)));
    }
};

BEAMHEAT_TEST(TurnArcTest)
#include "TurnArcTest.moc"
