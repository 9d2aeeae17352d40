#include "HeatCases.h"
#include "heat/time/Revolution.h"
#include "heat/time/SteppedSolution.h"
#include "support/Backends.h"
#include "support/Oclgrind.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QTemporaryDir>

/// Runs every kernel of the physics on every backend, and again under Oclgrind.
class KernelsTest : public QObject
{
    Q_OBJECT

    /// The field, then its extremes and the ledger, after one step.
    static std::vector<double> stepOnce(const std::string &text, beamheat::Backend &backend)
    {
        const beamheat::testing::Meshed meshed(text);
        beamheat::SteppedSolution solution(meshed.problem, meshed.grid, backend);
        solution.advance({.to = {0.04}, .span = 0.04, .followsEdge = true}, 1);
        std::vector<double> values(meshed.grid.nodes());
        solution.readNodes(values);
        for (const auto &maximum : solution.layerMaxima())
            values.push_back(values.at(maximum.index));
        const auto [highest, lowest] = solution.extremes();
        const auto [energy, mean] = solution.totals();
        values.insert(values.end(),
                      {solution.gather(std::vector{meshed.grid.nodeAt(highest.index)})[0],
                       lowest.value, mean, 1000 * energy.stored, 1000 * energy.lost});
        return values;
    }

    static beamheat::testing::Finished underOclgrind(const QStringList &launcher,
                                                     const QStringList &command)
    {
        QStringList line =
            launcher + QStringList{"oclgrind", "--data-races", "--uniform-writes", "--check-api"} +
            command;
        const QString program = line.takeFirst();
        beamheat::testing::Environment environment = beamheat::testing::mpiEnvironment();
        environment["OCLGRIND_NUM_THREADS"] = "1";
        return beamheat::testing::runProgram(program, line, environment);
    }

private slots:
    void backendsAgree_data() { beamheat::testing::addBackendRows(); }
    void backendsAgree()
    {
        QFETCH(QString, backend);
        const auto device = beamheat::testing::backendNamed(backend);
        std::string oneRow = beamheat::testing::everyFeature;
        oneRow.replace(oneRow.find("[3, 6, 5]"), 9, "[1, 1, 37]");
        for (const std::string &text : {beamheat::testing::everyFeature, oneRow}) {
            const std::vector<double> expected = stepOnce(text, *beamheat::makeCpuBackend(1));
            const std::vector<double> actual = stepOnce(text, *device);
            QVERIFY(expected[expected.size() - 5] >= 150); // It reaches the melting point.
            for (std::size_t n = 0; n < expected.size(); ++n)
                VERIFY_NEAR(actual[n], expected[n], backend.endsWith("single") ? 5e-3 : 1e-8);
        }
    }

    void aWaveTurnsAboutTheAxis_data() { beamheat::testing::addBackendRows(); }
    void aWaveTurnsAboutTheAxis()
    {
        QFETCH(QString, backend);
        const auto device = beamheat::testing::backendNamed(backend);
        std::string text = beamheat::testing::everyFeature;
        text.replace(text.find("[3, 6, 5]"), 9, "[2, 45, 5]");
        const beamheat::testing::Meshed meshed(text);
        const beamheat::Grid &grid = meshed.grid;
        beamheat::HeatOperator heat(meshed.problem, grid, *device);
        const auto wave = [&](double turns) {
            std::vector<double> cells;
            for (std::int64_t n = 0; n < grid.cells(); ++n) {
                const beamheat::Node node = grid.nodeAt(grid.ringSize() + n);
                cells.push_back((1 + node.ring) * std::cos(grid.angle(node.sector) + node.level -
                                                           beamheat::fullTurn * turns));
            }
            return cells;
        };
        const std::vector<double> still = wave(0);
        const beamheat::Buffer x = heat.newField();
        const beamheat::Buffer sum = heat.newField();
        device->write(x, grid.ringSize(), still);
        for (const double turns : {0.0, 0.013, -0.3, 2.71}) {
            addTurned(heat, x, 2, x, turns, sum);
            std::vector<double> actual(grid.cells());
            device->read(sum, grid.ringSize(), actual);
            const std::vector<double> turned = wave(turns);
            for (std::size_t n = 0; n < actual.size(); ++n)
                VERIFY_NEAR(actual[n], still[n] + 2 * turned[n], 1e-5);
        }
    }

    void eachLayerHasItsOwnMaximum()
    {
        const beamheat::testing::Meshed meshed(beamheat::testing::everyFeature);
        const beamheat::Grid &grid = meshed.grid;
        const std::vector<double> values =
            stepOnce(beamheat::testing::everyFeature, *beamheat::makeCpuBackend(1));
        std::array<double, 2> highest{};
        for (std::int64_t index = 0; index < grid.nodes(); ++index) {
            double &most = highest.at(grid.layerOf(grid.nodeAt(index).level));
            most = std::max(most, values[index]);
        }
        QVERIFY(highest[0] != highest[1]);
        for (const int layer : {0, 1})
            QCOMPARE(values.at(grid.nodes() + layer), highest[layer]);
    }

    void oclgrindFindsNoFault_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::newRow("narrow") << "narrow-double";
        QTest::newRow("wide") << "wide-single";
    }
    void oclgrindFindsNoFault()
    {
        NEEDS_OCLGRIND();
        QFETCH(QString, backend);
        const auto run =
            underOclgrind({}, {QCoreApplication::applicationFilePath(), "KernelsTest",
                               "backendsAgree:" + backend, "aWaveTurnsAboutTheAxis:" + backend});
        QCOMPARE(run.err, QString());
        QVERIFY2(run.status == 0, qPrintable(run.out));
    }

    /// The middle of three ranks takes the branches that one rank never does.
    void oclgrindFindsNoFaultInTheSolver()
    {
        NEEDS_OCLGRIND();
        const QTemporaryDir folder;
        const auto run = underOclgrind(
            {"mpirun", "-n", "3"},
            {beamheat::testing::solverPath(), "run", beamheat::testing::examplePath("test-mass"),
             "-o", folder.filePath("run"), "--backend", "opencl", "--set", "mesh.cells=[7,4,3]"});
        QCOMPARE(run.err, QString());
        QCOMPARE(run.status, 0);
        QVERIFY(
            beamheat::testing::readFile(folder.filePath("run/events.jsonl")).contains("Oclgrind"));
    }

    void oclgrindNoticesAnOverrun()
    {
        NEEDS_OCLGRIND();
        if (qEnvironmentVariableIsSet("OCLGRIND_DATA_RACES")) { // The child.
            const auto device = beamheat::testing::backendNamed("wide-single");
            const beamheat::Buffer x = device->allocate(4);
            device->launch(beamheat::Kernel::Combine, beamheat::Work::flat(5),
                           {std::int64_t{0}, std::int64_t{5}, 1.0, x, 1.0, x, x});
            return;
        }
        const auto run = underOclgrind({}, {QCoreApplication::applicationFilePath(), "KernelsTest",
                                            "oclgrindNoticesAnOverrun"});
        QVERIFY2(run.err.contains("Invalid write"), qPrintable(run.err));
    }
};

BEAMHEAT_TEST(KernelsTest)
#include "KernelsTest.moc"
