#include "Dice.h"
#include "SpectralMelts.h"

namespace beamheat::verification {

/// Melts in stacks, on spectral grids.
class LayeredMeltTest : public QObject, SpectralMelts
{
    Q_OBJECT

    static Material melting(Material material, double rise, double latentHeat)
    {
        material.meltingPoint = roomTemperature + rise;
        material.latentHeat = latentHeat;
        return material;
    }

    static void turnOver(Case &heatCase)
    {
        std::ranges::reverse(heatCase.layers);
        std::swap(heatCase.layers[0].contactConductance, heatCase.layers[1].contactConductance);
        heatCase.beams[0].face = Face::Back;
        for (Probe &probe : heatCase.probes)
            probe.depth = layerDepths(heatCase).back() - probe.depth;
    }

private slots:
    void aTrackIsTheSameInLayersOfOneMaterial()
    {
        Case whole = track(2.5, 3e5);
        addProbe(whole, {2.3 * w, 0.1 * w}, 0);
        addProbe(whole, {4.5 * w, -0.4 * w}, 0.9 * w);
        Case stack = whole;
        stack.layers.assign(3, whole.layers[0]);
        stack.layers[0].thickness = 0.002 * w;
        stack.layers[1].thickness = 0.148 * w;
        stack.layers[2].thickness -= 0.15 * w;
        QVERIFY(isSpectral(stack));
        const SolvedRun run(stack);
        verifySameMelt(run, SolvedRun(whole));
        QVERIFY(run.result().melt.value().depth > 0.2 * w);
    }

    /// On the axis a spot has meshes in two dimensions, which can be very fine.
    void randomStacksAgreeWithCentredSpots_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < scanCount(5); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void randomStacksAgreeWithCentredSpots()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const double lit = spotTime * dice.between(0.1, 0.6);
        const double skin = std::sqrt(diffusivity * lit);
        Case centred = disc(25 * w, 3 * w, steel(), lit * dice.between(2.5, 4));
        centred.beams = {surfaceBeam(powerFor(dice.between(1.8, 2.4), lit), w)};
        centred.beams[0].stop = lit;
        giveLatentHeat(centred, dice.between(2e5, 4e5));
        Layer own = centred.layers[0];
        Layer other{3 * w, plainMaterial(dice.between(30, 100), 8900, 385)};
        giveCorners(other.material);
        switch (seed % 5) {
        case 0: // A sheet on a sink.
            own.thickness = skin * dice.between(0.6, 1.2);
            centred.layers = {own, other};
            break;
        case 1: // A lap weld, across a gap.
            centred.layers = {own, own};
            centred.layers[0].thickness = skin * dice.between(0.1, 0.25);
            centred.layers[0].contactConductance = conductivity / skin * dice.between(3, 30);
            break;
        case 2: // Under a film that melts sooner.
            other.material = melting(other.material, 0.6 * toMelt, 3e5);
            other.thickness = w * dice.between(0.001, 0.02);
            centred.layers = {other, own};
            break;
        case 3: // Under a window.
            own.absorptionCoefficient = 100 / skin;
            centred.beams[0].surfaceAbsorptance = 0;
            centred.layers = {{w * dice.between(0.05, 3), silica()}, own};
            break;
        default: // A foil on glass.
            own.thickness = skin * dice.between(0.1, 0.3);
            centred.layers = {own, {3 * w, silica()}};
            centred.beams[0].power *= 0.4;
        }
        addProbe(centred, {w * dice.between(0.1, 0.3), 0},
                 (seed % 5 == 3 ? 1.001 : 0) * centred.layers[0].thickness);
        addProbe(centred, {w * dice.between(1.3, 2), 0}, centred.layers[0].thickness + skin / 3);
        setFrames(centred, 3);
        if (dice.chance(0.3))
            turnOver(centred);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 3e-3;
        centred.run.tolerance = 1e-3;
        QVERIFY(isSpectral(moving));
        verifySameMelt(SolvedRun(moving), solvedOnMeshes(centred));
    }

    /// The skin that the sheet's latent heat changes in it is far thinner than the sheet.
    void aPoorConductorBehindASheet()
    {
        constexpr double lit = spotTime / 10;
        Case centred = disc(25 * w, w / 3, steel(), 4 * lit);
        centred.beams = {surfaceBeam(powerFor(2.2, lit), w)};
        centred.beams[0].stop = lit;
        giveLatentHeat(centred, 3e5);
        centred.layers.push_back({3 * w, plainMaterial(0.2, 1200, 1500)});
        for (const double depth : {0.02, 0.05, 0.09})
            addProbe(centred, {0.1 * w, 0}, w / 3 + depth * w);
        setFrames(centred, 2);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 1e-2;
        QVERIFY(isSpectral(moving));
        verifySameMelt(SolvedRun(moving), solvedOnMeshes(centred));
    }

    /// The grid of each pulse's melt does not reach the layer that their mean power melts.
    void aSecondMeltBelowFleetingPools_data()
    {
        QTest::addColumn<double>("latentHeat");
        QTest::newRow("has no size") << 0.0;
        QTest::newRow("keeps its latent heat") << 1e5;
    }

    void aSecondMeltBelowFleetingPools()
    {
        QFETCH(double, latentHeat);
        constexpr double period = spotTime / 400;
        constexpr double length = period / 100;
        Case centred = train(spotTime / 4, {},
                             {.duration = length,
                              .rate = 1 / period,
                              .count = 6,
                              .energy = length * powerFor(1.3, length)});
        giveLatentHeat(centred, 3e5);
        centred.layers[0].thickness = w / 2;
        centred.layers.push_back(
            {w, melting(plainMaterial(0.2, 1200, 1500), toMelt / 100, latentHeat / 1000)});
        addProbe(centred, {}, 0.51 * w);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = centred.run.tolerance = 3e-2;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        VERIFY_DONE(run);
        QVERIFY(run.result().probePeaks[0].rise > toMelt / 100);
        QCOMPARE(run.result().melt.has_value(), latentHeat > 0);
        if (latentHeat > 0)
            QVERIFY(run.result().melt.value().width > 1.5 * w);
    }

    void aLayerThatStaysBelowItsOwnMeltingPointNeedsNoMelt()
    {
        Case heatCase = track(0.9, 3e5, w);
        heatCase.layers.push_back({3 * w, melting(plainMaterial(200, 2700, 900), toMelt / 2, 4e5)});
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        QVERIFY(run.result().peak > toMelt / 2 && run.passes() == 1 && !run.result().melt);
    }
};

} // namespace beamheat::verification

using beamheat::verification::LayeredMeltTest;
BEAMHEAT_TEST(LayeredMeltTest)
#include "LayeredMeltTest.moc"
