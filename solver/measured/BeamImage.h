#pragma once

#include "measured/SmoothProfile.h"

#include <deque>
#include <memory>

namespace beamheat {

/// A camera's frame, measured. Lengths are in pixels: see `Beam::pixelSize`.
struct BeamImage {
    int width = 0;
    int height = 0;
    bool isColoured = false;
    BeamMeasurement measurement;
    SmoothProfile profile;
    Picture preview; ///< The mended frame, in bins of `previewBin` pixels each way.
    int previewBin = 1;
    bool isLossy = false;
};

/// Remembers the last few images, so that a case can be checked at each keystroke.
class ImageCache
{
public:
    /// `resolution` is in pixels. Throws InputError.
    std::shared_ptr<const BeamImage> measure(std::string_view bytes,
                                             std::optional<double> background,
                                             std::optional<double> resolution);

private:
    struct Entry {
        std::size_t hash = 0;
        std::optional<double> background;
        std::optional<double> resolution;
        std::shared_ptr<const BeamImage> image;
    };
    std::deque<Entry> m_entries;
};

} // namespace beamheat
