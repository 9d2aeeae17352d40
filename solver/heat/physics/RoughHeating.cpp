#include "heat/physics/RoughHeating.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"
#include "light/WarmFace.h"

#include <numbers>

namespace beamheat {
namespace {

/// A Gaussian spot of a beam's area, whose heat is made over some depth of one material.
struct RoughSpot {
    double radius = 0;
    double depth = 0;
    double thickness = 0;
    double conductivity = 0;
    double diffusivity = 0;
    double coolingTime = 0;

    /// At its centre, for each unit of irradiance that turns to heat. It rises as a half space does
    /// until the heat has crossed the sample, and then as a thin plate, until a face cools that.
    double riseAfter(double time) const
    {
        const auto spreadAfter = [&](double age) {
            return 8 * diffusivity * age / (radius * radius);
        };
        const auto ofPlate = [&](double age) {
            return radius * radius / (8 * thickness) * std::log1p(spreadAfter(age));
        };
        const double crossed =
            std::min(time, thickness * thickness / (std::numbers::pi * diffusivity));
        const double late = std::max(std::min(time, coolingTime), crossed);
        const double skin =
            radius / std::sqrt(2 * std::numbers::pi) * std::atan(std::sqrt(spreadAfter(crossed)));
        return (std::max(skin * skin / (skin + depth), ofPlate(crossed)) + ofPlate(late) -
                ofPlate(crossed)) /
               conductivity;
    }
};

/// A spot in a film, which passes its heat on to a thick layer.
struct RoughFilm {
    RoughSpot film;
    RoughSpot below;
    double resistance = 0; ///< Between the two, for each area.
    double radius = film.radius;

