#include "measured/BeamImage.h"

#include "text/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

Picture binned(const Picture &picture, int bin)
{
    Picture small;
    small.resize(std::max(1, picture.width / bin), std::max(1, picture.height / bin));
    const int across = std::min(bin, picture.width);
    const int down = std::min(bin, picture.height);
    for (int row = 0; row < small.height * down; ++row)
        for (int column = 0; column < small.width * across; ++column)
            small.at(column / bin, row / bin) += picture.at(column, row) / (across * down);
    return small;
}

BeamImage measureImage(std::string_view bytes, std::optional<double> background,
                       std::optional<double> resolution)
{
    Picture picture = decodePicture(bytes);
    const BeamMeasurement beam = measureBeam(picture, background);
    if (std::min(beam.sigma.x, beam.sigma.y) < 1.5)
        throw InputError(fmt::format("The beam is only {:.1f} by {:.1f} pixels wide (D4σ), and "
                                     "needs 6 to have a shape. Magnify it, or use another profile.",
                                     4 * beam.sigma.x, 4 * beam.sigma.y));
    const int bin = (std::max(picture.width, picture.height) + 639) / 640;
    return {picture.width,
            picture.height,
            picture.isColoured,
            beam,
            SmoothProfile(picture, beam, resolution),
            binned(picture, bin),
            bin,
            picture.isLossy};
}

} // namespace

std::shared_ptr<const BeamImage> ImageCache::measure(std::string_view bytes,
                                                     std::optional<double> background,
                                                     std::optional<double> resolution)
{
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    for (const Entry &entry : m_entries)
        if (entry.hash == hash && entry.background == background && entry.resolution == resolution)
            return entry.image;
    auto image = std::make_shared<const BeamImage>(measureImage(bytes, background, resolution));
    if (m_entries.size() == 8)
        m_entries.pop_front();
    m_entries.push_back({hash, background, resolution, image});
    return image;
}

} // namespace beamheat
