#include "heat/linear/Coefficients.h"

#include "compute/kernels/Layout.h"
#include "heat/linear/SectorModes.h"
#include "heat/mesh/AngularModes.h"
#include "heat/physics/HeatReach.h"

#include <numbers>

namespace beamheat {
namespace {

/// Gives a constant a piece of its own, up to where any material has long been a plasma. In K.
constexpr double hottestKnot = 1e6;

double inSeries(double a, double b)
{
    return a * b / (a + b);
}

/// Appends the knots of `curve` over its initial value, and fills the layer's two slots for it.
/// Its integral is from the first of `temperatures`, each of which gets a knot; that to the last is
/// returned.
double appendKnots(const Curve &curve, double initial, std::vector<double> temperatures,
                   double *slots, std::vector<double> &knots)
{
    const Interval span{temperatures.front() - initial, temperatures.back() - initial};
    temperatures.push_back(hottestKnot);
    for (const Curve::Point &point : curve.points)
        temperatures.push_back(point.temperature);
    std::ranges::sort(temperatures);
    // Knots closer than single precision can tell apart would make a piece of no length.
    std::vector<double> rises;
    for (const double at : temperatures) {
        if (rises.empty() || at - initial - rises.back() > 1e-6 * std::abs(at - initial))
            rises.push_back(at - initial);
    }
    const auto value = [&](double rise) { return curve.at(initial + rise) / curve.at(initial); };
    std::vector<double> integrals{0};
    for (std::size_t n = 1; n < rises.size(); ++n)
        integrals.push_back(integrals.back() + (rises[n] - rises[n - 1]) *
                                                   (value(rises[n]) + value(rises[n - 1])) / 2);
    const auto integralAt = [&](double rise) {
        return integrals[std::ranges::upper_bound(rises, rise) - rises.begin() - 1];
    };
    slots[0] = static_cast<double>(knots.size()) / double{kernels::KnotRecord};
    slots[1] = static_cast<double>(rises.size());
    for (std::size_t n = 0; n < rises.size(); ++n) {
        const double slope = n + 1 < rises.size() ? (value(rises[n + 1]) - value(rises[n])) /
                                                        (rises[n + 1] - rises[n])
                                                  : 0;
        knots.insert(knots.end(),
                     {rises[n], value(rises[n]), integrals[n] - integralAt(span.from), slope});
    }
    return integralAt(span.to) - integralAt(span.from);
}

/// Of the narrowest sector, over its width. `linked` is the mesh or its grid: see `sectorLink`.
template <typename Linked>
double mostLinksAround(const Mesh &mesh, const Linked &linked)
{
    double links = 0;
    for (int j = 0; j < mesh.sectors; ++j)
        links = std::max(links, (sectorLink(linked, j) + sectorLink(linked, j + 1)) /
                                    mesh.relativeWidth(j));
    return links;
}

/// Numbers the distinct conditions, and sums each face's cooling at the initial temperature.
class FaceCollector
{
public:
    FaceCollector(const HeatProblem &problem, const Grid &grid) : m_problem(problem), m_grid(grid)
    {
        records.conditionOfFace.resize(2 * grid.rows() + 2 * grid.ringSize());
        records.conductances.resize(records.conditionOfFace.size());
        m_extremes.fill(-std::numeric_limits<double>::infinity());
    }

    /// Its cooling is to be `weight` times the face's uniform value. That and `area` are for a
    /// sector of the mean width.
    void add(Face face, std::int64_t index, Interval along, int sector, double area,
             double halfConductance, double weight)
    {
        using namespace kernels;
        const Mesh &mesh = m_grid.mesh;
        const auto record = m_problem.boundaries[face].averageOver(
            along, {mesh.angularFace(sector), mesh.angularFace(sector + 1)});
        const auto [known, isNew] = m_numbers.try_emplace(record, m_numbers.size());
        if (isNew)
            records.conditions.insert(records.conditions.end(), record.begin(), record.end());
        records.conditionOfFace[index] = static_cast<double>(known->second);

        const double transfer = record[ConditionConvection] +
                                4 * record[ConditionRadiation] * std::pow(m_problem.initial(), 3);
        const double conductance = area * std::lerp(inSeries(halfConductance, transfer),
                                                    halfConductance, record[ConditionHeldShare]);
        records.conductances[index] = conductance;
        const int slot = 2 * static_cast<int>(face);
        m_sums[slot] += mesh.relativeWidth(sector) * conductance;
        m_sums[slot + 1] += mesh.relativeWidth(sector) * weight;
        m_extremes[slot] = std::max(m_extremes[slot], conductance / weight);
        m_extremes[slot + 1] = std::max(m_extremes[slot + 1], -conductance / weight);
    }

