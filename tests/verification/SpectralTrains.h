#pragma once

#include "Cases.h"
#include "Comparison.h"
#include "RisingProperties.h"
#include "heat/scan/spectral/SpectralPlan.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Cases and checks for trains on spectral grids.
struct SpectralTrains {
    static constexpr double w = 20 * um;

    static Case train(double duration, Point2 position, Pulse pulse)
    {
        Case heatCase = disc(5 * mm, 0.1 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(pulse.energy * pulse.rate, w, position)};
        heatCase.beams[0].pulse = pulse;
        setFrames(heatCase, 2);
        return heatCase;
    }

    /// It gets there as the run ends.
    static Path lineTo(Point2 end, const Case &heatCase)
    {
        return {.kind = PathKind::Line, .to = end, .period = 2 * heatCase.run.duration};
    }

    /// A centred case moved off the axis, where its beam creeps so that no disc stands for it.
    static Case hardlyMoving(Case centred)
    {
        centred.beams[0].position.x = 7 * w;
        centred.beams[0].path = Path{.kind = PathKind::Line, .to = {8 * w, 0}, .period = 1e4};
        for (Probe &probe : centred.probes)
            probe.position.x += 7 * w;
        return centred;
    }

    static SolvedRun solvedOnMeshes(const Case &heatCase)
    {
        const Case halved = withHalvedBeams(heatCase);
        if (isSpectral(halved))
            throw std::logic_error("The reference is on spectral grids too.");
        return SolvedRun(halved);
    }

    static void verifyAgreement(const SolvedRun &run, const SolvedRun &reference)
    {
        VERIFY_DONE(run);
        verifyErrorBarsOverlap(run, reference);
    }

    static void verifyErrorBarsOverlap(const SolvedRun &run, const SolvedRun &reference)
    {
        VERIFY_DONE(reference);
        const HeatResult &ours = run.result();
        const HeatResult &theirs = reference.result();
        const double error = *ours.errorEstimate + *theirs.errorEstimate;
        VERIFY_NEAR(ours.peak, theirs.peak, error);
        QCOMPARE(ours.accumulation().has_value(), theirs.accumulation().has_value());
        if (theirs.accumulation())
            VERIFY_NEAR(ours.accumulation().value().rise, theirs.accumulation()->rise, error);
        for (std::size_t n = 0; n < ours.probes.size(); ++n) {
            VERIFY_NEAR(ours.probes[n], theirs.probes[n], error);
            VERIFY_NEAR(ours.probePeaks[n].rise, theirs.probePeaks[n].rise, error);
        }
        VERIFY_NEAR(ours.energy.lost, theirs.energy.lost, 1e-3 * ours.energy.absorbed);
        VERIFY_NO_FAULT(ledgerFault(run));
    }

    static bool skipsPulses(const SolvedRun &run, const Case &heatCase)
    {
        return static_cast<double>(run.result().troughs.size()) <
               heatCase.run.duration * heatCase.beams[0].pulse->rate / 2;
    }

    static bool hasPatch(const Case &heatCase, Interval window)
    {
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        return SpectralPlan(problem, timeline, {}).patchLayouts(window, 0).has_value();
    }

    /// The exact field may pass a probe's stated peak in no pulse, whether that was resolved or
    /// not.
    static void verifyProbePeaks(const SolvedRun &run, const Case &heatCase, const Exact &exact)
    {
        const Beam &beam = heatCase.beams[0];
        const std::vector<LitSpan> spans = litSpans(beam, heatCase.run.duration);
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
            const Probe &probe = heatCase.probes[n];
            const ProbePeak &peak = run.result().probePeaks[n];
            const auto riseIn = [&](std::ptrdiff_t pulse) {
                const LitSpan &span =
                    spans[std::clamp<std::ptrdiff_t>(pulse, 0, std::ssize(spans) - 1)];
                const bool isSquare = beam.pulse->shape == PulseShape::Square;
                return exact.rise(probe.position, probe.depth,
                                  std::lerp(span.from, span.to, isSquare ? 1 : 0.58));
            };
            // A few dozen pulses over the run, and from each of their crests a climb to its top.
            const std::ptrdiff_t gap = std::ssize(spans) / 48 + 1;
            std::vector<double> rises;
            for (std::ptrdiff_t pulse = -gap; pulse < std::ssize(spans) + 2 * gap; pulse += gap)
                rises.push_back(riseIn(pulse));
            for (std::ptrdiff_t at = 1; at + 1 < std::ssize(rises); ++at) {
                double highest = rises[at];
                if (highest < std::max({rises[at - 1], rises[at + 1], peak.rise / 2}))
                    continue;
                for (std::ptrdiff_t pulse = (at - 1) * gap, step = gap; step > 0;) {
                    const std::array sides{riseIn(pulse - step), riseIn(pulse + step)};
                    if (std::ranges::max(sides) <= highest)
                        step /= 2;
                    else
                        pulse += sides[0] > sides[1] ? -step : step;
                    highest = std::max(highest, std::ranges::max(sides));
                }
                QVERIFY2(highest < peak.rise + run.result().errorEstimate.value(),
                         qPrintable(QString("%1 K passes %2 K").arg(highest).arg(peak.rise)));
            }
        }
    }

    static void verifyWithTables(const Case &linear, bool skips)
    {
        const Case heatCase = withRisingProperties(linear);
        QVERIFY(isSpectral(heatCase));
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(slabSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        QVERIFY(run.result().peak > 100); // The properties change by a quarter.
        QCOMPARE(skipsPulses(run, heatCase), skips);
        verifyProbePeaks(run, heatCase, exact);
    }
};

} // namespace beamheat::verification
