#pragma once

#include "measured/Geometry.h"
#include "model/Measurement.h"
#include "model/Mechanics.h"
#include "model/NamedField.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// A valid case as a plain value. Everything is SI: temperatures in kelvin, angles in radians,
// rates of rotation in turns a second.
namespace beamheat {

/// A property against temperature: linear between points, constant beyond them.
struct Curve {
    struct Point {
        double temperature = 0;
        double value = 0;
    };
    std::vector<Point> points; ///< Strictly rising in temperature. One point is a constant.

    double at(double temperature) const;
    double meanBetween(double from, double to) const; ///< `from` is no higher than `to`.
    bool isConstant() const; ///< Also true of a table whose values are all equal.
};

struct OpticalConstants;

struct Material {
    std::string name;
    Curve conductivity;        ///< Along z.
    Curve conductivityInPlane; ///< A copy of `conductivity` when the case gives none.
    double density = 0;
    Curve specificHeat;
    std::optional<double> meltingPoint;
    double latentHeat = 0; ///< J/kg. Above zero only with a melting point.
    std::optional<double> thermoOptic;
    std::optional<double> maxTemperature;
    bool isMetal = false;
    std::string opticsSource; ///< Where its n and k are from, if that is known.
    std::optional<Elasticity> elasticity;
    std::optional<double> tensileStrength;
    std::optional<double> yieldStrength;
    double elasticAnisotropy = 0; ///< The share by which a crystal's stress may be off.
    std::optional<Photoelasticity> photoelasticity;
    std::optional<double> refractiveIndex; ///< As a number, which wins over the constants.
    std::shared_ptr<const OpticalConstants> opticalConstants;
};

struct Sample {
    double radius = 0;
    double boreRadius = 0;
    double initialTemperature = 293.15;
    double spin = 0;
};

struct Layer {
    double thickness = 0;
    Material material;
    /// 1/m, at the initial temperature; zero is transparent. A beam's `optics` may replace it.
    double absorptionCoefficient = 0;
    double heatFraction = 1;
    std::optional<double> contactConductance; ///< To the next layer; none is perfect contact.
    std::optional<Curve> absorptionTable;     ///< Where the coefficient depends on temperature.
};

enum class Face { Front, Back, Rim, Bore };

constexpr bool isFlat(Face face)
{
    return face == Face::Front || face == Face::Back;
}

enum class Profile { Gaussian, TopHat, SuperGaussian, Ring, Image };
enum class PulseShape { Square, Gaussian };
enum class PathKind { Circle, Line, Table };

struct Pulse {
    PulseShape shape = PulseShape::Square;
    double duration = 0; ///< The FWHM of a Gaussian, which lasts four times as long.
    double rate = 0;     ///< Hz; pulses never overlap. Zero only when `count` is 1.
    std::optional<std::int64_t> count;
    double energy = 0; ///< Incident, of one pulse, however the case gave it.
};

struct Path {
    struct Waypoint {
        double time = 0;
        Point2 position;
    };
    PathKind kind = PathKind::Circle;
    double rate = 0;   ///< Circle.
    Point2 to;         ///< Line.
    double period = 0; ///< Line.
    /// Table: strictly rising in time. The beam rests at the first and last beyond them.
    std::vector<Waypoint> waypoints;
};

/// Where a beam has its given size. It is √(1 + s²) times as wide s Rayleigh ranges from there.
/// Lengths are reduced to air: a path d in a layer of index n counts as d / n.
struct Focus {
    double path = 0;      ///< From the entry face to the waist.
    Point2 rayleighRange; ///< Along the beam's own axes.
};

/// What a layer is to a beam of a known wavelength. A layer that the light does not reach, or whose
/// index is not needed, has the index of the one before it.
struct LayerOptics {
    double index = 1;
    double extinction = 0;            ///< As its faces reflect.
    std::optional<double> absorption; ///< 1/m, from the material, where the layer gives none.
    bool hasOwnIndex = false;
    bool isCoherent = false; ///< It is a film, in which light interferes.

    /// The path in air over which a beam changes as it does in a metre of this: 1 / n, if clear.
    double reduction() const { return index / (index * index + extinction * extinction); }
};

/// A flat mirror behind a layer, as the beam goes.
struct BackMirror {
    double reflectance = 0;
    int layer = 0;
    int passes = 2;             ///< Crossings in all.
    double relayEfficiency = 1; ///< Between round trips.
};

struct BeamImage;
struct Waveform;

struct Beam {
    /// Incident. When pulsed, the average: `pulse->energy * pulse->rate`. When logged, the highest.
    double power = 0;
    Profile profile = Profile::Gaussian;
    Point2 radius;    ///< w along the beam's own axes: 1/e², or a top hat's edge. A ring is round.
    double order = 2; ///< Super-Gaussian.
    double ringRadius = 0;
    double rotation = 0;
    Point2 position;
    Face face = Face::Front;
    double reflectance = 0;
    double surfaceAbsorptance = 0;
    double start = 0;
    std::optional<double> stop;
    std::optional<Pulse> pulse;
    std::optional<Path> path; ///< Its clock is the run's: it moves from t = 0, lit or not.
    std::shared_ptr<const BeamImage> image; ///< With Profile::Image, whose `radius` is 2σ.
    double pixelSize = 0;
    std::shared_ptr<const Waveform> waveform; ///< Never with `pulse`.
    std::optional<Focus> focus;               ///< None is collimated.
    std::optional<double> wavelength;         ///< In vacuum.
    std::vector<LayerOptics> optics;          ///< Of each layer; empty without a wavelength.
    bool reflectsByMaterials = false;         ///< All faces do, and `reflectance` is not used.
    /// These two where they depend on the face's temperature. The numbers above are then their
    /// values at the initial one.
    std::optional<Curve> reflectanceTable;
    std::optional<Curve> absorptanceTable;
    double exitAbsorptance = 0;
    std::optional<BackMirror> mirror;

