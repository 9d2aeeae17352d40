#include "HeatCases.h"
#include "heat/time/Revolution.h"
#include "heat/time/SteppedSolution.h"
#include "support/Backends.h"
#include "support/Testing.h"

/// The launches that a GPU of 80 compute units would get, run on whatever OpenCL device is here.
class GpuShapesTest : public QObject
{
    Q_OBJECT

    struct Watched {
        std::map<std::string, std::vector<beamheat::LaunchShape>> launches;
        std::vector<std::size_t> waits;
        std::shared_ptr<beamheat::Backend> device = beamheat::testing::backendNamed(
            "wide-double", {80,
                            [this](const std::string &kernel, const beamheat::LaunchShape &shape) {
                                launches[kernel].push_back(shape);
                            },
                            [this](std::size_t values) { waits.push_back(values); }});
    };

    /// A patch that is too weak for a PatchSolver makes it iterate.
    static std::string waferWith(const std::string &rest)
    {
        return beamheat::testing::withMaterials(
            "sample.radius = '5 mm'\n"
            "beam = [{ power = '1 W', radius = '1 mm', surface_absorptance = 1 }]\n"
            "boundary = [{ faces = ['back'], r = ['3 mm', '5 mm'], convection = '1000 W/(m^2 K)' "
            "}]\n" +
            rest);
    }

