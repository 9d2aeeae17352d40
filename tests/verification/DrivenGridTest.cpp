#include "Numerics.h"
#include "SpectralTrains.h"

namespace beamheat::verification {

/// Spectral grids between faces that heat or cool the sample of themselves.
class DrivenGridTest : public QObject, SpectralTrains
{
    Q_OBJECT

    /// Its tables go on below the initial temperature.
    static void giveCornersBelow(Material &material)
    {
        giveCorners(material);
        material.conductivity.points.insert(material.conductivity.points.begin(), {200, 65});
        material.conductivityInPlane = material.conductivity;
    }

    static void verifyEnds(const SolvedRun &run, const SolvedRun &reference)
    {
        const double error = *run.result().errorEstimate + *reference.result().errorEstimate;
        VERIFY_NEAR(run.result().scale, reference.result().scale, error);
        VERIFY_NEAR(run.history().back().peak, reference.history().back().peak, error);
        VERIFY_NEAR(run.history().back().mean, reference.history().back().mean, error);
        VERIFY_NEAR(run.history().back().minimum, reference.history().back().minimum, error);
    }

private slots:
    /// The grids leave it out, but for the ledger and the mean.
    void airThatHardlyWarmsOrCoolsTheSample_data()
    {
        QTest::addColumn<double>("warmer");
        QTest::newRow("warm") << 30.0;
        QTest::newRow("cold") << -30.0;
    }

    void airThatHardlyWarmsOrCoolsTheSample()
    {
        QFETCH(double, warmer);
        Case centred = train(4e-5, {}, {.duration = 1e-7, .rate = 5e4, .energy = 2e-6});
        giveCorners(centred.layers[0].material);
        centred.boundaries = {cooled({Face::Front}, 100, roomTemperature + warmer),
                              cooled({Face::Back, Face::Rim}, 30, roomTemperature + warmer / 2)};
        addProbe(centred, {4 * mm, 0}, 0);
        const Case moving = hardlyMoving(centred);
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        const SolvedRun reference = solvedOnMeshes(centred);
        verifyAgreement(run, reference);
        const Energy &theirs = reference.result().energy;
        QVERIFY(std::abs(theirs.lost) > theirs.absorbed);
        for (const int boundary : {0, 1})
            VERIFY_NEAR(run.result().energy.lostThrough.at(boundary),
                        theirs.lostThrough.at(boundary), 1e-3 * theirs.absorbed);
        const double mean = reference.history().back().mean;
        VERIFY_NEAR(run.history().back().mean, mean, 1e-2 * std::abs(mean));
    }

    void aTrainBetweenFacesThatDo_data() { airThatHardlyWarmsOrCoolsTheSample_data(); }

    void aTrainBetweenFacesThatDo()
    {
        QFETCH(double, warmer);
        Case centred = train(3e-3, {}, {.duration = 2e-6, .rate = 5e4, .energy = 4e-6});
        centred.sample.radius = 1 * mm;
        giveCornersBelow(centred.layers[0].material);
        centred.boundaries = {cooled({Face::Front, Face::Back}, 3e4, roomTemperature + 2 * warmer)};
        addProbe(centred, {}, 0);
        addProbe(centred, {0.6 * mm, 0}, 0.1 * mm);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        const SolvedRun reference = solvedOnMeshes(centred);
        verifyAgreement(run, reference);
        verifyEnds(run, reference);
        QVERIFY(skipsPulses(run, moving) && run.result().probes[1] / warmer > 0.3);
    }

    /// The potential is that of the beam over a held back, and that of the back's step.
    void aChuckAtAnotherTemperature_data()
    {
        QTest::addColumn<double>("step");
        QTest::addColumn<bool>("isPulsed");
        QTest::newRow("cold, under a spinning wafer") << -20.0 << false;
        QTest::newRow("warm, under a scanned train") << 15.0 << true;
    }

