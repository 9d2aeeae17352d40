#pragma once

#include "model/Case.h"

#include <QString>

// Cases as plain values, which both the references and the case file are made from.
namespace beamheat::verification {

constexpr double roomTemperature = 293.15;
constexpr double mm = 1e-3;
constexpr double um = 1e-6;

Curve constantCurve(double value);
Material plainMaterial(double conductivity, double density, double specificHeat);
Material silica();
Material steel();
/// Tables with corners, over which the diffusivity falls to a fifth.
void giveCorners(Material &material);

/// One transparent, insulated layer. A duration of zero makes the run steady.
Case disc(double radius, double thickness, const Material &material, double duration);

/// A round Gaussian that is wholly absorbed at the front face.
Beam surfaceBeam(double power, double radius, Point2 position = {});

/// A top hat wider than the sample, wholly absorbed at the front face.
Beam floodBeam(const Case &heatCase, double irradiance);

Boundary cooled(std::vector<Face> faces, double convection, double ambient = roomTemperature);
Boundary held(std::vector<Face> faces, double temperature = roomTemperature);

/// With too little radiation to change a figure, which makes the solver take steps.
Case inSteps(Case heatCase);

/// Each beam as two of half its power, which only finite volumes take.
Case withHalvedBeams(Case heatCase);
bool isSpectral(const Case &heatCase);

/// How many random scans to try: `usual`, unless BEAMHEAT_SCANS says.
int scanCount(int usual);

void addProbe(Case &heatCase, Point2 position, double depth);
void setFrames(Case &heatCase, int count);
Point2 turned(Point2 point, double angle);

/// In SI units, to the last digit. A tabulated path is read from `pathTable` in path.csv.
QString caseText(const Case &heatCase);
QString pathTable(const Path &path);

} // namespace beamheat::verification
