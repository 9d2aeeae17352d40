#include "Exact.h"
#include "Numerics.h"
#include "measured/Waveform.h"

#include <algorithm>
#include <complex>
#include <utility>

namespace beamheat::verification {
namespace {

using Planar = std::complex<double>;

Planar planar(Point2 point)
{
    return {point.x, point.y};
}

Planar centreInLaboratory(const Beam &beam, double time)
{
    const Planar home = planar(beam.position);
    if (!beam.path)
        return home;
    const Path &path = *beam.path;
    if (path.kind == PathKind::Circle)
        return home * std::polar(1.0, 2 * pi * path.rate * time);
    if (path.kind == PathKind::Line)
        return home +
               (planar(path.to) - home) * 2.0 * std::abs(std::remainder(time / path.period, 1));
    Planar centre = planar(path.waypoints[0].position);
    for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
        const auto &from = path.waypoints[i - 1];
        const auto &to = path.waypoints[i];
        centre += (planar(to.position) - planar(from.position)) *
                  std::clamp((time - from.time) / (to.time - from.time), 0.0, 1.0);
    }
    return centre;
}

double powerInSpan(const Beam &beam, const LitSpan &span, double time)
{
    const double since = time - span.began;
    if (beam.waveform) {
        const auto [first, last] = beam.waveform->pieces[span.piece];
        return beam.power * std::lerp(first, last, since / beam.waveform->length(span.piece));
    }
    if (!beam.pulse)
        return beam.power;
    const Pulse &pulse = *beam.pulse;
    if (pulse.shape == PulseShape::Square)
        return pulse.energy / pulse.duration;
    const double sharpness = 2 * std::sqrt(std::numbers::ln2); // Half height at ± FWHM / 2.
    return pulse.energy * sharpness / (std::sqrt(pi) * pulse.duration * std::erf(2 * sharpness)) *
           std::exp(-square(sharpness * (since / pulse.duration - 2)));
}

/// The rise in K for each J/m³ · m put on the face of a slab, by images. `spread` is 4κt.
double depthKernel(double depth, double thickness, double spread, bool isHeldBehind)
{
    const int images = static_cast<int>(2.5 * std::sqrt(spread) / thickness) + 1;
    double sum = 0;
    for (int n = -images; n <= images; ++n)
        sum += (isHeldBehind && n % 2 != 0 ? -1 : 1) *
               std::exp(-square(depth - 2 * n * thickness) / spread);
    return 2 * sum / std::sqrt(pi * spread);
}

/// The same for light that enters, and falls as exp(−αz). It loses digits once α²·spread is large.
double bulkKernel(double depth, double thickness, double spread, bool isHeldBehind, double alpha)
{
    const double width = std::sqrt(spread);
    const auto seenFrom = [&](double place) {
        const double from = alpha * width / 2 - place / width;
        return alpha / 2 * std::exp(alpha * (alpha * spread / 4 - place)) *
               (std::erfc(from) - std::erfc(from + thickness / width));
    };
    const int images = static_cast<int>(2.5 * width / thickness) + 2;
    double sum = 0;
    for (int n = -images; n <= images; ++n)
        sum += (isHeldBehind && n % 2 != 0 ? -1 : 1) *
               (seenFrom(depth - 2 * n * thickness) + seenFrom(2 * n * thickness - depth));
    return sum;
}

/// The irradiance of a round top hat of unit power, blurred by a Gaussian exp(−r²/spread). Green's
/// theorem makes it an integral along the edge.
double blurredTopHat(double distance, double radius, double spread)
{
    const double blur = std::sqrt(spread);
    if (std::abs(distance - radius) > 5 * blur)
        return distance < radius ? 1 / (pi * square(radius)) : 0;
    const auto alongEdge = [&](double angle) {
        const double bulge = 2 * distance * square(std::sin(angle / 2));
        const double squared = square(radius - distance) + 2 * radius * bulge;
        return -std::expm1(-squared / spread) * (radius - distance + bulge) / squared;
    };
    const int levels = 2 + static_cast<int>(std::log2(1 + radius / blur) / 2);
    return integrateToward(alongEdge, 0, pi, levels + 1) / (square(pi) * radius);
}

/// exp(−x) I₀(x), by its power series or its asymptotic one.
double fadedBessel(double x)
{
    const bool isLarge = x > 15;
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-10 * sum; ++k)
        sum += term *= isLarge ? square(2 * k - 1) / (8 * k * x) : square(x / (2 * k));
    return isLarge ? sum / std::sqrt(2 * pi * x) : sum * std::exp(-x);
}