    void finish()
    {
        m_grid.ranks.sum(m_sums);
        m_grid.ranks.max(m_extremes);
        const auto mean = [&](Face face) {
            const int slot = 2 * static_cast<int>(face);
            if (m_sums[slot + 1] == 0)
                return 0.0;
            const bool uniform =
                m_extremes[slot] + m_extremes[slot + 1] <= 1e-13 * m_extremes[slot];
            records.cooling.isExact &= uniform;
            return uniform ? m_extremes[slot] : m_sums[slot] / m_sums[slot + 1];
        };
        records.cooling.front = mean(Face::Front);
        records.cooling.back = mean(Face::Back);
        records.cooling.rim = mean(Face::Rim);
        records.cooling.bore = mean(Face::Bore);
    }

    FaceRecords records;

private:
    const HeatProblem &m_problem;
    const Grid &m_grid;
    std::map<std::array<double, 5>, std::size_t> m_numbers;
    std::array<double, 8> m_sums{};
    std::array<double, 8> m_extremes{};
};

} // namespace

std::vector<double> ringRecords(const Mesh &mesh, Slab rings)
{
    using namespace kernels;
    const std::vector<double> &faces = mesh.radialFaces;
    const double turn = 2 * std::numbers::pi / mesh.sectors;
    const auto across = [&](std::int64_t face) {
        return face == 0 || face == mesh.rings()
                   ? 0
                   : faces[face] * turn / ((faces[face + 1] - faces[face - 1]) / 2);
    };
    std::vector<double> records(rings.count * RingRecord);
    for (std::int64_t i = rings.first; i < rings.end(); ++i) {
        double *ring = &records[(i - rings.first) * RingRecord];
        const double width = faces[i + 1] - faces[i];
        const double arc = turn * (faces[i] + faces[i + 1]) / 2;
        ring[RingArea] = arc * width;
        ring[RingInward] = across(i);
        ring[RingOutward] = across(i + 1);
        ring[RingAround] = mesh.sectors > 1 ? width / arc : 0;
        ring[RingInnerArc] = turn * faces[i];
        ring[RingOuterArc] = turn * faces[i + 1];
        ring[RingHalfWidth] = width / 2;
    }
    return records;
}

std::vector<double> equalTurns(const Grid &grid)
{
    const int sectors = grid.mesh.sectors;
    std::vector<double> turns(sectors);
    for (int j = 0; j < sectors; ++j)
        turns[j] = grid.modes ? grid.modes->turn(j)
                              : std::pow(2 * std::sin(std::numbers::pi * j / sectors), 2);
    return turns;
}

std::vector<double> ringRecordsAndTurns(const Grid &grid, const std::vector<double> &gradedTurns)
{
    const Mesh &mesh = grid.mesh;
    std::vector<double> records = ringRecords(mesh, grid.slab);
    std::ranges::copy(mesh.hasEqualSectors() ? equalTurns(grid) : gradedTurns,
                      std::back_inserter(records));
    records.resize(grid.slab.count * kernels::RingRecord + mesh.sectors + 1);
    for (int j = 0; j <= mesh.sectors; ++j)
        records.push_back(mesh.relativeWidth(j));
    for (int j = 0; j <= mesh.sectors; ++j)
        records.push_back(sectorLink(grid, j));
    return records;
}

SliceArrays::SliceArrays(const HeatProblem &problem, const Mesh &mesh)
    : m_slices(mesh.slices()), m_values(std::size_t{kernels::SliceArrayCount} * (m_slices + 1))
{
    using namespace kernels;
    const auto at = [&](int array, int k) -> double & {
        return m_values[array * (m_slices + 1) + k];
    };
    const std::vector<Layer> &layers = problem.heatCase.layers;
    std::size_t layer = 0;
    for (int k = 0; k < m_slices; ++k) {
        if (layer < mesh.contacts.size() && k == mesh.contacts[layer]) {
            if (const std::optional<double> contact = layers[layer++].contactConductance)
                at(SliceContact, k) = 1 / *contact;
        }
        const Material &material = layers[layer].material;
        const double thickness = mesh.axialFaces[k + 1] - mesh.axialFaces[k];
        at(SlicePlanar, k) = thickness * material.conductivityInPlane.at(problem.initial());
        at(SliceCapacity, k) =
            thickness * material.density * material.specificHeat.at(problem.initial());
        at(SliceHalf, k) = thickness / 2 / material.conductivity.at(problem.initial());
        at(SliceThickness, k) = thickness;
        at(SliceLayer, k) = static_cast<double>(layer);
        if (k > 0)
            at(SliceAxial, k) = 1 / (at(SliceHalf, k - 1) + at(SliceContact, k) + at(SliceHalf, k));
    }
}

std::span<const double> SliceArrays::operator[](int array) const
{
    return std::span(m_values).subspan(static_cast<std::size_t>(array) * (m_slices + 1),
                                       m_slices + 1);
}

MediumRecords mediumRecords(const HeatProblem &problem, const Mesh &mesh)
{
    using namespace kernels;
    const std::vector<Layer> &layers = problem.heatCase.layers;
    const double initial = problem.initial();
    MediumRecords records{.media = std::vector<double>(layers.size() * MediumRecord)};
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const Material &material = layers[layer].material;
        double *medium = &records.media[layer * MediumRecord];
        const double melting = material.latentHeat > 0 ? *material.meltingPoint : initial;
        // The kernels are quickest between cells on one piece of a curve. So conductivities get no
        // knot at the initial temperature, about which most cells lie.
        appendKnots(material.conductivity, initial, {0}, medium + MediumAxial, records.knots);
        appendKnots(material.conductivityInPlane, initial, {0}, medium + MediumPlanar,
                    records.knots);
        const double sensible = appendKnots(material.specificHeat, initial, {initial, melting},
                                            medium + MediumHeat, records.knots);
        const double latent = material.latentHeat / material.specificHeat.at(initial);
        const bool startsSolid = initial <= melting;
        medium[MediumSensible] = sensible;
        medium[MediumMeltingHeat] =
            material.specificHeat.at(melting) / material.specificHeat.at(initial);
        medium[MediumSolidus] = startsSolid ? sensible : sensible - latent;
        medium[MediumLiquidus] = startsSolid ? sensible + latent : sensible;
        medium[MediumFirstSlice] = layer == 0 ? 0 : mesh.contacts[layer - 1];
    }
    return records;
}

