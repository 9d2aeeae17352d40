#include "SpectralTrains.h"
#include "model/Measurement.h"

namespace beamheat::verification {

/// Which cases spectral grids take, and which they leave to finite volumes.
class SpectralChoiceTest : public QObject, SpectralTrains
{
    Q_OBJECT

private slots:
    /// The closed forms that foresee a melt do not know that the heat cannot spread sideways.
    void aSampleThatMeltsAfterAllGetsFiniteVolumes()
    {
        Case heatCase = train(2.02e-4, {w, 0}, {.duration = 2e-5, .rate = 5e3, .energy = 1.18e-5});
        heatCase.run.tolerance = 0.03;
        // On a line or a circle, the grids would follow the melt.
        heatCase.beams[0].path = lineTo({1.2 * w, 0}, heatCase);
        heatCase.sample.spin = 400;
        Material &material = heatCase.layers[0].material;
        material.conductivityInPlane = constantCurve(1);
        material.meltingPoint = roomTemperature + 580;
        material.latentHeat = 2e4;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(run.passes() > 1 && run.result().melt);
        VERIFY_NO_FAULT(ledgerFault(run));
    }

    void onlyOneTrainOnEvenFacesIsSpectral()
    {
        Case even =
            withRisingProperties(train(1e-4, {}, {.duration = 1e-7, .rate = 2e5, .energy = 1e-6}));
        even.beams[0].path = lineTo({0.1 * mm, 0}, even);
        QVERIFY(isSpectral(even));
        std::vector<Case> others(11, even);
        others[0].boundaries = {held({Face::Front})};
        others[1].beams[0].profile = Profile::TopHat;
        others[1].beams[0].radius.x *= 2;
        others[2].beams.push_back(surfaceBeam(1, w));
        others[3].layers.push_back(even.layers[0]);
        others[3].beams[0].profile = Profile::TopHat;
        others[4].layers[0].material.conductivityInPlane = constantCurve(15);
        others[5].boundaries = {held({Face::Back}, roomTemperature + 10), held({Face::Rim})};
        others[6].boundaries = {cooled({Face::Front}, 1e3)};
        others[6].boundaries[0].r = Interval{0, 0.1 * mm};
        others[7].sample.radius = 0.09 * mm;
        addProbe(others[8], {}, 0);
        others[8].probes[0].radius = w;
        others[8].beams[0].profile = Profile::TopHat;
        addProbe(others[9], {}, 0);
        Measurement measured;
        measured.probe = others[9].probes[0].name;
        measured.at = {1.3e-5, 4.1e-5};
        others[9].measurements = {std::make_shared<const Measurement>(measured)};
        others[10].sample.radius = 0.12 * mm;
        QVERIFY(isSpectral(others[10]));
        others[10].boundaries = {held({Face::Rim})};
        for (const Case &other : others)
            QVERIFY(!isSpectral(other));
    }
};

} // namespace beamheat::verification

using beamheat::verification::SpectralChoiceTest;
BEAMHEAT_TEST(SpectralChoiceTest)
#include "SpectralChoiceTest.moc"
