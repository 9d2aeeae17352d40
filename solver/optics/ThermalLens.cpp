#include "optics/ThermalLens.h"

#include "model/BeamGeometry.h"
#include "optics/LensWarnings.h"
#include "optics/LightRoute.h"
#include "optics/Pupil.h"
#include "optics/StressLens.h"
#include "text/Errors.h"
#include "text/Units.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace beamheat {
namespace {

using SharedPaths = std::shared_ptr<const StressPaths>;

/// A least-squares fit by Gram-Schmidt, which takes its shapes one after another.
class PupilFit
{
public:
    explicit PupilFit(const Pupil &pupil)
    {
        for (const PupilPoint &point : pupil) {
            m_offsets.push_back(point.offset);
            m_weights.push_back(point.weight);
            m_residual.push_back(point.path);
        }
        const double total = std::accumulate(m_weights.begin(), m_weights.end(), 0.0);
        for (double &weight : m_weights)
            weight /= total;
        m_rounding = 1e-12 * std::sqrt(product(m_residual, m_residual));
        remove([](Point2) { return 1.0; });
        remove([](Point2 p) { return p.x; });
        remove([](Point2 p) { return p.y; });
    }

    /// Gives the coefficient of `shape` in the fit of it and all earlier shapes.
    double remove(double (*shape)(Point2))
    {
        std::vector<double> values(m_offsets.size());
        std::ranges::transform(m_offsets, values.begin(), shape);
        for (const std::vector<double> &earlier : m_shapes)
            subtract(earlier, values);
        const double share = subtract(values, m_residual);
        const bool isRounding = std::abs(share) * std::sqrt(product(values, values)) <= m_rounding;
        m_shapes.push_back(std::move(values));
        return isRounding ? 0 : share;
    }

    ResidualError residual(std::optional<double> wavelength) const
    {
        // The noise of a camera's image leaves some weights slightly negative.
        ResidualError error{std::sqrt(std::max(0.0, product(m_residual, m_residual)))};
        if (!wavelength)
            return error;
        std::complex<double> field;
        for (std::size_t n = 0; n < m_weights.size(); ++n)
            field +=
                m_weights[n] * std::polar(1.0, 2 * std::numbers::pi * m_residual[n] / *wavelength);
        error.coherence = std::min(std::norm(field), 1.0);
        return error;
    }

private:
    double product(const std::vector<double> &first, const std::vector<double> &second) const
    {
        double sum = 0;
        for (std::size_t n = 0; n < m_weights.size(); ++n)
            sum += m_weights[n] * first[n] * second[n];
        return sum;
    }
    double subtract(const std::vector<double> &shape, std::vector<double> &from) const
    {
        const double share = product(shape, from) / product(shape, shape);
        for (std::size_t n = 0; n < from.size(); ++n)
            from[n] -= share * shape[n];
        return share;
    }

