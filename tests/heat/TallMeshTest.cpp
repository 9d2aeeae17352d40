#include "HeatCases.h"
#include "heat/linear/Bidiagonal.h"
#include "heat/linear/DirectSolver.h"
#include "support/Backends.h"
#include "support/Testing.h"

#include <numbers>
#include <numeric>
#include <random>

/// Meshes of many slices, up to the most that a case may ask for.
class TallMeshTest : public QObject
{
    Q_OBJECT

private slots:
    // An insulated chain of equal cells has the modes cos(π m (k + ½) / n), one of them at rest.
    void findsTheModesOfAnEvenChain()
    {
        constexpr int count = 1000;
        std::vector<double> links(count, 1);
        links.back() = 0;
        const beamheat::Eigensystem found = beamheat::eigensystemByMrrr(beamheat::factorChain(
            std::vector<double>(count), links, std::vector<double>(count, 1)));
        QCOMPARE(found.values.size(), count);
        for (std::size_t n = 0; n < count; ++n) {
            const double turn = std::numbers::pi * static_cast<double>(count - 1 - n) / count;
            const double rate = std::pow(2 * std::sin(turn / 2), 2);
            VERIFY_NEAR(found.values[n], rate, 1e-12 * rate);
            const double *vector = &found.vectors[n * count];
            const double size = std::copysign(std::sqrt((turn > 0 ? 2.0 : 1.0) / count), vector[0]);
            for (int k = 0; k < count; k += 37)
                VERIFY_NEAR(vector[k], size * std::cos(turn * (k + 0.5)), 1e-11);
        }
    }

    // The sum over modes of v vᵀ / rate is the inverse, which for a chain that is grounded at its
    // far end is a sum of resistances. Cells grow tenfold every 50, and then shrink again.
    void keepsTheSlowModesOfAGradedChain()
    {
        constexpr std::size_t count = 800;
        std::vector<double> sizes(count);
        for (std::size_t k = 0; k < count; ++k)
            sizes[k] = std::pow(10.0, static_cast<double>(std::min(k, count - 1 - k)) / 50);
        std::vector<double> links(count);
        for (std::size_t k = 0; k + 1 < count; ++k)
            links[k] = 2 / (sizes[k] + sizes[k + 1]);
        std::vector<double> grounds(count);
        grounds.back() = 2 / sizes.back();
        const beamheat::Eigensystem found =
            beamheat::eigensystemByMrrr(beamheat::factorChain(grounds, links, sizes));
        QCOMPARE(found.values.size(), count);
        const double all = std::reduce(sizes.begin(), sizes.end());
        for (std::size_t k = 0; k < count; k += 21) {
            double rise = 0; // For a unit of heat into cell 0.
            for (std::size_t n = 0; n < count; ++n)
                rise += found.vectors[n * count] * found.vectors[n * count + k] / found.values[n];
            const auto cell = sizes.begin() + static_cast<std::ptrdiff_t>(k);
            VERIFY_NEAR(rise / std::sqrt(sizes[0] * sizes[k]),
                        std::reduce(cell, sizes.end()) - sizes[k] / 2, 1e-10 * all);
        }
    }

    void columnsInvertTheOperator_data() { beamheat::testing::addBackendRows(); }
    void columnsInvertTheOperator()
    {
        QFETCH(QString, backend);
        const auto device = beamheat::testing::backendNamed(backend);
        const beamheat::testing::Meshed meshed(
            "format = 1\nrun.duration = '1 s'\n"
            "material.glass = { conductivity = '1 W/(m K)', conductivity_in_plane = '300 W/(m K)', "
            "density = '2 g/cm^3', specific_heat = '700 J/(kg K)' }\n"
            "sample = { radius = '5 mm', bore_radius = '1 mm' }\n"
            "layer = [{ thickness = '20 mm', material = 'glass' }]\n"
            "boundary = [{ faces = ['front', 'rim'], convection = '300 W/(m^2 K)' },"
            "{ faces = ['bore', 'back'], temperature = '20 degC' }]\n"
            "mesh.cells = [5, 7, 301]\n");
        QVERIFY(beamheat::ColumnSolver::suits(5 * 7, 301));
        beamheat::HeatOperator heat(meshed.problem, meshed.grid, *device);
        beamheat::DirectSolver solver(heat, beamheat::DirectSolver::Use::ManySigmas);
        QVERIFY(solver.isExact());
        std::mt19937 random(1);
        std::vector<double> cells(meshed.grid.cells());
        for (double &value : cells)
            value = std::uniform_real_distribution(-1.0, 1.0)(random);
        const beamheat::Buffer x = heat.newField();
        const beamheat::Buffer load = heat.newField();
        device->write(x, meshed.grid.ringSize(), cells);
        heat.balanceFaces(x);
        for (const double sigma : {0.0, 3.0, 1e6}) {
            heat.apply(sigma, x, load);
            solver.solve(sigma, load, load);
            heat.combine(1, load, -1, x, load);
            // The rounding of `apply` adds up along a column.
            VERIFY_NEAR(heat.dot(load, load).largest, 0, 10 * 301 * device->epsilon());
        }
    }
};

BEAMHEAT_TEST(TallMeshTest)
#include "TallMeshTest.moc"
