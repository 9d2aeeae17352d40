#include "heat/physics/HeatReach.h"

#include "model/BeamGeometry.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

/// Between the rows of both tables it is monotonic.
Interval diffusivityRange(const Material &material, const Curve &conductivity, double coldest)
{
    Interval range{HUGE_VAL, 0};
    for (const Curve *curve : {&conductivity, &material.specificHeat}) {
        for (const Curve::Point &point : curve->points) {
            const double at = std::max(point.temperature, coldest);
            const double there =
                conductivity.at(at) / (material.density * material.specificHeat.at(at));
            range = {std::min(range.from, there), std::max(range.to, there)};
        }
    }
    return range;
}

double mostDiffusivity(const Case &heatCase, Curve Material::*conductivity, double coldest)
{
    double most = 0;
    for (const Layer &layer : heatCase.layers)
        most = std::max(most,
                        diffusivityRange(layer.material, layer.material.*conductivity, coldest).to);
    return most;
}

double anisotropyOf(const HeatProblem &problem)
{
    const Material &material = problem.heatCase.layers.front().material;
    return material.conductivityInPlane.at(problem.initial()) /
           material.conductivity.at(problem.initial());
}

double coolingTime(const HeatProblem &problem)
{
    const auto transferOf = [](const Exposure &exposure) {
        return exposure.heldRise ? HUGE_VAL : exposure.transfer;
    };
    double transfer = 0;
    for (const Face face : {Face::Front, Face::Back})
        transfer = std::max(transfer, transferOf(std::ranges::min(
                                          problem.boundaries[face].exposures(), {}, transferOf)));
    double capacity = 0;
    double resistance = 0;
    for (const Layer &layer : problem.heatCase.layers) {
        const Material &material = layer.material;
        capacity +=
            layer.thickness * material.density * material.specificHeat.at(problem.initial());
        resistance += layer.thickness / material.conductivity.at(problem.initial());
    }
    constexpr double ofHeldSlab = 0.4; // 4 / π².
    return capacity * (1 / transfer + ofHeldSlab * resistance);
}

double reachFromCentre(const Beam &beam, double spread, double exponent)
{
    const double radius = std::max(beam.radius.x, beam.radius.y);
    return beam.profile == Profile::Gaussian
               ? std::sqrt((radius * radius / 2 + 4 * spread) * exponent)
               : beamReach(beam) + std::sqrt(4 * spread * exponent);
}

bool clearsWalls(const Beam &beam, const Sample &sample, double reach)
{
    const Interval offsets = offsetRange(beam);
    return offsets.to + reach <= sample.radius &&
           (sample.boreRadius == 0 || offsets.from - reach >= sample.boreRadius);
}

} // namespace beamheat
