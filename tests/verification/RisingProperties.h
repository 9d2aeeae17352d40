#pragma once

#include "Cases.h"
#include "Exact.h"

#include <cmath>

// A nonlinear case with an exact answer: k and c both rise by `perKelvin`. The potential
// u + perKelvin u²/2 then obeys the equation of the constant properties, between insulated faces
// and those held at the start's temperature.
namespace beamheat::verification {

inline constexpr double perKelvin = 1.0 / 400;

/// The tables begin at `lowestRise` above room temperature.
inline Case withRisingProperties(Case heatCase, double lowestRise = 0)
{
    for (Layer &layer : heatCase.layers) {
        Material &material = layer.material;
        for (Curve *curve :
             {&material.conductivity, &material.conductivityInPlane, &material.specificHeat}) {
            const double value = curve->points[0].value;
            curve->points = {{roomTemperature + lowestRise, value * (1 + lowestRise * perKelvin)},
                             {roomTemperature + 2000, value * (1 + 2000 * perKelvin)}};
        }
    }
    return heatCase;
}

inline Exact throughPotential(const Exact &linear)
{
    return {[=](Point2 position, double depth, double time) {
        return (std::sqrt(1 + 2 * perKelvin * linear.rise(position, depth, time)) - 1) / perKelvin;
    }};
}

} // namespace beamheat::verification
