#include "heat/scan/spectral/SpectralGrid.h"

#include "compute/Multiply.h"
#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/AxisDeposit.h"
#include "light/Irradiance.h"

#include <numeric>

namespace beamheat {

bool GridSize::isPossible() const
{
    constexpr int mostEvenAngles = 4000; // Reading a field between them takes their count squared.
    constexpr int mostAlongAxis = 600;   // Its modes then take as long as all the steps on a grid.
    return counts[0] <= (isEven ? mostEvenAngles : mostAlongAxis) &&
           std::max(counts[1], counts[2]) <= mostAlongAxis;
}

SpectralGrid::SpectralGrid(const HeatProblem &problem, const GridLayout &layout)
    : angles(layout.maps[0], layout.counts[0]), rings(layout.maps[1], layout.counts[1]),
      depths(layout.maps[2], layout.counts[2]), deposit(depositOnAxis(problem, depths)),
      m_problem(problem)
{
    for (const double angle : angles.lengths)
        for (int ring = 0; ring < rings.size(); ++ring)
            areas.push_back(angle * rings.nodes[ring] * rings.lengths[ring]);
    volumes.reserve(areas.size() * depths.size());
    for (const double area : areas)
        for (const double thickness : depths.lengths)
            volumes.push_back(area * thickness);
    if (layout.isEven)
        m_hartley.emplace(angles.size(), section());
    findCooledFaces();
    findModes();
}

bool SpectralGrid::isWhole() const
{
    const Sample &sample = m_problem.heatCase.sample;
    const Interval across = rings.map().range;
    const Interval through = depths.map().range;
    return angles.map().isPeriodic() && across.from == sample.boreRadius &&
           across.to == sample.radius && through.from == 0 && through.to == m_problem.thickness();
}

bool SpectralGrid::holds(Point2 point, double depth) const
{
    return angles.map().holds(std::atan2(point.y, point.x)) &&
           rings.map().holds(std::hypot(point.x, point.y)) && depths.map().holds(depth);
}

void SpectralGrid::findModes()
{
    const double anisotropy = anisotropyOf(m_problem);
    const int count = rings.size();
    std::vector<double> axial = depths.slopeFactor(false);
    std::vector<double> radial = rings.stiffness(true);
    bool losesAtWall = false;
    for (const CooledFace &cooled : m_cooledFaces) {
        if (cooled.inModes > 0 && isFlat(cooled.face)) {
            axial.resize(axial.size() + depths.size());
            axial[axial.size() - (cooled.face == Face::Front ? depths.size() : 1)] =
                std::sqrt(cooled.inModes);
        } else if (cooled.inModes > 0) {
            const int ring = cooled.face == Face::Rim ? count - 1 : 0;
            radial[ring * count + ring] += cooled.inModes * rings.nodes[ring] / anisotropy;
            losesAtWall = true;
        }
    }
    m_depthModes = eigenpairsOfFactor(std::move(axial), depths.lengths);
    if (!isEven())
        m_angleModes = eigenpairsOf(angles.stiffness(false), angles.lengths);
    for (int order = 0; isEven() && 2 * order < angles.size(); ++order)
        m_angleModes.values.push_back(1.0 * order * order);
    m_angleModes.values.front() = 0; // The constant, which carries all the heat.

    std::vector<double> masses(count);
    std::ranges::transform(rings.nodes, rings.lengths, masses.begin(), std::multiplies());
    for (const double order : m_angleModes.values) {
        std::vector<double> stiffness = radial;
        for (int ring = 0; ring < count; ++ring)
            stiffness[ring * count + ring] += order * rings.lengths[ring] / rings.nodes[ring];
        m_ringModes.push_back(eigenpairsOf(std::move(stiffness), masses));
        for (double &value : m_ringModes.back().values)
            value = anisotropy * std::max(value, 0.0);
    }
    if (!losesAtWall)
        m_ringModes.front().values.front() = 0;
}

void SpectralGrid::findCooledFaces()
{
    const Sample &sample = m_problem.heatCase.sample;
    const Interval across = rings.map().range;
    const Interval through = depths.map().range;
    for (const auto &[face, isReached] :
         {std::pair{Face::Front, through.from == 0},
          {Face::Back, through.to == m_problem.thickness()},
          {Face::Rim, across.to == sample.radius},
          {Face::Bore, across.from > 0 && across.from == sample.boreRadius}}) {
        const FaceMap &map = m_problem.boundaries[face];
        if (!isReached || map.at(0, 0).insulates())
            continue;
        CooledFace cooled{&map.at(0, 0), map.owners().front(), face};
        // A held face is cooled so much better than its nodes conduct that it stays as it is.
        constexpr double overConduction = 1e4;
        const std::vector<double> &lengths = (isFlat(face) ? depths : rings).lengths;
        if (cooled.exposure->heldRise)
            cooled.inModes =
                overConduction * (isFlat(face) ? 1 : anisotropyOf(m_problem)) /
                (face == Face::Front || face == Face::Bore ? lengths.front() : lengths.back());
        else if (isEven())
            cooled.inModes =
                cooled.exposure->transfer /
                m_problem.heatCase.layers.front().material.conductivity.at(m_problem.initial());
        for (int column = 0; column < std::ssize(areas); ++column) {
            const int first = column * depths.size();
            const int ring = column % rings.size();
            if (isFlat(face)) {
                cooled.nodes.push_back(face == Face::Front ? first : first + depths.size() - 1);
                cooled.areas.push_back(areas[column]);
            } else if (ring == (face == Face::Rim ? rings.size() - 1 : 0)) {
                for (int node = first; node < first + depths.size(); ++node) {
                    cooled.nodes.push_back(node);
                    cooled.areas.push_back(volumes[node] / rings.lengths[ring]);
                }
            }
        }
        m_cooledFaces.push_back(std::move(cooled));
    }
}

void SpectralGrid::footprintAt(double time, std::vector<double> &shares) const
{
    const Beam &beam = m_problem.heatCase.beams.front();
    const BeamPose pose = poseInSample(beam, m_problem.heatCase.sample.spin, time);
    const double darkBeyond = std::pow(beamReach(beam), 2);
    const Point2 centre = rotated(pose.centre, -pose.rotation); // Along the beam's own axes.
    shares.clear();
    for (const double angle : angles.nodes) {
        const Point2 way = rotated({1, 0}, angle - pose.rotation);
        for (const double radius : rings.nodes) {
            const double x = radius * way.x - centre.x;
            const double y = radius * way.y - centre.y;
            shares.push_back(x * x + y * y < darkBeyond
                                 ? areas[shares.size()] * relativeIrradiance(beam, x, y)
                                 : 0);
        }
    }
    const double sum = std::reduce(shares.begin(), shares.end());
    for (double &share : shares)
        share /= sum;
}

void SpectralGrid::addLight(double power, std::span<const double> footprint,
                            std::span<double> heating) const
{
    const std::size_t through = depths.size();
    for (std::size_t column = 0; power != 0 && column < footprint.size(); ++column)
        for (std::size_t depth = 0; footprint[column] != 0 && depth < through; ++depth)
            heating[column * through + depth] += power * footprint[column] * deposit.heat[depth];
}

std::vector<double> SpectralGrid::subtractLosses(const KirchhoffTable &table,
                                                 std::span<const double> potential,
                                                 std::span<double> heating,
                                                 std::span<double> slopes) const
{
    const double initial = m_problem.initial();
    std::vector<double> losses(m_problem.heatCase.boundaries.size());
    for (const CooledFace &face : m_cooledFaces) {
        const Exposure &exposure = *face.exposure;
        double lost = 0;
        for (std::size_t n = 0; n < face.nodes.size(); ++n) {
            const int node = face.nodes[n];
            if (exposure.heldRise) {
                lost += face.areas[n] * face.inModes * potential[node];
                continue;
            }
            const auto [rise, slope] = table.rise(potential[node]);
            const double hot = std::max(initial + rise, 0.0);
            const double loss = face.areas[n] * rise *
                                (exposure.convection + exposure.radiation * (hot + initial) *
                                                           (hot * hot + initial * initial));
            const double held = face.areas[n] * face.inModes;
            heating[node] -= loss - held * potential[node];
            lost += loss;
            slopes[node] += face.areas[n] * slope *
                                (exposure.convection + 4 * exposure.radiation * hot * hot * hot) -
                            held;
        }
        losses[face.boundary] += lost;
    }
    return losses;
}

void SpectralGrid::toOrders(std::span<double> load, std::span<double> modes) const
{
    const int turn = angles.size();
    const int across = rings.size();
    const int through = depths.size();
    std::vector<double> inDepth = m_depthModes.byNode;
    for (double &value : inDepth)
        value /= fullTurn; // The integral of a row's cas².
    multiplyRows(std::int64_t{turn} * across, through, through, load.data(), inDepth.data(),
                 modes.data());
    (*m_hartley)(modes.data(), load.data());
    for (int row = 0; row < turn; ++row) {
        const std::size_t at = static_cast<std::size_t>(row) * section();
        multiplyRows(across, across, through, m_ringModes[std::min(row, turn - row)].byMode.data(),
                     &load[at], &modes[at]);
    }
}

void SpectralGrid::fromOrders(std::span<const double> modes, std::span<double> field) const
{
    const int turn = angles.size();
    const int across = rings.size();
    const int through = depths.size();
    std::vector<double> atRings(section());
    for (int row = 0; row < turn; ++row) {
        const std::size_t at = static_cast<std::size_t>(row) * section();
        multiplyRows(across, across, through, m_ringModes[std::min(row, turn - row)].byNode.data(),
                     &modes[at], atRings.data());
        multiplyRows(across, through, through, atRings.data(), m_depthModes.byMode.data(),
                     &field[at]);
    }
    (*m_hartley)(field.data(), field.data());
}

template <typename Scale>
void SpectralGrid::inModes(std::span<const double> in, std::span<double> scratch,
                           std::span<double> out, const Scale &scale) const
{
    const int turn = angles.size();
    const int across = rings.size();
    const int through = depths.size();
    const int section = this->section();
    multiplyRows(turn, turn, section, m_angleModes.byMode.data(), in.data(), scratch.data());
    for (int mode = 0; mode < turn; ++mode) {
        double *own = &scratch[static_cast<std::size_t>(mode) * section];
        double *spare = out.data();
        const Eigenpairs &radial = m_ringModes[mode];
        multiplyRows(across, through, through, own, m_depthModes.byNode.data(), spare);
        multiplyRows(across, across, through, radial.byMode.data(), spare, own);
        for (int ring = 0; ring < across; ++ring)
#pragma omp simd
            for (int depth = 0; depth < through; ++depth)
                own[ring * through + depth] = scale(
                    own[ring * through + depth], radial.values[ring] + m_depthModes.values[depth]);
        multiplyRows(across, across, through, radial.byNode.data(), own, spare);
        multiplyRows(across, through, through, spare, m_depthModes.byMode.data(), own);
    }
    multiplyRows(turn, turn, section, m_angleModes.byNode.data(), scratch.data(), out.data());
}

void SpectralGrid::solve(double shift, std::span<const double> load, std::span<double> scratch,
                         std::span<double> out) const
{
    inModes(load, scratch, out, [=](double part, double rate) { return part / (shift + rate); });
}

std::vector<double> SpectralGrid::conduct(std::span<const double> field) const
{
    std::vector<double> weighed(field.size());
    std::vector<double> scratch(field.size());
    std::vector<double> out(field.size());
    std::ranges::transform(field, volumes, weighed.begin(), std::multiplies());
    inModes(weighed, scratch, out, std::multiplies());
    std::ranges::transform(out, volumes, out.begin(), std::multiplies());
    return out;
}

std::vector<double> SpectralGrid::sample(std::span<const double> field,
                                         std::span<const double> atAngles,
                                         std::span<const double> atRadii,
                                         std::span<const double> atDepths) const
{
    const int through = depths.size();
    const int section = this->section();
    const auto levels = static_cast<int>(atDepths.size());
    std::vector<double> sections(atAngles.size() * section);
    multiplyRows(std::ssize(atAngles), angles.size(), section, angles.weightsAt(atAngles).data(),
                 field.data(), sections.data());

    const std::vector<double> radial = rings.weightsAt(atRadii);
    const std::vector<double> axial = axialWeightsAt(atDepths);
    std::vector<double> columns(atRadii.size() * through);
    std::vector<double> values(atAngles.size() * atRadii.size() * levels);
    for (std::size_t angle = 0; angle < atAngles.size(); ++angle) {
        multiplyRows(std::ssize(atRadii), rings.size(), through, radial.data(),
                     &sections[angle * section], columns.data());
        multiplyRows(std::ssize(atRadii), through, levels, columns.data(), axial.data(),
                     values.data() + angle * atRadii.size() * levels);
    }
    return values;
}

std::vector<double> SpectralGrid::sample(std::span<const double> field,
                                         std::span<const Point2> points,
                                         std::span<const double> atDepths) const
{
    constexpr std::size_t batch = 64; // Their sections stay in cache.
    const int through = depths.size();
    std::vector<std::size_t> within;
    for (std::size_t n = 0; n < points.size(); ++n)
        if (rings.map().holds(std::hypot(points[n].x, points[n].y)))
            within.push_back(n);
    const std::vector<double> axial = axialWeightsAt(atDepths);
    std::vector<double> values(points.size() * atDepths.size());
    std::vector<double> sections(batch * section());
    std::vector<double> column(through);
    for (std::size_t first = 0; first < within.size(); first += batch) {
        const auto some = std::span(within).subspan(first, std::min(batch, within.size() - first));
        std::vector<double> atAngles;
        for (const std::size_t n : some)
            atAngles.push_back(std::atan2(points[n].y, points[n].x));
        multiplyRows(std::ssize(some), angles.size(), section(), angles.weightsAt(atAngles).data(),
                     field.data(), sections.data());
        for (std::size_t n = 0; n < some.size(); ++n) {
            const Point2 point = points[some[n]];
            multiplyRows(1, rings.size(), through,
                         rings.weightsAt(std::hypot(point.x, point.y)).data(),
                         &sections[n * section()], column.data());
            multiplyRows(1, through, static_cast<int>(atDepths.size()), column.data(), axial.data(),
                         &values[some[n] * atDepths.size()]);
        }
    }
    return values;
}

std::vector<double> SpectralGrid::axialWeightsAt(std::span<const double> atDepths) const
{
    const std::vector<double> byPlace = depths.weightsAt(atDepths);
    std::vector<double> byNode(byPlace.size());
    for (std::size_t n = 0; n < byNode.size(); ++n)
        byNode[n] = byPlace[n % atDepths.size() * depths.size() + n / atDepths.size()];
    return byNode;
}

std::vector<double> SpectralGrid::sampleOn(const SpectralGrid &other,
                                           std::span<const double> field) const
{
    return sample(field, other.angles.nodes, other.rings.nodes, other.depths.nodes);
}

} // namespace beamheat