    double riseAfter(double time) const
    {
        // A poor conductor's skin may be thinner than the film.
        const double own = film.riseAfter(time);
        const double passed = below.riseAfter(time);
        return own > passed ? std::min(own, passed + resistance) : passed;
    }
};

/// Of the films from `film` on, and their contacts, up to the layer `main`.
double resistanceBetween(const HeatProblem &problem, int film, int main)
{
    const std::vector<Layer> &layers = problem.heatCase.layers;
    const int onward = film < main ? 1 : -1;
    double sum = 0;
    for (int n = film; n != main; n += onward)
        sum += layers[n].thickness / layers[n].material.conductivity.at(problem.initial()) +
               1 / layers[std::min(n, n + onward)].contactConductance.value_or(HUGE_VAL);
    return sum;
}

/// The highest rise of `spot`, for each share of the beam's light that turns to heat.
double riseUnder(const Case &heatCase, const Beam &beam, const auto &spot)
{
    const double lit = std::min(heatCase.run.duration, beam.stop.value_or(HUGE_VAL)) - beam.start;
    if (lit <= 0)
        return 0;
    const double dwell = timeToMove(beam, heatCase.sample.spin, beam.start, spot.radius, lit);
    if (!beam.pulse)
        return beam.power * spot.riseAfter(dwell) / effectiveArea(beam);
    const Pulse &pulse = *beam.pulse;
    return pulse.energy *
           (spot.riseAfter(std::min(pulse.duration, dwell)) / pulse.duration +
            pulse.rate * spot.riseAfter(dwell)) /
           effectiveArea(beam);
}

/// What becomes of the rise that a `cold` face would give.
double withFaceTables(const WarmFace &face, double cold)
{
    constexpr int iterations = 5;
    constexpr double litShare = 0.7; // Of the summit's rise: that at which its heat was made.
    double rise = cold;
    for (int n = 0; n < iterations && cold > 0; ++n)
        rise = (rise + cold * face.factorOf(face.at(litShare * rise))) / 2;
    return rise;
}

/// Pulses differ from their mean by the first term of Euler and Maclaurin's formula: the bend of
/// the rise, times the period squared over 24. Some of it is cooled away within a period.
double changeoverUnder(const HeatProblem &problem, const Beam &beam, const RoughSpot &spot)
{
    if (!beam.pulse || !(beam.pulse->rate > 0))
        return 0;
    constexpr double step = 0.1; // Of a period, for the second difference.
    const auto after = [&](double periods) { return spot.riseAfter(periods / beam.pulse->rate); };
    const double bend = (2 * after(1) - after(1 - step) - after(1 + step)) / (step * step);
    return beam.pulse->energy * beam.pulse->rate / effectiveArea(beam) * std::abs(bend) / 24 *
           std::exp(-1 / (beam.pulse->rate * coolingTime(problem)));
}

/// The most that any part of a face loses at a rise, W/m².
double mostLoss(const HeatProblem &problem, const FaceMap &map, double rise)
{
    const double excess = std::pow(problem.initial() + rise, 4) - std::pow(problem.initial(), 4);
    double most = 0;
    for (const Exposure &exposure : map.exposures())
        most = std::max(most, exposure.heldRise
                                  ? HUGE_VAL
                                  : exposure.convection * rise + exposure.radiation * excess);
    return most;
}

/// The mean rise that `energy` leaves, if the faces lose all along what they do at the end. That
/// errs on the low side.
double meanRiseFrom(const HeatProblem &problem, double energy)
{
    const Case &heatCase = problem.heatCase;
    const double area = problem.areaOf(Face::Front);
    double capacity = 0;
    for (const Layer &layer : heatCase.layers)
        capacity +=
            area * layer.thickness * layer.material.density *
            std::ranges::max(layer.material.specificHeat.points, {}, &Curve::Point::value).value;
    constexpr double backOff = 1.1;
    constexpr int mostTries = 50;
    double rise = energy / capacity;
    for (int n = 0; n < mostTries; ++n, rise /= backOff) {
        double loss = 0;
        for (const FaceMap &map : problem.boundaries.faces())
            loss += mostLoss(problem, map, rise) * problem.areaOf(map.face());
        if (capacity * rise + heatCase.run.duration * loss <= energy)
            return rise;
    }
    return 0;
}

} // namespace

RoughHeating::RoughHeating(const HeatProblem &problem) : smoothTime(problem.driven ? 0 : HUGE_VAL)
{
    const Case &heatCase = problem.heatCase;
    // Properties are their means up to the melting point, with which Kirchhoff's potential gets
    // there.
    const double warm = problem.initial() + (problem.melts ? problem.riseToMelt : 0);
    double changeover = 0;
    double energy = 0; // Of the beams whose centres stay on the face.
    for (const Beam &beam : heatCase.beams) {
        const auto addSource = [&](int layer, double heat, double depth) {
            if (!(heat > 0) || !problem.lands(beam))
                return;
            const auto spotIn = [&](int of) {
                const Material &material = heatCase.layers[of].material;
                const double conductivity =
                    material.conductivity.meanBetween(problem.initial(), warm);
                return RoughSpot{std::sqrt(2 * effectiveArea(beam) / std::numbers::pi),
                                 depth,
                                 problem.thickness(),
                                 conductivity,
                                 conductivity /
                                     (material.density *
                                      material.specificHeat.meanBetween(problem.initial(), warm)),
                                 coolingTime(problem)};
            };
            const RoughSpot spot = spotIn(layer);
            smoothTime = std::min(smoothTime, std::pow(std::min(depth, detailSize(beam)), 2) /
                                                  spot.diffusivity);
            const int main = mainLayerOf(heatCase, beam);
            const bool isFilm = beam.face == Face::Front ? layer < main : layer > main;
            rise += heat * (isFilm ? riseUnder(heatCase, beam,
                                               RoughFilm{spot, spotIn(main),
                                                         resistanceBetween(problem, layer, main)})
                                   : riseUnder(heatCase, beam, spot));
            changeover += heat * changeoverUnder(problem, beam, spot);
            constexpr double rounding = 1e-9;
            if (problem.moves && offsetRange(beam).to <= heatCase.sample.radius * (1 + rounding))
                energy += heat * PowerHistory::amplitude(beam) *
                          PowerHistory(beam).response(0, {heatCase.run.duration});
        };
        const std::vector<LayerCrossing> crossings = crossLayers(heatCase, beam);
        const double before = rise;
        addSource(crossings.front().layer, beam.surfaceAbsorptance, 0);
        if (beam.exitAbsorptance > 0) // The hotter face counts.
            addSource(crossings[heatCase.layers.size() - 1].layer,
                      std::max(flowOf(heatCase, beam).atExit - beam.surfaceAbsorptance, 0.0), 0);
        for (const LayerCrossing &crossing : crossings)
            addSource(crossing.layer, crossing.heat(),
                      std::min(crossing.penetration, heatCase.layers[crossing.layer].thickness));
        if (beam.hasFaceTable())
            rise = before + withFaceTables(WarmFace(heatCase, beam), rise - before);
    }
    pulsesOutrunHeat =
        !heatCase.beams.empty() && std::ranges::all_of(heatCase.beams, [&](const Beam &beam) {
            return beam.pulse && beam.pulse->duration < smoothTime;
        });
    constexpr double shortfall = 0.9; // The closed forms leave out the walls.
    melts = problem.melts && rise >= shortfall * problem.riseToMelt;
    if (rise > 0 && !problem.moves)
        changeoverShare = changeover / rise;
    if (rise > 0 && energy > 0 && !problem.driven)
        meanRise = meanRiseFrom(problem, energy);
}

} // namespace beamheat