    static std::vector<double> stepAndRead(const beamheat::testing::Meshed &meshed,
                                           beamheat::Backend &backend)
    {
        beamheat::SteppedSolution solution(meshed.problem, meshed.grid, backend);
        solution.advance({.to = {1e-4}, .span = 1e-4, .followsEdge = true}, 1);
        std::vector<double> values(meshed.grid.nodes());
        solution.readNodes(values);
        values.insert(values.end(), {solution.layerMaxima()[0].value, solution.extremes()[0].value,
                                     solution.totals().mean});
        beamheat::HeatOperator heat(meshed.problem, meshed.grid, backend);
        const beamheat::Buffer field = backend.upload(values);
        const beamheat::Buffer turned = heat.newField();
        addTurned(heat, field, 1, field, 0.1, turned);
        const beamheat::Buffer load = heat.newField();
        const beamheat::Buffer change = heat.newField();
        heat.residual(field, field, field, 0, load);
        beamheat::LinearSolver(heat, beamheat::DirectSolver::Use::FewSigmas)
            .solve(1e4, load, change, 1e-10);
        values.insert(values.end(),
                      {heat.dot(change, change).largest, heat.dot(turned, turned).largest});
        return values;
    }

private slots:
    void aMeshFillsTheDevice_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::newRow("thin") << "[32, 320, 4]";
        QTest::newRow("axisymmetric") << "[128, 1, 96]";
        QTest::newRow("odd") << "[19, 70, 5]";
    }
    void aMeshFillsTheDevice()
    {
        QFETCH(QString, cells);
        const beamheat::testing::Meshed meshed(waferWith(
            "layer = [{ thickness = '0.5 mm', material = 'varying' }]\n"
            "material.varying = { conductivity = [['250 K', '2 W/(m K)'], ['400 K', '1 W/(m K)']], "
            "density = '2 g/cm^3', specific_heat = [['250 K', '600 J/(kg K)'], ['400 K', '900 "
            "J/(kg K)']] }\n"
            "mesh.cells = " +
            cells.toStdString()));
        Watched watched;
        const std::vector<double> actual = stepAndRead(meshed, *watched.device);
        const std::vector<double> expected = stepAndRead(meshed, *beamheat::makeCpuBackend(1));
        QVERIFY(expected.back() > 0.1);
        for (std::size_t n = 0; n < expected.size(); ++n)
            VERIFY_NEAR(actual[n], expected[n], 1e-9);

        for (const char *kernel : {"multiplyEach", "solveRings", "balanceFaces", "freezeProperties",
                                   "heatResidual", "applyOperator", "applyEnthalpyStep"})
            QVERIFY2(watched.launches.contains(kernel), kernel);
        for (const auto &[kernel, shapes] : watched.launches) {
            if (kernel == "foldRecords" || kernel == "judgeGradients")
                continue;
            const std::int64_t work =
                kernel == "balanceFaces" ? meshed.grid.rows() : meshed.grid.cells();
            for (const beamheat::LaunchShape &shape : shapes) {
                const std::string seen = kernel + " has " + std::to_string(shape.items()) +
                                         " items for " + std::to_string(work);
                QVERIFY2(shape.items() >= work / 2 && shape.items() <= 2 * work, seen.c_str());
                QVERIFY2(shape.lanes * shape.tiers >= 32, seen.c_str());
            }
        }
    }

    void aReductionReadsOneRecord()
    {
        Watched watched;
        const std::int64_t count = 1'000'003;
        const beamheat::Buffer x = watched.device->upload(std::vector<double>(count, 2));
        watched.waits.clear();
        const beamheat::Partials sums =
            watched.device->reduce(beamheat::Kernel::DotProduct, beamheat::Work::flat(count),
                                   {std::int64_t{0}, count, x, x});
        QCOMPARE(sums.sum(0), 4.0 * count);
        QCOMPARE(watched.waits, std::vector<std::size_t>{beamheat::kernels::PartialRecord});
        QVERIFY(watched.launches["dotProduct"].at(0).items() >= 80 * 1024);
    }

    void gradientsSeldomWaitAndStopInTime()
    {
        const beamheat::testing::Meshed meshed(beamheat::testing::withMaterials(
            "sample.radius = '5 mm'\n"
            "beam = [{ power = '1 W', radius = '1 mm', surface_absorptance = 1 }]\n"
            "boundary = [{ faces = ['rim'], convection = '1e6 W/(m^2 K)' }]\n"
            "layer = [{ thickness = '0.5 mm', material = 'metal' }, { thickness = '2 mm', material "
            "= 'glass' }]\n"
            "mesh.cells = [40, 1, 24]"));
        Watched watched;
        beamheat::HeatOperator heat(meshed.problem, meshed.grid, *watched.device);
        beamheat::LinearSolver solver(heat, beamheat::DirectSolver::Use::FewSigmas);
        heat.light.shine({1}, 0);
        const beamheat::Buffer load = heat.newField();
        // What is left of the load, and the iterations that were launched.
        const auto solve = [&](double tolerance) {
            const beamheat::Buffer x = heat.newField();
            heat.residual(x, x, x, 0, load);
            const double before = heat.dot(load, load).largest;
            watched.waits.clear();
            watched.launches.clear();
            solver.solve(0, load, x, tolerance);
            const std::size_t waits = watched.waits.size();
            heat.residual(x, x, x, 0, load);
            return std::tuple{heat.dot(load, load).largest / before,
                              watched.launches["solveRings"].size(), waits};
        };
        const double rough = std::get<0>(solve(0.1));
        const auto [left, iterations, waits] = solve(1e-12);
        QVERIFY2(left < 1e-9, qPrintable(QString::number(left)));
        QVERIFY2(iterations >= 20 && waits <= iterations / 4,
                 qPrintable(QString("%1 waits in %2").arg(waits).arg(iterations)));
        // The host now looks at other times, and that changes nothing.
        QVERIFY(rough > 1e-4);
        QCOMPARE(std::get<0>(solve(0.1)), rough);
    }

    void gradientsNoticeWhatIsNoNumber()
    {
        const beamheat::testing::Meshed meshed(waferWith(
            "layer = [{ thickness = '0.5 mm', material = 'glass' }]\nmesh.cells = [8, 1, 4]"));
        Watched watched;
        beamheat::HeatOperator heat(meshed.problem, meshed.grid, *watched.device);
        beamheat::LinearSolver solver(heat, beamheat::DirectSolver::Use::FewSigmas);
        const beamheat::Buffer load = heat.newField();
        watched.device->write(load, 9, std::vector<double>{NAN});
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, solver.solve(0, load, heat.newField(), 1e-6));
        QVERIFY(watched.launches["solveRings"].size() < 10);
    }
};

BEAMHEAT_TEST(GpuShapesTest)
#include "GpuShapesTest.moc"
