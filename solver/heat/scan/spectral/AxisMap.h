#pragma once

#include "model/Case.h"

namespace beamheat {

/// Something to resolve along one coordinate.
struct Detail {
    double place = 0;
    double size = 0;
};

/// The length to resolve in heat that has spread, from the square of its size; both against the
/// size that it began with. It grows faster than the heat's own size, since that has faded.
double fadedSize(double squared);

/// The nearest that lies so far within `radii` that rounding cannot put it back outside.
double radiusWithin(Interval radii, double radius);

/// A smooth stretching of one coordinate, in which every detail is about one unit wide.
class AxisMap
{
public:
    enum class Kind {
        Bounded,
        FromAxis, ///< A radius that begins at zero.
        Turn,
        MirroredTurn,  ///< The field is even about the start of the range.
        Sector,        ///< Of less than a turn.
        MirroredSector ///< Its half, from the mirror on.
    };

    AxisMap(Kind mapKind, Interval mapRange, std::vector<Detail> details);

    Kind kind;
    Interval range;

    bool isPeriodic() const { return kind == Kind::Turn || kind == Kind::MirroredTurn; }
    /// The place within the range that stands for `x`, if there is one.
    double folded(double x) const;
    bool holds(double x) const
    {
        return isPeriodic() || (folded(x) >= range.from && folded(x) <= range.to);
    }
    double density(double x) const;                       ///< Units for each length.
    double units() const { return m_knots.back().units; } ///< Of the whole range.
    double unitsAt(double x) const;
    double placeAt(double units) const;

private:
    struct Knot {
        double place = 0;
        double units = 0;
        double density = 0;
    };
    struct Term {
        Detail detail;
        double weight = 0;
    };

    double densityToTheFourth(double x) const;

    std::vector<Term> m_terms;
    std::vector<Knot> m_knots;
};

} // namespace beamheat
