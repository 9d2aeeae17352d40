#pragma once

#include "heat/scan/spectral/SpectralPicture.h"

namespace beamheat {

/// The course of the mean power over one window of pulses, as a small patch around the beam sees
/// it. What pulses add to that course is a ripple, which does not leave the patch in so short a
/// time. So a field on the patch obeys its own heat balance, less that of the backdrop. For the
/// patch of one pulse's skin, it is the course of the older heat in the dark.
class Backdrop
{
public:
    /// `knots` are fields of the whole sample, from `from` on at equal steps over `span`.
    Backdrop(const SpectralMedium &medium, const GridLayout &patch, Instant from, double span,
             std::vector<SpectralField> knots);

    bool isDark() const { return !lastKnot().averages; }
    Instant end() const { return lastKnot().now; }
    /// Not if a hill of older heat comes or goes beside the patch.
    bool isSmooth() const { return m_isSmooth; }
    const SpectralField &lastKnot() const { return m_knots.back().whole; }

    /// The field on the patch at the start, with no ripple yet.
    SpectralField firstField() const;
    /// The whole sample's at a time, for a picture.
    SpectralField wholeAt(Instant time) const;

    /// The whole sample's at the end, with the ripple that a field on the patch then has.
    SpectralField mergedWith(const SpectralField &patch, int threads) const;

    /// Adds the heat that each node gains between two times, in J.
    void addGains(Instant from, Instant to, std::span<double> heats) const;
    /// Adds what each node gives off by conduction and at the faces, less the light's gain, in W.
    /// Returns what the faces take, by boundary.
    std::vector<double> addDrain(Instant time, std::span<double> heating) const;
    /// Brings the ledger and the surroundings of a field up to a step that it has taken.
    void follow(Instant from, Instant to, SpectralField &field) const;

private:
    struct Knot {
        SpectralField whole;
        std::vector<float> gains; ///< Of heat, since the first.
        std::vector<float> drain;
        std::vector<double> losses;
        Surroundings surroundings;
        std::vector<bool> hasHill; ///< Beside the patch, for each target.
    };

    /// `part` is `whole` on the patch.
    Knot knotOf(const SpectralMedium &medium, SpectralField whole, const SpectralField &part,
                std::span<const double> firstHeats, bool isDark) const;
    /// Calls add(weight, knot) for those through which a polynomial gives `time`.
    template <typename Add>
    void interpolate(Instant time, const Add &add) const;
    Surroundings surroundingsAt(Instant time) const;

    const LayerTables &m_tables;
    std::shared_ptr<const SpectralGrid> m_patch;
    Instant m_from;
    double m_span;
    std::vector<Knot> m_knots;
    std::vector<double> m_firstPotential;
    std::vector<double> m_lastPotential;
    bool m_isSmooth = true;
};

} // namespace beamheat
