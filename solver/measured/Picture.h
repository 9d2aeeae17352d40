#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace beamheat {

/// A camera's frame as it was stored: no gamma is undone and nothing is rescaled.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<float> counts;       ///< [row][column]. Of colours, their mean.
    std::optional<double> fullScale; ///< The most that the file could hold, if it says.
    bool isColoured = false;
    bool isLossy = false; ///< Its compression has changed the counts.

    float at(int column, int row) const { return counts[index(column, row)]; }
    float &at(int column, int row) { return counts[index(column, row)]; }
    std::size_t index(int column, int row) const
    {
        return static_cast<std::size_t>(row) * width + column;
    }

    /// Makes it black. Throws InputError past the limit.
    void resize(std::size_t columns, std::size_t rows);
};

/// From a PNG, TIFF, PGM, BMP, JPEG or NumPy file, or a matrix in text; the way up that a viewer
/// shows it. Throws InputError.
Picture decodePicture(std::string_view bytes);

} // namespace beamheat
