#include "measured/BeamImage.h"
#include "schema/CaseReader.h"
#include "text/Wordings.h"

namespace beamheat {
namespace {

void warnOfImage(Section &section, const BeamImage &image, double pixel)
{
    const BeamMeasurement &beam = image.measurement;
    if (beam.saturatedPixels > 0)
        section.warn("file", notice("image_saturated", beam.saturatedPixels));
    if (image.isColoured)
        section.warn("file", notice("image_in_colour"));
    if (image.isLossy)
        section.warn("file", notice("image_lossy"));
    if (beam.brightestEdge > 0)
        section.warn("file", notice("image_clipped", beam.brightestEdge));
    if (beam.strayLight > 0.005)
        section.warn("file", notice("image_stray_light", beam.strayLight));
    if (beam.mendedPixels > 20 + 1e-3 * image.width * image.height)
        section.warn("file", notice("image_mended", beam.mendedPixels));
    if (image.profile.lostDetail() > 0.03)
        section.warn("resolution", notice("image_smoothed", image.profile.resolution() * pixel,
                                          image.profile.lostDetail()));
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
