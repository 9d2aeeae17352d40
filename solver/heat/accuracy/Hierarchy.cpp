#include "heat/accuracy/Hierarchy.h"

namespace beamheat {
namespace {

constexpr int correctionPoints = 4;
constexpr int checkingPoints = 6; ///< Their polynomial shows the error of the finest mesh's,
constexpr double errorPerCheck =
    0.5; ///< which at a spot's summit is just under this share of their distance.
constexpr int spotPoints = 6; ///< A mean evens out the errors of interpolation.

/// Calls `visit(first node, count of levels)` for each line along z that this rank owns.
template <typename Visit>
void forEachColumn(const Grid &grid, const Visit &visit)
{
    const Slab owned = grid.ringsAndWalls(grid.ranks.rank());
    for (auto ring = static_cast<int>(owned.first); ring < owned.end(); ++ring)
        for (int sector = 0; sector < grid.mesh.sectors; ++sector)
            visit(Node{ring, sector, 0},
                  grid.mesh.slices() + (grid.slab.contains(ring) ? grid.mesh.planes() : 0));
}

} // namespace

Hierarchy::Hierarchy(const HeatProblem &problem, const MeshFamily &family,
                     const Communicator &ranks, double resolution, int threads)
    : m_problem(problem), m_threads(threads),
      m_scheme(Scheme::forProblem(problem, family.alignsAngularEdges()))
{
    for (const int each : m_scheme.multiples)
        m_grids.emplace_back(family.mesh(resolution, each), ranks);
    for (int level = 0; level < m_scheme.coarser(); ++level) {
        m_down.emplace_back(finestGrid(), grid(level), points());
        m_up.emplace_back(grid(level), finestGrid(), correctionPoints);
        m_toCoarsest.emplace_back(grid(level), grid(0), correctionPoints);
    }
}

void Hierarchy::stopCorrecting()
{
    m_scheme = m_scheme.withoutCorrection();
    m_corrects = false;
}

void Hierarchy::addLevel(Estimate &estimate, int level, double difference) const
{
    estimate.value += m_scheme.correction[level] * difference;
    estimate.discrepancy += m_scheme.discrepancy[level] * difference;
    estimate.step = difference;
}

const std::vector<Stencil> &Hierarchy::spotStencils(const Place &place) const
{
    std::vector<Stencil> &stencils = m_spots[{place.r, place.theta, place.z, place.spotRadius}];
    while (std::ssize(stencils) < size())
        stencils.push_back(
            stencilAt(m_grids[stencils.size()], place, std::min(points(), spotPoints)));
    return stencils;
}

Hierarchy::Estimate Hierarchy::readSpot(const Place &place)
{
    std::vector<double> means;
    for (const Stencil &stencil : spotStencils(place)) {
        const std::size_t level = means.size();
        means.push_back(evaluate(m_grids[level], *solutions[level], std::vector{stencil}).front());
    }
    return extrapolate(means);
}

std::vector<Hierarchy::Estimate> Hierarchy::read(const std::vector<Place> &places)
{
    std::vector<Place> centres = places;
    for (Place &centre : centres)
        centre.spotRadius = 0;
    std::vector<Estimate> estimates = readPoints(centres);
    for (std::size_t n = 0; n < places.size(); ++n)
        if (places[n].spotRadius > 0)
            estimates[n] = readSpot(places[n]);
    return estimates;
}

std::vector<Hierarchy::Estimate> Hierarchy::readPoints(const std::vector<Place> &places)
{
    const std::size_t count = places.size();
    std::vector<Stencil> onFinest;
    onFinest.reserve(count * (size() + 1));
    for (const Place &place : places)
        onFinest.push_back(stencilAt(finestGrid(), place, points()));
    std::vector<std::vector<double>> coarse;
    for (int level = 0; level < m_scheme.coarser(); ++level) {
        std::vector<Stencil> stencils;
        for (const Place &place : places) {
            stencils.push_back(stencilAt(grid(level), place, correctionPoints));
            onFinest.push_back(m_down[level].pullBack(stencils.back()));
        }
        coarse.push_back(evaluate(grid(level), *solutions[level], stencils));
    }
    const std::size_t firstCheck = onFinest.size();
    for (std::size_t n = 0; size() > 1 && n < count; ++n)
        onFinest.push_back(stencilAt(finestGrid(), places[n], checkingPoints));
    const std::vector<double> fine = evaluate(finestGrid(), finest(), onFinest);

    std::vector<Estimate> estimates;
    for (std::size_t n = 0; n < count; ++n) {
        const Potential *potential =
            m_problem.potentials.empty() ? nullptr : &m_problem.potentials[places[n].layer];
        const auto smooth = [&](double rise) { return potential ? potential->of(rise) : rise; };
        Estimate &estimate = estimates.emplace_back(Estimate{smooth(fine[n]), fine[n]});
        for (int level = 0; level < m_scheme.coarser(); ++level)
            addLevel(estimate, level,
                     smooth(fine[(level + 1) * count + n]) - smooth(coarse[level][n]));
        // The finest mesh's interpolation is in every extrapolation alike, so they cannot show it.
        if (size() > 1)
            estimate.discrepancy +=
                errorPerCheck *
                std::copysign(smooth(fine[firstCheck + n]) - smooth(fine[n]), estimate.discrepancy);
        if (!potential)
            continue;
        estimate.value = potential->riseAt(estimate.value);
        estimate.discrepancy /= potential->slopeAt(estimate.value);
        estimate.step /= potential->slopeAt(estimate.value);
    }
    return estimates;
}

std::vector<int> Hierarchy::levelsRead() const
{
    std::vector<int> levels{size() - 1};
    for (int level = 0; level < m_scheme.coarser(); ++level)
        if (m_scheme.correction[level] != 0)
            levels.push_back(level);
    return levels;
}

std::vector<WeightedNodes> Hierarchy::differences(const Place &place,
                                                  const std::vector<double> &shares) const
{
    std::vector<WeightedNodes> sums(size());
    for (int level = 0; level < m_scheme.coarser(); ++level) {
        if (shares[level] != 0 && place.spotRadius > 0) {
            sums.back().add(finestGrid(), spotStencils(place).back(), shares[level]);
            sums[level].add(grid(level), spotStencils(place)[level], -shares[level]);
        } else if (shares[level] != 0) {
            const Stencil coarse = stencilAt(grid(level), place, correctionPoints);
            sums.back().add(finestGrid(), m_down[level].pullBack(coarse), shares[level]);
            sums[level].add(grid(level), coarse, -shares[level]);
        }
    }
    return sums;
}

std::vector<WeightedNodes> Hierarchy::nodesOf(const Place &place) const
{
    std::vector<WeightedNodes> sums = differences(place, m_scheme.correction);
    sums.back().add(finestGrid(), place.spotRadius > 0 ? spotStencils(place).back()
                                                       : stencilAt(finestGrid(), place, points()));
    return sums;
}

std::vector<WeightedNodes> Hierarchy::nodesOfDiscrepancy(const Place &place) const
{
    return differences(place, m_scheme.discrepancy);
}

double Hierarchy::shareBefore(int level) const
{
    double before = 0;
    double all = 0;
    for (int n = 0; n < size(); ++n) {
        const auto cells = static_cast<double>(grid(n).mesh.cells());
        before += n < level ? cells : 0;
        all += cells;
    }
    return before / all;
}

Hierarchy::Estimate Hierarchy::extrapolate(std::span<const double> values) const
{
    Estimate estimate{values.back(), values.back()};
    for (int level = 0; level < m_scheme.coarser(); ++level)
        addLevel(estimate, level, values.back() - values[level]);
    return estimate;
}

std::pair<Energy, Hierarchy::Estimate> Hierarchy::totals()
{
    const Solution::Totals fine = finest().totals();
    Energy energy = fine.energy;
    Estimate mean{fine.mean, fine.mean};
    for (int level = 0; level < m_scheme.coarser(); ++level) {
        const Solution::Totals coarse = solutions[level]->totals();
        Energy difference = fine.energy;
        accumulate(difference, -1, coarse.energy);
        accumulate(energy, m_scheme.correction[level], difference);
        addLevel(mean, level, fine.mean - coarse.mean);
    }
    return {energy, mean};
}

void Hierarchy::markZones(double time)
{
    const RoughEdges &edges = m_problem.roughEdges;
    m_zones.resize(m_scheme.coarser());
    m_uncorrected.clear();
    for (int level = 0; level < m_scheme.coarser(); ++level) {
        const Grid &on = grid(level);
        m_zones[level].assign(on.nodes(), Zone::Singular); // What no node uses stays so.
        forEachColumn(on, [&](Node node, int levels) {
            const Place line = on.placeOf(node);
            const Zone least =
                edges.besideBeamEdge(line.r, line.theta, time) ? Zone::Sharp : Zone::Smooth;
            const bool near = edges.nearBoundaryEdge(line.r, line.theta);
            for (; node.level < levels; ++node.level)
                m_zones[level][on.indexOf(node)] =
                    near ? std::max(least, edges.zoneAt(line.r, line.theta, on.depth(node.level)))
                         : least;
        });
    }
    if (!edges.hasSharpBeams())
        return;
    const Grid &fine = finestGrid();
    forEachColumn(fine, [&](Node node, int levels) {
        if (edges.besideBeamEdge(fine.radius(node.ring), fine.angle(node.sector), time))
            for (; node.level < levels; ++node.level)
                m_uncorrected.push_back(fine.indexOf(node));
    });
}

std::array<double, 2> Hierarchy::largest(int level) const
{
    std::array<double, 3> found{};
    const std::span<const double> values = m_fields[level].span();
    for (std::size_t index = 0; index < values.size(); ++index)
        if (double &most = found[static_cast<int>(m_zones[level][index])];
            std::abs(values[index]) > most)
            most = std::abs(values[index]);
    finestGrid().ranks.max(found);
    return {found[0], found[1]};
}

template <typename Visit>
void Hierarchy::withPotentials(int level, const Visit &visit) const
{
    if (m_problem.potentials.empty())
        return;
    const Grid &on = grid(level);
    std::vector<const Potential *> ofLevels(on.mesh.slices() + on.mesh.planes());
    for (int n = 0; n < std::ssize(ofLevels); ++n)
        ofLevels[n] = &m_problem.potentials[on.layerOf(n)];
    forEachColumn(on, [&](Node node, int levels) {
        for (; node.level < levels; ++node.level)
            visit(*ofLevels[node.level], on.indexOf(node));
    });
}

std::span<double> Hierarchy::field(double time, std::array<Estimate, 2> &worst,
                                   const ZoneMarker &mark)
{
    if (size() > 1 &&
        (m_fields.empty() || mark || (m_problem.moves && m_problem.roughEdges.hasSharpBeams())))
        markZones(time);
    while (m_fields.size() < m_grids.size())
        m_fields.emplace_back(m_grids[m_fields.size()].nodes());
    const std::span<double> fine = m_fields.back().span();
    finest().readNodes(fine);
    const int coarser = m_scheme.coarser();
    if (coarser == 0)
        return fine;

    withPotentials(coarser, [&](const Potential &potential, std::int64_t n) {
        fine[n] = potential.of(fine[n]);
    });
    std::vector<std::vector<float>> slopes(coarser);
    // Each coarser field becomes its own values less the finest's: -c.
    for (int level = 0; level < coarser; ++level) {
        solutions[level]->readNodes(m_fields[level].span());
        if (mark)
            mark(grid(level), m_fields[level].span(), m_zones[level]);
        const std::span<double> own = m_fields[level].span();
        slopes[level].resize(m_problem.potentials.empty() ? 0 : own.size());
        withPotentials(level, [&](const Potential &potential, std::int64_t n) {
            slopes[level][n] = static_cast<float>(potential.slopeAt(own[n]));
            own[n] = potential.of(own[n]);
        });
        m_down[level].add(fine, -1, m_fields[level].span(), m_threads);
    }
    // Where the meshes cut a top hat's edge each in its own way, a correction is only noise.
    std::vector<double> uncorrected(m_uncorrected.size());
    for (std::size_t n = 0; n < uncorrected.size(); ++n)
        uncorrected[n] = fine[m_uncorrected[n]];
    for (int level = 0; level < coarser; ++level)
        if (m_scheme.correction[level] != 0)
            m_up[level].add(m_fields[level].span(), -m_scheme.correction[level], fine, m_threads);
    for (std::size_t n = 0; n < uncorrected.size(); ++n)
        fine[m_uncorrected[n]] = uncorrected[n];
    const std::span<double> discrepancies = m_fields[0].span();
    for (double &value : discrepancies)
        value *= m_scheme.discrepancy[0];
    for (int level = 1; level < coarser; ++level)
        if (m_scheme.discrepancy[level] != 0)
            m_toCoarsest[level].add(m_fields[level].span(), m_scheme.discrepancy[level],
                                    discrepancies, m_threads);

    withPotentials(coarser, [&](const Potential &potential, std::int64_t n) {
        fine[n] = potential.riseAt(fine[n]);
    });
    for (const int level : {0, coarser - 1})
        withPotentials(level, [&, own = m_fields[level].span()](const Potential &, std::int64_t n) {
            own[n] /= slopes[level][n];
        });

    const std::array<double, 2> discrepancy = largest(0);
    const std::array<double, 2> step = largest(coarser - 1);
    for (const int zone : {0, 1})
        worst[zone] = {.discrepancy = discrepancy[zone], .step = step[zone]};
    return fine;
}

} // namespace beamheat
