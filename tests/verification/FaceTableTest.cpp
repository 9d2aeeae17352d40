#include "SpectralMelts.h"
#include "heat/scan/spectral/LayerTables.h"
#include "heat/scan/spectral/PulseGains.h"

namespace beamheat::verification {

/// Tables of the lit face's absorptance and reflectance, on spectral grids. Meshes trace each
/// column's light through them anew, and are the reference.
class FaceTableTest : public QObject, SpectralMelts
{
    Q_OBJECT

    static Curve rising(double cold, double warm, double rise)
    {
        return {{{roomTemperature, cold}, {roomTemperature + rise, warm}}};
    }

    static void giveAbsorptance(Case &heatCase, const Curve &table)
    {
        Beam &beam = heatCase.beams[0];
        beam.absorptanceTable = table;
        beam.surfaceAbsorptance = table.at(roomTemperature);
    }

    /// The light goes in, and a seventh of it gets through.
    static void giveReflectance(Case &heatCase, const Curve &table)
    {
        Beam &beam = heatCase.beams[0];
        beam.reflectanceTable = table;
        beam.reflectance = table.at(roomTemperature);
        beam.surfaceAbsorptance = 0;
        heatCase.layers[0].thickness = 2 * w;
        heatCase.layers[0].absorptionCoefficient = 1 / w;
    }

    static Case line(double overheat)
    {
        Case heatCase = track(overheat, 0, 3 * w);
        heatCase.layers[0].material.meltingPoint.reset();
        giveCorners(heatCase.layers[0].material);
        addProbe(heatCase, {4 * w, w / 2}, 0);
        return heatCase;
    }

    static void verifySameLight(const SolvedRun &run, const SolvedRun &reference,
                                const Case &heatCase)
    {
        constexpr double tolerance = 1e-3;
        verifyAgreement(run, reference);
        const Energy &ours = run.result().energy;
        const Energy &theirs = reference.result().energy;
        for (double Energy::*term : energyTerms)
            VERIFY_NEAR(ours.*term, theirs.*term, tolerance * theirs.absorbed);
        QCOMPARE(ours.absorbedIn.size(), theirs.absorbedIn.size());
        for (std::size_t layer = 0; layer < ours.absorbedIn.size(); ++layer)
            VERIFY_NEAR(ours.absorbedIn[layer], theirs.absorbedIn[layer],
                        tolerance * theirs.absorbed);
        const Beam &beam = heatCase.beams[0];
        const double cold = ours.incident * heatShare(beam, crossLayers(heatCase, beam));
        QVERIFY(std::abs(ours.absorbed - cold) > 10 * tolerance * cold); // The table matters.
    }

    static void verifyOnMeshes(const Case &heatCase)
    {
        QVERIFY(isSpectral(heatCase));
        verifySameLight(SolvedRun(heatCase), solvedOnMeshes(heatCase), heatCase);
    }

private slots:
    /// Under a flux q (1 + β u), a half space has 1 + β u = exp(x²) erfc(−x), with x² in
    /// proportion to the time.
    void aShortPulseAbsorbsAsAHalfSpaceDoes()
    {
        constexpr double length = 1e-10;
        constexpr double atEnd = 0.4; // x.
        constexpr double perRise = 1e-3;
        constexpr double cold = 0.2;
        const double flux = atEnd / perRise * conductivity / std::sqrt(diffusivity * length);
        Case heatCase = train(
            1, {},
            {.duration = length, .rate = 10, .energy = flux / cold * length * pi * w * w / 2});
        giveAbsorptance(heatCase, rising(cold, 4 * cold, 3 / perRise));
        const HeatProblem problem(heatCase);
        const PulseGains gains(problem, LayerTables(heatCase, 0)[0]);
        for (const double share : {0.0, 0.37, 1.0}) {
            const double x = share * atEnd;
            const double factor =
                x > 0 ? (std::exp(x * x) * std::erfc(-x) - 1 - 2 * x / std::sqrt(pi)) / (x * x) : 1;
            for (const double rise : {0.0, 300.0})
                VERIFY_NEAR(gains.factorAt(rise, share), (1 + perRise * rise) * factor, 3e-3);
        }
    }

    void aLineMeetsAnAbsorptanceThatRises()
    {
        Case heatCase = line(1);
        heatCase.beams[0].profile = Profile::SuperGaussian;
        heatCase.beams[0].order = 3;
        giveAbsorptance(heatCase, rising(0.3, 0.7, 1500));
        heatCase.layers[0].absorptionCoefficient = 0.1 / w;
        verifyOnMeshes(heatCase);
    }

    /// From behind, through a layer of which only a part of the light becomes heat, to a mirror.
    void aCircleMeetsAReflectanceThatRises()
    {
        Case heatCase = line(2);
        Beam &beam = heatCase.beams[0];
        beam.position = {3 * w, 0};
        beam.path = Path{.rate = 1.5 / heatCase.run.duration};
        giveReflectance(heatCase, rising(0.1, 0.6, 600));
        heatCase.layers.push_back(heatCase.layers[0]);
        heatCase.layers[1].thickness = w / 2;
        heatCase.layers[1].heatFraction = 0.7;
        beam.face = Face::Back;
        beam.mirror = BackMirror{.reflectance = 0.8};
        heatCase.probes = {{"face", {3 * w, 0}, 2.5 * w}};
        verifyOnMeshes(heatCase);
    }

    void aTrainIsTakenAtItsMeanPower_data()
    {
        QTest::addColumn<bool>("goesIn");
        QTest::addColumn<double>("duration");
        QTest::newRow("short pulses at the face") << false << 1e-8;
        QTest::newRow("long ones") << false << 1e-6;
        QTest::newRow("light that goes in") << true << 1e-8;
    }

