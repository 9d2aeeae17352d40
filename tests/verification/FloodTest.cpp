#include "Cases.h"
#include "Comparison.h"
#include "KirchhoffSlab.h"
#include "Numerics.h"
#include "schema/CaseBundle.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// A top hat that covers the face, under which only z matters.
class FloodTest : public QObject
{
    Q_OBJECT

    static Case steep()
    {
        return loadCase(
                   testing::sourcePath("tests/cases/faults/steep-conductivity.toml").toStdString())
            .heatCase;
    }

private slots:
    void aSteepConductivityConverges()
    {
        const Case heatCase = steep();
        const Exact exact = kirchhoffSlab(heatCase, 600, 4e-6);
        const Exact rougher = kirchhoffSlab(heatCase, 300, 8e-6);
        for (const double time : {0.02, 0.021, 0.05})
            VERIFY_NEAR(rougher.rise({}, 0, time), exact.rise({}, 0, time), 0.02);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.result().cells[0], 1);
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
    }

    // The back is at 300 K + q / h = 400 K, and ∫ k dT from there to the front is q d.
    void aSteepConductivityCarriesTheSteadyFluxOnAnyMesh()
    {
        Case heatCase = steep();
        heatCase.run = {.steady = true};
        heatCase.beams[0].stop.reset();
        heatCase.layers[0].thickness = 0.1 * mm;
        const double front = 110 + (1e7 * 0.1 * mm - 10 * 51) / 2;
        heatCase.probes.resize(1);
        for (const std::vector<double> &faces :
             {std::vector{0.0, 0.1 * mm}, {0.0, 0.03 * mm, 0.1 * mm}}) {
            heatCase.mesh =
                FixedMesh{.radialFaces = {0, heatCase.sample.radius}, .axialFaces = faces};
            const SolvedRun run(heatCase);
            VERIFY_DONE(run);
            VERIFY_NEAR(run.result().probes[0], front, 1e-6 * front);
        }
    }

    // The same across a contact, which adds q / h where k is still falling.
    void aSteepConductivityCarriesTheSteadyFluxAcrossAContact()
    {
        Case heatCase = steep();
        heatCase.run = {.steady = true};
        heatCase.beams[0].stop.reset();
        heatCase.probes.resize(1);
        heatCase.layers[0].thickness = 37.75 * um; // ∫ k dT from 400 K to 405 K is 377.5 W/m.
        heatCase.layers.push_back(heatCase.layers[0]);
        heatCase.layers[0].contactConductance = 1e7 / 2;
        heatCase.mesh = FixedMesh{.radialFaces = {0, heatCase.sample.radius},
                                  .axialFaces = layerDepths(heatCase)};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const double front = 110 + (377.5 - 3 * (31.4 + 2) / 2) / 2;
        VERIFY_NEAR(run.result().probes[0], front, 1e-6 * front);
    }

    // k = 100 - (T - 300 K) / 10 behind the contact, and 20 + (T - 300 K) / 20 in front of it until
    // its table ends. With one cell in each layer, each half cell has a jump of several kelvin.
    void gentleConductivitiesCarryTheSteadyFluxAcrossAContact_data()
    {
        QTest::addColumn<double>("tableEnd");
        QTest::addColumn<double>("carried"); // ∫ k dT from 430 K to 450 K.
        QTest::newRow("within the table") << 800.0 << 20 * 27.0;
        QTest::newRow("beyond it") << 400.0 << 20 * 25.0;
        QTest::newRow("over its end") << 435.0 << 5 * 26.625 + 15 * 26.75;
    }

    void gentleConductivitiesCarryTheSteadyFluxAcrossAContact()
    {
        QFETCH(double, tableEnd);
        QFETCH(double, carried);
        constexpr double flux = 1e7; // The back is then at 400 K.
        Case heatCase = steep();
        heatCase.run = {.steady = true};
        heatCase.beams[0].stop.reset();
        heatCase.probes.resize(1);
        heatCase.layers.push_back(heatCase.layers[0]);
        Layer &front = heatCase.layers[0];
        front.material.conductivity.points = {{300, 20}, {tableEnd, 20 + (tableEnd - 300) / 20}};
        front.thickness = carried / flux;
        front.contactConductance = flux / 10;
        Layer &back = heatCase.layers[1];
        back.material.conductivity.points = {{300, 100}, {800, 50}};
        back.thickness = 20 * 89 / flux; // From 400 K to 420 K.
        for (Layer &layer : heatCase.layers)
            layer.material.conductivityInPlane = layer.material.conductivity;
        heatCase.mesh = FixedMesh{.radialFaces = {0, heatCase.sample.radius},
                                  .axialFaces = layerDepths(heatCase)};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        VERIFY_NEAR(run.result().probes[0], 150, 1e-6);
    }

    void needsOneRingWhereverItIsCentred_data()
    {
        QTest::addColumn<double>("narrow");
        QTest::addColumn<double>("offset");
        QTest::addColumn<bool>("covers");
        QTest::newRow("as wide as the face") << 5 * mm << 0.0 << true;
        QTest::newRow("off the axis") << 8 * mm << 2.9 * mm << true;
        QTest::newRow("short of the rim") << 8 * mm << 3.5 * mm << false;
    }

    // Heat does not reach the back, so the front is at 2q √(t / π k ρ c).
    void needsOneRingWhereverItIsCentred()
    {
        QFETCH(double, narrow);
        QFETCH(double, offset);
        QFETCH(bool, covers);
        Case heatCase = disc(5 * mm, 5 * mm, plainMaterial(2, 2000, 500), 0.1);
        heatCase.run.tolerance = covers ? 1e-3 : 2e-2;
        Beam beam = floodBeam(heatCase, 1);
        beam.radius = {narrow, 1.5 * narrow};
        beam.position = {offset, 0};
        beam.power = 1e4 * pi * beam.radius.x * beam.radius.y;
        heatCase.beams = {beam};
        addProbe(heatCase, {1 * mm, 1 * mm}, 0);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.result().cells[0] * run.result().cells[1] == 1, covers);
        VERIFY_NEAR(run.result().probes[0], 2e4 * std::sqrt(0.1 / (pi * 2e6)),
                    run.result().errorEstimate.value());
    }
};

} // namespace beamheat::verification

using beamheat::verification::FloodTest;
BEAMHEAT_TEST(FloodTest)
#include "FloodTest.moc"
