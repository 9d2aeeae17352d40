#include "heat/scan/spectral/LatentLinks.h"

#include "heat/scan/spectral/GridModes.h"

#include <numeric>
#include <utility>

namespace beamheat {
namespace {

constexpr std::array<double, 4> wholeSides{1, 1, 1, 1};

} // namespace

LatentLinks::LatentLinks(const HeatProblem &problem, const LayerTables &tables,
                         const LatentGrid &grid)
    : volumes(grid.size()), toFront(grid.size()), toBack(grid.size()),
      pulls(grid.size() / grid.depths.size()), m_problem(problem), m_tables(tables), m_grid(grid),
      m_within(grid.size())
{
    const LatentAxis &behind = grid.behind;
    const LatentAxis &aside = grid.aside;
    grid.forEachNode([&](int n, std::array<int, 3> node) {
        const auto [i, j, k] = node;
        const double area = behind.lengths[i] * aside.lengths[j];
        volumes[n] = area * grid.depths.lengths[k];
        toFront[n] = k > grid.partOf(k).first ? area * grid.depths.links[k] : 0;
        toBack[n] = k < grid.partOf(k).last() ? area * grid.depths.links[k + 1] : 0;
    });
    own.resize(grid.size());
    for (int column = 0; column < std::ssize(pulls); ++column)
        linkColumn(column, wholeSides);
    for (const Face face : {Face::Front, Face::Back, Face::Rim, Face::Bore})
        if (const std::optional<int> index = grid.nodeOn(problem, face);
            index && !problem.boundaries[face].at(0, 0).insulates())
            addFace(face, *index);
    for (const LatentGrid::Part &part : std::span(grid.parts).subspan(1))
        addContact(part.first);
    m_fixedSurfaces = m_surfaces.size();
    const std::vector<double> cold(grid.size());
    renew(cold, cold);
    findHolds();
}

void LatentLinks::linkColumn(int column, const std::array<double, 4> &sides)
{
    const LatentGrid &grid = m_grid;
    const int i = column / grid.aside.size();
    const int j = column % grid.aside.size();
    const double along = grid.widthsAlong[j];
    const double across = grid.behind.lengths[i];
    pulls[column] = {
        sides[0] * along * grid.behind.links[i], sides[1] * along * grid.behind.links[i + 1],
        sides[2] * across * grid.aside.links[j], sides[3] * across * grid.aside.links[j + 1]};
    const double inPlane = std::reduce(pulls[column].begin(), pulls[column].end());
    for (int k = 0, n = column * grid.depths.size(); k < grid.depths.size(); ++k, ++n) {
        const LatentGrid::Part &part = grid.partOf(k);
        own[n] = m_within[n] = (k > part.first ? toFront[n] : 0) +
                               (k < part.last() ? toBack[n] : 0) +
                               grid.thicknessesInPlane[k] * inPlane;
    }
}

void LatentLinks::cutBy(const WallCuts &walls)
{
    constexpr double leastShare = 0.05; // A sliver follows its neighbours anyway.
    for (const int column : std::exchange(m_cutColumns, {}))
        linkColumn(column, wholeSides);
    m_surfaces.resize(m_fixedSurfaces);
    for (const WallCut &cut : walls.cuts) {
        const double share = std::max(cut.share, leastShare);
        std::array<double, 4> sides = cut.sides;
        for (double &side : sides)
            side /= share;
        linkColumn(m_cutColumns.emplace_back(cut.column), sides);
        if (cut.length > 0 && !m_problem.boundaries[cut.wall].at(0, 0).insulates())
            addWall(cut, share);
    }
}

void LatentLinks::addWall(const WallCut &cut, double share)
{
    const LatentGrid &grid = m_grid;
    for (int k = 0; k < grid.depths.size(); ++k)
        addSurface(cut.wall, cut.column * grid.depths.size() + k,
                   cut.length * grid.depths.lengths[k] / share);
}

void LatentLinks::addSurface(Face face, int node, double area)
{
    m_surfaces.push_back({node, m_grid.places[node % m_grid.depths.size()].layer, area,
                          &m_problem.boundaries[face], overConduction * m_within[node] / area});
}

void LatentLinks::findHolds()
{
    hold = own;
    for (const bool isOnward : {true, false}) {
        double pivot = 1; // No link leads from one column to the next.
        for (int step = 0; step < m_grid.size(); ++step) {
            const int n = isOnward ? step : m_grid.size() - 1 - step;
            const double yielded = std::pow((isOnward ? toFront : toBack)[n], 2) / pivot;
            hold[n] -= yielded;
            pivot = own[n] - yielded;
        }
    }
}

void LatentLinks::addFace(Face face, int index)
{
    const LatentGrid &grid = m_grid;
    grid.forEachNode([&](int n, std::array<int, 3> node) {
        const auto [i, j, k] = node;
        if ((isFlat(face) ? k : j) != index)
            return;
        const double area =
            grid.behind.lengths[i] *
            (isFlat(face) ? grid.aside.lengths[j]
                          : grid.depths.lengths[k] * (grid.aside.nodes[j] - grid.start.axis()) /
                                grid.start.radius());
        addSurface(face, n, area);
    });
}

void LatentLinks::addContact(int depth)
{
    const LatentGrid &grid = m_grid;
    const double transfer = grid.depths.links[depth] / m_tables.main().rise(0).slope;
    grid.forEachNode([&](int n, std::array<int, 3> node) {
        const auto [i, j, k] = node;
        if (k == depth || k + 1 == depth)
            m_surfaces.push_back({n, grid.places[k].layer,
                                  grid.behind.lengths[i] * grid.aside.lengths[j], nullptr, transfer,
                                  k == depth});
    });
}

void LatentLinks::renew(std::span<const double> solid, std::span<const double> added)
{
    constexpr double leastChange = 1e-4; // K. A secant over less is lost in rounding.
    for (const Surface &surface : m_surfaces)
        own[surface.node] = m_within[surface.node];
    for (Surface &surface : m_surfaces) {
        const int n = surface.node;
        const KirchhoffTable &table = m_tables[surface.layer];
        const double before = table.rise(solid[n]).value;
        const auto [after, tangent] = table.rise(solid[n] + added[n]);
        const double slope =
            std::abs(after - before) > leastChange ? (after - before) / added[n] : tangent;
        if (!surface.face) {
            surface.rate = surface.area * surface.transfer * slope;
            (surface.isBehind ? toFront : toBack)[n] = surface.rate;
        } else if (const Exposure &exposure = surface.face->at(0, 0); exposure.heldRise) {
            surface.rate = surface.area * surface.transfer;
        } else {
            const double first = m_problem.initial() + before;
            const double second = m_problem.initial() + after;
            surface.rate = surface.area * slope *
                           (exposure.convection + exposure.radiation * (first + second) *
                                                      (first * first + second * second));
        }
        own[n] += surface.rate;
    }
}

bool LatentLinks::hasHeldNode() const
{
    return std::ranges::any_of(m_surfaces, [](const Surface &surface) {
        return surface.face && surface.face->at(0, 0).heldRise;
    });
}

std::vector<double> LatentLinks::lossRates(std::span<const double> added,
                                           std::span<const double> shares,
                                           std::span<double> unbalanced) const
{
    std::vector<double> rates(m_problem.heatCase.boundaries.size());
    for (const Surface &surface : m_surfaces) {
        if (!surface.face)
            continue;
        const int n = surface.node;
        const double rest = surface.face->at(0, 0).heldRise ? std::exchange(unbalanced[n], 0) : 0;
        rates[surface.face->owners().front()] +=
            m_grid.copies * shares[n / m_grid.depths.size()] * (surface.rate * added[n] + rest);
    }
    return rates;
}

} // namespace beamheat
