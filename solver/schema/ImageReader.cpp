#include "measured/BeamImage.h"
#include "schema/CaseReader.h"

#include <fmt/format.h>

namespace beamheat {
namespace {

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
