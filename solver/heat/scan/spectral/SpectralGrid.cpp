#include "heat/scan/spectral/SpectralGrid.h"

#include "compute/Multiply.h"
#include "compute/Threads.h"
#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/AxisDeposit.h"
#include "heat/scan/spectral/TurnArc.h"

#include <numeric>

namespace beamheat {
namespace {

template <typename Real, typename Values>
auto inPrecision(Values values)
{
    if constexpr (std::is_same_v<Real, double>)
        return values;
    else
        return std::vector<Real>(values.begin(), values.end());
}

} // namespace

SpectralGrid::SpectralGrid(const HeatProblem &problem, const GridLayout &layout, int threads)
    : angles(layout.angles, layout.counts[0]), rings(layout.rings, layout.counts[1]),
      depths(layout.strata), origin(layout.origin), blur(layout.blur), isDriven(layout.isDriven),
      deposit(depositOnAxis(problem, depths)), m_problem(problem), m_size(layout)
{
    m_size.counts = {angles.size(), rings.size(), depths.size()};
    for (const DepthAxis::Part &part : depths.parts)
        scales.emplace_back(problem.heatCase, part.layer);
    base = basePart();
    for (const double angle : angles.lengths)
        for (int ring = 0; ring < rings.size(); ++ring)
            areas.push_back(angle * rings.nodes[ring] * rings.lengths[ring]);
    volumes.reserve(areas.size() * depths.size());
    capacities.reserve(volumes.capacity());
    for (const double area : areas) {
        for (std::size_t part = 0; part < scales.size(); ++part) {
            for (const double thickness : depths.parts[part].axis.lengths) {
                volumes.push_back(area * thickness);
                capacities.push_back(area * thickness * scales[part].capacity);
            }
        }
    }
    FaceRates rates{};
    for (const Face face : {Face::Front, Face::Back, Face::Rim, Face::Bore})
        if (reaches(face) && !problem.boundaries[face].at(0, 0).insulates())
            addCooledFace(face, rates[static_cast<int>(face)] = rateInModes(face));
    modes = std::make_shared<GridModes>(problem.heatCase, angles, rings, depths, m_size, rates,
                                        threads);
}

std::shared_ptr<const SpectralGrid> SpectralGrid::turnedBy(double angle) const
{
    auto turned = std::make_shared<SpectralGrid>(*this);
    turned->angles.turnBy(angle);
    return turned;
}

bool SpectralGrid::reaches(Face face) const
{
    const Sample &sample = m_problem.heatCase.sample;
    const Interval across = rings.map().range;
    switch (face) {
    case Face::Front:
        return depths.range().from == 0;
    case Face::Back:
        return depths.range().to == m_problem.thickness();
    case Face::Rim:
        return origin == Point2{} && across.to == sample.radius;
    case Face::Bore:
        break;
    }
    return across.from > 0 && across.from == sample.boreRadius;
}

bool SpectralGrid::isWhole() const
{
    return angles.map().isPeriodic() && reaches(Face::Front) && reaches(Face::Back) &&
           reaches(Face::Rim) && rings.map().range.from == m_problem.heatCase.sample.boreRadius;
}

SpectralGrid::Polar SpectralGrid::polarOf(Point2 point) const
{
    const Point2 way{point.x - origin.x, point.y - origin.y};
    return {std::atan2(way.y, way.x), std::hypot(way.x, way.y)}; // As a probe on a wall was placed.
}

Point2 SpectralGrid::pointAt(Polar place) const
{
    const Point2 way = rotated({place.radius, 0}, place.angle);
    return {origin.x + way.x, origin.y + way.y};
}

bool SpectralGrid::holds(Polar place) const
{
    return angles.map().holds(place.angle) && rings.map().holds(place.radius);
}

Point2 SpectralGrid::pointOf(std::size_t column) const
{
    return pointAt({angles.nodes[column / rings.size()], rings.nodes[column % rings.size()]});
}

/// Lifts settle quickest beside the part that takes heat best. K can hold only the base's face.
int SpectralGrid::basePart() const
{
    const auto last = static_cast<int>(scales.size()) - 1;
    for (const auto &[face, part] : {std::pair{Face::Front, 0}, {Face::Back, last}})
        if (reaches(face) && m_problem.boundaries[face].at(0, 0).heldRise)
            return part;
    std::vector<double> conductances;
    for (int part = 0; part <= last; ++part) {
        const auto [from, to] = depths.parts[part].axis.map().range;
        conductances.push_back(scales[part].inPlane * (to - from));
    }
    return static_cast<int>(std::ranges::max_element(conductances) - conductances.begin());
}

double SpectralGrid::rateInModes(Face face) const
{
    const Exposure &exposure = m_problem.boundaries[face].at(0, 0);
    const bool isFirst = face == Face::Front || face == Face::Bore;
    const std::vector<double> &lengths = isFlat(face) ? depths.lengths : rings.lengths;
    if (exposure.heldRise)
        return overConduction * (isFlat(face) ? scales[base].alongZ : 1) /
               (isFirst ? lengths.front() : lengths.back());
    if (isFlat(face) && base != (isFirst ? 0 : std::ssize(scales) - 1))
        return 0;
    const Case &heatCase = m_problem.heatCase;
    return exposure.transfer / (isFlat(face) ? 1 : scales[base].inPlane) /
           heatCase.layers[mainLayerOf(heatCase)].material.conductivity.at(m_problem.initial());
}

void SpectralGrid::addCooledFace(Face face, double rate)
{
    const FaceMap &map = m_problem.boundaries[face];
    CooledFace cooled{&map.at(0, 0), map.owners().front(), map.isWall()};
    for (int column = 0; column < std::ssize(areas); ++column) {
        const int first = column * depths.size();
        const int ring = column % rings.size();
        if (isFlat(face)) {
            const int depth = face == Face::Front ? 0 : depths.size() - 1;
            cooled.nodes.push_back(
                {first + depth, depths.nodes[depth].layer, areas[column], rate * areas[column]});
        } else if (ring == (face == Face::Rim ? rings.size() - 1 : 0)) {
            for (int depth = 0; depth < depths.size(); ++depth) {
                const int layer = depths.nodes[depth].layer;
                const double area = volumes[first + depth] / rings.lengths[ring];
                const double scale = scales[layer - depths.parts.front().layer].inPlane;
                cooled.nodes.push_back({first + depth, layer, area, rate * area * scale});
            }
        }
    }
    m_cooledFaces.push_back(std::move(cooled));
}

FOR_EACH_PROCESSOR double SpectralGrid::loseToSurroundings(const CooledFace &face,
                                                           const LayerTables &tables,
                                                           std::span<const double> potential,
                                                           std::span<NodeLoss> found) const
{
    constexpr std::size_t batch = 64;
    std::array<double, batch> own{};
    std::array<double, batch> rises{};
    std::array<double, batch> slopes{};
    const double initial = m_problem.initial();
    const double convection = face.exposure->convection;
    const double radiation = face.exposure->radiation;
    const double inflow = isDriven ? face.exposure->inflow : 0;
    double lost = 0;
    for (std::size_t first = 0, count = 0; first < found.size(); first += count) {
        const CooledFace::Node *nodes = &face.nodes[first];
        const std::size_t most = std::min(batch, found.size() - first);
        for (count = 0; count < most && nodes[count].layer == nodes->layer; ++count)
            own[count] = potential[nodes[count].index];
        tables[nodes->layer].rises({own.data(), count}, rises, slopes);
#pragma omp simd
        for (std::size_t n = 0; n < count; ++n) {
            const double warm = initial + rises[n];
            const double hot = warm > 0 ? warm : 0;
            rises[n] = rises[n] * (convection +
                                   radiation * (hot + initial) * (hot * hot + initial * initial)) -
                       inflow;
            slopes[n] *= convection + 4 * radiation * hot * hot * hot;
        }
        for (std::size_t n = 0; n < count; ++n) {
            const auto &[node, layer, area, inModes] = nodes[n];
            lost += area * rises[n];
            const double conducted = face.isWall ? tables.planar(layer, own[n]) : own[n];
            found[first + n] = {node, area * rises[n] - inModes * conducted,
                                area * slopes[n] - inModes};
        }
    }
    return lost;
}

std::vector<double> SpectralGrid::findLosses(const LayerTables &tables,
                                             std::span<const double> potential,
                                             std::vector<NodeLoss> &nodes) const
{
    nodes.resize(std::transform_reduce(m_cooledFaces.begin(), m_cooledFaces.end(), std::size_t{0},
                                       std::plus(),
                                       [](const CooledFace &face) { return face.nodes.size(); }));
    auto found = nodes.begin();
    std::vector<double> losses(m_problem.heatCase.boundaries.size());
    for (const CooledFace &face : m_cooledFaces) {
        const std::optional<double> heldRise = face.exposure->heldRise;
        if (!heldRise) {
            losses[face.boundary] +=
                loseToSurroundings(face, tables, potential, {found, face.nodes.size()});
            found += std::ssize(face.nodes);
            continue;
        }
        for (const auto &[node, layer, area, inModes] : face.nodes) {
            const auto conducted = [&, of = layer](double own) {
                return face.isWall ? tables.planar(of, own) : own;
            };
            const double held =
                *heldRise == 0 ? 0 : conducted(tables[layer].potentialAt(*heldRise).value);
            *found++ = {node, -inModes * held};
            losses[face.boundary] += inModes * (conducted(potential[node]) - held);
        }
    }
    return losses;
}

std::vector<double> SpectralGrid::sample(std::span<const double> field,
                                         std::span<const double> atAngles,
                                         std::span<const double> atRadii,
                                         std::span<const DepthInLayer> atDepths, int threads) const
{
    const int through = depths.size();
    const auto levels = static_cast<int>(atDepths.size());
    const auto wanted = static_cast<int>(atRadii.size()) * levels; // At one angle.
    const std::vector<double> radial = rings.weightsAt(atRadii);
    const std::vector<double> axial = depths.weightsByNode(atDepths);
    const auto readSections = [&](std::span<const double> sections, double *values) {
        std::vector<double> columns(atRadii.size() * through);
        for (std::size_t first = 0; first < sections.size(); first += section(), values += wanted) {
            multiplyRows(std::ssize(atRadii), rings.size(), through, radial.data(),
                         &sections[first], columns.data());
            multiplyRows(std::ssize(atRadii), through, levels, columns.data(), axial.data(),
                         values);
        }
    };
    // The sections are read either before they are turned to the angles, or after.
    const double toRead = 1.0 * std::ssize(atRadii) * through * (rings.size() + levels);
    const std::int64_t count = std::ssize(atAngles);
    const bool readsFirst = angles.size() * (toRead + 1.0 * count * wanted) <
                            count * (toRead + 1.0 * angles.size() * section());
    std::vector<double> read(readsFirst ? std::size_t(angles.size()) * wanted : 0);
    if (readsFirst)
        readSections(field, read.data());

    std::vector<double> values(atAngles.size() * wanted);
    inParallel(usefulThreads(threads, std::ssize(values)), [&](Team team) {
        const std::int64_t own = team.end(count) - team.begin(count);
        const std::vector<double> weights =
            angles.weightsAt(atAngles.subspan(team.begin(count), own));
        double *found = values.data() + team.begin(count) * wanted;
        if (readsFirst)
            return multiplyRows(own, angles.size(), wanted, weights.data(), read.data(), found);
        std::vector<double> sections(own * section());
        multiplyRows(own, angles.size(), section(), weights.data(), field.data(), sections.data());
        readSections(sections, found);
    });
    return values;
}

template <typename Real>
std::vector<double> SpectralGrid::sample(std::span<const double> field,
                                         std::span<const Point2> points,
                                         std::span<const DepthInLayer> atDepths, int threads) const
{
    constexpr std::size_t batch = 24; // Their sections stay in cache.
    const int through = depths.size();
    const auto levels = static_cast<int>(atDepths.size());
    std::vector<std::size_t> within;
    std::vector<double> allAngles;
    std::vector<double> allRadii;
    const double reach = rings.map().range.to;
    for (std::size_t n = 0; n < points.size(); ++n) {
        if (std::abs(points[n].x - origin.x) > reach || std::abs(points[n].y - origin.y) > reach)
            continue;
        if (const Polar place = polarOf(points[n]); holds(place)) {
            within.push_back(n);
            allAngles.push_back(place.angle);
            allRadii.push_back(place.radius);
        }
    }
    const auto axial = inPrecision<Real>(depths.weightsByNode(atDepths));
    const std::optional<TurnArc> arc = TurnArc::around(angles, allAngles);
    std::vector<double> onArc(arc ? arc->nodes.size() * section() : 0);
    if (arc)
        multiplyRows(std::ssize(arc->nodes), angles.size(), section(),
                     angles.weightsAt(arc->nodes).data(), field.data(), onArc.data());
    const auto own = inPrecision<Real>(arc ? onArc : field);
    const auto spokes = static_cast<int>(own.size()) / section();
    std::vector<double> values(points.size() * levels);
    const auto batches = static_cast<std::int64_t>((within.size() + batch - 1) / batch);
    inParallel(batches > 1 ? threads : 1, [&](Team team) {
        std::vector<Real> sections(std::min(batch, within.size()) * section());
        std::vector<Real> columns(batch * through);
        std::vector<Real> found(batch * levels);
        for (std::int64_t number = team.begin(batches); number < team.end(batches); ++number) {
            const auto rest = std::span(within).subspan(number * batch);
            const auto some = rest.first(std::min(batch, rest.size()));
            const auto atAngles = std::span(allAngles).subspan(number * batch, some.size());
            const auto atRadii = std::span(allRadii).subspan(number * batch, some.size());
            const auto around =
                inPrecision<Real>(arc ? arc->weightsAt(atAngles) : angles.weightsAt(atAngles));
            multiplyRows(std::ssize(some), spokes, section(), around.data(), own.data(),
                         sections.data());
            const auto radial = inPrecision<Real>(rings.weightsAt(atRadii));
            for (std::size_t n = 0; n < some.size(); ++n)
                multiplyRows(1, rings.size(), through, &radial[n * rings.size()],
                             &sections[n * section()], &columns[n * through]);
            multiplyRows(std::ssize(some), through, levels, columns.data(), axial.data(),
                         found.data());
            for (std::size_t n = 0; n < some.size(); ++n)
                std::copy_n(found.begin() + n * levels, levels, values.begin() + some[n] * levels);
        }
    });
    return values;
}

template std::vector<double> SpectralGrid::sample<float>(std::span<const double>,
                                                         std::span<const Point2>,
                                                         std::span<const DepthInLayer>, int) const;
template std::vector<double> SpectralGrid::sample<double>(std::span<const double>,
                                                          std::span<const Point2>,
                                                          std::span<const DepthInLayer>, int) const;

template <typename Real>
std::vector<double> SpectralGrid::sampleOn(const SpectralGrid &other, std::span<const double> field,
                                           int threads) const
{
    if (other.origin == origin)
        return sample(field, other.angles.nodes, other.rings.nodes, other.depths.nodes, threads);
    std::vector<Point2> points(other.areas.size());
    for (std::size_t column = 0; column < points.size(); ++column)
        points[column] = other.pointOf(column);
    return sample<Real>(field, points, other.depths.nodes, threads);
}

template std::vector<double> SpectralGrid::sampleOn<float>(const SpectralGrid &,
                                                           std::span<const double>, int) const;
template std::vector<double> SpectralGrid::sampleOn<double>(const SpectralGrid &,
                                                            std::span<const double>, int) const;

} // namespace beamheat
