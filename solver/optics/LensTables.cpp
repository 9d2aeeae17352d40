#include "optics/LensTables.h"

#include "optics/StressLens.h"
#include "store/History.h"
#include "store/SweepJson.h"
#include "text/Errors.h"
#include "text/Units.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace beamheat {
namespace {

constexpr int mapSteps = 100; ///< On each side of the centre.

std::string lengthOrNone(std::optional<double> length)
{
    return length ? formatQuantity(*length, Dimension::Length) : "none";
}

std::string focusText(const FocalLengths &focus, std::optional<double> powerError)
{
    const std::string x = lengthOrNone(focus.x);
    const std::string y = lengthOrNone(focus.y);
    return focalLengthText(focus.mean, powerError) +
           (x == y ? "" : fmt::format(" (x {}, y {})", x, y));
}

std::string powerText(double power, std::optional<double> error = {})
{
    return formatQuantity(power, Dimension::Number) +
           (error ? " ± " + formatQuantity(*error, Dimension::Number, 2) : "") + " dpt";
}

std::string routeText(const LightRoute &route)
{
    const std::string layers = fmt::format("layer.{}", fmt::join(route.layers, ", layer."));
    if (route.mode != LensMode::Reflection)
        return (route.crossings() == 1 ? "once through " : "twice through ") + layers;
    return route.layers.empty()
               ? fmt::format("reflected by the {} face", route.fromFront ? "front" : "back")
               : "through " + layers + " to a mirror, and back";
}

void addStressRows(const ThermalLens &lens, std::vector<LensRow> &rows)
{
    const StressLens &stress = *lens.stress;
    constexpr std::array labels{"Of dn/dT", "Of expansion", "Photoelastic"};
    for (std::size_t n = 0; lens.pathCentre && n < labels.size(); ++n)
        if (const auto [centre, power] = stress.parts[n]; power)
            rows.push_back({labels[n], powerText(*power) + ", " + lengthOrNone(centre)});
    for (const bool isFront : {true, false})
        if (const std::optional<double> radius = stress.faceRadii[isFront ? 0 : 1])
            rows.push_back(
                {isFront ? "Front face's radius" : "Back face's radius",
                 lengthOrNone(std::abs(*radius)) + (radius > 0 ? ", convex" : ", concave")});
    if (stress.highestRetardance)
        rows.push_back({"Retardance in beam", "up to " + lengthOrNone(stress.highestRetardance)});
    if (stress.depolarisation)
        rows.push_back(
            {"Depolarisation loss", formatQuantity(*stress.depolarisation, Dimension::Fraction, 3) +
                                        " at " + lengthOrNone(lens.settings.wavelength)});
}

void putStressFields(storejson::Json &fields, const StressLens &stress)
{
    using storejson::orNull;
    for (std::size_t n = 0; n < lensPartNames.size(); ++n)
        fields["parts_power_paraxial_dpt"][lensPartNames[n]] =
            orNull(stress.parts[n].paraxialPower);
    fields["front_radius_of_curvature_m"] = orNull(stress.faceRadii[0]);
    fields["back_radius_of_curvature_m"] = orNull(stress.faceRadii[1]);
    fields["max_retardance_m"] = orNull(stress.highestRetardance);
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

std::string focalLengthText(std::optional<double> length, std::optional<double> powerError)
{
    if (!length || !powerError)
        return lengthOrNone(length);
    if (const std::optional<double> error = focalLengthError(length, powerError))
        return lengthOrNone(length) + " ± " + formatQuantity(*error, Dimension::Length, 2);
    return "none within its error, or beyond ±" +
           formatQuantity(1 / (1 / std::abs(*length) + *powerError), Dimension::Length, 2);
}

const char *lensCaveatOf(const ThermalLens &lens)
{
    if (lens.stress)
        return "A longer path is positive, as is the focal length of a converging lens. The error "
               "bars leave out the materials' constants.";
    return lens.route.crossings() == 1 ? lensCaveat
                                       : "Two passes, from dn/dT alone: expansion and stress are "
                                         "not included. A longer path is positive, as is the focal "
                                         "length of a converging lens.";
}

std::vector<LensRow> describeLens(const ThermalLens &lens)
{
    std::vector<LensRow> rows;
    if (lens.stress || lens.settings.mode || !lens.settings.layers.empty())
        rows.push_back({"Light", routeText(lens.route)});
    rows.insert(rows.end(),
                {{"Path at the centre", lengthOrNone(lens.pathCentre)},
                 {"Path at beam radius", lengthOrNone(lens.pathAtBeamRadius)},
                 {"Paraxial f", focusText(lens.paraxial, lens.powerErrors.paraxial)},
                 {"Beam-weighted f", focusText(lens.weighted, lens.powerErrors.weighted)}});
    if (lens.weighted.mean)
        rows.push_back(
            {"Beam-weighted power", powerText(1 / *lens.weighted.mean, lens.powerErrors.weighted)});
    if (lens.paraxial.mean)
        rows.push_back(
            {"Paraxial power", powerText(1 / *lens.paraxial.mean, lens.powerErrors.paraxial)});
    if (lens.stress)
        addStressRows(lens, rows);
    if (lens.settings.opticFocalLength)
        rows.push_back({"Focus shift", lengthOrNone(lens.focusShift) + ", of an optic with f = " +
                                           lengthOrNone(lens.settings.opticFocalLength)});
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
    Json fields{{"format", 1},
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
    storejson::putLaterFigures(fields, figuresOf(lens));
    fields["layers"] = lens.route.layers;
    if (lens.stress)
        putStressFields(fields, *lens.stress);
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
    const double reach = mapReach(wavefront, lens);
    std::string text = "x_m,y_m,path_m";
    if (lens.stress)
        text += fmt::format(",{}_m,retardance_m,slow_axis_deg,front_z_m,back_z_m",
                            fmt::join(lensPartNames, "_m,"));
    text += '\n';
    for (int row = -mapSteps; row <= mapSteps; ++row) {
        for (int column = -mapSteps; column <= mapSteps; ++column) {
            const Point2 at{reach * column / mapSteps, reach * row / mapSteps};
            if (!wavefront.isOnSample(at))
                continue;
            text += fmt::format("{},{},{}", at.x, at.y, wavefront.at(at));
            if (lens.stress) {
                const StressPaths &paths = *lens.stress->paths;
                const Point2 point = wavefront.inSample(at);
                const std::complex<double> retardance = retardanceAt(wavefront, paths, at);
                text += fmt::format(",{},{},{},{},{},{},{}", paths.part(0).at(point),
                                    paths.part(1).at(point), paths.part(2).at(point),
                                    std::abs(retardance), std::arg(retardance) * 180 / fullTurn,
                                    paths.face(true).at(point), paths.face(false).at(point));
            }
            text += '\n';
        }
    }
    return text;
}

std::string zemaxGrid(const Wavefront &wavefront, const ThermalLens &lens, ZemaxGrid what)
{
    constexpr double millimetre = 1e-3;
    const bool isPhase = what == ZemaxGrid::Phase;
    if (isPhase && !lens.settings.wavelength)
        throw InputError("A phase needs a wavelength. Give the lens or its beam one.");
    if (!isPhase && !lens.stress)
        throw InputError("The faces' shapes need a run with stress.");
    const Wavefront surface =
        isPhase ? wavefront
                : wavefront.through(lens.stress->paths->face(what == ZemaxGrid::FrontSag));
    const double scale = isPhase ? fullTurn / *lens.settings.wavelength : 1 / millimetre;
    const double step = mapReach(wavefront, lens) / mapSteps;
    std::string text =
        fmt::format("{0} {0} {1} {1} 0 0 0\r\n", 2 * mapSteps + 1, step / millimetre);
    // From the corner at −x and +y. Zeros for the three derivatives leave them to the reader.
    for (int row = mapSteps; row >= -mapSteps; --row) {
        for (int column = -mapSteps; column <= mapSteps; ++column) {
            const Point2 at{step * column, step * row};
            text += fmt::format("{:.9e} 0 0 0 {}\r\n", scale * (surface.at(at) - surface.at({})),
                                wavefront.isOnSample(at) ? 0 : 1);
        }
    }
    return text;
}

} // namespace beamheat
