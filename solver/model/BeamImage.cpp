#include "model/BeamImage.h"

#include "model/CaseReader.h"
#include "model/Errors.h"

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

void warnOfImage(Section &section, const BeamImage &image, double pixel)
{
    const BeamMeasurement &beam = image.measurement;
    if (beam.saturatedPixels > 0)
        section.warn("file", fmt::format("{} pixels are saturated, so the true peak is higher and "
                                         "the beam narrower. Take the image with less exposure.",
                                         beam.saturatedPixels));
    if (image.isColoured)
        section.warn("file",
                     "The image is in colour, and the mean of red, green and blue is taken "
                     "for the irradiance. False colours give a wrong beam: save raw counts.");
    if (image.isLossy)
        section.warn("file", "JPEG is lossy: it changes the counts, most of all in the faint wings "
                             "that set D4σ, and cameras often apply a gamma to it too. Save raw "
                             "counts as PNG or TIFF if you can.");
    if (beam.brightestEdge > 0)
        section.warn("file",
                     fmt::format("The beam runs off the frame, at up to {:.0f} % of its "
                                 "peak. All of the power is put into the part that is seen.",
                                 100 * beam.brightestEdge));
    if (beam.strayLight > 0.005)
        section.warn("file", fmt::format("Light far from the beam, {:.2g} % of it, is left out. "
                                         "If it is real, add it as a beam of its own.",
                                         100 * beam.strayLight));
    if (beam.mendedPixels > 20 + 1e-3 * image.width * image.height)
        section.warn("file", fmt::format("{} pixels were taken for hot or dead, and replaced. If "
                                         "they are fine structure, magnify the beam.",
                                         beam.mendedPixels));
    if (image.profile.lostDetail() > 0.03)
        section.warn(
            "resolution",
            fmt::format("Detail finer than {} is smoothed, which changes the irradiance "
                        "by up to {:.0f} % of its peak. The error estimate does not count "
                        "that, and short pulses feel it most. A finer resolution keeps it.",
                        formatQuantity(image.profile.resolution() * pixel, Dimension::Length, 3),
                        100 * image.profile.lostDetail()));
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

bool readImage(Section &section, InputFiles &files, Beam &beam)
{
    if (!section.isSound())
        return false;
    const double pixel = *section.number("pixel_size");
    std::optional<double> resolution = section.number("resolution");
    if (resolution)
        *resolution /= pixel;
    ImageCache once;
    readNamedFile(section, files, [&](const std::string &bytes) {
        beam.image = (files.images ? *files.images : once)
                         .measure(bytes, section.number("background"), resolution);
    });
    if (!beam.image)
        return false;
    const Point2 sigma = beam.image->measurement.sigma;
    beam.pixelSize = pixel;
    beam.radius = {2 * sigma.x * pixel, 2 * sigma.y * pixel};
    warnOfImage(section, *beam.image, pixel);
    return true;
}

} // namespace beamheat