    double reductionIn(std::size_t layer) const
    {
        return optics.empty() ? 1 : optics[layer].reduction();
    }
    bool hasFaceTable() const { return reflectanceTable || absorptanceTable; }
};

/// A round speck on a flat face. It turns with the sample.
struct Defect {
    Point2 position;
    double radius = 0;
    double absorptance = 0;
    Face face = Face::Front;
};

struct Boundary {
    std::vector<Face> faces;
    std::optional<double> temperature; ///< Held; the three below are then zero.
    double convection = 0;
    double emissivity = 0;
    double heatFlux = 0; ///< Inward.
    double ambient = 0;
    std::optional<Interval> r;     ///< Limits the front and back; ignored on rim and bore.
    std::optional<Interval> z;     ///< Limits the rim and bore; ignored on front and back.
    std::optional<Interval> angle; ///< `from` in [0, 2π); `to` in (from, from + 2π].

    const std::optional<Interval> &along(Face face) const { return isFlat(face) ? r : z; }
};

enum class Method { Auto, Explicit };

/// The default, at which the first resolutions were measured.
constexpr double usualTolerance = 1e-3;
/// The tolerance of a first look: the window's preview, and the solver's own trial runs. From here
/// up the history has fewer rows, and cells at sharp edges grow no further.
constexpr double previewTolerance = 0.03;

struct RunSettings {
    bool steady = false;
    double duration = 0;
    double tolerance = usualTolerance;
    std::vector<double> frameTimes; ///< Strictly rising, within [0, duration]. Empty when steady.
    Method method = Method::Auto;
    std::optional<double> timeStep;
    /// No finer mesh is begun that is expected to take longer than this, in seconds.
    double refinementTimeLimit = 600;
    std::vector<NamedField> extraFields; ///< To store in each frame, beside the temperature.
    /// A steady case with pulses asks for the cycle that they settle into. It is then not `steady`
    /// but a run of one period, which begins as it ends.
    bool isCycle = false;
    std::optional<double> stopTemperature; ///< The run ends when the peak reaches it.
    /// Hz, strictly rising. With them each beam's power is the amplitude of a sinusoid, and the run
    /// counts as `steady`: it has no history, and a frame for each.
    std::vector<double> frequencies;
    bool isOnlyCompared = false; ///< Of its results, only the measured curves are wanted.

    bool hasFrequencies() const { return !frequencies.empty(); }
};

/// Either `cells`, or the faces and `sectors`.
struct FixedMesh {
    std::optional<std::array<int, 3>> cells; ///< r, θ, z; at least one z cell a layer.
    std::vector<double> radialFaces;         ///< Exactly from the bore or axis to the rim.
    std::vector<double> axialFaces;          ///< Holds every value of `layerDepths`, exactly.
    int sectors = 1;
};

struct Probe {
    std::string name;
    Point2 position;
    double depth = 0;  ///< Exactly a value of `layerDepths` when on a face or contact.
    double radius = 0; ///< 1/e², of the Gaussian over which it takes the mean of its plane.
};

enum class LensMode { Transmission, DoublePass, Reflection };

/// How the thermal lens is judged. No temperature depends on it.
struct LensSetup {
    std::optional<double> wavelength;
    std::optional<double> probeRadius;
    std::optional<double> apertureRadius;
    std::vector<int> layers; ///< Empty for those that the first beam crosses.
    std::optional<LensMode> mode;
    std::optional<double> opticFocalLength;
    double polarisation = 0; ///< Of linearly polarised light, from x.
    bool operator==(const LensSetup &) const = default;
};

struct Case {
    std::string title;
    Sample sample;
    std::vector<Layer> layers;
    std::vector<Beam> beams;
    std::vector<Boundary> boundaries;
    RunSettings run;
    std::optional<FixedMesh> mesh;
    std::vector<Probe> probes;
    LensSetup lens;
    std::vector<Defect> defects;
    std::optional<StressSetup> stress; ///< With it, every layer's material has `elasticity`.
    std::vector<std::shared_ptr<const Measurement>> measurements;
};

bool hasSpotProbe(const Case &heatCase);   ///< Whether any probe has a radius.
bool hasThermoOptic(const Case &heatCase); ///< Whether any layer's material has dn/dT.

/// The number of the probe that it names.
std::size_t probeOf(const Case &heatCase, const Measurement &measurement);
/// Of each measurement, with its own of `curves`.
std::vector<Comparison> comparisonsOf(const Case &heatCase,
                                      const std::vector<ModelledCurve> &curves);

/// Whether any absorption or reflectance depends on temperature.
bool lightFollowsTemperature(const Case &heatCase);

/// The layers' numbers in the order in which the beam meets them.
std::vector<int> layersAlong(const Case &heatCase, const Beam &beam);

/// The layer's absorption coefficient for the beam, at the initial temperature.
double absorptionOf(const Case &heatCase, const Beam &beam, int layer);

/// The depth of the front face, of each contact, and of the back face.
std::vector<double> layerDepths(const Case &heatCase);

} // namespace beamheat
