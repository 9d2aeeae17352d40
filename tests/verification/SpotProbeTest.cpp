#include "SpectralTrains.h"

namespace beamheat::verification {

/// Probes with a radius, on spectral grids.
class SpotProbeTest : public QObject, SpectralTrains
{
    Q_OBJECT

private slots:
    void aSpotSeesWhatAPointDoesUnderAWiderBeam_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("radius");
        QTest::newRow("skipped pulses on a line") << "line" << 0.7 * w;
        QTest::newRow("the same, wider than a patch") << "line" << 5 * w;
        QTest::newRow("an ellipse on a circle") << "circle" << 2 * w;
    }

    /// Far from the walls of a linear sample, blurring the field is the same as blurring the beam.
    void aSpotSeesWhatAPointDoesUnderAWiderBeam()
    {
        QFETCH(QString, kind);
        QFETCH(double, radius);
        Case heatCase = train(2e-4, {6 * w, 0}, {.duration = 1e-7, .rate = 2e6, .energy = 1e-6});
        Beam &beam = heatCase.beams[0];
        beam.path = lineTo({6 * w, 6 * w}, heatCase);
        if (kind == "circle") {
            beam.pulse.reset();
            beam.radius.y *= 1.5;
            beam.path.reset();
            heatCase.sample.spin = -1500;
        }
        addProbe(heatCase, {5.5 * w, 3 * w}, 0);
        Case blurred = heatCase;
        blurred.beams[0].radius = {std::hypot(beam.radius.x, radius),
                                   std::hypot(beam.radius.y, radius)};
        heatCase.probes[0].radius = radius;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const Exact exact = slabSolution(blurred);
        const double error = run.result().errorEstimate.value();
        QVERIFY(run.result().probePeaks[0].rise > 20 * error);
        const std::vector<HistoryRow> &rows = run.history();
        for (std::size_t n = 1; n < rows.size(); n += rows.size() / 40 + 1)
            VERIFY_NEAR(rows[n].probes[0], exact.rise(heatCase.probes[0].position, 0, rows[n].time),
                        error);
        if (beam.pulse) {
            QVERIFY(skipsPulses(run, heatCase));
            verifyProbePeaks(run, blurred, exact);
        }
    }

    /// It takes the mean over only what the sample has of its spot.
    void aSpotOverTheRimAgreesWithFiniteVolumes()
    {
        Case heatCase = train(5e-5, {2.6 * w, 0}, {.duration = 4e-6, .rate = 1e5, .energy = 3e-6});
        giveCorners(heatCase.layers[0].material);
        heatCase.sample.radius = 4 * w;
        heatCase.beams[0].path = lineTo({2.6 * w, w}, heatCase);
        addProbe(heatCase, {3.6 * w, -0.5 * w}, 0);
        heatCase.probes[0].radius = 2 * w;
        heatCase.run.tolerance = 2e-3;
        const Case halved = withHalvedBeams(heatCase);
        QVERIFY(isSpectral(heatCase) && !isSpectral(halved));
        verifyAgreement(SolvedRun(heatCase), SolvedRun(halved));
    }
};

} // namespace beamheat::verification

using beamheat::verification::SpotProbeTest;
BEAMHEAT_TEST(SpotProbeTest)
#include "SpotProbeTest.moc"
