#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "schema/CaseBundle.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Samples that start at their melting point, or a hair from it.
class StefanTest : public QObject
{
    Q_OBJECT

    static constexpr double meltingPoint = 273.15;
    static constexpr double conductivity = 0.6;
    static constexpr double diffusivity = conductivity / (1000 * 4200.0);
    static constexpr double latentRise = 334e3 / 4200; ///< L / c, in K.
    static constexpr double area = pi * 25e-6;

    static Case ice()
    {
        return loadCase(
                   testing::sourcePath("tests/cases/faults/at-melting-point.toml").toStdString())
            .heatCase;
    }

private slots:
    void aHeldFaceFollowsStefan_data()
    {
        QTest::addColumn<double>("initial");
        QTest::addColumn<double>("wall"); // From the melting point.
        QTest::newRow("melting") << meltingPoint << 10.0;
        QTest::newRow("melting, a hair below") << meltingPoint - 1e-6 << 10.0;
        QTest::newRow("melting, a rounding above") << std::nextafter(meltingPoint, 300) << 10.0;
        QTest::newRow("melting slowly") << meltingPoint << 0.01;
        QTest::newRow("freezing, a hair above") << meltingPoint + 1e-6 << -10.0;
    }

    // The front is at 2λ√(αt), with √π λ exp(λ²) erf λ = c ΔT / L. Beyond it nothing changes.
    void aHeldFaceFollowsStefan()
    {
        QFETCH(double, initial);
        QFETCH(double, wall);
        Case heatCase = ice();
        heatCase.sample.initialTemperature = initial;
        heatCase.boundaries[0].temperature = meltingPoint + wall;
        const double front = findRoot(
            [&](double x) {
                return std::sqrt(pi) * x * std::exp(x * x) * std::erf(x) -
                       std::abs(wall) / latentRise;
            },
            0, 1);
        const double duration = heatCase.run.duration;
        addProbe(heatCase, {}, front * std::sqrt(diffusivity * duration));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);

        const Exact exact{[=](Point2, double depth, double time) {
            const double x = time > 0 ? depth / (2 * std::sqrt(diffusivity * time)) : HUGE_VAL;
            return x < front ? wall * (1 - std::erf(x) / std::erf(front)) : 0;
        }};
        const double until = exemptTime(run);
        const auto exempt = [=](Point2, double, double time) { return time < until; };
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact, {exempt}));
        const double heat = 2 * area * conductivity * wall *
                            std::sqrt(duration / pi / diffusivity) / std::erf(front);
        VERIFY_NEAR(run.result().energy.stored, heat, 2e-3 * std::abs(heat));
    }

    void aSolidThatCoolsSaysThatItIsOne()
    {
        Case heatCase = ice();
        heatCase.layers[0].thickness = 20 * mm;
        heatCase.boundaries[0].temperature = meltingPoint - 10;
        addProbe(heatCase, {}, 1 * mm);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY2(run.warnings().contains("taken to be solid"), qPrintable(run.warnings()));
        VERIFY_NEAR(run.result().probes.back(),
                    -10 * std::erfc(1 * mm / (2 * std::sqrt(diffusivity * 30))),
                    run.result().errorEstimate.value());
    }

    // Under a flux q the front is at (kL/qc)(τ - τ²/2 + 5τ³/6 - ...) with τ = (qc/kL)² αt, and
    // the face at (L/c)(τ - τ² + 2τ³ - ...).
    void aBeamMeltsALayer()
    {
        constexpr double flux = 3000;
        Case heatCase = ice();
        heatCase.boundaries.clear();
        heatCase.beams = {floodBeam(heatCase, flux)};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const double tau = square(flux / conductivity / latentRise) * diffusivity * 30;
        VERIFY_NEAR(run.result().peak, latentRise * tau * (1 - tau + 2 * tau * tau),
                    run.result().errorEstimate.value());
        VERIFY_NEAR(run.result().energy.stored, flux * area * 30, 1e-6);
    }

    // Nothing warms, so the estimate is rounding alone, which differs from power to power.
    void aWeakBeamInTheBulkOnlyMelts_data()
    {
        QTest::addColumn<double>("power");
        for (const double power : {0.003, 0.02, 0.03, 0.047})
            QTest::addRow("%g W", power) << power;
    }

    void aWeakBeamInTheBulkOnlyMelts()
    {
        QFETCH(double, power);
        Case heatCase = ice();
        heatCase.boundaries.clear();
        heatCase.layers[0].absorptionCoefficient = 100;
        heatCase.beams = {{.power = power, .radius = {1 * mm, 1 * mm}}};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        VERIFY_NEAR(run.result().peak, 0, 1e-12);
        VERIFY_NEAR(run.result().energy.stored, -power * 30 * std::expm1(-0.2), 1e-7);
    }
};

} // namespace beamheat::verification

using beamheat::verification::StefanTest;
BEAMHEAT_TEST(StefanTest)
#include "StefanTest.moc"