    void aChuckAtAnotherTemperature()
    {
        QFETCH(double, step);
        QFETCH(bool, isPulsed);
        Case linear = train(isPulsed ? 6e-5 : 3e-3, {3 * w, 0},
                            {.duration = 1e-7, .rate = 1e6, .energy = 3e-7});
        const double thickness = linear.layers[0].thickness = w;
        linear.run.tolerance = 2e-3;
        linear.sample.radius = 25 * w;
        linear.boundaries = {held({Face::Back})};
        if (isPulsed) {
            linear.beams[0].path = lineTo({6 * w, 0}, linear);
        } else {
            linear.beams[0].pulse.reset();
            linear.sample.spin = 6e3;
        }
        addProbe(linear, {4 * w, 0}, 0);
        addProbe(linear, {-15 * w, 0}, thickness / 2);
        const Material &material = linear.layers[0].material;
        const double diffusivity = material.conductivity.points[0].value /
                                   (material.density * material.specificHeat.points[0].value);
        const Exact ofBeam = slabSolution(linear);
        const Exact exact = throughPotential({[=](Point2 position, double depth, double time) {
            double share = 0;
            for (int image = 0; time > 0 && image < 60; ++image)
                for (const int side : {-1, 1})
                    share += (image % 2 == 0 ? 1 : -1) *
                             std::erfc(((2 * image + 1) * thickness + side * depth) /
                                       std::sqrt(4 * diffusivity * time));
            return ofBeam.rise(position, depth, time) + step * (1 + perKelvin * step / 2) * share;
        }});
        Case heatCase = withRisingProperties(linear, -50);
        heatCase.boundaries = {held({Face::Back}, roomTemperature + step)};
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(disagreement(heatCase, exact));
    }

    /// The cold comes through a poor contact after many turns, so the peaks lie in neither the
    /// first nor the last. A run that ends soon after them shows all of its turns.
    void peaksComeBeforeALateCold()
    {
        Case heatCase = disc(6 * mm, 0.3 * mm, steel(), 0.6);
        heatCase.run.tolerance = 2e-3;
        heatCase.sample.spin = 10;
        heatCase.beams = {surfaceBeam(1, 1 * mm, {2 * mm, 0})};
        heatCase.layers = {{0.1 * mm, steel()}, {0.05 * mm, steel()}};
        heatCase.layers[0].contactConductance = 300;
        giveCornersBelow(heatCase.layers[0].material);
        heatCase.boundaries = {held({Face::Back}, roomTemperature - 60)};
        setFrames(heatCase, 1);
        addProbe(heatCase, {0, 2 * mm}, 0);
        const SolvedRun early(withHalvedBeams(heatCase));
        heatCase.run.duration = 8;
        setFrames(heatCase, 1);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        VERIFY_DONE(early);
        const double error = *run.result().errorEstimate + *early.result().errorEstimate;
        const ProbePeak &peak = early.result().probePeaks[0];
        QVERIFY(peak.time > 0.1 && peak.time < 0.5);
        VERIFY_NEAR(run.result().probePeaks[0].rise, peak.rise, error);
        VERIFY_NEAR(run.result().peak, early.result().peak, error);
    }

    void theMinimumLiesInsideASampleThatAllFacesHeat()
    {
        Case centred = train(4e-3, {}, {.duration = 2e-6, .rate = 1e3, .energy = 4e-6});
        centred.sample.radius = 1 * mm;
        centred.layers[0].thickness = 0.4 * mm;
        giveCorners(centred.layers[0].material);
        centred.boundaries = {cooled({Face::Front, Face::Back}, 1e5, roomTemperature + 200)};
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        VERIFY_DONE(run);
        verifyEnds(run, solvedOnMeshes(centred));
    }

    void aSpinningWafer_data()
    {
        QTest::addColumn<double>("warmer");
        QTest::addColumn<double>("power");
        QTest::newRow("in warm gas") << 50.0 << 20.0;
        QTest::newRow("in cold gas") << -10.0 << 20.0;
        QTest::newRow("in gas that outdoes the beam") << -90.0 << 3.0;
    }

    void aSpinningWafer()
    {
        QFETCH(double, warmer);
        QFETCH(double, power);
        Case heatCase = disc(6 * mm, 0.3 * mm, steel(), 0.5);
        heatCase.run.tolerance = 3e-3;
        heatCase.sample.spin = 8;
        heatCase.beams = {surfaceBeam(power, 1 * mm, {2 * mm, 0})};
        giveCornersBelow(heatCase.layers[0].material);
        heatCase.boundaries = {cooled({Face::Back, Face::Rim}, 4e3, roomTemperature + warmer),
                               cooled({Face::Front}, 10)};
        heatCase.boundaries[0].emissivity = 1;
        setFrames(heatCase, 1);
        addProbe(heatCase, {0, 2 * mm}, 0);
        addProbe(heatCase, {6 * mm, 0}, 0.1 * mm);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const SolvedRun reference(withHalvedBeams(heatCase));
        verifyAgreement(run, reference);
        verifyEnds(run, reference);
    }
};

} // namespace beamheat::verification

using beamheat::verification::DrivenGridTest;
BEAMHEAT_TEST(DrivenGridTest)
#include "DrivenGridTest.moc"
