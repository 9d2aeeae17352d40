#pragma once

#include "Numerics.h"
#include "SpectralTrains.h"

namespace beamheat::verification {

/// Cases and checks for melts on spectral grids.
struct SpectralMelts : SpectralTrains {
    static constexpr double toMelt = 1000;
    static constexpr double conductivity = 15;
    static constexpr double diffusivity = conductivity / (7900 * 477.0);
    static constexpr double spotTime = w * w / diffusivity;

    static void giveLatentHeat(Case &heatCase, double latentHeat)
    {
        heatCase.layers[0].material.meltingPoint = roomTemperature + toMelt;
        heatCase.layers[0].material.latentHeat = latentHeat;
    }

    /// The power that takes a half space to `overheat` times the melting point's rise in that time.
    static double powerFor(double overheat, double time)
    {
        return overheat * toMelt * conductivity * w * pi * std::sqrt(pi / 2) /
               std::atan(std::sqrt(8 * time / spotTime));
    }

    /// Four radii long. The beam passes a radius in a third of the time that its heat takes.
    static Case track(double overheat, double latentHeat, double thickness = 10 * w)
    {
        constexpr double passing = spotTime / 3;
        Case heatCase = disc(12 * w, thickness, steel(), 4 * passing);
        heatCase.beams = {surfaceBeam(powerFor(overheat, passing), w, {2 * w, 0})};
        heatCase.beams[0].path = lineTo({6 * w, 0}, heatCase);
        giveLatentHeat(heatCase, latentHeat);
        setFrames(heatCase, 2);
        return heatCase;
    }

    /// On the axis, five pulses in the time that heat takes to cross the spot.
    static Case meltingTrain(double duty, double overheat, int pulses)
    {
        constexpr double period = spotTime / 5;
        const double length = duty * period;
        Case heatCase = train((pulses - 0.01) * period, {},
                              {.duration = length,
                               .rate = 1 / period,
                               .energy = length * powerFor(overheat, length)});
        giveLatentHeat(heatCase, 3e5);
        return heatCase;
    }

    static void verifySameMelt(const SolvedRun &run, const SolvedRun &reference)
    {
        QVERIFY(run.passes() <= 2);
        verifyAgreement(run, reference);
        const double error = *run.result().errorEstimate + *reference.result().errorEstimate;
        VERIFY_NEAR(run.history().back().peak, reference.history().back().peak, error);
        const double mean = reference.history().back().mean;
        VERIFY_NEAR(run.history().back().mean, mean, 5e-3 * mean);
        const MeltSize ours = run.result().melt.value();
        const MeltSize theirs = reference.result().melt.value();
        VERIFY_NEAR(ours.depth, theirs.depth, (ours.depthCell + theirs.depthCell) / 2 + 1e-9 * w);
        VERIFY_NEAR(ours.width, theirs.width, (ours.widthCell + theirs.widthCell) / 2);
    }

    /// Against meshes in three dimensions, which get to `tolerance` in a short time.
    static void verifyWithFiniteVolumes(const Case &heatCase, double tolerance = 1e-2)
    {
        Case halved = withHalvedBeams(heatCase);
        halved.run.tolerance = tolerance;
        QVERIFY(isSpectral(heatCase) && !isSpectral(halved));
        const SolvedRun run(heatCase);
        verifySameMelt(run, SolvedRun(halved));
        verifyLatentHeatMatters(run, heatCase);
    }

    /// So that no agreement is owed to a latent heat that hardly matters.
    static void verifyLatentHeatMatters(const SolvedRun &run, Case heatCase)
    {
        heatCase.layers[0].material.latentHeat = 0;
        QVERIFY(SolvedRun(heatCase).result().peak - run.result().peak >
                4 * *run.result().errorEstimate);
    }
};

} // namespace beamheat::verification
