#include "Numerics.h"
#include "SpectralTrains.h"

namespace beamheat::verification {

/// Trains on a sample whose back takes the heat away, so that they settle.
class CooledTrainTest : public QObject, SpectralTrains
{
    Q_OBJECT

    /// A thin disc on a heat sink, pumped through. It cools in about ten periods.
    static Case pumpedDisc(double duration)
    {
        Case linear = disc(2 * mm, 0.3 * mm, plainMaterial(11, 4560, 590), duration);
        linear.layers[0].absorptionCoefficient = 6e3;
        linear.beams = {surfaceBeam(8, 0.4 * mm)};
        linear.beams[0].surfaceAbsorptance = 0;
        linear.beams[0].pulse = Pulse{.duration = 2e-4, .rate = 1e3, .energy = 8e-3};
        linear.boundaries = {held({Face::Back})};
        addProbe(linear, {}, 0);
        setFrames(linear, 4);
        return linear;
    }

private slots:
    /// The steps in the dark lose all the heat there is. Their error must not go to the next pulse.
    void eachPulseFindsAColdSample()
    {
        Case linear = disc(10 * mm, 1 * mm, plainMaterial(280, 3160, 675), 30);
        linear.beams = {surfaceBeam(4e-6, 15 * um)};
        linear.beams[0].pulse = Pulse{.duration = 6e-9, .rate = 10, .energy = 4e-7};
        linear.boundaries = {held({Face::Back})};
        addProbe(linear, {}, 0);
        setFrames(linear, 20);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        const double crest = throughPotential(slabSolution(linear)).rise({}, 0, 6e-9);
        int crests = 0;
        for (const HistoryRow &row : run.history()) {
            if (std::abs(std::remainder(row.time - 6e-9, 0.1)) > 1e-11)
                continue;
            ++crests;
            VERIFY_NEAR(row.peak, crest, *run.result().errorEstimate);
        }
        QVERIFY(crests > 20);
    }

