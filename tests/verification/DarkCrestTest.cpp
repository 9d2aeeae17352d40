#include "SpectralTrains.h"

namespace beamheat::verification {

/// A probe that no light falls on crests between two pulses, as the heat of the first spreads.
class DarkCrestTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static constexpr double period = 5e-5;
    static constexpr double start = 1 * mm;

    /// On aluminium, so that the heat has gone before the next pulse.
    static Case line(int pulses, double pitch, double duration, double energy)
    {
        Case linear = train(pulses * period, {start, 0},
                            {.duration = duration, .rate = 1 / period, .energy = energy});
        linear.layers[0].material = plainMaterial(237, 2700, 897);
        linear.layers[0].thickness = 1 * mm;
        linear.beams[0].radius = {15 * um, 15 * um};
        linear.beams[0].path = lineTo({start + pulses * pitch, 0}, linear);
        return linear;
    }

    /// Each probe crests after the same `pulse`, to within a `share` of the tolerance.
    static void verifyCrests(const Case &linear, int pulse, double share, bool skips)
    {
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QCOMPARE(skipsPulses(run, heatCase), skips);
        const Exact exact = throughPotential(slabSolution(linear));
        for (std::size_t n = 0; n < linear.probes.size(); ++n) {
            double crest = 0;
            for (int look = 10; look < 50; ++look)
                crest = std::max(
                    crest, exact.rise(linear.probes[n].position, 0, pulse * period + look * 1e-7));
            VERIFY_NEAR(run.result().probePeaks[n].rise, crest,
                        share * linear.run.tolerance * run.result().scale);
        }
    }

private slots:
    /// A crest that gains a twentieth of the tolerance gets a row of its own.
    void withinTheFirstStepOfAStride()
    {
        Case linear = line(2, 50 * um, 1e-7, 1.75e-7);
        addProbe(linear, {start + 90 * um, 0}, 0);
        verifyCrests(linear, 1, 0.1, false);
    }

    /// The search may leave a tenth more.
    void amongSkippedPulses()
    {
        Case linear = line(200, 2.5 * um, 1e-8, 3.5e-8);
        addProbe(linear, {start + 150 * 2.5 * um, 35 * um}, 0);
        verifyCrests(linear, 150, 0.2, true);
    }
};

} // namespace beamheat::verification

using beamheat::verification::DarkCrestTest;
BEAMHEAT_TEST(DarkCrestTest)
#include "DarkCrestTest.moc"