    void aTrainIsTakenAtItsMeanPower()
    {
        QFETCH(bool, goesIn);
        QFETCH(double, duration);
        Case heatCase = train(4e-3, {},
                              {.duration = duration,
                               .rate = 1e5,
                               .energy = goesIn ? 6e-6 : 4e-3 * std::sqrt(duration)});
        giveCorners(heatCase.layers[0].material);
        addProbe(heatCase, {w / 2, 0}, 0);
        if (goesIn)
            giveReflectance(heatCase, rising(0.1, 0.5, 600));
        else
            giveAbsorptance(heatCase, rising(0.3, 0.7, 1500));
        heatCase.run.tolerance = 4e-3; // So that lead-ins are short.
        const Case moved = hardlyMoving(heatCase);
        const SolvedRun run(moved);
        QVERIFY(isSpectral(moved) && skipsPulses(run, moved));
        verifySameLight(run, solvedOnMeshes(heatCase), heatCase);
    }

    /// With its back cut off as a layer, no pulse is skipped.
    void aRevolvingTrainIsToo()
    {
        Case heatCase = train(4e-3, {w, 0}, {.duration = 1e-7, .rate = 1e5, .energy = 1.5e-6});
        heatCase.sample.spin = 600;
        heatCase.run.tolerance = 5e-3;
        addProbe(heatCase, {w, 0}, 0);
        giveAbsorptance(heatCase, rising(0.3, 0.7, 1500));
        Case cut = heatCase;
        cut.layers.push_back(cut.layers[0]);
        cut.layers[0].thickness -= cut.layers[1].thickness = w / 2;
        const SolvedRun run(heatCase);
        const SolvedRun reference(cut);
        QVERIFY(skipsPulses(run, heatCase) && !skipsPulses(reference, cut));
        verifyAgreement(run, reference);
        const double absorbed = reference.result().energy.absorbed;
        VERIFY_NEAR(run.result().energy.absorbed, absorbed, 1e-3 * absorbed);
    }

    /// The levels' steps may miss it alike.
    void aCornerInEachPulseIsWithinTheErrorBar()
    {
        constexpr double period = 1 / 351149.54;
        Case heatCase = disc(2 * mm, 0.5 * mm, plainMaterial(398, 8933, 385), 2.997 * period);
        heatCase.beams = {surfaceBeam(8.07e-5 / period, 0.1 * mm)};
        heatCase.beams[0].pulse = {.duration = 2.7e-7, .rate = 1 / period, .energy = 8.07e-5};
        setFrames(heatCase, 2);
        for (const double corner : {368.8, 400.0, 440.0, 460.0}) {
            giveAbsorptance(heatCase, {{{corner, 0.5}, {corner + 142, 0.7}}});
            heatCase.run.tolerance = 3e-4;
            const SolvedRun reference = solvedOnMeshes(heatCase);
            for (const double tolerance : {1e-2, 3e-3, 1e-3}) {
                heatCase.run.tolerance = tolerance;
                QVERIFY(isSpectral(heatCase));
                verifyAgreement(SolvedRun(heatCase), reference);
            }
        }
    }

    void aMeltAbsorbsAtItsOwnTemperature_data()
    {
        QTest::addColumn<bool>("moves");
        QTest::addColumn<bool>("goesIn");
        QTest::newRow("on the axis") << false << false;
        QTest::newRow("on a line") << true << false;
        QTest::newRow("light that goes in") << false << true;
    }

    void aMeltAbsorbsAtItsOwnTemperature()
    {
        QFETCH(bool, moves);
        QFETCH(bool, goesIn);
        Case centred = meltingTrain(0.3, 2.5, moves ? 1 : 3);
        if (goesIn) {
            giveReflectance(centred, rising(0.1, 0.6, 2500));
            centred.layers[0].absorptionCoefficient = 50 / w;
        } else {
            giveAbsorptance(centred, rising(0.4, 0.9, 2500));
        }
        const Case heatCase = moves ? hardlyMoving(centred) : centred;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const SolvedRun reference = solvedOnMeshes(centred);
        verifySameMelt(run, reference);
        verifySameLight(run, reference, centred);
        verifyLatentHeatMatters(run, heatCase);
    }

    void lightThatChangesItsShapeStaysOnMeshes()
    {
        Case pumped = line(1);
        giveReflectance(pumped, rising(0.1, 0.5, 600));
        pumped.beams[0].profile = Profile::SuperGaussian;
        pumped.beams[0].mirror = BackMirror{.reflectance = 1};
        QVERIFY(keepsDepthProfile(pumped));
        pumped.beams[0].mirror->passes = 4;
        QVERIFY(!keepsDepthProfile(pumped));

        Case darkening = line(1);
        darkening.layers[0].absorptionCoefficient = 0.1 / w;
        giveAbsorptance(darkening, rising(0, 0.5, 600));
        QVERIFY(!keepsDepthProfile(darkening) && !isSpectral(darkening));

        Case clear = line(1);
        giveReflectance(clear, rising(0.1, 0.5, 600));
        clear.layers[0].absorptionCoefficient = 0;
        QVERIFY(!keepsDepthProfile(clear));
    }

    void soDoesAStepInATable()
    {
        Case heatCase = track(2, 3e5);
        giveAbsorptance(heatCase, {{{1200, 0.7}, {1800, 0.9}}});
        QVERIFY(isSpectral(heatCase));
        giveAbsorptance(heatCase, {{{1200, 0.7}, {1210, 0.9}}});
        QVERIFY(!isSpectral(heatCase));
    }
};

} // namespace beamheat::verification

using beamheat::verification::FaceTableTest;
BEAMHEAT_TEST(FaceTableTest)
#include "FaceTableTest.moc"