    std::vector<Point2> m_offsets;
    std::vector<double> m_weights;
    std::vector<double> m_residual;
    std::vector<std::vector<double>> m_shapes;
    double m_rounding = 0;
};

double focusShape(Point2 p)
{
    return p.x * p.x + p.y * p.y;
}

/// Of a path whose second derivative is `curvature`.
std::optional<double> focalLengthOf(double curvature)
{
    const double length = -1 / curvature;
    return std::isfinite(length) ? std::optional(length) : std::nullopt;
}

FocalLengths paraxialFocus(const Wavefront &wavefront)
{
    const double reach = paraxialReach(wavefront);
    if (!(reach > 0))
        return {};
    const double alongX = curvatureAlong(wavefront, {1, 0}, reach);
    const double alongY = curvatureAlong(wavefront, {0, 1}, reach);
    return {focalLengthOf((alongX + alongY) / 2), focalLengthOf(alongX), focalLengthOf(alongY)};
}

std::optional<double> meanAtBeamRadius(const Wavefront &wavefront)
{
    const std::vector<Point2> edge = beamEdge(wavefront);
    double sum = 0;
    for (const Point2 offset : edge)
        sum += wavefront.at(offset);
    return edge.empty() ? std::nullopt : std::optional(sum / rayCount);
}

void weighByBeam(const Wavefront &wavefront, ThermalLens &lens)
{
    const Pupil pupil = beamPupil(wavefront);
    // A few rays that graze the rim cannot carry a fit.
    constexpr int fewestPoints = 6 * 40;
    if (std::ranges::count_if(pupil, [](const PupilPoint &p) { return p.weight > 0; }) <
        fewestPoints) {
        lens.notes.add(notice("lens_beam_misses"));
        return;
    }
    PupilFit round(pupil);
    PupilFit alongX = round;
    lens.weighted.mean = focalLengthOf(2 * round.remove(focusShape));
    lens.overBeam = round.residual(lens.settings.wavelength);

    const auto squareOfX = [](Point2 p) { return p.x * p.x; };
    const auto squareOfY = [](Point2 p) { return p.y * p.y; };
    alongX.remove([](Point2 p) { return p.x * p.y; });
    PupilFit alongY = alongX;
    alongX.remove(squareOfY);
    alongY.remove(squareOfX);
    lens.weighted.x = focalLengthOf(2 * alongX.remove(squareOfX));
    lens.weighted.y = focalLengthOf(2 * alongY.remove(squareOfY));
}

/// A frame's values may all be right, and still too far apart for a curvature.
void addErrorsOfCells(const Wavefront &wavefront, ThermalLens &lens)
{
    constexpr double errorPerChange = 3; // On cells that wide, two more orders gain only a third.
    if (!lens.powerErrors.paraxial && !lens.powerErrors.weighted)
        return;
    const Wavefront other = wavefront.through(wavefront.path().ofEighthOrder());
    ThermalLens again = lens;
    again.paraxial = paraxialFocus(other);
    weighByBeam(other, again);
    const auto add = [](std::optional<double> &error, const FocalLengths &first,
                        const FocalLengths &second) {
        if (error)
            *error += errorPerChange * std::abs(1 / first.mean.value_or(HUGE_VAL) -
                                                1 / second.mean.value_or(HUGE_VAL));
    };
    add(lens.powerErrors.paraxial, lens.paraxial, again.paraxial);
    add(lens.powerErrors.weighted, lens.weighted, again.weighted);
}

ApertureFigures overAperture(const Wavefront &wavefront, double radius,
                             const LensSettings &settings)
{
    const std::vector<WeightedNode> rings =
        radialRule({0, 1}, wavefront.finestScale() / radius, legendreRule(12));
    Pupil pupil;
    for (const auto [rho, weight] : rings) {
        for (int ray = 0; ray < rayCount; ++ray) {
            const Point2 offset{radius * rho * std::cos(rayAngle(ray)),
                                radius * rho * std::sin(rayAngle(ray))};
            pupil.push_back({offset, 2 * weight / rayCount, wavefront.at(offset)});
        }
    }
    ApertureFigures figures{radius};
    for (int noll = 1; noll <= settings.terms; ++noll) {
        const ZernikeTerm term(noll);
        std::array<double, rayCount> around{};
        for (int ray = 0; ray < rayCount; ++ray)
            around[ray] = term.angularPart(rayAngle(ray));
        double sum = 0;
        for (std::size_t ring = 0; ring < rings.size(); ++ring) {
            const double radial = term.radialPart(rings[ring].position);
            for (int ray = 0; ray < rayCount; ++ray) {
                const PupilPoint &point = pupil[ring * rayCount + ray];
                sum += point.weight * point.path * radial * around[ray];
            }
        }
        const bool isRounding = noll > 1 && std::abs(sum) < 1e-9 * std::abs(figures.zernike[0]);
        figures.zernike.push_back(isRounding ? 0 : sum);
    }
    PupilFit fit(pupil);
    fit.remove(focusShape);
    figures.residual = fit.residual(settings.wavelength);
    return figures;
}

/// Why the aperture that was asked for cannot be had; empty if it can.
std::string apertureFault(const Wavefront &wavefront, const LensSettings &settings)
{
    const double clearance = wavefront.clearance();
    if (!settings.apertureRadius || *settings.apertureRadius <= clearance * (1 + 1e-9))
        return {};
    if (!(clearance > 0))
        return "The beam's centre is not on the sample, so no aperture around it is.";
    return fmt::format("The aperture reaches past the sample's edge. Around the beam's centre "
                       "there is room for a radius of {}.",
                       formatQuantity(clearance, Dimension::Length, 10));
}

double apertureRadiusOf(const Wavefront &wavefront, const LensSettings &settings)
{
    const Beam &beam = wavefront.beam();
    const double beamRadius = edgeInRadii(beam) * std::max(beam.radius.x, beam.radius.y);
    return settings.apertureRadius.value_or(std::min(beamRadius, wavefront.clearance()));
}

void checkLensSettings(const Case &heatCase, const Wavefront &wavefront,
                       const LensSettings &settings)
{
    if (heatCase.run.hasFrequencies())
        throw InputError(
            "A run with frequencies has no lens. Give it a duration, or make it steady.");
    if (!hasLens(heatCase))
        throw InputError(
            heatCase.stress
                ? "No layer that the light crosses has thermo_optic (dn/dT) or a "
                  "refractive index, so there is no lens but in reflection."
                : "No material of this case has thermo_optic (dn/dT), so there is no lens.");
    const std::array<std::pair<const char *, std::optional<double>>, 4> lengths{
        {{"probe radius", settings.probeRadius},
         {"aperture radius", settings.apertureRadius},
         {"wavelength", settings.wavelength},
         {"optic's focal length", settings.opticFocalLength}}};
    for (const auto &[name, length] : lengths)
        if (length && !(*length >= 1e-9 && *length <= 1e3))
            throw InputError(fmt::format("The {} must be from 1 nm to 1 km.", name));
    if (settings.terms < 1 || settings.terms > LensSettings::mostTerms)
        throw InputError(fmt::format("Ask for 1 to {} Zernike terms.", LensSettings::mostTerms));
    if (const std::string fault = apertureFault(wavefront, settings); !fault.empty())
        throw InputError(fault);
}

std::vector<int> layersWithoutThermoOptic(const Case &heatCase)
{
    std::vector<int> layers = routeOf(heatCase).layers;
    std::erase_if(layers, [&](int layer) { return !!heatCase.layers[layer].material.thermoOptic; });
    std::ranges::sort(layers);
    return layers;
}

/// All but the aperture. `paths` may be null.
ThermalLens alongBeam(const Case &heatCase, const Wavefront &wavefront, const SharedPaths &paths,
                      const LensSettings &settings, const FrameErrors &errors)
{
    ThermalLens lens{settings, wavefront.path().time()};
    lens.route = routeOf(heatCase);
    if (wavefront.isOnSample({}))
        lens.pathCentre = wavefront.at({});
    lens.pathAtBeamRadius = meanAtBeamRadius(wavefront);
    lens.paraxial = paraxialFocus(wavefront);
    weighByBeam(wavefront, lens);
    lens.powerErrors = powerErrorsOf(wavefront, paths.get(), errors);
    addErrorsOfCells(wavefront, lens);
    if (const std::optional<double> optic = settings.opticFocalLength; optic && lens.overBeam) {
        const double power = lens.weighted.mean ? 1 / *lens.weighted.mean : 0;
        if (1 / *optic + power > 0) // Or else there is no focus any more.
            lens.focusShift = 1 / (1 / *optic + power) - *optic;
    }
    lens.warnings = opacityWarnings(heatCase);
    if (!paths)
        return lens;
    lens.stress = stressLensOf(wavefront, paths, settings);
    lens.warnings.add(paths->warnings());
    lens.notes.add(paths->notes());
    // Up to a quarter of a wave, retarders at different angles add as their retardances do.
    constexpr double smallRetardance = 0.25;
    if (const double waves = lens.stress->highestRetardance.value_or(0) /
                             settings.wavelength.value_or(std::numeric_limits<double>::infinity());
        waves > smallRetardance)
        lens.notes.add(notice("retardance_large", waves));
    return lens;
}

ThermalLens analyse(const Case &heatCase, const Wavefront &wavefront, const SharedPaths &paths,
                    const LensSettings &settings, const FrameErrors &errors)
{
    checkLensSettings(heatCase, wavefront, settings);
    ThermalLens lens = alongBeam(heatCase, wavefront, paths, settings, errors);
    if (wavefront.clearance() > 0)
        lens.aperture = overAperture(wavefront, apertureRadiusOf(wavefront, settings), settings);
    else
        lens.notes.add(notice("lens_centre_outside"));
    for (const int n : paths ? std::vector<int>() : layersWithoutThermoOptic(heatCase))
        lens.notes.add(
            notice("no_thermo_optic", heatCase.layers[n].material.name).about("layer", n));
    return lens;
}

/// The case with those of the settings on which the paths depend.
Case judgedBy(Case heatCase, const LensSettings &settings)
{
    heatCase.lens.wavelength = settings.wavelength;
    heatCase.lens.layers = settings.layers;
    heatCase.lens.mode = settings.mode;
    return heatCase;
}

LensSettings withBeamsWavelength(const Case &judged, LensSettings settings)
{
    settings.wavelength = lensWavelengthOf(judged);
    return settings;
}

LensFigures figuresAlong(const Case &heatCase, OpticalPath path, const SharedPaths &paths,
                         const Warnings &warnings, const FrameErrors &errors)
{
    const LensSettings settings = withBeamsWavelength(heatCase, lensSettingsOf(heatCase.lens));
    const Wavefront wavefront(heatCase, std::move(path), settings.probeRadius);
    LensFigures figures = figuresOf(alongBeam(heatCase, wavefront, paths, settings, errors));
    figures.layersLeftOut = layersWithoutThermoOptic(heatCase);
    figures.warnings.add(warnings);
    if (!settings.wavelength)
        return figures;
    // An aperture that does not fit must not cost a run its temperatures.
    if (const std::string fault = apertureFault(wavefront, settings); !fault.empty())
        figures.warnings.add(notice("no_strehl", fault));
    else if (wavefront.clearance() > 0)
        figures.strehl = overAperture(wavefront, apertureRadiusOf(wavefront, settings), settings)
                             .residual.coherence;
    return figures;
}

} // namespace

