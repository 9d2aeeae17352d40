#pragma once

#include "light/Instant.h"
#include "measured/Waveform.h"

#include <map>
#include <memory>
#include <optional>

namespace beamheat {

/// The power history of a waveform. A "knot" is a time between two of its pieces, or at an end.
/// Not for two threads at once.
class LoggedPower
{
public:
    explicit LoggedPower(std::shared_ptr<const Waveform> waveform);
    bool operator==(const LoggedPower &other) const { return m_log == other.m_log; }

    const Waveform &waveform() const { return *m_log; }

    /// These two are those of PowerHistory. A rate's first response costs a pass over the log;
    /// later ones cost a few pieces each, and one when they come in order.
    double powerNear(Instant time, double shift) const;
    double response(double rate, Instant time) const;

    std::optional<Instant> knotAfter(Instant time) const;
    /// The last knot before `time` at which the power jumps, or which is sharp.
    std::optional<Instant> edgeBefore(Instant time) const;
    /// The same for a knot beside a change of over a tenth, which noise does not make.
    std::optional<Instant> sharpEdgeBefore(Instant time) const;
    const std::vector<double> &sharpEdges() const { return m_edges->sharp; }

    /// How long the power stays above half of its highest, about that highest.
    double peakWidth() const;
    /// The shortest time that a mesh must resolve. A change of the full power that lasts less than
    /// `negligible` need not be; heating goes as √t, so a smaller change may last longer.
    double shortestChange(double negligible) const;

private:
    struct Edges {
        std::vector<double> all;
        std::vector<double> sharp;
    };
    /// One rate's response at every few knots, and at the knot last asked for.
    struct Trail {
        std::vector<double> marks;
        std::size_t knot = 0;
        double value = 0;
    };

    std::size_t knotsBefore(Instant time) const;
    double jumpAt(std::size_t knot) const;
    /// The response `span` into a piece, from `value` at its start.
    double advance(double rate, double value, std::size_t piece, double span) const;
    double responseAtKnot(double rate, std::size_t knot) const;

    std::shared_ptr<const Waveform> m_log;
    std::shared_ptr<const Edges> m_edges;
    mutable std::map<double, Trail> m_trails;
    mutable std::size_t m_lastCount = 0; ///< Of `knotsBefore`.
};

} // namespace beamheat
