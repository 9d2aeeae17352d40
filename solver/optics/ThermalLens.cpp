#include "optics/ThermalLens.h"

#include "measured/BeamImage.h"
#include "model/BeamGeometry.h"
#include "optics/LensWarnings.h"
#include "store/FrameFile.h"
#include "text/Errors.h"
#include "text/Units.h"
#include "text/Wordings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace beamheat {
namespace {

constexpr int rayCount = 96;

double rayAngle(int ray)
{
    return 2 * std::numbers::pi * (ray + 0.5) / rayCount;
}

/// A quadrature point, with the light on it.
struct PupilPoint {
    Point2 offset;
    double weight = 0;
    double path = 0;
};
using Pupil = std::vector<PupilPoint>;

/// Gauss nodes for ∫ f r dr over `span`, in panels that narrow to `finest` towards r = 0.
std::vector<WeightedNode> radialRule(Interval span, double finest,
                                     const std::vector<WeightedNode> &panelRule)
{
    const double widest = (span.to - span.from) / 8;
    std::vector<WeightedNode> nodes;
    for (double from = span.from; span.to - from > 1e-6 * widest;) {
        const double half = std::min({widest, std::max(finest, from), span.to - from}) / 2;
        for (const WeightedNode &node : panelRule) {
            const double r = from + half * (1 + node.position);
            nodes.push_back({r, r * half * node.weight});
        }
        from += 2 * half;
    }
    return nodes;
}

/// Where the irradiance is above e⁻²⁴ of its peak, in units of the beam's radius.
Interval litSpan(const Beam &beam)
{
    constexpr double gaussian = 3.5;
    if (beam.image)
        return {0, beam.image->profile.reach()};
    if (beam.profile == Profile::TopHat)
        return {0, 1};
    if (beam.profile == Profile::SuperGaussian)
        return {0, std::pow(gaussian, 2 / beam.order)};
    const double ring = beam.profile == Profile::Ring ? beam.ringRadius / beam.radius.x : 0;
    return {std::max(0.0, ring - gaussian), ring + gaussian};
}

/// The part of the beam that falls on the sample.
Pupil beamPupil(const Wavefront &wavefront)
{
    const Beam &beam = wavefront.beam();
    const Interval lit = litSpan(beam);
    const double finest = wavefront.finestScale() / std::max(beam.radius.x, beam.radius.y);
    const std::vector<WeightedNode> panelRule = legendreRule(5);
    Pupil pupil;
    for (int ray = 0; ray < rayCount; ++ray) {
        const double angle = rayAngle(ray);
        const Point2 direction = wavefront.onBeamEllipse(angle);
        const Point2 own{beam.radius.x * std::cos(angle), beam.radius.y * std::sin(angle)};
        for (const Interval chord : wavefront.chords(direction)) {
            const Interval span{std::max(chord.from, lit.from), std::min(chord.to, lit.to)};
            if (span.from >= span.to)
                continue;
            for (const auto [t, weight] : radialRule(span, finest, panelRule)) {
                const Point2 offset{t * direction.x, t * direction.y};
                pupil.push_back({offset, weight * relativeIrradiance(beam, t * own.x, t * own.y),
                                 wavefront.at(offset)});
            }
        }
    }
    return pupil;
}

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

/// The second derivative at the centre of the polynomial of degree 8 that fits the path best
/// within `reach` on either side. Pₙ″(0) = −n(n + 1) Pₙ(0).
double curvatureAlong(const Wavefront &wavefront, Point2 direction, double reach)
{
    const double centre = wavefront.at({});
    double sum = 0;
    for (const auto [t, weight] : legendreRule(24)) {
        const double path = wavefront.at({t * reach * direction.x, t * reach * direction.y});
        for (int n = 2; n <= 8; n += 2)
            sum -= weight * (path - centre) * (n + 0.5) * std::legendre(n, t) * n * (n + 1) *
                   std::legendre(n, 0.0);
    }
    return std::abs(sum) <= 1e-11 * std::abs(centre) ? 0 : sum / (reach * reach);
}

FocalLengths paraxialFocus(const Wavefront &wavefront)
{
    const double reach = 0.6 * std::min(wavefront.finestScale(), wavefront.clearance());
    if (!(reach > 0))
        return {};
    const double alongX = curvatureAlong(wavefront, {1, 0}, reach);
    const double alongY = curvatureAlong(wavefront, {0, 1}, reach);
    return {focalLengthOf((alongX + alongY) / 2), focalLengthOf(alongX), focalLengthOf(alongY)};
}

/// The beam's radius in units of w: a ring's reaches to its outer 1/e² edge.
double edgeInRadii(const Beam &beam)
{
    return beam.profile == Profile::Ring ? 1 + beam.ringRadius / beam.radius.x : 1;
}

std::optional<double> meanAtBeamRadius(const Wavefront &wavefront)
{
    const double scale = edgeInRadii(wavefront.beam());
    double sum = 0;
    for (int ray = 0; ray < rayCount; ++ray) {
        const Point2 edge = wavefront.onBeamEllipse(rayAngle(ray));
        if (!wavefront.isOnSample({scale * edge.x, scale * edge.y}))
            return std::nullopt;
        sum += wavefront.at({scale * edge.x, scale * edge.y});
    }
    return sum / rayCount;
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
    if (!hasThermoOptic(heatCase))
        throw InputError("No material of this case has thermo_optic (dn/dT), so there is no lens.");
    const std::array<std::pair<const char *, std::optional<double>>, 3> lengths{
        {{"probe radius", settings.probeRadius},
         {"aperture radius", settings.apertureRadius},
         {"wavelength", settings.wavelength}}};
    for (const auto &[name, length] : lengths)
        if (length && !(*length >= 1e-9 && *length <= 1e3))
            throw InputError(fmt::format("The {} must be from 1 nm to 1 km.", name));
    if (settings.terms < 1 || settings.terms > LensSettings::mostTerms)
        throw InputError(fmt::format("Ask for 1 to {} Zernike terms.", LensSettings::mostTerms));
    if (const std::string fault = apertureFault(wavefront, settings); !fault.empty())
        throw InputError(fault);
}

ThermalLens alongBeam(const Wavefront &wavefront, const LensSettings &settings)
{
    ThermalLens lens{settings, wavefront.path().time()};
    if (wavefront.isOnSample({}))
        lens.pathCentre = wavefront.at({});
    lens.pathAtBeamRadius = meanAtBeamRadius(wavefront);
    lens.paraxial = paraxialFocus(wavefront);
    weighByBeam(wavefront, lens);
    return lens;
}

} // namespace