double latentShareAt(const Material &material, double initial, double enthalpy)
{
    const double solidus = enthalpyAt(material, initial, *material.meltingPoint - initial);
    return (enthalpy - solidus) * material.specificHeat.at(initial) / material.latentHeat;
}

double enthalpyAt(const Material &material, double initial, double rise)
{
    const Curve &heat = material.specificHeat;
    const auto [low, high] = std::minmax({0.0, rise});
    double sum = 0;
    double from = low;
    const auto integrateTo = [&](double to) {
        sum += (to - from) * heat.at(initial + (from + to) / 2);
        from = to;
    };
    for (const Curve::Point &point : heat.points)
        integrateTo(std::clamp(point.temperature - initial, low, high));
    integrateTo(high);
    if (const double melting = material.meltingPoint.value_or(0) - initial;
        low <= melting && melting < high)
        sum += material.latentHeat;
    return std::copysign(sum, rise) / heat.at(initial);
}

FaceRecords faceRecords(const HeatProblem &problem, const Grid &grid, const SliceArrays &slices)
{
    using namespace kernels;
    const Mesh &mesh = grid.mesh;
    const std::vector<double> rings = ringRecords(mesh, grid.slab);
    FaceCollector collector(problem, grid);
    for (std::int64_t row = 0; row < grid.rows(); ++row) {
        const std::int64_t i = grid.slab.first + row / mesh.sectors;
        const auto j = static_cast<int>(row % mesh.sectors);
        const double *ring = &rings[row / mesh.sectors * RingRecord];
        for (const int side : {0, 1})
            collector.add(side == 0 ? Face::Front : Face::Back, side * grid.rows() + row,
                          {mesh.radialFaces[i], mesh.radialFaces[i + 1]}, j, ring[RingArea],
                          1 / slices[SliceHalf][side * (mesh.slices() - 1)], ring[RingArea]);
        for (const int wall : {0, 1}) {
            const bool touches = wall == 0 ? i == 0 && grid.hasBore() : i == mesh.rings() - 1;
            for (int k = 0; touches && k < mesh.slices(); ++k) {
                const double thickness = slices[SliceThickness][k];
                const double planar = slices[SlicePlanar][k];
                collector.add(wall == 0 ? Face::Bore : Face::Rim,
                              2 * grid.rows() + wall * grid.ringSize() +
                                  std::int64_t{j} * mesh.slices() + k,
                              {mesh.axialFaces[k], mesh.axialFaces[k + 1]}, j,
                              ring[RingInnerArc + wall] * thickness,
                              planar / thickness / ring[RingHalfWidth], planar);
            }
        }
    }
    collector.finish();
    return std::move(collector.records);
}

