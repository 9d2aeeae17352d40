#include "Numerics.h"
#include "SpectralMelts.h"

namespace beamheat::verification {

/// Melts whose grid is bent about the axis: under a beam that circles or spins, and beside a wall.
class MeltAboutAxisTest : public QObject, SpectralMelts
{
    Q_OBJECT

    /// As fast as `track`, and anticlockwise over the sample if `turns` is positive.
    static Case seam(double overheat, double latentHeat, double radius, double turns)
    {
        Case heatCase = track(overheat, latentHeat, 4 * w);
        const double period = fullTurn * radius / w * heatCase.run.duration / 4;
        heatCase.sample.radius = radius + 4 * w;
        heatCase.beams[0].position = {radius, 0};
        heatCase.beams[0].path =
            Path{.kind = PathKind::Circle, .rate = std::copysign(1 / period, turns)};
        heatCase.run.duration = std::abs(turns) * period;
        setFrames(heatCase, 2);
        return heatCase;
    }

private slots:
    /// With next to no latent heat the case is linear.
    void aSeamIsAsLargeAsItsIsotherm()
    {
        constexpr double radius = 2.5 * w;
        Case heatCase = seam(2, 1, radius, -0.5);
        heatCase.sample.radius = 14 * w;
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = slabSolution(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        double depth = 0;
        double width = 0;
        for (double back = 0; back < 2 * w; back += w / 10) {
            const auto shortfall = [&](double r, double z) {
                return toMelt -
                       exact.rise(turned({-r, 0}, back / radius), z, heatCase.run.duration);
            };
            if (shortfall(radius, 0) > 0)
                continue;
            const auto onFace = [&](double r) { return shortfall(r, 0); };
            depth = std::max(depth, findRoot([&](double z) { return shortfall(radius, z); }, 0, w));
            width = std::max(width, findRoot(onFace, radius, 2 * radius) -
                                        findRoot([&](double r) { return -onFace(r); }, 0, radius));
        }
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.depth, depth, melt.depthCell / 4);
        VERIFY_NEAR(melt.width, width, melt.widthCell / 4);
    }

