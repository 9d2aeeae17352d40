#include "Dice.h"
#include "Numerics.h"
#include "SpectralTrains.h"
#include "heat/scan/spectral/SpectralMarch.h"

namespace beamheat::verification {

/// Films and stacks on spectral grids.
class LayeredGridTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static Material metal() { return plainMaterial(200, 2700, 900); }

    /// Its conductivity rises, where that of `giveCorners` falls.
    static Material glass()
    {
        Material material = silica();
        material.conductivity.points = {{290, 1.4}, {700, 2}, {1500, 3.5}};
        material.conductivityInPlane = material.conductivity;
        material.specificHeat.points = {{290, 740}, {600, 1050}, {1500, 1250}};
        return material;
    }

    static void coat(Case &heatCase, double thickness, const Material &material)
    {
        heatCase.layers.insert(heatCase.layers.begin(), Layer{thickness, material});
    }

private slots:
    /// The potentials of all layers are one, so the series of the linear stack holds for it.
    void aStackWhoseHeatReachesTheWalls()
    {
        Case linear =
            train(4e-3, {-60 * um, 80 * um}, {.duration = 1e-6, .rate = 2e4, .energy = 2e-6});
        linear.run.tolerance = 3e-3;
        linear.sample.radius = 0.2 * mm;
        linear.layers[0].thickness = 15 * um;
        linear.layers.push_back({40 * um, metal()});
        coat(linear, 0.3 * um, silica());
        linear.boundaries = {held({Face::Back, Face::Rim})};
        addProbe(linear, {-60 * um, 80 * um}, 0.3 * um);
        addProbe(linear, {-50 * um, 60 * um}, 20 * um);
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        VERIFY_NO_FAULT(disagreement(heatCase, throughPotential(seriesSolution(linear))));
    }

    void aLineOverLayersOfOneMaterialFromTheBack()
    {
        Case linear = train(1e-4, {1 * mm, 0}, {.duration = 1e-7, .rate = 3e6, .energy = 1e-7});
        linear.run.tolerance = 2e-3;
        linear.layers.push_back({4 * um, steel()});
        linear.layers.push_back({0.1 * um, steel()});
        linear.beams[0].face = Face::Back;
        linear.beams[0].path = lineTo({1 * mm + 2 * w, 3 * w}, linear);
        addProbe(linear, {1 * mm + w, w}, layerDepths(linear).back());
        verifyWithTables(linear, true);
    }

    /// The layers' potentials part ways. The beam hardly moves, so a centred one in finite volumes
    /// is the reference.
    void agreesWithFiniteVolumes_data()
    {
        QTest::addColumn<int>("kind");
        QTest::newRow("a metal film, on a contact") << 0;
        QTest::newRow("light that passes a glass and is absorbed below") << 1;
        QTest::newRow("a sheet on a held sink, with pulses skipped") << 2;
    }

    void agreesWithFiniteVolumes()
    {
        QFETCH(int, kind);
        Case centred = train(4e-5, {}, {.duration = 2e-7, .rate = 5e4, .energy = 3e-6});
        giveCorners(centred.layers[0].material);
        if (kind == 0) {
            coat(centred, 0.2 * um, metal());
            centred.layers[0].contactConductance = 5e7;
        } else if (kind == 1) {
            centred.beams[0].surfaceAbsorptance = 0;
            centred.layers[0].absorptionCoefficient = 1 / (1 * um);
            coat(centred, 0.5 * um, glass());
        } else {
            centred = train(1e-2, {}, {.duration = 4e-6, .rate = 5e4, .energy = 8e-7});
            centred.layers = {{8 * um, glass()}, {30 * um, metal()}};
            giveCorners(centred.layers[1].material);
            centred.boundaries = {held({Face::Back}), cooled({Face::Front}, 1e4)};
        }
        addProbe(centred, {0.6 * w, 0}, 0);
        addProbe(centred, {}, centred.layers[0].thickness + 0.5 * um);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 2e-3;
        QVERIFY(isSpectral(moving));
        const SolvedRun run(moving);
        verifyAgreement(run, solvedOnMeshes(centred));
        QVERIFY(run.result().peak > 150);
        QCOMPARE(skipsPulses(run, moving), kind == 2);
        const HeatResult ours = solvedInProcess(moving);
        const HeatResult theirs = solvedInProcess(withHalvedBeams(centred));
        for (const int layer : {0, 1})
            VERIFY_NEAR(ours.layerPeaks.at(layer), theirs.layerPeaks.at(layer),
                        *ours.errorEstimate + *theirs.errorEstimate);
    }

    /// A melt asks for so many. Each is predicted from the one before.
    void manyStepsInOneStrideStayStable()
    {
        Case heatCase = train(2e-6, {7 * w, 0}, {.duration = 1e-6, .rate = 5e4, .energy = 3e-6});
        coat(heatCase, 2 * um, steel());
        heatCase.layers[0].contactConductance = 5e7;
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        const Communicator ranks;
        const auto peakWith = [&](double timeFineness) {
            const SpectralPlan plan(problem, timeline, {.time = timeFineness});
            SpectralMarch march(problem, plan, ranks, 1);
            SpectralState state;
            march.cross(plan.strideAfter(state, {1e-6}), state);
            return march.targetsOf(state.fine()).rises.front();
        };
        const double usual = peakWith(1);
        VERIFY_NEAR(peakWith(15), usual, 1e-3 * usual);
    }

