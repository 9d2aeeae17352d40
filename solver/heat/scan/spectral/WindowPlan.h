#pragma once

#include "heat/scan/spectral/RevolvingMean.h"

#include <map>

namespace beamheat {

/// The pulses that a spectral pass must report, and the work of getting to them, in seconds on one
/// ordinary core.
class WindowPlan
{
public:
    WindowPlan(const HeatProblem &problem, const SpectralPlan &plan);

    /// A step of the mean power takes more iterations, and more new grids.
    static constexpr double forMeanStep = 1.3;
    static constexpr double withTwin = 1.25;       ///< For a step of a lead-in.
    static constexpr std::int64_t usualGrowth = 2; ///< A lead-in doubles about once.

    std::vector<std::int64_t> pulses; ///< Rising. They hold the train's first and last.
    std::unique_ptr<const RevolvingMean> revolvingMean; ///< Or null.
    /// Of the PastRipple, if lead-ins may begin with one.
    std::optional<std::array<GridLayout, 2>> rippleLayouts;

    double halfTurn() const; ///< Its time, under a train that revolves.
    /// Whether they must: pulses that outlast half a turn may pile up, which no twin would show.
    bool needsRipple() const;
    /// Whether a `shorter` one with it is quicker than a `leadIn` without.
    bool gainsByRipple(std::int64_t leadIn, std::int64_t shorter) const;
    double secondsOfRipple() const; ///< For each window.

    /// Whether the mean power and a `leadIn` are a quicker way from pulse `next` to `pulse` than
    /// all the pulses between.
    bool skips(std::int64_t next, std::int64_t pulse, std::int64_t leadIn) const;
    /// Of the `pulses` from `first` on, the last before a skip.
    std::int64_t lastOfWindow(std::int64_t first, std::int64_t leadIn) const;
    /// From pulse `next` to the end of the run, and then the search.
    double secondsFrom(std::int64_t next, std::int64_t leadIn) const;
    /// Of a whole pass, with the `usualGrowth`.
    double usualSeconds(std::int64_t firstLeadIn) const;
    /// About how many steps of the fine level a pass takes.
    double steps(std::int64_t leadIn) const;
    /// Whether it can be planned: each grid is laid from all of a track that does not go round.
    bool isPossible() const { return revolvingMean || m_radii < mostRadii; }

private:
    static constexpr double mostRadii = 2e4;

    /// The seconds of one period.
    struct PulseWork {
        double shown = 0;
        double unseen = 0; ///< In a lead-in.
    };
    /// In the `patch` of a window, or else with the grids of the whole sample.
    PulseWork workOfPulse(const std::optional<GridSize> &patch) const;
    /// Of the rest of the run, `from` the end of the last pulse's period.
    double secondsOfCooling(Instant from) const;
    double secondsOfWindow(std::int64_t leadIn) const;
    /// Of the search among skipped pulses, if there are any.
    double secondsToSearch(std::int64_t leadIn) const;

    const HeatProblem &m_problem;
    const SpectralPlan &m_plan;
    double m_radii = 0; ///< The length of the track.
    GridSize m_whole;
    std::optional<GridSize> m_skin;
    PulseWork m_pulse;     ///< With those.
    double m_meanStep = 0; ///< These three are seconds.
    double m_cooling = 0;
    double m_meanPeriod = 0;
    mutable std::map<std::int64_t, double> m_windows; ///< By lead-in.
};

} // namespace beamheat
