#include "optics/LensWarnings.h"

#include "light/Absorption.h"
#include "store/FrameFile.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// Well under what the best-absorbed pump leaves of itself, which is a few per cent.
constexpr double leastTransmission = 0.01;
/// No coating on an optic absorbs this much. A case that leaves out an opaque sample's reflectance
/// lets the rest of the light through, but only on paper.
constexpr double opaqueAbsorptance = 0.1;
/// A frame's cells can miss its own peak by a few per cent; a peak beyond this was at another time.
constexpr double earlierPeakRatio = 1.05;

bool reachesMelting(const Case &heatCase, std::size_t layer, double rise)
{
    const std::optional<double> meltingPoint = heatCase.layers[layer].material.meltingPoint;
    return meltingPoint && heatCase.sample.initialTemperature + rise >= *meltingPoint;
}

std::string meltWarning(const Case &heatCase, std::size_t layer, const char *verb)
{
    return fmt::format("layer.{} ({}) {} its melting point. The lens keeps one dn/dT, and leaves "
                       "out how a melt changes the index, absorbs, flows and deforms the faces.",
                       layer, heatCase.layers[layer].material.name, verb);
}

std::vector<double> layerPeaksOf(const FrameFile &frame)
{
    const Mesh &mesh = frame.mesh();
    std::vector<double> peaks(mesh.contacts.size() + 1, std::numeric_limits<double>::lowest());
    const auto note = [&](const std::vector<double> &values, const std::vector<int> &layers) {
        for (std::size_t n = 0; n < values.size(); ++n) {
            double &peak = peaks[layers[n % layers.size()]];
            peak = std::max(peak, values[n]);
        }
    };
    std::vector<int> ofSlice(mesh.slices());
    std::vector<int> ofPlane{0, static_cast<int>(mesh.contacts.size())};
    for (int contact = 0; contact < std::ssize(mesh.contacts); ++contact) {
        std::fill(ofSlice.begin() + mesh.contacts[contact], ofSlice.end(), contact + 1);
        ofPlane.insert(ofPlane.end(), {contact, contact + 1});
    }
    FrameSelection selection = FrameSelection::whole(mesh);
    for (int ring = 0; ring < mesh.rings(); ++ring) {
        selection.rings = {ring};
        const FrameValues values = frame.read(selection);
        note(values.cells, ofSlice);
        note(values.planes, ofPlane);
        if (ring == 0)
            for (const std::vector<double> *wall : {&values.bore, &values.rim})
                note(*wall, ofSlice);
    }
    return peaks;
}

} // namespace

std::vector<std::string> opacityWarnings(const Case &heatCase)
{
    if (heatCase.beams.empty())
        return {};
    const Beam &beam = heatCase.beams.front();
    if (transmittedShare(heatCase, beam) >= leastTransmission &&
        beam.surfaceAbsorptance < opaqueAbsorptance)
        return {};
    return {"The sample is opaque to beam.0. The lens holds only for other light that gets "
            "through, and leaves out the bulge of the face, which is what reflected light sees."};
}

std::vector<std::string> meltWarnings(const Case &heatCase, const std::vector<double> &layerPeaks)
{
    std::vector<std::string> warnings;
    for (std::size_t layer = 0; layer < heatCase.layers.size(); ++layer)
        if (reachesMelting(heatCase, layer, layerPeaks.at(layer)))
            warnings.push_back(meltWarning(heatCase, layer, "has reached"));
    return warnings;
}

std::vector<std::string> meltWarnings(const Case &heatCase, const FrameFile &frame,
                                      double peakSoFar)
{
    const auto canMelt = [](const Layer &layer) { return layer.material.meltingPoint.has_value(); };
    if (std::ranges::none_of(heatCase.layers, canMelt))
        return {};
    std::vector<double> peaks = layerPeaksOf(frame);
    double &hottest = *std::ranges::max_element(peaks);
    // Of several layers, the history does not say which one an earlier peak was in.
    const bool isUnplaced = peaks.size() > 1 && peakSoFar > earlierPeakRatio * hottest;
    if (!isUnplaced)
        hottest = std::max(hottest, peakSoFar);
    std::vector<std::string> warnings = meltWarnings(heatCase, peaks);
    for (std::size_t layer = 0; isUnplaced && layer < heatCase.layers.size(); ++layer)
        if (reachesMelting(heatCase, layer, peakSoFar) &&
            !reachesMelting(heatCase, layer, peaks[layer]))
            warnings.push_back(meltWarning(heatCase, layer, "may earlier have reached"));
    return warnings;
}

double peakUntil(const std::vector<HistoryRow> &history, double time)
{
    double peak = std::numeric_limits<double>::lowest();
    for (const HistoryRow &row : history)
        if (row.time <= time)
            peak = std::max(peak, row.peak);
    return peak;
}

} // namespace beamheat
