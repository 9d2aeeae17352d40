#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "schema/CaseBundle.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Melts, most of them of samples that start at their melting point or a hair from it.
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

    /// Neumann's solution with one set of properties. A trace of radiation at the rim gives the
    /// mesh rings, so that the front is placed between cells and its error is extrapolated.
    void aColdSolidFollowsNeumann()
    {
        constexpr double below = 40;
        constexpr double above = 60;
        Case heatCase = ice();
        heatCase.layers[0].thickness = 20 * mm;
        heatCase.sample.initialTemperature = meltingPoint - below;
        heatCase.boundaries[0].temperature = meltingPoint + above;
        const double front = findRoot(
            [](double x) {
                return std::sqrt(pi) * x * latentRise * std::exp(x * x) - above / std::erf(x) +
                       below / std::erfc(x);
            },
            0.01, 2);
        const double depth = 2 * front * std::sqrt(diffusivity * heatCase.run.duration);
        const std::array shares{0.4, 1.6};
        for (const double share : shares)
            addProbe(heatCase, {}, share * depth);
        const SolvedRun run(inSteps(heatCase));
        VERIFY_DONE(run);
        QVERIFY(run.result().cells[0] > 1);

        const std::span probes = std::span(run.result().probes).last(2);
        const double error = run.result().errorEstimate.value();
        VERIFY_NEAR(probes[0], below + above * (1 - std::erf(0.4 * front) / std::erf(front)),
                    error);
        VERIFY_NEAR(probes[1], below * std::erfc(1.6 * front) / std::erfc(front), error);
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.depth, depth, melt.depthCell / 2);
        QVERIFY(melt.depthCell < 0.2 * depth);
        VERIFY_NEAR(melt.width, 2 * heatCase.sample.radius, 1e-12);
    }

    /// A face that is heated evenly melts at the time that the half space gives. For a short while
    /// the melt then advances as fast as the flux outgrows what the solid takes, and
    /// the face stands above the melting point by the flux times that depth, over k.
    void aMeltThinnerThanACellIsWithinItsEstimate_data()
    {
        QTest::addColumn<double>("overtime");
        QTest::addColumn<double>("tolerance");
        for (int hundredths = 1; hundredths <= 10; ++hundredths)
            QTest::addRow("%d %%, roughly", hundredths) << 0.01 * hundredths << 0.03;
        QTest::newRow("within the last step") << 0.003 << 3e-3;
        QTest::newRow("3 %") << 0.03 << 3e-3;
        QTest::newRow("6 %") << 0.06 << 0.01;
    }

    void aMeltThinnerThanACellIsWithinItsEstimate()
    {
        QFETCH(double, overtime);
        QFETCH(double, tolerance);
        constexpr double toMelt = 600;
        constexpr double onset = 2e-5;
        constexpr double w = 2 * mm; // So wide that no heat goes sideways.
        constexpr double capacity = 7900 * 477.0;
        constexpr double latent = 1e6;
        const double flux = toMelt * std::sqrt(pi * 15 * capacity / onset) / 2;
        Case heatCase = disc(10 * mm, 0.1 * mm, steel(), (1 + overtime) * onset);
        heatCase.run.tolerance = tolerance;
        heatCase.layers[0].material.meltingPoint = roomTemperature + toMelt;
        heatCase.layers[0].material.latentHeat = latent;
        heatCase.beams = {surfaceBeam(flux * pi * w * w / 2, w)};
        setFrames(heatCase, 2);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(run.passes() <= 3); // A jerk where the melt begins would call for many.
        // The solid's share of the flux falls as 1 − (2/π) √(overtime).
        const double depth =
            flux / (7900 * latent) * 4 / (3 * pi) * onset * std::pow(overtime, 1.5);
        const double superheat = flux * depth / 15;
        VERIFY_NEAR(run.result().peak, toMelt + superheat,
                    *run.result().errorEstimate + superheat / 4);
    }

    /// The pulse is over before its heat has moved, so each point holds what the light gave it.
    void aPulseInDepthLeavesAMushyZone_data()
    {
        QTest::addColumn<double>("share"); // Of the latent heat, at the middle of the face.
        QTest::newRow("barely") << 0.1;
        QTest::newRow("mostly") << 0.8;
        QTest::newRow("past it") << 1.6;
    }

    void aPulseInDepthLeavesAMushyZone()
    {
        QFETCH(double, share);
        constexpr double toMelt = 1000;
        constexpr double latent = 1200; // K
        constexpr double w = 1 * mm;
        constexpr double depth = 0.1 * mm;
        Case heatCase = disc(5 * mm, 2 * mm, steel(), 2e-12);
        heatCase.run.tolerance = 3e-3;
        heatCase.layers[0].material.meltingPoint = roomTemperature + toMelt;
        heatCase.layers[0].material.latentHeat = 477 * latent;
        heatCase.layers[0].absorptionCoefficient = 1 / depth;
        const double atFace = toMelt + share * latent;
        heatCase.beams = {surfaceBeam(1, w)};
        heatCase.beams[0].surfaceAbsorptance = 0;
        heatCase.beams[0].pulse = Pulse{
            .duration = 1e-12, .count = 1, .energy = atFace * 7900 * 477 * depth * pi * w * w / 2};
        addProbe(heatCase, {}, 0);
        addProbe(heatCase, {}, 2 * depth);
        setFrames(heatCase, 2);
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const HeatResult &result = run.result();
        const double peak = std::max(toMelt, atFace - latent);
        VERIFY_NEAR(result.peak, peak, *result.errorEstimate);
        VERIFY_NEAR(result.probePeaks[0].rise, peak, *result.errorEstimate);
        VERIFY_NEAR(result.probes[1], atFace * std::exp(-2), *result.errorEstimate);
        QVERIFY2(run.warnings().contains("its melting point"), qPrintable(run.warnings()));
        if (share > 0.5) {
            const MeltSize melt = result.melt.value();
            QVERIFY(melt.depth < depth * std::log(atFace / toMelt) + melt.depthCell);
            QVERIFY(melt.depth > depth * std::log(atFace / (toMelt + latent / 2)) - melt.depthCell);
        }
    }

    /// Its pool is a few cells across on the first meshes, and gets cells of its own on the next.
    /// On the axis it needs none.
    void aPoolOffTheAxisIsThatOfACentredSpot()
    {
        Case centred = disc(20 * mm, 0.5 * mm, steel(), 0.5);
        centred.run.tolerance = 5e-4;
        centred.layers[0].material.meltingPoint = roomTemperature + 900;
        centred.layers[0].material.latentHeat = 3e5;
        centred.beams = {surfaceBeam(45, 1 * mm)};
        setFrames(centred, 2);
        Case offset = centred;
        offset.run.tolerance = 1.5e-3;
        offset.beams[0].position = {5 * mm, 0};
        offset.beams.push_back(surfaceBeam(1e-6, 5 * mm)); // So that it gets no disc of its own.
        const SolvedRun run(offset);
        const SolvedRun reference(centred);
        VERIFY_DONE(run);
        VERIFY_DONE(reference);
        QVERIFY(run.passes() > 1);
        VERIFY_NEAR(run.result().peak, reference.result().peak, *run.result().errorEstimate);
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.width, reference.result().melt->width, melt.widthCell / 2);
        QVERIFY(melt.widthCell < melt.width / 15);
    }

    void aPoolIsAsLargeAsItsIsotherm_data()
    {
        QTest::addColumn<double>("offset");
        QTest::newRow("centred") << 0.0;
        QTest::newRow("off the axis") << 2 * mm;
    }

    /// Without latent heat the case is linear.
    void aPoolIsAsLargeAsItsIsotherm()
    {
        QFETCH(double, offset);
        constexpr double toMelt = 1400;
        Case heatCase = disc(10 * mm, 2 * mm, steel(), 0);
        heatCase.layers[0].material.meltingPoint = roomTemperature + toMelt;
        heatCase.beams = {surfaceBeam(30, 0.3 * mm, {offset, 0})};
        heatCase.boundaries = {held({Face::Back})};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const Exact exact = seriesSolution(heatCase);
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.depth,
                    findRoot([&](double z) { return toMelt - exact.rise({offset, 0}, z, 0); },
                             1 * um, 1 * mm),
                    melt.depthCell / 2);
        VERIFY_NEAR(melt.width,
                    2 * findRoot([&](double y) { return toMelt - exact.rise({offset, y}, 0, 0); },
                                 0, 1 * mm),
                    melt.widthCell / 2);
        QVERIFY(melt.widthCell < 0.15 * melt.width);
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
