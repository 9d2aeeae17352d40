#include "Cases.h"

#include "heat/Simulation.h"

#include <cmath>

namespace beamheat::verification {

Curve constantCurve(double value)
{
    return {{{roomTemperature, value}}};
}

Material plainMaterial(double conductivity, double density, double specificHeat)
{
    return {.conductivity = constantCurve(conductivity),
            .conductivityInPlane = constantCurve(conductivity),
            .density = density,
            .specificHeat = constantCurve(specificHeat)};
}

Material silica()
{
    return plainMaterial(1.38, 2202, 772);
}

Material steel()
{
    return plainMaterial(15, 7900, 477);
}

Case disc(double radius, double thickness, const Material &material, double duration)
{
    Case heatCase{.sample = {.radius = radius},
                  .layers = {{.thickness = thickness, .material = material}},
                  .run = {.steady = duration == 0, .duration = duration}};
    if (duration > 0)
        setFrames(heatCase, 4);
    return heatCase;
}

Beam surfaceBeam(double power, double radius, Point2 position)
{
    return {
        .power = power, .radius = {radius, radius}, .position = position, .surfaceAbsorptance = 1};
}

Beam floodBeam(const Case &heatCase, double irradiance)
{
    const double radius = 2 * heatCase.sample.radius;
    Beam beam = surfaceBeam(irradiance * M_PI * radius * radius, radius);
    beam.profile = Profile::TopHat;
    return beam;
}

Boundary cooled(std::vector<Face> faces, double convection, double ambient)
{
    return {.faces = std::move(faces), .convection = convection, .ambient = ambient};
}

Boundary held(std::vector<Face> faces, double temperature)
{
    return {.faces = std::move(faces), .temperature = temperature};
}

Case inSteps(Case heatCase)
{
    // It must be where the heat gets to, or the solver leaves it out.
    constexpr double faint = 1e-12;
    std::vector faces{Face::Front, Face::Back, Face::Rim};
    for (Boundary &boundary : heatCase.boundaries) {
        if (!boundary.temperature)
            boundary.emissivity = std::max(boundary.emissivity, faint);
        std::erase_if(faces, [&](Face face) {
            return isFlat(face) && std::ranges::count(boundary.faces, face) > 0;
        });
    }
    heatCase.boundaries.push_back(
        {.faces = faces, .emissivity = faint, .ambient = heatCase.sample.initialTemperature});
    return heatCase;
}

Case withHalvedBeams(Case heatCase)
{
    for (Beam &beam : heatCase.beams) {
        beam.power /= 2;
        if (beam.pulse)
            beam.pulse->energy /= 2;
    }
    std::ranges::copy(std::vector(heatCase.beams), std::back_inserter(heatCase.beams));
    return heatCase;
}

bool isSpectral(const Case &heatCase)
{
    return planRun(heatCase, std::int64_t{1} << 34).method.find("spectral") != std::string::npos;
}

void giveCorners(Material &material)
{
    material.conductivity.points = {{300, 40}, {400, 28}, {600, 19}, {1200, 12}};
    material.conductivityInPlane = material.conductivity;
    material.specificHeat.points = {{300, 480}, {500, 560}, {1500, 680}};
}

int scanCount(int usual)
{
    return qEnvironmentVariableIsSet("BEAMHEAT_SCANS")
               ? qEnvironmentVariableIntValue("BEAMHEAT_SCANS")
               : usual;
}

void addProbe(Case &heatCase, Point2 position, double depth)
{
    heatCase.probes.push_back({"p" + std::to_string(heatCase.probes.size()), position, depth});
}

void setFrames(Case &heatCase, int count)
{
    heatCase.run.frameTimes.clear();
    for (int i = 1; i <= count; ++i)
        heatCase.run.frameTimes.push_back(heatCase.run.duration * (1.0 * i / count));
}

Point2 turned(Point2 point, double angle)
{
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle)};
}

} // namespace beamheat::verification