    void aSeamAgreesWithFiniteVolumes_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char *kind : {"closes, then cools", "spins beside a bore"})
            QTest::newRow(kind) << kind;
    }

    void aSeamAgreesWithFiniteVolumes()
    {
        QFETCH(QString, kind);
        Case heatCase = seam(2.2, 3e5, 1.5 * w, kind == "closes, then cools" ? -1.3 : 0.6);
        Beam &beam = heatCase.beams[0];
        if (kind == "closes, then cools") {
            beam.stop = 0.9 * heatCase.run.duration;
        } else {
            heatCase.sample.spin = std::exchange(beam.path, std::nullopt)->rate;
            heatCase.sample.boreRadius = 0.7 * w;
            heatCase.boundaries = {cooled({Face::Bore}, 3e5)};
        }
        addProbe(heatCase, {1.4 * w, -0.5 * w}, 0);
        addProbe(heatCase, {-2.6 * w, 0}, 0.2 * w);
        heatCase.run.tolerance = 4e-3;
        verifyWithFiniteVolumes(heatCase);
    }

    /// Below the skin of one passing, a beam that goes round fast enough heats as a ring does. Its
    /// melt then crosses the seam of its grid all the time.
    void aFastBeamMeltsAsARingDoes()
    {
        constexpr double radius = 6 * w;
        constexpr double turns = 3000;
        constexpr double slower = 40; // Which keeps the spin within what a case may have.
        Case ring =
            disc(12 * w, w, plainMaterial(conductivity / slower, 7900, 477), slower * spotTime);
        ring.beams = {surfaceBeam(26 / slower * powerFor(1, spotTime), w)};
        giveLatentHeat(ring, 3e5);
        for (const double r : {radius, radius - 1.5 * w, radius + w})
            addProbe(ring, turned({r, 0}, r / w), 0.9 * w);
        setFrames(ring, 1);
        Case spinning = ring;
        spinning.beams[0].position.x = radius;
        spinning.sample.spin = turns / ring.run.duration;
        spinning.run.tolerance = 5e-3;
        ring.beams[0].profile = Profile::Ring;
        ring.beams[0].ringRadius = radius - w * w / (8 * radius); // Inner circles are the shorter.
        QVERIFY(isSpectral(spinning) && !isSpectral(ring));
        const SolvedRun run(spinning);
        const SolvedRun reference(ring);
        VERIFY_DONE(run);
        VERIFY_DONE(reference);
        QCOMPARE(run.passes(), 1); // No one passing melts it, so the melt comes unforeseen.
        const double error = *run.result().errorEstimate + *reference.result().errorEstimate;
        for (std::size_t n = 0; n < ring.probes.size(); ++n)
            VERIFY_NEAR(run.result().probes[n], reference.result().probes[n], error);
        VERIFY_NEAR(run.history().back().mean, reference.history().back().mean, error / 4);
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.depth, reference.result().melt.value().depth, melt.depthCell / 2);
        ring.layers[0].material.latentHeat = 0;
        QVERIFY(SolvedRun(ring).result().probes[0] - run.result().probes[0] > 4 * error);
    }

    void pulsesOnACircleThatHardlyMovesAgreeWithCentredOnes()
    {
        constexpr double period = spotTime / 5;
        constexpr double length = 0.6 * period;
        Case centred = train(
            3.99 * period, {},
            {.duration = length, .rate = 1 / period, .energy = length * powerFor(1.5, length)});
        giveLatentHeat(centred, 3e5);
        addProbe(centred, {1.5 * w, 0}, 0);
        Case moving = hardlyMoving(centred);
        moving.beams[0].path = Path{.kind = PathKind::Circle, .rate = 1e-3};
        moving.run.tolerance = centred.run.tolerance = 3e-3;
        QVERIFY(isSpectral(moving));
        verifySameMelt(SolvedRun(moving), solvedOnMeshes(centred));
    }

    /// An insulated wall is a mirror. So a spot on a rim that hardly bends heats as half of a whole
    /// one, which meshes in two dimensions can solve very finely.
    void halfASpotOnTheRimIsHalfOfACentredOne()
    {
        constexpr double radius = 3000 * w;
        Case centred = disc(25 * w, 2 * w, steel(), spotTime);
        centred.beams = {surfaceBeam(powerFor(2, 0.4 * spotTime), w)};
        centred.beams[0].stop = 0.4 * spotTime;
        giveLatentHeat(centred, 3e5);
        addProbe(centred, {-0.2 * w, 0}, 0);
        addProbe(centred, {-1.2 * w, 0.8 * w}, 0.1 * w);
        setFrames(centred, 2);
        Case onRim = centred;
        onRim.sample.radius = onRim.beams[0].position.x = radius;
        for (Probe &probe : onRim.probes)
            probe.position.x += radius;
        centred.run.tolerance = 3e-4;
        QVERIFY(isSpectral(onRim));
        const SolvedRun run(onRim);
        const SolvedRun whole = solvedOnMeshes(centred);
        verifyAgreement(run, whole);
        const Energy &energy = run.result().energy;
        VERIFY_NEAR(energy.missed / energy.incident, 0.5, 1e-3);
        const MeltSize melt = run.result().melt.value();
        VERIFY_NEAR(melt.depth, whole.result().melt.value().depth, melt.depthCell / 2);
        VERIFY_NEAR(melt.width, whole.result().melt.value().width / 2, melt.widthCell / 2);
    }

    void aPoolBesideAWallAgreesWithFiniteVolumes_data()
    {
        QTest::addColumn<bool>("isBore");
        QTest::newRow("a cooled rim") << false;
        QTest::newRow("a held bore") << true;
    }

    void aPoolBesideAWallAgreesWithFiniteVolumes()
    {
        QFETCH(bool, isBore);
        Case heatCase = disc((isBore ? 9 : 5) * w, w / 2, steel(), spotTime);
        heatCase.beams = {surfaceBeam(powerFor(1.8, spotTime), w, turned({4 * w, 0}, 2))};
        giveLatentHeat(heatCase, 3e5);
        heatCase.sample.boreRadius = isBore ? 1.5 * w : 0;
        heatCase.boundaries = {isBore ? held({Face::Bore}) : cooled({Face::Rim}, 3e5)};
        addProbe(heatCase, turned({isBore ? 2.2 * w : 5 * w, 0}, 1.7), 0.1 * w);
        setFrames(heatCase, 1);
        heatCase.run.tolerance = 2e-3;
        verifyWithFiniteVolumes(heatCase, 4e-3);
    }
};

} // namespace beamheat::verification

using beamheat::verification::MeltAboutAxisTest;
BEAMHEAT_TEST(MeltAboutAxisTest)
#include "MeltAboutAxisTest.moc"