/// As `blurredTopHat`, for a ring. Its profile and the blur make one Gaussian in the radius.
double blurredRing(double distance, const Beam &beam, double spread)
{
    const double own = square(beam.radius.x) / 2;
    const double radius = beam.ringRadius;
    const double area = pi * (own * std::exp(-square(radius) / own) +
                              radius * std::sqrt(pi * own) * std::erfc(-radius / std::sqrt(own)));
    const double middle = (radius * spread + distance * own) / (own + spread);
    const double width = std::sqrt(own * spread / (own + spread));
    const auto circle = [&](double r) {
        return r * std::exp(-square((r - middle) / width)) * fadedBessel(2 * r * distance / spread);
    };
    return 2 / (spread * area) * std::exp(-square(distance - radius) / (own + spread)) *
           integrate(circle, std::max(middle - 4 * width, 0.0), middle + 4 * width, 3);
}

bool holds(const Case &heatCase, Face face)
{
    return std::ranges::any_of(heatCase.boundaries, [&](const Boundary &boundary) {
        return boundary.temperature && !boundary.r && std::ranges::count(boundary.faces, face) > 0;
    });
}

double slabRise(const Case &heatCase, const Beam &beam, Point2 position, double depth, double time)
{
    const Layer &layer = heatCase.layers[0];
    const double capacity = layer.material.density * layer.material.specificHeat.points[0].value;
    const double along = layer.material.conductivity.points[0].value / capacity;
    const double across = layer.material.conductivityInPlane.points[0].value / capacity;
    const double thickness = layerDepths(heatCase).back();
    const double below = beam.face == Face::Front ? depth : thickness - depth;
    const bool isHeldBehind = holds(heatCase, beam.face == Face::Front ? Face::Back : Face::Front);
    double total = 0;
    for (const LitSpan &span : litSpans(beam, time)) {
        const auto kernel = [&](double age) {
            const double then = time - age;
            const Planar seen =
                (planar(position) * std::polar(1.0, 2 * pi * heatCase.sample.spin * then) -
                 centreInLaboratory(beam, then)) *
                std::polar(1.0, -beam.rotation);
            const double wx2 = square(beam.radius.x) + 8 * across * age;
            const double wy2 = square(beam.radius.y) + 8 * across * age;
            const double lateral =
                beam.profile == Profile::TopHat
                    ? blurredTopHat(std::abs(seen), beam.radius.x, 4 * across * age)
                : beam.profile == Profile::Ring
                    ? blurredRing(std::abs(seen), beam, 4 * across * age)
                    : 2 / (pi * std::sqrt(wx2 * wy2)) *
                          std::exp(-2 * square(seen.real()) / wx2 - 2 * square(seen.imag()) / wy2);
            const double spread = 4 * along * age;
            const double enters = layer.absorptionCoefficient > 0 ? 1 - beam.surfaceAbsorptance : 0;
            return lateral *
                   (beam.surfaceAbsorptance * depthKernel(below, thickness, spread, isHeldBehind) +
                    (enters > 0 ? enters * bulkKernel(below, thickness, spread, isHeldBehind,
                                                      layer.absorptionCoefficient)
                                : 0));
        };
        const auto term = [&](double rootAge) { // This variable takes out the kernel's 1/√t.
            const double age = square(rootAge);
            return 2 * rootAge * powerInSpan(beam, span, time - age) * kernel(age);
        };
        const double length = span.to - span.from;
        const bool moves =
            heatCase.sample.spin != 0 || (beam.path && (beam.path->kind != PathKind::Table ||
                                                        centreInLaboratory(beam, span.from) !=
                                                            centreInLaboratory(beam, span.to)));
        const bool bends = beam.pulse && beam.pulse->shape == PulseShape::Gaussian;
        if (!moves && !bends && time - span.to > 30 * length) { // Two of Gauss's points do.
            for (const double side : {-1, 1}) {
                const double then = span.from + length / 2 * (1 + side / std::numbers::sqrt3);
                total += length / 2 * powerInSpan(beam, span, then) * kernel(time - then);
            }
            continue;
        }
        const bool isOld = time - span.to > length;
        // A pulse in which the beam moves by a small part of its radius is as smooth as one at
        // rest.
        const auto seenAt = [&](double share) {
            const double then = span.from + share * length;
            return centreInLaboratory(beam, then) *
                   std::polar(1.0, -2 * pi * heatCase.sample.spin * then);
        };
        const bool creeps =
            beam.pulse && (beam.radius.x == beam.radius.y || heatCase.sample.spin == 0) &&
            std::abs(seenAt(0.382) - seenAt(0)) + std::abs(seenAt(1) - seenAt(0.382)) <
                0.2 * std::min(beam.radius.x, beam.radius.y);
        const int panels = moves && !creeps ? 200 : !isOld ? 12 : bends ? 4 : 1;
        const double youngest = std::sqrt(time - span.to);
        const double oldest = std::sqrt(time - span.from);
        const double split = youngest + (oldest - youngest) / panels;
        total += integrateToward(term, youngest, split, isOld ? 1 : 8);
        total += panels > 1 ? integrate(term, split, oldest, panels) : 0;
    }
    return total / capacity;
}

} // namespace