LensSettings lensSettingsOf(const LensSetup &setup)
{
    return {setup.probeRadius, setup.apertureRadius, setup.wavelength};
}

ThermalLens analyseLens(const Case &heatCase, const Wavefront &wavefront,
                        const LensSettings &settings)
{
    checkLensSettings(heatCase, wavefront, settings);
    ThermalLens lens = alongBeam(wavefront, settings);
    lens.warnings = opacityWarnings(heatCase);
    if (wavefront.clearance() > 0)
        lens.aperture = overAperture(wavefront, apertureRadiusOf(wavefront, settings), settings);
    else
        lens.notes.add(notice("lens_centre_outside"));
    for (std::size_t n = 0; n < heatCase.layers.size(); ++n)
        if (const Material &material = heatCase.layers[n].material; !material.thermoOptic)
            lens.notes.add(notice("no_thermo_optic", material.name).about("layer", n));
    return lens;
}

FrameLens::FrameLens(const Case &heatCase, const FrameFile &frame,
                     const std::vector<HistoryRow> &history, const LensSettings &settings)
    : wavefront(heatCase, OpticalPath(heatCase, frame), settings.probeRadius),
      lens(analyseLens(heatCase, wavefront, settings))
{
    lens.warnings.add(meltWarnings(heatCase, frame, peakUntil(history, frame.time())));
}

bool makesLens(const Case &heatCase)
{
    return hasThermoOptic(heatCase) && (!heatCase.beams.empty() || heatCase.lens.probeRadius);
}

LensFigures lensFigures(const Case &heatCase, OpticalPath path, const Warnings &warnings)
{
    const LensSettings settings = lensSettingsOf(heatCase.lens);
    const Wavefront wavefront(heatCase, std::move(path), settings.probeRadius);
    const ThermalLens lens = alongBeam(wavefront, settings);
    LensFigures figures{.time = lens.time,
                        .pathCentre = lens.pathCentre,
                        .pathAtBeamRadius = lens.pathAtBeamRadius,
                        .paraxialFocalLength = lens.paraxial.mean,
                        .weightedFocalLength = lens.weighted.mean,
                        .probeRadius = settings.probeRadius,
                        .wavelength = settings.wavelength,
                        .modeOverlap = lens.overBeam ? lens.overBeam->coherence : std::nullopt,
                        .warnings = opacityWarnings(heatCase)};
    figures.warnings.add(warnings);
    for (std::size_t n = 0; n < heatCase.layers.size(); ++n)
        if (!heatCase.layers[n].material.thermoOptic)
            figures.layersLeftOut.push_back(static_cast<int>(n));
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

LensFigures lensFigures(const Case &heatCase, OpticalPath path)
{
    return lensFigures(heatCase, std::move(path), {});
}

} // namespace beamheat
