#pragma once

#include "heat/scan/SpotResponse.h"

namespace beamheat {

/// The heat that a moving spot has left, as spots at rest along its path. The path is cut into
/// legs. Within one, the power is shared among a few spots by the weights of the polynomial through
/// them, and each term of each spot's response is integrated exactly. Legs join as their heat
/// spreads. A copy keeps its own time.
class Trail
{
public:
    Trail(const HeatProblem &problem, const SpotScales &scales, const SpotResponse &response);

    static constexpr int spotsInLeg = 5;

    Instant time() const { return m_time; }
    void advanceTo(Instant time);
    /// When the light last shone; nothing if it has not.
    std::optional<Instant> lastLit() const;
    /// A point on each leg.
    std::vector<Point2> track() const;

    /// `depth` is one of the response's.
    double at(Point2 point, int depth, SpotResponse::Table table = SpotResponse::Table::Rise) const;
    /// The rise at each of `points`, at the first `depths` depths: [point][depth].
    std::vector<double> columnsAt(const std::vector<Point2> &points, int depths, int threads) const;

private:
    struct Leg {
        Instant from;
        Instant to;
        std::optional<double> corner;   ///< The path's next.
        std::span<const double> shares; ///< Of its time, at which its spots lie.
        std::array<Point2, spotsInLeg> spots;
        int terms = 0;                 ///< Those that have not died away.
        std::vector<double> responses; ///< [spot][term of the response]
        double reach = 0;              ///< Of its heat, from any of its spots.

        std::span<const double> responsesOf(std::size_t spot) const
        {
            return std::span(responses).subspan(spot * (responses.size() / shares.size()), terms);
        }
    };

    Leg legBetween(Instant from, Instant to, std::span<const double> shares) const;
    int termsAfter(double age) const;
    /// Where a new leg from now ends, if that is before `latest`. The trail is bound for `time`.
    Instant endOfNewLeg(Instant latest, Instant time) const;
    /// Over a lit span with no edge in it. Its responses are those of `time`.
    void addLeg(Instant to, Instant time);
    void fade(Instant time);
    /// Makes one of a leg and the next, if their heat is smooth enough for that at `time`.
    bool join(std::size_t leg, Instant time);

    const HeatProblem *m_problem;
    const SpotScales *m_scales;
    const SpotResponse *m_response;
    Instant m_time;
    std::vector<Leg> m_legs; ///< In the order of time.
};

} // namespace beamheat
