#pragma once

#include "measured/Geometry.h"
#include "measured/Picture.h"

#include <optional>
#include <vector>

// What a camera's frame says of the beam in it, after ISO 11146. Lengths are in pixels, counted
// from the centre of the first.
namespace beamheat {

/// Columns [left, right) and rows [top, bottom).
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    bool holds(int column, int row) const
    {
        return column >= left && column < right && row >= top && row < bottom;
    }
    bool operator==(const PixelBox &) const = default;
};

struct BeamMeasurement {
    double background = 0; ///< Counts.
    double darkNoise = 0;  ///< The standard deviation of one unlit pixel.
    double litNoise = 0;   ///< The same within the beam, and no less.
    double highest = 0;    ///< Above the background.
    double total = 0;      ///< Counts above the background in `area`.
    PixelBox area;         ///< Three D4σ widths each way, as far as the frame goes.
    Point2 centroid;
    Point2 sigma;
    double covariance = 0;
    std::size_t mendedPixels = 0;
    std::size_t saturatedPixels = 0;
    double brightestEdge = 0; ///< The light at the frame's edge, as a share of `highest`.
    double strayLight = 0;    ///< Bright pixels outside `area`, as a share of `total`.
};

/// Replaces hot and dead pixels in `picture`, and measures it. Counts below the background are
/// kept, so that noise adds nothing to the moments. Throws InputError if it shows no beam.
BeamMeasurement measureBeam(Picture &picture, std::optional<double> background);

} // namespace beamheat
