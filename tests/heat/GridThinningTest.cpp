#include "heat/scan/spectral/GridThinning.h"
#include "HeatCases.h"
#include "heat/scan/spectral/SpectralPlan.h"
#include "support/Testing.h"

using namespace beamheat;

class GridThinningTest : public QObject
{
    Q_OBJECT

    static constexpr double aim = 1e-4;
    static constexpr int fine = SpectralPlan::fine;

    const Case m_case = testing::caseOf(testing::withMaterials(
        "sample.radius = '10 mm'\nlayer = [{ thickness = '2 mm', material = 'metal' }]\n"
        "beam = [{ power = '1 W', radius = '0.2 mm', surface_absorptance = 1, position = ['3 mm', "
        "'2 mm'], path = { kind = 'line', to = ['3 mm', '6 mm'], period = '2 s' } }]\n"));
    const HeatProblem m_problem{m_case};
    const Timeline m_timeline{m_problem};
    const std::array<GridLayout, 2> m_planned =
        SpectralPlan(m_problem, m_timeline, {}).layouts(0.5, 0.55, std::nullopt);

    SpectralGrid gridOf(const GridThinning &thinning) const
    {
        return {m_problem, thinning.thinned(m_planned)[fine]};
    }

    /// It has seen twice that θ is far too fine, r only just fine enough, and z too coarse.
    GridThinning taught() const
    {
        GridThinning thinning(aim);
        for (int time = 0; time < 2; ++time) {
            thinning.see(gridOf(thinning), {0, aim, 10 * aim});
            thinning.settle(GridUse::Whole);
        }
        return thinning;
    }

private slots:
    void thinsOnlyTheAxisThatIsTooFine()
    {
        const auto [coarse, finer] = taught().thinned(m_planned);
        QVERIFY(finer.counts[0] < 0.7 * m_planned[fine].counts[0]);
        QVERIFY(finer.counts[0] >= 1.2 * coarse.counts[0]);
        QCOMPARE(finer.counts[1], m_planned[fine].counts[1]);
        QCOMPARE(finer.counts[2], m_planned[fine].counts[2]);
        QCOMPARE(finer.asPlanned().counts, m_planned[fine].counts);
    }

    void keepsToTheRoughestFieldThatItHasSeen()
    {
        GridThinning thinning(aim);
        thinning.see(gridOf(thinning), {aim, aim, aim});
        thinning.see(gridOf(thinning), {0, 0, 0});
        QVERIFY(!thinning.settle(GridUse::Whole));
        QCOMPARE(thinning.thinned(m_planned)[fine].counts, m_planned[fine].counts);
    }

    void leavesOtherKindsOfGridAlone()
    {
        const GridThinning thinning = taught();
        std::array other = m_planned;
        for (GridLayout &layout : other)
            layout.use = GridUse::Mean;
        QCOMPARE(thinning.thinned(other)[fine].counts, m_planned[fine].counts);
        other = m_planned;
        for (GridLayout &layout : other)
            layout.origin = layout.origin == Point2{} ? Point2{1e-3, 0} : Point2{};
        QCOMPARE(thinning.thinned(other)[fine].counts, m_planned[fine].counts);
    }

    /// A lead-in is taken again for as long as this mends something, so that must end.
    void mendsAnAxisOnlyOnce()
    {
        GridThinning thinning = taught();
        const std::array missed{10 * aim, 10 * aim, 10 * aim};
        QVERIFY(!thinning.mends(gridOf(thinning), {aim, 10 * aim, 10 * aim}));
        QVERIFY(thinning.mends(gridOf(thinning), missed));
        QCOMPARE(thinning.thinned(m_planned)[fine].counts, m_planned[fine].counts);
        QVERIFY(!thinning.mends(gridOf(thinning), missed));
    }
};

BEAMHEAT_TEST(GridThinningTest)
#include "GridThinningTest.moc"
