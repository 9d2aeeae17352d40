#pragma once

#include "heat/scan/spectral/MeanCourse.h"
#include "heat/scan/spectral/PastRipple.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "heat/scan/spectral/WindowPlan.h"

namespace beamheat {

/// Takes a train past the pulses that are skipped: at its mean power, and then through a lead-in
/// that is made as long as it must be. All calls are collective.
class LeadIns
{
public:
    /// The mean power takes over from number `pulse`, and `start` is the state just before it.
    /// `length` is that of the first lead-in.
    LeadIns(SpectralMarch &march, SpectralReader &reader, const WindowPlan &windows,
            SpectralState start, std::int64_t pulse, std::int64_t length,
            const MeanCourse::Beat &beat);

    /// Of the length, within a pass. More needs another, which the limit of time may forbid.
    static constexpr std::int64_t mostGrowth = 16;

    std::int64_t length() const { return m_length; }
    double error() const { return m_error; } ///< The most that any has left, K.
    /// Whether a longer one gained nothing, so that this is the steps' own.
    bool hasStalled() const { return m_hasStalled; }
    MeanCourse &mean() { return m_mean; }
    const MeanCourse &mean() const { return m_mean; }

    /// The state just before a pulse, which can go on until `end`. Nothing if the lead-in left more
    /// than `room`, and has grown.
    std::optional<SpectralState> into(std::int64_t pulse, Instant end, double room);

private:
    /// The error that a lead-in has left, K.
    struct Left {
        double error = 0;
        double ofRipple = 0; ///< The part that `addRipple` gives.
    };

    SpectralState startOfMean();
    /// In K, at the end of a lead-in whose ledger began as `before`.
    double errorOfGains(const SpectralState &state, const Energy &before, double meanRise) const;
    double highestRiseOf(const SpectralField &field) const;
    /// From now on a lead-in begins with the PastRipple.
    void takeUpRipple();
    /// With it, what a lead-in leaves stays where the skipped pulses fell, and does not pile up.
    /// This is that over what it would be under a beam at rest, for the same distance to the twin.
    double shareInMotion(std::int64_t length) const;
    /// Gives a state that has just branched off its ripple, and returns the error that its twin
    /// will not show, K.
    double addRipple(SpectralState &state, std::int64_t first, std::int64_t shown, double meanRise);
    /// The `changeoverOverlap` of a lead-in of this length.
    double overlap() const;
    /// When the mean power gives way to pulse `first`.
    Instant endOfMean(std::int64_t first) const;
    /// From the mean power through the pulses from `first` until `shown`. Returns the error that is
    /// left.
    Left leadIn(SpectralState &state, std::int64_t first, std::int64_t shown);
    void passUnseen(SpectralState &state, Instant end, bool isReadNext = false);

    SpectralMarch &m_march;
    const WindowPlan &m_windows;
    const PowerHistory &m_train;
    MeanCourse::Beat m_beat;
    SpectralState m_start;
    std::int64_t m_firstAveraged;
    std::int64_t m_firstLength;
    std::int64_t m_length;
    std::int64_t m_shortest;
    std::int64_t m_longest;
    bool m_hasShrunk = false; ///< If it must then grow again, it stays so long.
    double m_error = 0;
    bool m_hasStalled = false;
    struct {
        std::int64_t pulse = -1;
        double error = 0;
    } m_refused; ///< The last lead-in that was too short.
    MeanCourse m_mean;
    std::vector<PastRipple> m_ripples; ///< Of each level, or none.
};

} // namespace beamheat