    /// The mean power's steps are far longer than the time in which the chuck cools the glass.
    void glassOnAChuckStaysSettled()
    {
        Case linear = disc(8 * mm, 0.5 * mm, plainMaterial(1.1, 2510, 858), 50);
        linear.layers[0].absorptionCoefficient = 1e4;
        linear.beams = {surfaceBeam(0.3, 0.2 * mm)};
        linear.beams[0].surfaceAbsorptance = 0;
        linear.beams[0].pulse = Pulse{.duration = 3e-13, .rate = 2e5, .energy = 1.5e-6};
        linear.boundaries = {cooled({Face::Back}, 5000)};
        setFrames(linear, 20);
        const Case heatCase = inSteps(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        Case mean = linear;
        mean.beams[0].pulse.reset();
        mean.run.steady = true;
        // A trough lies half of a pulse's jump under the mean.
        const double trough = seriesSolution(mean).rise({}, 0, 0) -
                              1.5e-6 * 1e4 / (pi * 0.2 * mm * 0.2 * mm * 2510 * 858);
        int settled = 0;
        for (const auto &[time, rise] : run.result().troughs) {
            if (time < 10)
                continue;
            ++settled;
            VERIFY_NEAR(rise, trough, *run.result().errorEstimate / 2);
        }
        QVERIFY(settled > 10);
    }

    /// The spot warms until the cold arrives from the back. The reference is the reduced basis.
    void aColdChuckPutsThePeakAmongSkippedPulses_data()
    {
        QTest::addColumn<double>("cold");
        QTest::addColumn<double>("offset");
        QTest::addColumn<double>("duration");
        QTest::newRow("centred") << 60.0 << 0.0 << 2.0;
        QTest::newRow("a long run") << 20.0 << 0.0 << 60.0;
        QTest::newRow("off the axis") << 100.0 << 1 * mm << 0.5;
    }

    void aColdChuckPutsThePeakAmongSkippedPulses()
    {
        QFETCH(double, cold);
        QFETCH(double, offset);
        QFETCH(double, duration);
        Case linear = disc(5 * mm, 1 * mm, steel(), duration);
        linear.beams = {surfaceBeam(0.5, 0.1 * mm, {offset, 0})};
        linear.beams[0].pulse = Pulse{.duration = 1e-7, .rate = 1e5, .energy = 5e-6};
        linear.boundaries = {held({Face::Back}, roomTemperature - cold)};
        addProbe(linear, {offset + 0.2 * mm, 0}, 0);
        setFrames(linear, 2);
        const Case heatCase = inSteps(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const SolvedRun reference(linear, usualBackend() << "--set" << "run.tolerance=3e-4");
        verifyAgreement(run, reference);
        QVERIFY(skipsPulses(run, heatCase));
        const double error = run.result().errorEstimate.value();
        QVERIFY(run.result().peakTime < duration / 4);
        QVERIFY(run.result().probePeaks[0].rise > run.result().probes[0] + 10 * error);
    }

    /// Its skin is nanometres thick at the first row, and no heat gets there.
    void aColdRimChangesNothingUnderPicosecondPulses()
    {
        Case linear = disc(5 * mm, 0.5 * mm, plainMaterial(170, 19300, 134), 5e-5);
        linear.beams = {surfaceBeam(2e-3, 15 * um)};
        linear.beams[0].pulse = Pulse{.duration = 1e-11, .rate = 1e6, .energy = 2e-9};
        linear.run.tolerance = 4e-4;
        setFrames(linear, 2);
        Case heatCase = withRisingProperties(linear, -10);
        heatCase.boundaries = {held({Face::Rim}, roomTemperature - 2)};
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        VERIFY_NEAR(run.result().peak,
                    throughPotential(slabSolution(linear)).rise({}, 0, 4.9e-5 + 1e-11),
                    run.result().errorEstimate.value());
    }

    /// Within a lead-in the chuck takes a million times the heat that the pulses bring.
    void aColdChuckDoesNotPassForTheErrorOfALeadIn()
    {
        Case linear = disc(5 * mm, 1 * mm, silica(), 0.1);
        linear.layers[0].absorptionCoefficient = 100;
        linear.beams = {surfaceBeam(2, 30 * um)};
        linear.beams[0].surfaceAbsorptance = 0;
        linear.beams[0].pulse = Pulse{.duration = 3e-13, .rate = 1e6, .energy = 2e-6};
        linear.boundaries = {held({Face::Back}, roomTemperature - 2)};
        setFrames(linear, 2);
        const Case heatCase = inSteps(withHalvedBeams(linear));
        QVERIFY(!isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const SolvedRun reduced(linear);
        verifyAgreement(run, reduced);
        QCOMPARE(run.passes(), 1);
        QVERIFY(isSpectral(inSteps(linear)));
        verifyAgreement(SolvedRun(inSteps(linear)), reduced);
    }

    /// Its mean still climbs during the first lead-ins, and those need tens of pulses.
    void aPumpedDiscNeedsOnePassOnMeshes()
    {
        const Case linear = pumpedDisc(1);
        const Case heatCase = withRisingProperties(withHalvedBeams(linear));
        QVERIFY(!isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(seriesSolution(linear))));
        QCOMPARE(run.passes(), 1);
        QVERIFY(skipsPulses(run, heatCase));
    }

    /// Its heat drains as one mode, in so many pulses that a short lead-in hardly changes its
    /// error.
    void theEstimateCoversAnEvenlyPumpedDisc_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<double>("chuckRise");
        QTest::addColumn<double>("tolerance");
        for (const double rate : {500.0, 700.0, 1000.0})
            QTest::addRow("%g Hz", rate) << rate << 0.0 << 1e-3;
        for (const double rate : {600.0, 700.0})
            QTest::addRow("%g Hz, on a cold chuck", rate) << rate << -4.0 << 2e-3;
    }

    void theEstimateCoversAnEvenlyPumpedDisc()
    {
        QFETCH(double, rate);
        QFETCH(double, chuckRise);
        QFETCH(double, tolerance);
        Case heatCase = pumpedDisc(0.3);
        heatCase.beams[0].profile = Profile::TopHat;
        heatCase.beams[0].radius = {2 * mm, 2 * mm};
        heatCase.beams[0].pulse = Pulse{.duration = 1e-5, .rate = rate, .energy = 8 / rate};
        heatCase.probes.clear();
        const double exact = seriesSolution(heatCase).rise({}, 0, 0.20001) + chuckRise;
        heatCase.boundaries = {held({Face::Back}, roomTemperature + chuckRise)};
        heatCase.run.tolerance = tolerance;
        const SolvedRun run(heatCase, usualBackend() << "--set" << "run.steady=true");
        VERIFY_DONE(run);
        VERIFY_NEAR(run.result().peak, exact, run.result().errorEstimate.value());
    }

    void itsSettledCycleNeedsOnePassToo_data()
    {
        QTest::addColumn<double>("conductivity");
        QTest::addColumn<double>("radius");
        QTest::newRow("YAG") << 11.0 << 0.4 * mm;
        QTest::newRow("a disc whose lead-in's error grows at first") << 25.0 << 0.8 * mm;
    }

    void itsSettledCycleNeedsOnePassToo()
    {
        QFETCH(double, conductivity);
        QFETCH(double, radius);
        Case linear = pumpedDisc(1);
        linear.beams[0].radius = {radius, radius};
        linear.layers[0].material = plainMaterial(conductivity, 4560, 590);
        const SolvedRun run(withRisingProperties(linear), usualBackend()
                                                              << "--set" << "run.steady=true");
        VERIFY_DONE(run);
        QCOMPARE(run.passes(), 1);
        const Exact exact = throughPotential(seriesSolution(linear));
        const double error = run.result().errorEstimate.value();
        VERIFY_NEAR(run.result().probePeaks[0].rise, exact.rise({}, 0, 0.5002), error);
        VERIFY_NEAR(run.result().probes[0], exact.rise({}, 0, 0.5), error);
    }
};

} // namespace beamheat::verification

using beamheat::verification::CooledTrainTest;
BEAMHEAT_TEST(CooledTrainTest)
#include "CooledTrainTest.moc"
