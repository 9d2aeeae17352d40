#pragma once

#include "light/PowerHistory.h"

#include <span>

namespace beamheat {

/// An upper bound on a rise over a span of time: the chord between its ends, and a roof of two
/// lines, one from either end. The bound of a sum is the sum of these, member by member.
struct RiseBound {
    double first = 0;
    double last = 0;
    double aboveFirst = 0; ///< How far the line from the last end passes above the first.
    double aboveLast = 0;

    RiseBound &operator+=(const RiseBound &other);
    double highest() const;
};

/// What one power history adds to the rise at a few places, as a sum of modes:
/// direct · power + Σ weight · response(rate). Its cost does not depend on the mesh.
class SourceTrace
{
public:
    struct Place {
        double direct = 0;
        std::vector<double> weights; ///< Of the extrapolated rise; one for each rate.
        /// Of the finest mesh alone, whose rates come first. These give the roof: the meshes'
        /// modes nearly cancel in a correction, and bounding each would lose that.
        std::vector<double> finestWeights;
    };
    using Chosen = std::span<const int>; ///< Indices of places.

    /// For `settling` after the power drops, a rise that is lower at the end of that time is kept
    /// under its value at the drop: see Timeline.
    SourceTrace(PowerHistory history, std::vector<double> rates, std::vector<Place> places,
                double settling);

    const PowerHistory &history() const { return m_history; }

    /// The rises just before `time`.
    std::vector<double> risesAt(Instant time, Chosen chosen);
    /// Over a span with no edge in it.
    std::vector<RiseBound> boundsOnPiece(Instant from, Instant to, Chosen chosen);
    /// Over any span. That of a train must lie within one period.
    std::vector<double> ceilings(Instant from, Instant to, Chosen chosen);
    /// The edges strictly within a span, counted up to `most`.
    int edgesWithin(Instant from, Instant to, int most) const;

private:
    struct State {
        Instant time{-1};
        std::vector<double> responses;
    };

    std::vector<double> responsesAt(Instant time);
    std::vector<double> modalRises(Instant time, Chosen chosen);
    /// What the rises are kept under over a piece; empty unless it is all settling.
    std::vector<double> settlingCaps(Instant from, Instant to, Chosen chosen);
    void tabulateLog();
    std::vector<double> tabulatedCeilings(Instant from, Instant to, Chosen chosen);

    PowerHistory m_history;
    std::vector<double> m_rates;
    std::vector<Place> m_places;
    double m_settling;
    std::array<State, 32> m_recent; ///< A span that is split shares its ends with its parts.
    std::size_t m_nextState = 0;
    std::size_t m_blockPieces = 1;
    /// Of a log: [level][block][place]. Each level's blocks are pairs of the one before.
    std::vector<std::vector<double>> m_blockCeilings;
};

} // namespace beamheat