std::vector<LitSpan> litSpans(const Beam &beam, double time)
{
    const double end = std::min(time, beam.stop.value_or(time));
    std::vector<LitSpan> spans;
    const auto add = [&](double began, double to, std::size_t piece = 0) {
        double from = began;
        for (const auto &corner : beam.path ? beam.path->waypoints : decltype(Path::waypoints)())
            if (corner.time > from && corner.time < std::min(to, end))
                spans.push_back({std::exchange(from, corner.time), corner.time, began, piece});
        if (from < std::min(to, end))
            spans.push_back({from, std::min(to, end), began, piece});
        return began < end;
    };
    if (beam.waveform) {
        for (std::size_t i = 0; i < beam.waveform->pieces.size(); ++i)
            add(beam.waveform->times[i], beam.waveform->times[i + 1], i);
    } else if (beam.pulse) {
        const Pulse &pulse = *beam.pulse;
        const double length = (pulse.shape == PulseShape::Gaussian ? 4 : 1) * pulse.duration;
        for (std::int64_t i = 0; i < pulse.count.value_or(1'000'000); ++i) {
            const double from = beam.start + (i == 0 ? 0 : static_cast<double>(i) / pulse.rate);
            if (!add(from, from + length))
                break;
        }
    } else {
        add(beam.start, end);
    }
    return spans;
}

Exact slabSolution(const Case &heatCase)
{
    const auto rise = [=](Point2 position, double depth, double time) {
        double total = 0;
        for (const Beam &beam : heatCase.beams)
            total += slabRise(heatCase, beam, position, depth, time);
        return total;
    };
    if (holds(heatCase, Face::Front) || holds(heatCase, Face::Back))
        return {rise};
    const auto mean = [=](double time) {
        double heat = 0;
        for (const Beam &beam : heatCase.beams) {
            for (const LitSpan &span : litSpans(beam, time)) {
                const auto power = [&](double then) { return powerInSpan(beam, span, then); };
                heat += beam.surfaceAbsorptance * integrate(power, span.from, span.to, 8);
            }
        }
        const Layer &layer = heatCase.layers[0];
        return heat / (layer.material.density * layer.material.specificHeat.points[0].value * pi *
                       square(heatCase.sample.radius) * layerDepths(heatCase).back());
    };
    return {rise, mean};
}

} // namespace beamheat::verification