double fastestRateInPlane(const HeatProblem &problem, const Grid &grid)
{
    using namespace kernels;
    const double diffusivity = mostDiffusivity(problem.heatCase, &Material::conductivityInPlane,
                                               problem.initial() + problem.riseBounds.from);
    const Mesh &mesh = grid.mesh;
    const double links = mostLinksAround(mesh, grid);
    const std::vector<double> rings = ringRecords(mesh, {0, mesh.rings()});
    double fastest = 0;
    for (std::size_t at = 0; at < rings.size(); at += RingRecord) {
        const double *ring = &rings[at];
        fastest =
            std::max(fastest, (ring[RingInward] + ring[RingOutward] + links * ring[RingAround]) /
                                  ring[RingArea]);
    }
    return diffusivity * fastest;
}

double stableTimeStep(const HeatProblem &problem, const Mesh &mesh)
{
    using namespace kernels;
    const auto range = [&](const Curve &curve) {
        const auto [least, most] = std::ranges::minmax(curve.points, {}, &Curve::Point::value);
        return Interval{least.value / curve.at(problem.initial()),
                        most.value / curve.at(problem.initial())};
    };
    double conductivity = 1;
    double capacity = 1;
    for (const Layer &layer : problem.heatCase.layers) {
        conductivity = std::max({conductivity, range(layer.material.conductivity).to,
                                 range(layer.material.conductivityInPlane).to});
        capacity = std::min(capacity, range(layer.material.specificHeat).from);
    }
    // Radiation at an unknown temperature conducts no better than a held face.
    const auto cooling = [&](Face face, double half) {
        double most = 0;
        for (const Exposure &exposure : problem.boundaries[face].exposures())
            most = std::max(most, exposure.heldRise || exposure.radiation > 0
                                      ? half
                                      : inSeries(half, exposure.convection));
        return most;
    };
    const SliceArrays slices(problem, mesh);
    const std::vector<double> rings = ringRecords(mesh, {0, mesh.rings()});
    const double links = mostLinksAround(mesh, mesh);
    double fastest = 0;
    for (int k = 0; k < mesh.slices(); ++k) {
        const double half = 1 / slices[SliceHalf][k];
        const double axial = slices[SliceAxial][k] + slices[SliceAxial][k + 1] +
                             (k == 0 ? cooling(Face::Front, half) : 0) +
                             (k == mesh.slices() - 1 ? cooling(Face::Back, half) : 0);
        const double thickness = slices[SliceThickness][k];
        for (int i = 0; i < mesh.rings(); ++i) {
            const double *ring = &rings[static_cast<std::size_t>(i) * RingRecord];
            const double wallHalf = slices[SlicePlanar][k] / thickness / ring[RingHalfWidth];
            const double inPlane =
                slices[SlicePlanar][k] *
                    (ring[RingInward] + ring[RingOutward] + links * ring[RingAround]) +
                (i == 0 ? thickness * ring[RingInnerArc] * cooling(Face::Bore, wallHalf) : 0) +
                (i == mesh.rings() - 1
                     ? thickness * ring[RingOuterArc] * cooling(Face::Rim, wallHalf)
                     : 0);
            fastest =
                std::max(fastest, (axial + inPlane / ring[RingArea]) / slices[SliceCapacity][k]);
        }
    }
    return capacity / (conductivity * fastest);
}

} // namespace beamheat
