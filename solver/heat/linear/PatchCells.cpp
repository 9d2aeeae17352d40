#include "heat/linear/PatchCells.h"

#include <numbers>
#include <numeric>

namespace beamheat {
namespace {

using namespace kernels;

/// A face of one circle of cells.
struct Strip {
    Face face = Face::Front;
    PatchCells::Circle circle;
    double weight = 0; ///< That of UniformCooling.
    double area = 0;   ///< These two are for a sector of the mean width.
};

/// In the order in which a ring's face cells are numbered, over the rings of all ranks.
std::vector<Strip> stripsOf(const HeatOperator &heat)
{
    const Mesh &mesh = heat.grid.mesh;
    const std::vector<double> rings = ringRecords(mesh, {0, mesh.rings()});
    std::vector<Strip> strips;
    for (const Face face : {Face::Front, Face::Back}) {
        for (int ring = 0; ring < mesh.rings(); ++ring) {
            const double area = rings[ring * RingRecord + RingArea];
            strips.push_back(
                {face, {ring, face == Face::Front ? 0 : mesh.slices() - 1}, area, area});
        }
    }
    for (const Face face : {Face::Bore, Face::Rim}) {
        const int ring = face == Face::Bore ? 0 : mesh.rings() - 1;
        const double arc =
            rings[ring * RingRecord + (face == Face::Bore ? RingInnerArc : RingOuterArc)];
        for (int k = 0; k < mesh.slices(); ++k)
            strips.push_back({face,
                              {ring, k},
                              heat.slices[SlicePlanar][k],
                              arc * heat.slices[SliceThickness][k]});
    }
    return strips;
}

/// FaceRecords::conductances of all ranks, as [strip][sector].
std::vector<double> conductancesOf(const HeatOperator &heat, const std::vector<Strip> &strips)
{
    const Grid &grid = heat.grid;
    const std::int64_t sectors = grid.mesh.sectors;
    const std::vector<double> own = faceRecords(heat.problem, grid, heat.slices).conductances;
    std::vector<double> all(strips.size() * sectors);
    for (std::size_t n = 0; n < strips.size(); ++n) {
        const auto [ring, slice] = strips[n].circle;
        const Face face = strips[n].face;
        for (std::int64_t j = 0; grid.slab.contains(ring) && j < sectors; ++j)
            all[n * sectors + j] =
                own[isFlat(face) ? (face == Face::Back ? grid.rows() : 0) +
                                       (ring - grid.slab.first) * sectors + j
                                 : 2 * grid.rows() + (face == Face::Rim ? grid.ringSize() : 0) +
                                       j * grid.mesh.slices() + slice];
    }
    grid.ranks.sum(all);
    return all;
}

/// About the slowest rate at which patches of this `area` and `conductance` cool the sample, or
/// less.
double slowestRate(const HeatOperator &heat, double area, double conductance)
{
    const HeatProblem &problem = heat.problem;
    const Sample &sample = problem.heatCase.sample;
    const double section =
        std::numbers::pi * (sample.radius * sample.radius - sample.boreRadius * sample.boreRadius);
    const auto planar = heat.slices[SlicePlanar];
    const auto halves = heat.slices[SliceHalf];
    const auto capacities = heat.slices[SliceCapacity];
    const double sheet = std::reduce(planar.begin(), planar.end());
    double poorest = HUGE_VAL; // Conductivity.
    for (int k = 0; k < heat.shape.slices; ++k) {
        const double thickness = heat.slices[SliceThickness][k];
        poorest = std::min({poorest, planar[k] / thickness, thickness / (2 * halves[k])});
    }
    // Heat must cross the plane, cross the depth, and crowd into the patch.
    const double resistance = 1 / sheet + 2 * std::reduce(halves.begin(), halves.end()) / section +
                              1 / (poorest * std::sqrt(area)) + 1 / conductance;
    return 1 / (resistance * section * std::reduce(capacities.begin(), capacities.end()));
}

} // namespace

PatchCells::PatchCells(const HeatOperator &heat)
{
    const Mesh &mesh = heat.grid.mesh;
    const std::size_t sectors = mesh.sectors;
    const std::vector<Strip> strips = stripsOf(heat);
    const std::vector<double> conductances = conductancesOf(heat, strips);
    std::array<double, 4> ofFaces{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (std::size_t n = 0; n < conductances.size(); ++n) {
        double &ofFace = ofFaces[static_cast<int>(strips[n / sectors].face)];
        ofFace = std::min(ofFace, conductances[n] / strips[n / sectors].weight);
    }
    const auto leastOn = [&](Face face) { return ofFaces[static_cast<int>(face)]; };
    least = {leastOn(Face::Front), leastOn(Face::Back), leastOn(Face::Bore), leastOn(Face::Rim)};

    constexpr double rounding = 1e-12;
    std::map<Circle, std::vector<double>> found;
    double area = 0;
    for (std::size_t n = 0; n < conductances.size(); ++n) {
        const Strip &strip = strips[n / sectors];
        const double more = conductances[n] - leastOn(strip.face) * strip.weight;
        if (more > rounding * conductances[n]) {
            found.try_emplace(strip.circle, sectors).first->second[n % sectors] += more;
            area += strip.area * mesh.relativeWidth(static_cast<int>(n % sectors));
        }
    }
    excess.resize(found.size() * sectors);
    for (const auto &[circle, around] : found) {
        for (int j = 0; j < mesh.sectors; ++j)
            excess[j * found.size() + circles.size()] = around[j] * mesh.relativeWidth(j);
        circles.push_back(circle);
        most.push_back(std::ranges::max(around));
    }
    // A solve is off by this share in the slowest mode, and its rounding grows by the inverse.
    const double shareOfSlowest = heat.backend.precision() == Precision::Single ? 0.05 : 1e-3;
    if (!circles.empty())
        leastSigma =
            shareOfSlowest * slowestRate(heat, area, std::reduce(excess.begin(), excess.end()));
}

} // namespace beamheat
