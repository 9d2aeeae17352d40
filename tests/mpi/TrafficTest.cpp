#include "compute/Backend.h"
#include "heat/linear/DirectSolver.h"
#include "schema/CaseBundle.h"
#include "support/Ranks.h"
#include "support/Testing.h"

using namespace beamheat;
using namespace beamheat::testing;

/// Counts what the solver sends, against the formulas in docs/cluster.md. Holds on any number of
/// ranks. Alone it runs without MPI, and then starts itself as a job.
class TrafficTest : public QObject
{
    Q_OBJECT

    const Communicator m_job = Communicator::world();

    /// Collective: the messages and bytes of all ranks together.
    std::array<double, 2> trafficOf(const std::function<void()> &work) const
    {
        const Communicator::Traffic before = m_job.traffic();
        work();
        return {m_job.sum(m_job.traffic().messages - before.messages),
                m_job.sum(m_job.traffic().bytes - before.bytes)};
    }

private slots:
    void followsTheFormulas_data()
    {
        QTest::addColumn<int>("rings");
        QTest::addColumn<int>("sectors");
        QTest::addColumn<int>("slices");
        QTest::newRow("even slices") << 23 << 12 << 6;
        QTest::newRow("odd slices, more rings") << 50 << 10 << 7;
        QTest::newRow("axisymmetric") << 23 << 1 << 9;
        QTest::newRow("few rings") << 4 << 8 << 4;
    }

    void followsTheFormulas()
    {
        QFETCH(int, rings);
        QFETCH(int, sectors);
        QFETCH(int, slices);
        const QString cells = QString("mesh.cells=[%1,%2,%3]").arg(rings).arg(sectors).arg(slices);
        const QString example = examplePath(sectors == 1 ? "silica-disc" : "offset-window");
        const Case heatCase = loadCase(example.toStdString(), {cells.toStdString()}).heatCase;
        const HeatProblem problem(heatCase);
        const Grid grid(MeshFamily(problem, 1).mesh(1, 1), m_job);
        const std::shared_ptr<Backend> backend = makeCpuBackend(1);
        HeatOperator heat(problem, grid, *backend);
        DirectSolver solver(heat, DirectSolver::Use::FewSigmas);
        const Buffer in = heat.newField();
        const Buffer out = heat.newField();

        const double slabs = std::min(m_job.size(), rings);
        const auto solve = trafficOf([&] { solver.solve(1, in, out); });
        QCOMPARE(solve[0], 2 * slabs * (slabs - 1));
        QCOMPARE(solve[1], 56 * (slabs - 1) * sectors * (slices + slices % 2));
        const auto stencil = trafficOf([&] { heat.apply(1, in, out); });
        QCOMPARE(stencil[0], 2 * (slabs - 1));
        QCOMPARE(stencil[1], 16 * (slabs - 1) * sectors * slices);
    }

    void holdsOnSeveralRanks()
    {
        if (m_job.usesMpi())
            return;
        for (const int ranks : {2, 7})
            verifyOnRanks(ranks, {"TrafficTest"});
    }
};

BEAMHEAT_TEST(TrafficTest)
#include "TrafficTest.moc"