LensSettings lensSettingsOf(const LensSetup &setup)
{
    return {.probeRadius = setup.probeRadius,
            .apertureRadius = setup.apertureRadius,
            .wavelength = setup.wavelength,
            .layers = setup.layers,
            .mode = setup.mode,
            .opticFocalLength = setup.opticFocalLength,
            .polarisation = setup.polarisation};
}

FrameErrors errorsOf(const Summary &summary, Interval rises)
{
    FrameErrors errors;
    if (const std::optional<double> error = summary.result.errorEstimate)
        errors.riseShare = *error > 0 ? *error / std::max(rises.to - rises.from, *error) : 0;
    if (summary.stress)
        errors.stress = summary.stress->errorEstimate;
    return errors;
}

ThermalLens analyseLens(const Case &heatCase, const Wavefront &wavefront,
                        const LensSettings &settings)
{
    return analyse(heatCase, wavefront, nullptr, settings, {});
}

FrameLens::FrameLens(const Case &heatCase, const FrameFile &frame,
                     const std::vector<HistoryRow> &history, const LensSettings &settings,
                     const FrameErrors &errors)
    : FrameLens(of(judgedBy(heatCase, settings), frame, settings, errors))
{
    lens.warnings.add(meltWarnings(heatCase, frame, peakUntil(history, frame.time())));
}

