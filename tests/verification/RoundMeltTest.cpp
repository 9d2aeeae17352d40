#include "SpectralMelts.h"

namespace beamheat::verification {

/// Beams on the axis that melt. Their spectral grids have one angle, and their melt's only rings.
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

    static Case weld()
    {
        Case heatCase = meltingTrain(0.3, 2.5, 1);
        giveLatentHeat(heatCase, 1.5e6);
        addProbe(heatCase, {1.5 * w, 0}, 0);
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

    /// With so much latent heat, as of silicon, the first pass on meshes misses.
    void gridsTakeOverASingleMeltFromMeshesThatMiss_data()
    {
        QTest::addColumn<bool>("isPulse");
        QTest::addColumn<double>("offset");
        QTest::newRow("a pulse") << true << 0.0;
        QTest::newRow("a beam that stops, off the axis") << false << 1 * mm;
    }

    void gridsTakeOverASingleMeltFromMeshesThatMiss()
    {
        QFETCH(bool, isPulse);
        QFETCH(double, offset);
        Case centred = weld();
        if (!isPulse) {
            Beam &beam = centred.beams[0];
            beam.stop = beam.pulse->duration;
            beam.power = beam.pulse->energy / beam.pulse->duration;
            beam.pulse.reset();
        }
        Case heatCase = centred;
        heatCase.beams[0].position.x += offset;
        heatCase.probes[0].position.x += offset;
        QVERIFY(!isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const SolvedRun reference = solvedOnMeshes(centred);
        QCOMPARE(run.passes(), 2);
        // A second pass on meshes would have the reference's own digits.
        QVERIFY(std::abs(run.result().peak - reference.result().peak) > 1e-8 * toMelt);
        verifySameMelt(run, reference);
    }

    /// No band of its frames is exempt, as none is on meshes.
    void aTopHatsWeld()
    {
        Case heatCase = weld();
        giveLatentHeat(heatCase, 3e5);
        heatCase.beams[0].profile = Profile::TopHat;
        giveCorners(heatCase.layers[0].material);
        addProbe(heatCase, {0.99 * w, 0}, 0);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        verifySameMelt(run, solvedOnMeshes(heatCase));
        QVERIFY2(!run.warnings().contains("edge"), qPrintable(run.warnings()));
    }
};

} // namespace beamheat::verification

using beamheat::verification::RoundMeltTest;
BEAMHEAT_TEST(RoundMeltTest)
#include "RoundMeltTest.moc"
