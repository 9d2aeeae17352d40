#include "SpectralTrains.h"

namespace beamheat::verification {

/// Crystals whose two conductivities part ways as they warm, on spectral grids.
class SkewedGridTest : public QObject, SpectralTrains
{
    Q_OBJECT

    /// The conductivity in the plane gains `skew` on that along the axis, within 100 K.
    static void giveSkew(Material &material, double skew)
    {
        giveCorners(material);
        for (Curve::Point &point : material.conductivityInPlane.points)
            point.value *= point.temperature > 300 ? skew : 1;
    }

    /// So that no agreement is owed to a skew that hardly matters.
    static void verifySkewMatters(const SolvedRun &run, Case heatCase)
    {
        giveCorners(heatCase.layers.back().material);
        QVERIFY(std::abs(SolvedRun(heatCase).result().peak - run.result().peak) >
                4 * *run.result().errorEstimate);
    }

private slots:
    void aTrainAgreesWithFiniteVolumes_data()
    {
        QTest::addColumn<double>("skew");
        QTest::addColumn<bool>("isCoated");
        QTest::newRow("bare") << 1.4 << false;
        QTest::newRow("under a film") << 0.7 << true;
    }

    void aTrainAgreesWithFiniteVolumes()
    {
        QFETCH(double, skew);
        QFETCH(bool, isCoated);
        Case centred = train(2e-3, {}, {.duration = 1e-5, .rate = 5e4, .energy = 6e-6});
        giveSkew(centred.layers[0].material, skew);
        if (isCoated)
            centred.layers.insert(centred.layers.begin(), Layer{0.3 * um, silica()});
        addProbe(centred, {1.5 * w, 0}, 0);
        addProbe(centred, {}, 10 * um);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 2e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        verifyAgreement(run, solvedOnMeshes(centred));
        verifySkewMatters(run, moving);
    }

    /// The rim is hot enough for the skew to change what it takes.
    void aWaferThatSpins_data()
    {
        QTest::addColumn<bool>("isHeld");
        QTest::newRow("a cooled rim") << false;
        QTest::newRow("a rim that is held hot") << true;
    }

    void aWaferThatSpins()
    {
        QFETCH(bool, isHeld);
        Case heatCase = disc(5 * mm, 0.3 * mm, steel(), 0.3);
        heatCase.run.tolerance = 3e-3;
        heatCase.sample.spin = 8;
        heatCase.beams = {surfaceBeam(40, 1 * mm, {2 * mm, 0})};
        giveSkew(heatCase.layers[0].material, 1.4);
        heatCase.boundaries = {isHeld ? held({Face::Rim}, roomTemperature + 150)
                                      : cooled({Face::Rim}, 1e4)};
        setFrames(heatCase, 1);
        addProbe(heatCase, {0, 2 * mm}, 0);
        addProbe(heatCase, {4.5 * mm, 0}, 0.1 * mm);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        verifyAgreement(run, solvedOnMeshes(heatCase));
        verifySkewMatters(run, heatCase);
    }

    void aTopHatAndAMeltNeedLessSkew()
    {
        Case heatCase = train(1e-4, {}, {.duration = 1e-7, .rate = 2e5, .energy = 1e-6});
        heatCase.beams[0].path = lineTo({0.1 * mm, 0}, heatCase);
        Case flat = heatCase;
        flat.beams[0].profile = Profile::TopHat;
        Case melting = heatCase;
        melting.layers[0].material.meltingPoint = roomTemperature + 100;
        melting.layers[0].material.latentHeat = 2e4;
        for (Case other : {flat, melting}) {
            giveSkew(other.layers[0].material, 1);
            QVERIFY(isSpectral(other));
            giveSkew(other.layers[0].material, 1.2);
            QVERIFY(!isSpectral(other));
        }
    }
};

} // namespace beamheat::verification

using beamheat::verification::SkewedGridTest;
BEAMHEAT_TEST(SkewedGridTest)
#include "SkewedGridTest.moc"
