#include "heat/linear/PatchSolver.h"
#include "HeatCases.h"
#include "support/Backends.h"
#include "support/Testing.h"

#include <random>

class PatchSolverTest : public QObject
{
    Q_OBJECT

    static constexpr const char *glass = "layer = [{ thickness = '2 mm', material = 'glass' }]\n";
    static constexpr const char *spot =
        "beam = [{ power = '1 W', radius = '0.2 mm', position = ['2 mm', '2 mm'], "
        "surface_absorptance = 1 }]\n";
    static constexpr const char *clamp =
        "{ faces = ['rim'], angle = ['17 deg', '53 deg'], temperature = '20 degC' }";

    /// How far the solve is from a random field, whose load the stencil has made.
    static double missOf(beamheat::Backend &backend, const std::string &rest, double sigma)
    {
        const beamheat::testing::Meshed meshed(beamheat::testing::withMaterials(rest), 1);
        beamheat::HeatOperator heat(meshed.problem, meshed.grid.solved(), backend);
        beamheat::PatchSolver solver(heat, beamheat::PatchCells(heat));
        std::mt19937 random(1);
        std::vector<double> cells(heat.grid.cells());
        for (double &value : cells)
            value = std::uniform_real_distribution(0.0, 1.0)(random);
        const beamheat::Buffer x = heat.newField();
        const beamheat::Buffer load = heat.newField();
        backend.write(x, heat.grid.ringSize(), cells);
        heat.balanceFaces(x);
        heat.apply(sigma, x, load);
        solver.solve(sigma, load, load);
        heat.combine(1, load, -1, x, load);
        return heat.dot(load, load).largest;
    }

private slots:
    void invertsTheOperator_data() { beamheat::testing::addBackendRows(); }
    void invertsTheOperator()
    {
        QFETCH(QString, backend);
        const auto device = beamheat::testing::backendNamed(backend);
        const std::string solid = std::string("sample.radius = '5 mm'\n") + glass;
        const std::string everyFace =
            std::string(
                "boundary = [{ faces = ['front', 'back', 'rim'], convection = '10 W/(m^2 K)' },"
                "{ faces = ['front', 'back'], r = ['4 mm', '5 mm'], angle = ['0 deg', '90 deg'], "
                "temperature = '20 degC' },"
                "{ faces = ['back'], r = ['3 mm', '5 mm'], angle = ['120 deg', '180 deg'], "
                "convection = '300 W/(m^2 K)' },"
                "{ faces = ['bore'], angle = ['200 deg', '260 deg'], temperature = '20 degC' },") +
            clamp + "]\n";
        const std::string ring =
            "boundary = [{ faces = ['back'], r = ['4 mm', '5 mm'], temperature = '20 degC' }]\n";
        const std::string bored = "sample = { radius = '5 mm', bore_radius = '1 mm' }\n";
        const std::vector<std::string> cases{
            solid + spot + "boundary = [" + clamp + "]\n", // Only the clamp cools it.
            solid + ring + "mesh.cells = [20, 1, 9]\n",
            solid + ring + spot, // With a mirror plane.
            bored + glass + everyFace + "mesh.cells = [9, 36, 5]\n",
            bored + spot + everyFace +
                "layer = [{ thickness = '0.1 mm', material = 'metal' }, { thickness = '2 mm', "
                "material = 'glass' }]\n"};
        // It is a preconditioner, which in single precision is made 5 % off in the slowest mode.
        const bool isSingle = device->precision() == beamheat::Precision::Single;
        for (const std::string &text : cases) {
            VERIFY_NEAR(missOf(*device, text, 0), 0, isSingle ? 0.1 : 1e-3);
            VERIFY_NEAR(missOf(*device, text, 3), 0, isSingle ? 1e-3 : 1e-5);
        }
    }

    void suitsOnlyStrongPatches()
    {
        const auto suits = [](const std::string &boundary) {
            const beamheat::Case heatCase = beamheat::testing::caseOf(
                beamheat::testing::withMaterials(std::string("sample.radius = '5 mm'\n") + glass +
                                                 "boundary = [" + boundary + "]\n"));
            return beamheat::PatchSolver::suits(beamheat::HeatProblem(heatCase));
        };
        QVERIFY(suits(clamp));
        QVERIFY(suits("{ faces = ['back'], r = ['4 mm', '5 mm'], convection = '1e5 W/(m^2 K)' }"));
        QVERIFY(!suits("{ faces = ['back'], r = ['4 mm', '5 mm'], convection = '100 W/(m^2 K)' }"));
        QVERIFY(!suits("{ faces = ['back'], temperature = '20 degC' }"));
    }
};

BEAMHEAT_TEST(PatchSolverTest)
#include "PatchSolverTest.moc"
