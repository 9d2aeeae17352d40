#pragma once

#include "model/Case.h"

namespace beamheat {

/// Where the sample lies on spectral grids that were laid for a track in another place.
struct Placement {
    Point2 start;      ///< Of the track on the sample,
    double angle = 0;  ///< and its direction there.
    double offset = 0; ///< On the grids it runs outward along x, from here.

    Point2 onGrids(Point2 point) const
    {
        const Point2 along = rotated({point.x - start.x, point.y - start.y}, -angle);
        return {offset + along.x, along.y};
    }
    Point2 onSample(Point2 point) const
    {
        const Point2 way = rotated({point.x - offset, point.y}, angle);
        return {start.x + way.x, start.y + way.y};
    }
};

} // namespace beamheat