FrameLens FrameLens::of(const Case &judged, const FrameFile &frame, const LensSettings &settings,
                        const FrameErrors &errors)
{
    const FrameSource source = sourceOf(frame);
    const SharedPaths paths =
        judged.stress && source.hasStress ? std::make_shared<StressPaths>(judged, source) : nullptr;
    const Wavefront wavefront(judged, paths ? paths->whole() : OpticalPath(judged, frame),
                              settings.probeRadius);
    ThermalLens lens =
        analyse(judged, wavefront, paths, withBeamsWavelength(judged, settings), errors);
    if (judged.stress && !paths)
        lens.warnings.add(notice("lens_before_stress"));
    return {wavefront, lens};
}

bool hasLens(const Case &heatCase)
{
    if (!heatCase.stress)
        return !heatCase.run.hasFrequencies() && hasThermoOptic(heatCase);
    const LightRoute route = routeOf(heatCase);
    return route.mode == LensMode::Reflection || std::ranges::any_of(route.layers, [&](int layer) {
               return heatCase.layers[layer].material.thermoOptic || lensIndexOf(heatCase, layer);
           });
}

bool makesLens(const Case &heatCase)
{
    return (!heatCase.beams.empty() || heatCase.lens.probeRadius) && hasLens(heatCase);
}

LensFigures figuresOf(const ThermalLens &lens)
{
    LensFigures figures{.time = lens.time,
                        .pathCentre = lens.pathCentre,
                        .pathAtBeamRadius = lens.pathAtBeamRadius,
                        .paraxialFocalLength = lens.paraxial.mean,
                        .weightedFocalLength = lens.weighted.mean,
                        .probeRadius = lens.settings.probeRadius,
                        .wavelength = lens.settings.wavelength,
                        .modeOverlap = lens.overBeam ? lens.overBeam->coherence : std::nullopt,
                        .warnings = lens.warnings,
                        .paraxialPowerError = lens.powerErrors.paraxial,
                        .weightedPowerError = lens.powerErrors.weighted,
                        .mode = lens.route.mode,
                        .focusShift = lens.focusShift};
    if (!lens.stress)
        return figures;
    if (lens.pathCentre)
        std::ranges::transform(lens.stress->parts, figures.partsCentre.emplace().begin(),
                               &StressLens::Part::pathCentre);
    figures.radialLessTangential = lens.stress->radialLessTangential;
    figures.depolarisation = lens.stress->depolarisation;
    return figures;
}

LensFigures lensFigures(const Case &heatCase, const FrameSource &frame, const Warnings &warnings,
                        const FrameErrors &errors)
{
    const auto paths = std::make_shared<const StressPaths>(heatCase, frame);
    return figuresAlong(heatCase, paths->whole(), paths, warnings, errors);
}

LensFigures lensFigures(const Case &heatCase, OpticalPath path, const Warnings &warnings,
                        const FrameErrors &errors)
{
    return figuresAlong(heatCase, std::move(path), nullptr, warnings, errors);
}

} // namespace beamheat
