#include "SpectralMelts.h"

namespace beamheat::verification {

/// Trains on the axis that melt. Their spectral grids have one angle, and their melt's only rings.
class RoundMeltTest : public QObject, SpectralMelts
{
    Q_OBJECT

    static Case probedTrain(double duty, double overheat, int pulses)
    {
        Case heatCase = meltingTrain(duty, overheat, pulses);
        addProbe(heatCase, {-0.9 * w, -1.2 * w}, 0);
        heatCase.run.tolerance = 3e-3;
        return heatCase;
    }

private slots:
    void poolsThatFreezeAtOnce() { verifyWithFiniteVolumes(probedTrain(0.02, 1.6, 100), 3e-3); }

    void aPoolThatOutlastsTheGapInASmallCooledDisc()
    {
        Case heatCase = probedTrain(0.6, 1.5, 5);
        heatCase.sample.radius = 1.8 * w;
        heatCase.layers[0].thickness = w;
        heatCase.boundaries = {cooled({Face::Rim, Face::Back}, 1e6)};
        verifyWithFiniteVolumes(heatCase, 3e-3);
    }

    /// Its width is that of the band.
    void aRingWhoseMiddleStaysSolid()
    {
        Case heatCase = probedTrain(0.3, 13, 3);
        heatCase.beams[0].profile = Profile::Ring;
        heatCase.beams[0].ringRadius = 2 * w;
        heatCase.probes[0].position = {0.3 * w, 0};
        verifyWithFiniteVolumes(heatCase, 3e-3);
    }

    void aSpotOffTheAxisMeltsAsACentredOne()
    {
        const Case centred = probedTrain(0.1, 1.6, 4);
        Case aside = centred;
        aside.beams[0].position = {-1 * mm, 0.5 * mm};
        aside.probes[0].position = {-1 * mm + 1.5 * w, 0.5 * mm};
        QVERIFY(isSpectral(aside));
        verifySameMelt(SolvedRun(aside), solvedOnMeshes(centred));
    }
};

} // namespace beamheat::verification

using beamheat::verification::RoundMeltTest;
BEAMHEAT_TEST(RoundMeltTest)
#include "RoundMeltTest.moc"
