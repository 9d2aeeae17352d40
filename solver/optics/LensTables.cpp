#include "optics/LensTables.h"

#include "store/History.h"
#include "store/Json.h"
#include "text/Errors.h"
#include "text/Units.h"

#include <fmt/format.h>

#include <cmath>

namespace beamheat {
namespace {

std::string lengthOrNone(std::optional<double> length)
{
    return length ? formatQuantity(*length, Dimension::Length) : "none";
}

std::string focusText(const FocalLengths &focus)
{
    const std::string x = lengthOrNone(focus.x);
    const std::string y = lengthOrNone(focus.y);
    return lengthOrNone(focus.mean) + (x == y ? "" : fmt::format(" (x {}, y {})", x, y));
}

std::string coherenceText(const ThermalLens &lens, double coherence)
{
    return fmt::format("{:.4f} at {}", coherence, lengthOrNone(lens.settings.wavelength));
}

storejson::Json apertureFields(const ApertureFigures &aperture)
{
    storejson::Json terms = storejson::Json::array();
    for (int noll = 1; noll <= std::ssize(aperture.zernike); ++noll) {
        const ZernikeTerm term(noll);
        terms.push_back({{"noll", noll},
                         {"n", term.n},
                         {"m", term.m},
                         {"coefficient_m", aperture.zernike[noll - 1]}});
    }
    return {{"radius_m", aperture.radius},
            {"rms_error_m", aperture.residual.rms},
            {"strehl", storejson::orNull(aperture.residual.coherence)},
            {"zernike", terms}};
}

} // namespace

std::vector<LensRow> describeLens(const ThermalLens &lens)
{
    std::vector<LensRow> rows{{"Path at the centre", lengthOrNone(lens.pathCentre)},
                              {"Path at beam radius", lengthOrNone(lens.pathAtBeamRadius)},
                              {"Paraxial f", focusText(lens.paraxial)},
                              {"Beam-weighted f", focusText(lens.weighted)}};
    if (lens.settings.probeRadius)
        rows.push_back({"Probe radius", lengthOrNone(lens.settings.probeRadius)});
    if (lens.overBeam)
        rows.push_back({"RMS error, beam", lengthOrNone(lens.overBeam->rms)});
    if (lens.overBeam && lens.overBeam->coherence)
        rows.push_back({"Mode overlap", coherenceText(lens, *lens.overBeam->coherence)});
    if (!lens.aperture)
        return rows;
    const ResidualError &residual = lens.aperture->residual;
    rows.push_back({"Aperture radius", lengthOrNone(lens.aperture->radius)});
    rows.push_back({"RMS error, aperture", lengthOrNone(residual.rms)});
    if (residual.coherence)
        rows.push_back({"Strehl ratio", coherenceText(lens, *residual.coherence)});
    return rows;
}

std::string lensJson(const ThermalLens &lens)
{
    using storejson::Json;
    using storejson::orNull;
    const Json fields{{"format", 1},
                      {"time_s", lens.time},
                      {"wavelength_m", orNull(lens.settings.wavelength)},
                      {"probe_radius_m", orNull(lens.settings.probeRadius)},
                      {"path_centre_m", orNull(lens.pathCentre)},
                      {"path_at_beam_radius_m", orNull(lens.pathAtBeamRadius)},
                      {"focal_length_paraxial_m", orNull(lens.paraxial.mean)},
                      {"focal_length_paraxial_x_m", orNull(lens.paraxial.x)},
                      {"focal_length_paraxial_y_m", orNull(lens.paraxial.y)},
                      {"focal_length_weighted_m", orNull(lens.weighted.mean)},
                      {"focal_length_weighted_x_m", orNull(lens.weighted.x)},
                      {"focal_length_weighted_y_m", orNull(lens.weighted.y)},
                      {"rms_error_weighted_m", lens.overBeam ? Json(lens.overBeam->rms) : Json()},
                      {"mode_overlap", lens.overBeam ? orNull(lens.overBeam->coherence) : Json()},
                      {"aperture", lens.aperture ? apertureFields(*lens.aperture) : Json()},
                      {"notes", lens.notes.sentences()},
                      {"warnings", lens.warnings.sentences()}};
    return fields.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string zernikeCsv(const ThermalLens &lens)
{
    if (!lens.aperture)
        throw InputError("There are no Zernike terms: the beam's centre is not inside the sample.");
    std::string text = "noll,n,m,name,coefficient_m,aperture_radius_m\n";
    for (int noll = 1; noll <= std::ssize(lens.aperture->zernike); ++noll) {
        const ZernikeTerm term(noll);
        text += fmt::format("{},{},{},{},{},{}\n", noll, term.n, term.m, term.name(),
                            lens.aperture->zernike[noll - 1], lens.aperture->radius);
    }
    return text;
}

std::string withWarningColumn(const std::string &csv, const ThermalLens &lens)
{
    if (lens.warnings.empty())
        return csv;
    const std::array<std::string, 2> cells{
        "warnings", csvText(fmt::format("{}", fmt::join(lens.warnings, " ")))};
    std::string text;
    std::size_t row = 0;
    for (const char character : csv) {
        if (character == '\n')
            text += ',' + (row < cells.size() ? cells[row++] : "");
        text += character;
    }
    return text;
}

std::vector<std::vector<PathSample>> pathProfile(const Wavefront &wavefront, Point2 direction)
{
    constexpr int steps = 400;
    const double scale = wavefront.finestScale();
    std::vector<std::vector<PathSample>> parts;
    for (const Interval chord : wavefront.chords(direction)) {
        const Interval stretched{std::asinh(chord.from / scale), std::asinh(chord.to / scale)};
        parts.emplace_back();
        for (int step = 0; step <= steps; ++step) {
            const double t =
                scale * std::sinh(std::lerp(stretched.from, stretched.to, 1.0 * step / steps));
            parts.back().push_back({t, wavefront.at({t * direction.x, t * direction.y})});
        }
    }
    return parts;
}

std::string pathProfileCsv(const Wavefront &wavefront)
{
    std::string text = "axis,offset_m,path_m\n";
    for (const auto &[axis, direction] : {std::pair{'x', Point2{1, 0}}, {'y', Point2{0, 1}}})
        for (const std::vector<PathSample> &part : pathProfile(wavefront, direction))
            for (const PathSample &sample : part)
                text += fmt::format("{},{},{}\n", axis, sample.offset, sample.path);
    return text;
}

double mapReach(const Wavefront &wavefront, const ThermalLens &lens)
{
    if (lens.settings.apertureRadius)
        return *lens.settings.apertureRadius;
    const Point2 axis = wavefront.sampleAxis();
    const double whole = wavefront.path().radius() + std::max(std::abs(axis.x), std::abs(axis.y));
    const Beam &beam = wavefront.beam();
    const double lit = beam.ringRadius + 3 * std::max(beam.radius.x, beam.radius.y);
    return lens.aperture ? std::min(whole, lit) : whole;
}

std::string pathMapCsv(const Wavefront &wavefront, const ThermalLens &lens)
{
    constexpr int steps = 100; // On each side of the centre.
    const double reach = mapReach(wavefront, lens);
    std::string text = "x_m,y_m,path_m\n";
    for (int row = -steps; row <= steps; ++row)
        for (int column = -steps; column <= steps; ++column)
            if (const Point2 at{reach * column / steps, reach * row / steps};
                wavefront.isOnSample(at))
                text += fmt::format("{},{},{}\n", at.x, at.y, wavefront.at(at));
    return text;
}

} // namespace beamheat