    /// The film takes as much of the heat as its base, whose conductivity falls to a third.
    void liftsSettleBetweenLayersThatShareTheHeat()
    {
        Case centred = train(4e-5, {}, {.duration = 1e-8, .rate = 5e4, .energy = 3e-6});
        centred.beams[0].surfaceAbsorptance = 0.02;
        giveCorners(centred.layers[0].material);
        coat(centred, 0.5 * um, plainMaterial(40, 7900, 480));
        centred.layers[0].absorptionCoefficient = 1 / (0.2 * um);
        coat(centred, 20 * um, glass());
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = 1e-2;
        const SolvedRun run(moving);
        QVERIFY(isSpectral(moving) && run.passes() == 1 && run.result().peak > 800);
        verifyAgreement(run, solvedOnMeshes(centred));
    }

    void aCoatedWaferThatSpins_data()
    {
        QTest::addColumn<int>("kind");
        QTest::newRow("a film that spreads the heat") << 0;
        QTest::newRow("one that holds it back") << 1;
        QTest::newRow("a thick layer of nearly the same diffusivity") << 2;
        QTest::newRow("one that spreads heat twenty times as well") << 3;
    }

    void aCoatedWaferThatSpins()
    {
        QFETCH(int, kind);
        Case heatCase = disc(6 * mm, 0.3 * mm, steel(), 0.3);
        heatCase.run.tolerance = 3e-3;
        heatCase.sample.spin = 8;
        heatCase.beams = {surfaceBeam(kind == 3 ? 100 : 40, 1 * mm, {2 * mm, 0})};
        giveCorners(heatCase.layers[0].material);
        coat(heatCase, kind >= 2 ? 0.4 * mm : 10 * um,
             std::array{metal(), glass(), steel(), metal()}[kind]);
        heatCase.layers[0].contactConductance = 1e6;
        heatCase.boundaries = {cooled({Face::Front, Face::Back, Face::Rim}, 500)};
        heatCase.boundaries[0].emissivity = 1;
        setFrames(heatCase, 1);
        addProbe(heatCase, {0, 2 * mm}, 0);
        addProbe(heatCase, {2.5 * mm, 0}, 0.1 * mm);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        verifyAgreement(run, solvedOnMeshes(heatCase));
        QVERIFY(run.result().peak > 200);
    }

    /// It turns so slowly that the series of a beam at rest holds, but is solved in its own frame.
    void layersThatSpreadHeatUnalikeInTheBeamsFrame()
    {
        Case linear = disc(0.2 * mm, 15 * um, silica(), 4e-3);
        linear.beams = {surfaceBeam(0.04, w, {-60 * um, 80 * um})};
        linear.layers.push_back({40 * um, metal()});
        coat(linear, 0.3 * um, metal());
        linear.boundaries = {held({Face::Rim})};
        addProbe(linear, {-60 * um, 80 * um}, 0);
        addProbe(linear, {-50 * um, 60 * um}, 20 * um);
        Case turning = linear;
        turning.sample.spin = 1e-6;
        for (const bool varies : {false, true}) {
            const Case heatCase = varies ? withRisingProperties(turning) : turning;
            QVERIFY(isSpectral(heatCase));
            const Exact exact = seriesSolution(linear);
            VERIFY_NO_FAULT(disagreement(heatCase, varies ? throughPotential(exact) : exact));
        }
    }

    /// The film takes most of the rise, at once. That jump is no crest.
    void aPoorFilmUnderABeamThatCircles()
    {
        Case heatCase = disc(1 * mm, 0.2 * mm, metal(), 0.1);
        heatCase.beams = {surfaceBeam(2, 0.1 * mm, {0.4 * mm, 0})};
        heatCase.beams[0].path = Path{.rate = 15};
        coat(heatCase, 1 * um, silica());
        heatCase.boundaries = {held({Face::Rim})};
        addProbe(heatCase, {0.4 * mm, 0}, 0);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        QCOMPARE(run.passes(), 1);
        heatCase.run.tolerance = 5e-3;
        verifyAgreement(run, solvedOnMeshes(heatCase));
    }

    void randomStacks_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= scanCount(2); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomStacks()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        const double rate = dice.between(1e4, 1e6);
        const double length = dice.between(1e-3, 0.5) / rate;
        Case centred =
            train(dice.between(2, 30) / rate, {},
                  {.duration = length, .rate = rate, .energy = 1e-3 * std::sqrt(length)});
        giveCorners(centred.layers[0].material);
        do {
            coat(centred, dice.between(1e-3, 0.3) * w, dice.chance(0.5) ? metal() : glass());
            if (dice.chance(0.4))
                centred.layers[0].contactConductance = dice.between(1e6, 1e9);
        } while (centred.layers.size() < 4 && dice.chance(0.4));
        if (dice.chance(0.5)) {
            centred.beams[0].surfaceAbsorptance = 0;
            centred.layers[dice.chance(0.5) ? 0 : 1].absorptionCoefficient =
                1 / (dice.between(1e-3, 0.3) * w);
        }
        addProbe(centred, {0.6 * w, 0}, 0);
        addProbe(centred, {}, dice.between(0.3, 3) * centred.layers[0].thickness);
        Case moving = hardlyMoving(centred);
        moving.run.tolerance = dice.between(3e-3, 3e-2);
        QVERIFY(isSpectral(moving));
        verifyAgreement(SolvedRun(moving), solvedOnMeshes(centred));
    }
};

} // namespace beamheat::verification

using beamheat::verification::LayeredGridTest;
BEAMHEAT_TEST(LayeredGridTest)
#include "LayeredGridTest.moc"
