#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// Until when a TrackFrame travels with the beam. It then stays with the pool.
double followedUntil(const HeatProblem &problem);
/// Whether the beam turns before then, and the frame with it.
bool turnsAbout(const HeatProblem &problem);

/// Places on the sample as the beam sees them.
class TrackFrame
{
public:
    enum class Shape {
        Line,   ///< Both sides of it are alike.
        Chord,  ///< A line whose sides may differ.
        Legs,   ///< Lines, one after another, each of which the frame turns to face.
        Circle, ///< About the axis.
        Arc,    ///< Part of that, through a beam at rest. Both ends are alike.
        Round,  ///< About a beam on the axis. All angles are alike.
    };
    /// Nothing if the beam moves in any other way.
    static std::optional<Shape> shapeFor(const HeatProblem &problem);

    /// On the beam's way out.
    TrackFrame(const HeatProblem &problem, double time);

    struct Place {
        double behind = 0; ///< Along the track.
        double aside = 0;  ///< To the left of the way out, or away from the axis.
    };

    Shape shape() const { return m_shape; }
    bool isStraight() const
    {
        return m_shape == Shape::Line || m_shape == Shape::Chord || m_shape == Shape::Legs;
    }
    bool isMirrored() const
    {
        return m_shape == Shape::Line || m_shape == Shape::Arc || m_shape == Shape::Round;
    }
    /// These two are for a frame that is not straight: the circle on which `behind` is measured,
    /// and the `aside` of the sample's axis.
    double radius() const { return m_radius; }
    double axis() const { return m_shape == Shape::Round ? 0 : -m_radius; }
    Point2 centre() const { return m_centre; }
    Point2 pointAt(Place place) const;
    /// Within half a turn, and on the half that is held where two are alike.
    Place placeOf(Point2 point) const;

    struct Move {
        double distance = 0;
        bool turns = false; ///< Before it moved: back, or onto another leg.
    };
    /// This one as it was before a move of that `distance` on a line.
    TrackFrame before(double distance) const;
    /// Goes on to where the beam is at `time`.
    Move moveOn(const HeatProblem &problem, double time);

private:
    Shape m_shape;
    double m_radius;
    double m_time = 0;
    Point2 m_centre;
    Point2 m_way;       ///< Of a line, outward, or of a leg. Its length is one.
    double m_sense = 1; ///< 1 on the way out, or anticlockwise; otherwise −1.
};

} // namespace beamheat
