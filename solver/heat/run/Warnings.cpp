#include "heat/run/Warnings.h"

#include "heat/mesh/Grid.h"
#include "light/BeamMotion.h"
#include "text/Units.h"

#include <numbers>
#include <set>

#include <fmt/core.h>

namespace beamheat {
namespace {

std::string lengthText(double metres)
{
    return formatQuantity(metres, Dimension::Length, 3);
}

std::string kelvinText(double kelvin)
{
    return fmt::format("{:.5g} K", kelvin);
}

void addExemptions(const Study &study, std::vector<std::string> &warnings)
{
    const HeatProblem &problem = study.problem;
    std::array<double, 2> distances{};
    for (const BoundaryEdge &edge : problem.roughEdges.singular())
        distances[edge.isAngular] =
            std::max(distances[edge.isAngular], problem.roughEdges.reach(edge));
    if (distances[0] > 0)
        warnings.push_back(
            fmt::format("The exact solution is singular where a held temperature ends or "
                        "jumps: points within {} of such an edge are exempt from the tolerance.",
                        lengthText(distances[0])));
    if (distances[1] > 0)
        warnings.push_back(
            fmt::format("The exact solution is singular where a held patch ends at an angle: "
                        "points within {} of such an edge are exempt from the tolerance.",
                        lengthText(distances[1])));
    for (const Probe &probe : problem.heatCase.probes)
        if (const Place place = probePlace(problem, probe);
            problem.roughEdges.zoneAt(place.r, place.theta, place.z) == Zone::Singular)
            warnings.push_back(
                fmt::format("Probe \"{}\" lies in the exempt zone beside a held edge: the "
                            "error estimate does not cover it.",
                            probe.name));
    if (problem.heldStep)
        warnings.push_back(
            fmt::format("A held temperature steps at t = 0: the first {} are exempt from the "
                        "tolerance, and the history begins after them.",
                        formatQuantity(study.timeline.shortest, Dimension::Time, 3)));
}

void addCoarseMeshWarnings(const Study &study, std::vector<std::string> &warnings)
{
    const HeatProblem &problem = study.problem;
    const double sectors = study.family.cells(1, 1)[1];
    for (std::size_t n = 0; n < problem.heatCase.beams.size(); ++n) {
        const Beam &beam = problem.heatCase.beams[n];
        const double needed =
            2 * std::numbers::pi * offsetRange(beam).to / std::min(beam.radius.x, beam.radius.y);
        if (problem.lands(beam) && sectors < needed)
            warnings.push_back(
                fmt::format("The fixed mesh's sectors are wider than beam.{}, so its spot is "
                            "smeared: use {:.0f} or more, or remove [mesh].",
                            n, std::ceil(4 * needed)));
    }
}

} // namespace

std::vector<std::string> warningsBeforeRun(const Study &study, const PassCost &cost)
{
    const HeatProblem &problem = study.problem;
    const Case &heatCase = problem.heatCase;
    std::vector<std::string> warnings;
    if (heatCase.mesh)
        addCoarseMeshWarnings(study, warnings);
    else
        addExemptions(study, warnings);

    // Electrons take picoseconds to share their energy with the lattice, and phonons to scatter.
    constexpr double shortestFourierPulse = 100e-12;
    double pulses = 0;
    for (std::size_t n = 0; n < heatCase.beams.size(); ++n) {
        const std::optional<Pulse> &pulse = heatCase.beams[n].pulse;
        if (const auto &log = heatCase.beams[n].waveform)
            pulses += static_cast<double>(log->pulses);
        if (!pulse)
            continue;
        pulses += static_cast<double>(problem.histories[n].pulsesBegun({heatCase.run.duration}));
        if (pulse->duration < shortestFourierPulse)
            warnings.push_back(
                fmt::format("The {} pulses of beam.{} are so short that Fourier's law is doubtful: "
                            "trust the heat "
                            "that they leave, not the temperature within 100 ps of each.",
                            formatQuantity(pulse->duration, Dimension::Time, 3), n));
    }

    if (cost.seconds > 120 && study.approach != Approach::Steady &&
        study.approach != Approach::Reduced) {
        std::string why =
            study.approach == Approach::Explicit ? "Explicit steps must be very short on this mesh"
            : pulses > 0 ? fmt::format("Steps must land on each of {:.0f} pulses", pulses)
            : std::ranges::any_of(problem.histories, &PowerHistory::isLogged)
                ? "Steps must land on each row of the waveform"
                : "Steps must follow the beam and the changing properties";
        warnings.push_back(
            fmt::format("{}, so this run will take long: an estimated {} on one core.{}", why,
                        formatDuration(cost.seconds),
                        pulses > 0 && study.approach == Approach::Implicit
                            ? " With constant properties, no radiation and beams at rest, any "
                              "number of pulses takes seconds. A material is constant with one "
                              "conductivity, one specific heat and no latent heat."
                            : ""));
    }
    return warnings;
}

std::string sharpEdgeWarning(const HeatProblem &problem, double error)
{
    return fmt::format("The gradient is singular where the flux jumps, at the edge of {}: within "
                       "{} of it the frames are "
                       "exempt from the tolerance, and may be off by {:.2g} K. The peak, mean and "
                       "probes are not exempt.",
                       problem.roughEdges.hasSharpBeams() ? "a top hat or patch" : "a patch",
                       lengthText(problem.roughEdges.sharpReach()), error);
}

std::vector<std::string> materialWarnings(const Case &heatCase, const std::vector<Interval> &rises)
{
    const double initial = heatCase.sample.initialTemperature;
    std::vector<std::string> warnings;
    for (std::size_t n = 0; n < rises.size(); ++n) {
        const Material &material = heatCase.layers[n].material;
        const double coldest = initial + rises[n].from;
        const double hottest = initial + rises[n].to;
        const auto warn = [&](double reached, const std::string &what) {
            warnings.push_back(fmt::format("layer.{} ({}) reaches {}, {}.", n, material.name,
                                           kelvinText(reached), what));
        };
        if (coldest < 0)
            warn(coldest, "below absolute zero: more heat is drawn out than it has");
        if (material.maxTemperature && hottest > *material.maxTemperature)
            warn(hottest, "above its max_temperature of " + kelvinText(*material.maxTemperature));
        if (material.meltingPoint && hottest > *material.meltingPoint &&
            (initial <= *material.meltingPoint || coldest < *material.meltingPoint))
            warn(hottest, fmt::format("above its melting point of {}; the melt {}",
                                      kelvinText(*material.meltingPoint),
                                      material.latentHeat > 0
                                          ? "conducts as the solid does, and does not flow"
                                          : "takes no latent heat, and does not flow"));

        std::set<std::pair<double, double>> warned;
        const auto checkTable = [&](const Curve &curve, const char *name, bool unlessWarned) {
            const double first = curve.points.front().temperature;
            const double last = curve.points.back().temperature;
            const double rounding = 1e-9 * last;
            if (curve.points.size() < 2 || (!warned.emplace(first, last).second && unlessWarned))
                return;
            for (const double reached : {coldest, hottest})
                if (reached < first - rounding ? reached == coldest
                                               : reached > last + rounding && reached == hottest)
                    warn(reached,
                         fmt::format("outside the range of its {} table ({} to {}); the value at "
                                     "the table's end is used there",
                                     name, kelvinText(first), kelvinText(last)));
        };
        checkTable(material.conductivity, "conductivity", false);
        checkTable(material.conductivityInPlane, "conductivity_in_plane", true);
        if (!heatCase.run.steady)
            checkTable(material.specificHeat, "specific_heat", false);
    }
    return warnings;
}

} // namespace beamheat
