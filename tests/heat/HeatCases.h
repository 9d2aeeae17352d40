#pragma once

#include "heat/mesh/Grid.h"
#include "schema/CaseBundle.h"

namespace beamheat::testing {

inline Case caseOf(const std::string &text)
{
    return loadBundle({.caseText = text}).heatCase;
}

/// A case on one mesh of its family.
struct Meshed {
    explicit Meshed(const std::string &text, int multiple = 4)
        : heatCase(caseOf(text)), problem(heatCase),
          grid(MeshFamily(problem, 1).mesh(1, multiple), ranks)
    {
    }

    Communicator ranks;
    Case heatCase;
    HeatProblem problem;
    Grid grid;
};

inline std::string withMaterials(const std::string &rest)
{
    return "format = 1\nrun.duration = '1 s'\n"
           "material.metal = { conductivity = '300 W/(m K)', density = '19 g/cm^3', "
           "specific_heat = '130 J/(kg K)' }\n"
           "material.glass = { conductivity = '1 W/(m K)', conductivity_in_plane = '3 W/(m "
           "K)', density = '2 g/cm^3', specific_heat = '700 J/(kg K)' }\n" +
           rest;
}

/// Two nanometres of metal, a contact, and two centimetres of glass.
inline std::string stack(const std::string &rest)
{
    return withMaterials("layer = [{ thickness = '2 nm', material = 'metal', "
                         "contact_conductance = '10 MW/(m^2 K)' },"
                         "{ thickness = '20 mm', material = 'glass' }]\n" +
                         rest);
}

/// Has everything that a kernel branches on: layers, a contact, a bore, tables, melting,
/// radiation, patches, and beams on both faces.
inline const std::string everyFeature = R"toml(
format = 1
sample = { radius = "2 mm", bore_radius = "0.3 mm", initial_temperature = "300 K" }
layer = [
  { thickness = "0.1 mm", material = "tin", absorption_depth = "30 um", contact_conductance = "1 MW/(m^2 K)" },
  { thickness = "0.4 mm", material = "glass" },
]
beam = [
  { power = "30 W", profile = "gaussian", radius = "0.6 mm", position = ["1 mm", "0.2 mm"], surface_absorptance = 0.5 },
  { power = "1 W", profile = "top-hat", radius = "1 mm", face = "back", surface_absorptance = 1 },
]
boundary = [
  { faces = ["front", "bore"], convection = "100 W/(m^2 K)", emissivity = 0.8 },
  { faces = ["rim"], angle = ["300 deg", "40 deg"], temperature = "320 K" },
]
run = { duration = "40 ms" }
mesh = { cells = [3, 6, 5] }

[material.tin]
conductivity = [["300 K", "60 W/(m K)"], ["400 K", "50 W/(m K)"], ["600 K", "30 W/(m K)"]]
density = "7300 kg/m^3"
specific_heat = [["300 K", "230 J/(kg K)"], ["500 K", "260 J/(kg K)"]]
melting_point = "450 K"
latent_heat = "59 kJ/kg"

[material.glass]
conductivity = "1.4 W/(m K)"
conductivity_in_plane = "2 W/(m K)"
density = "2200 kg/m^3"
specific_heat = "700 J/(kg K)"
)toml";

} // namespace beamheat::testing
