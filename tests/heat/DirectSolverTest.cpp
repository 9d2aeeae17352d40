#include "heat/linear/DirectSolver.h"
#include "HeatCases.h"
#include "support/Backends.h"
#include "support/Testing.h"

#include <numbers>
#include <random>

using beamheat::testing::stack;
using beamheat::testing::withMaterials;

class DirectSolverTest : public QObject
{
    Q_OBJECT

    /// To so many `roundings`.
    static void verifyInverse(beamheat::Backend &backend, const std::string &rest,
                              bool hasEqualSectors, double roundings)
    {
        const beamheat::testing::Meshed meshed(
            withMaterials("sample = { radius = '5 mm', bore_radius = '1 mm' }\n"
                          "layer = [{ thickness = '2 mm', material = 'glass' }]\n"
                          "boundary = [{ faces = ['front', 'rim'], convection = '300 W/(m^2 K)' },"
                          "{ faces = ['bore'], temperature = '20 degC' }]\n" +
                          rest),
            1);
        QCOMPARE(meshed.grid.mesh.hasEqualSectors(), hasEqualSectors);
        beamheat::HeatOperator heat(meshed.problem, meshed.grid, backend);
        beamheat::DirectSolver solver(heat, beamheat::DirectSolver::Use::ManySigmas);
        QVERIFY(solver.isExact());
        std::mt19937 random(1);
        std::vector<double> cells(meshed.grid.cells());
        for (double &value : cells)
            value = std::uniform_real_distribution(-1.0, 1.0)(random);
        const beamheat::Buffer x = heat.newField();
        const beamheat::Buffer load = heat.newField();
        backend.write(x, meshed.grid.ringSize(), cells);
        heat.balanceFaces(x);
        for (const double sigma : {0.0, 3.0, 1e6}) {
            heat.apply(sigma, x, load);
            solver.solve(sigma, load, load);
            heat.combine(1, load, -1, x, load);
            VERIFY_NEAR(heat.dot(load, load).largest, 0, roundings * backend.epsilon());
        }
    }

private slots:
    void invertsTheOperator_data() { beamheat::testing::addBackendRows(); }
    void invertsTheOperator()
    {
        QFETCH(QString, backend);
        const auto device = beamheat::testing::backendNamed(backend);
        verifyInverse(*device, "mesh.cells = [9, 14, 5]\n", true, 200);
        verifyInverse(*device,
                      "beam = [{ power = '1 W', radius = '0.1 mm', position = ['2 mm', '2 mm'], "
                      "surface_absorptance = 1 }]\n",
                      false, 2e4); // Its cells span four decades in area.
    }

    /// Such a field is fetched ahead on the CPU, and taken a few rings at a time on PoCL.
    void invertsItBeyondTheCaches()
    {
        for (const char *backend : {"cpu", "narrow-double"})
            verifyInverse(*beamheat::testing::backendNamed(backend), "mesh.cells = [70, 240, 33]\n",
                          true, 1e5);
    }

    void keepsItsDigitsFromNanometresToCentimetres_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<int>("sector");
        QTest::newRow("ordinary") << "[4, 6, 120]" << 3;
        QTest::newRow("tall, modes in r") << "[4, 1, 4096]" << 0;
        QTest::newRow("tall, modes in z") << "[4, 40, 1024]" << 0;
    }

    /// Heat through the stack meets resistances in series.
    void keepsItsDigitsFromNanometresToCentimetres()
    {
        QFETCH(QString, cells);
        QFETCH(int, sector);
        const beamheat::testing::Meshed meshed(
            stack("sample.radius = '10 mm'\n"
                  "beam = [{ power = '1 W', profile = 'top-hat', radius = '10 mm', "
                  "surface_absorptance = 1 }]\n"
                  "boundary = [{ faces = ['back'], convection = '5 W/(m^2 K)' }]\n"
                  "mesh.cells = " +
                  cells.toStdString()));
        const auto cpu = beamheat::makeCpuBackend(1);
        beamheat::HeatOperator heat(meshed.problem, meshed.grid, *cpu);
        heat.light.shine({1}, 0);
        const beamheat::Buffer rise = heat.newField();
        const beamheat::Buffer load = heat.newField();
        heat.residual(rise, rise, rise, 0, load);
        beamheat::DirectSolver(heat, beamheat::DirectSolver::Use::FewSigmas).solve(0, load, rise);
        heat.balanceFaces(rise);
        std::vector<double> nodes(meshed.grid.nodes());
        cpu->read(rise, 0, nodes);

        const double flux = 1 / (std::numbers::pi * 1e-4);
        const auto plane = [&](int layer, bool back) {
            return nodes[meshed.grid.indexOf({2, sector, meshed.grid.planeOf(layer, back)})];
        };
        const double front = flux * (2e-9 / 300 + 1e-7 + 0.02 + 0.2);
        VERIFY_NEAR(plane(0, false), front, 1e-10 * front);
        VERIFY_NEAR(plane(0, true) - plane(1, false), flux * 1e-7, 1e-10 * front);
        VERIFY_NEAR(plane(1, true), flux * 0.2, 1e-10 * front);
    }

    void knowsWhenItIsOnlyAPreconditioner()
    {
        using Use = beamheat::DirectSolver::Use;
        const auto isExact = [](const std::string &faces, Use use) {
            const beamheat::testing::Meshed meshed(
                stack("sample.radius = '1 mm'\nmesh.cells = [4, 4, 8]\n"
                      "[[boundary]]\nconvection = '9 W/(m^2 K)'\n" +
                      faces));
            const auto cpu = beamheat::makeCpuBackend(1);
            beamheat::HeatOperator heat(meshed.problem, meshed.grid, *cpu);
            return beamheat::DirectSolver(heat, use).isExact();
        };
        QVERIFY(isExact("faces = ['back']", Use::FewSigmas));
        QVERIFY(!isExact("faces = ['back']", Use::ManySigmas));
        QVERIFY(!isExact("faces = ['rim']", Use::FewSigmas));
        QVERIFY(!isExact("faces = ['back']\nangle = ['0 deg', '90 deg']", Use::FewSigmas));
    }
};

BEAMHEAT_TEST(DirectSolverTest)
#include "DirectSolverTest.moc"
