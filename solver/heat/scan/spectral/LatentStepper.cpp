#include "heat/scan/spectral/LatentStepper.h"

#include <numeric>

namespace beamheat {
namespace {

const Material &meltingMaterial(const HeatProblem &problem)
{
    return problem.heatCase.layers.front().material;
}

void reversePlanes(std::vector<double> &values, std::ptrdiff_t plane)
{
    for (auto first = values.begin(), last = values.end() - plane; first < last;
         first += plane, last -= plane)
        std::swap_ranges(first, first + plane, last);
}

} // namespace

LatentStepper::LatentStepper(const SpectralMedium &medium, std::shared_ptr<const LatentGrid> grid,
                             double errorShare)
    : m_medium(medium), m_problem(medium.problem), m_table(medium.tables[0]),
      m_grid(std::move(grid)), m_system(*m_grid), m_errorShare(errorShare),
      m_followedUntil(followedUntil(m_problem)),
      m_melting(m_table.potentialAt(meltingRiseOf(m_problem)).value),
      m_latent(meltingMaterial(m_problem).density * meltingMaterial(m_problem).latentHeat),
      m_fronts(m_grid->size())
{
    constexpr double leastShare = 0.2; // Of the tolerance.
    m_leastSpread = leastShare * m_problem.heatCase.run.tolerance * m_melting;
    for (std::vector<double> *room :
         {&m_solidHeat, &m_solidRise, &m_sensible, &m_load, &m_residual, &m_push})
        room->resize(m_grid->size());
}

LatentField LatentStepper::unmelted(double time) const
{
    const Beam &beam = m_problem.heatCase.beams.front();
    const Point2 way =
        beam.path ? Point2{beam.path->to.x - beam.position.x, beam.path->to.y - beam.position.y}
                  : beam.position;
    const std::vector<double> zeros(m_grid->size());
    return {.grid = m_grid,
            .centre = poseInSample(beam, 0, std::clamp(time, beam.start, m_followedUntil)).centre,
            .heading = rotated({1, 0}, std::atan2(way.y, way.x)),
            .added = {zeros, zeros},
            .addedBefore = {zeros, zeros}};
}

LatentField LatentStepper::placedAfter(LatentField &last, double time, double span) const
{
    const Case &heatCase = m_problem.heatCase;
    const Point2 centre =
        poseInSample(heatCase.beams.front(), 0, std::min(time, m_followedUntil)).centre;
    const double moved =
        (centre.x - last.centre.x) * last.heading.x + (centre.y - last.centre.y) * last.heading.y;
    constexpr double rounding = 1e-9;
    const bool turns = moved < -rounding * heatCase.sample.radius;
    if (turns && last.lastSpan > 0)
        for (std::vector<double> *values : {&last.added.potential, &last.added.heat, &last.excess})
            reversePlanes(*values, m_grid->plane());
    last.lastSpan = turns ? 0 : last.lastSpan;
    return {.grid = m_grid,
            .centre = centre,
            .heading = turns ? Point2{-last.heading.x, -last.heading.y} : last.heading,
            .lastSpan = span,
            .speed = std::abs(moved) / span,
            .melting = m_melting,
            .leastSpread = m_leastSpread,
            .lostThrough = last.lostThrough};
}

void LatentStepper::sampleSolid(const SpectralField &field, const LatentField &next)
{
    m_solid = SpectralPicture(field, m_medium).solidValues(next.points(), m_grid->depthsInLayer());
    for (std::size_t n = 0; n < m_solid.size(); ++n) {
        m_solidRise[n] = m_medium.blend[0].rise(m_solid[n]).value;
        m_solid[n] = m_table.potentialAt(m_solidRise[n]).value;
    }
    m_table.heats(m_solid, m_solidHeat, m_sensible);
}

void LatentStepper::spreadFronts(std::span<const double> excess)
{
    const LatentGrid &grid = *m_grid;
    const std::array sizes{grid.behind.size(), grid.aside.size(), grid.depths.size()};
    const std::array strides{grid.plane(), sizes[2], 1};
    grid.forEachNode([&](int n, std::array<int, 3> node) {
        const double least = m_leastSpread * m_leastSpread;
        SpreadFront squares{least, least, least / 2};
        double weights = least;
        for (std::size_t axis = 0; axis < node.size(); ++axis) {
            // Beyond a face or the mirror plane stands the image of the node within.
            const bool isFirst = node[axis] == 0;
            const bool isLast = node[axis] + 1 == sizes[axis];
            const auto [low, high] = std::minmax({excess[n + (isFirst ? 1 : -1) * strides[axis]],
                                                  excess[n + (isLast ? -1 : 1) * strides[axis]]});
            const double below = std::pow(std::max(excess[n] - low, 0.0), 2);
            const double above = std::pow(std::max(high - excess[n], 0.0), 2);
            squares.below += below;
            squares.above += above;
            squares.middle += isFirst || isLast ? above : (above + below) / 2;
            weights += above + below;
        }
        // Melt under a heated face has the gradient that its light makes without latent heat.
        if (const int within = node[2] == 0 ? n + 1 : n - 1;
            node[2] == 0 || node[2] + 1 == sizes[2])
            squares.above += std::pow(std::max(m_solid[n] - m_solid[within], 0.0), 2);
        m_fronts[n] = {std::sqrt(squares.below), std::sqrt(squares.above),
                       squares.middle / weights};
    });
}

void LatentStepper::findHeat(LatentField &next)
{
    std::vector<double> &heat = next.added.heat;
    std::ranges::transform(m_solid, next.added.potential, next.excess.begin(), std::plus());
    m_table.heats(next.excess, heat, m_sensible);
    for (std::size_t n = 0; n < heat.size(); ++n) {
        const double excess = next.excess[n] -= m_melting;
        heat[n] -= m_solidHeat[n];
        m_system.capacity[n] = m_sensible[n];
        m_system.softness[n] = 1;
        if (excess <= -m_fronts[n].below)
            continue;
        heat[n] += m_latent * m_fronts[n].shareAt(excess);
        m_system.capacity[n] += m_latent * m_fronts[n].slopeAt(excess);
        const double inertia = m_system.inertia()[n];
        m_system.softness[n] = (1 + inertia * m_sensible[n]) / (1 + inertia * m_system.capacity[n]);
    }
}

std::vector<double> LatentStepper::addLossesOf(const LatentField &next)
{
    const LatentGrid &grid = *m_grid;
    std::vector<double> rates(m_problem.heatCase.boundaries.size());
    const std::size_t count = grid.depths.size();
    for (const int side : {0, 1}) {
        if (grid.cooling[side] == 0)
            continue;
        const FaceMap &map = m_problem.boundaries[side == 0 ? Face::Front : Face::Back];
        const Exposure &exposure = map.at(0, 0);
        const auto lossAt = [&](double rise) {
            const double hot = m_problem.initial() + rise;
            return std::pair(exposure.convection * rise +
                                 exposure.radiation * hot * hot * hot * hot,
                             exposure.convection + 4 * exposure.radiation * hot * hot * hot);
        };
        for (std::size_t column = 0; column < m_system.losses.size(); ++column) {
            const std::size_t n = column * count + side * (count - 1);
            const double area = m_system.volumes()[n] / grid.depths.lengths[n % count];
            const double inSystem = area * grid.cooling[side] * next.added.potential[n];
            double loss = inSystem;
            if (!exposure.heldRise) {
                const auto [rise, perPotential] = m_table.rise(next.excess[n] + m_melting);
                const auto [flux, slope] = lossAt(rise);
                loss = area * (flux - lossAt(m_solidRise[n]).first);
                m_system.losses[column][side] = area * (slope * perPotential - grid.cooling[side]);
            }
            m_residual[n] -= loss - inSystem;
            rates[map.owners().front()] += 2 * loss; // With the other half.
        }
    }
    return rates;
}

double LatentStepper::yieldToPush(LatentField &next, bool isWary) const
{
    double largest = 0;
    for (std::size_t n = 0; n < m_push.size(); ++n) {
        const SpreadFront &front = m_fronts[n];
        const double excess = next.excess[n];
        largest = std::max(largest, std::abs(m_push[n]));
        if (std::max(excess, excess + m_push[n]) <= -front.below) {
            next.added.potential[n] += m_push[n];
            continue;
        }
        const double inertia = m_system.inertia()[n];
        const double latent = inertia * m_latent / (1 + inertia * m_sensible[n]);
        const double reached =
            front.excessFor(excess + latent * front.shareAt(excess) + m_push[n], latent);
        const bool passes =
            excess * reached < 0 && std::abs(excess) > 2 * std::abs(front.steepest());
        next.added.potential[n] += (isWary && passes ? front.steepest() : reached) - excess;
    }
    return largest;
}

/// By Newton's method.
bool LatentStepper::settle(LatentField &next, double scale)
{
    constexpr int mostIterations = 60;
    constexpr double reduction = 0.1; // About what the bend of a front leaves of a push.
    // What a push leaves, over its size, unless it has carried a node across a change of phase.
    constexpr double leftShare = 0.3;
    bool isWary = false;
    double lastPush = HUGE_VAL;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        m_system.apply(next.added.heat, next.added.potential, m_residual);
        std::ranges::transform(m_load, m_residual, m_residual.begin(), std::minus());
        addLossesOf(next);
        if (!std::isfinite(std::reduce(m_residual.begin(), m_residual.end())))
            return false;
        m_system.solve(m_residual, reduction, m_push);
        const double push = yieldToPush(next, isWary);
        // Nodes that are flung to and fro across the melting point would never settle.
        isWary |= push > lastPush / 2;
        lastPush = push;
        findHeat(next);
        if (leftShare * push <= m_errorShare * scale)
            return true;
    }
    return false;
}

bool LatentStepper::follow(SpectralField &field, double span, bool followsEdge)
{
    constexpr double nearShare = 0.7; // Between nodes, or at a top hat's edge, it may be hotter.
    if (!field.latent && std::ranges::max(field.potential) < nearShare * m_melting)
        return true;
    const double now = field.now.seconds();
    LatentField last = field.latent ? *field.latent : unmelted(now - span);
    LatentField next = placedAfter(last, now, span);
    sampleSolid(field, next);
    if (!field.latent) {
        if (std::ranges::max(m_solid) < m_melting)
            return true;
        last.excess = m_solid;
    }
    spreadFronts(last.excess);

    constexpr double mostRatio = 8; // A far shorter step has a slope that is all noise.
    const double ratio = followsEdge || span > mostRatio * last.lastSpan ? 0 : span / last.lastSpan;
    m_system.prepare((1 + 2 * ratio) / (1 + ratio) / span, next.speed,
                     m_table.heat(m_melting).slope);
    // The guess goes on as the last step went, in the potential or, where a node melts, its heat.
    const double onward = std::min(ratio, 1.0);
    next.added = last.added;
    next.excess.resize(m_push.size());
    for (std::size_t n = 0; n < m_load.size(); ++n)
        next.added.potential[n] +=
            onward * (last.added.potential[n] - last.addedBefore.potential[n]);
    findHeat(next);
    for (std::size_t n = 0; n < m_load.size(); ++n) {
        const double heat = last.added.heat[n];
        const double before = last.addedBefore.heat[n];
        m_load[n] = m_system.volumes()[n] / span *
                    ((1 + ratio) * heat - ratio * ratio / (1 + ratio) * before);
        const double inertia = m_system.inertia()[n];
        m_push[n] = inertia * (heat + onward * (heat - before) - next.added.heat[n]) /
                    (1 + inertia * m_sensible[n]);
    }
    yieldToPush(next, false);
    findHeat(next);
    if (!settle(next, std::max(field.largestPotential, m_melting)))
        return false;

    next.lossRates = addLossesOf(next);
    addLosses(next.lostThrough, span / 2, last.lossRates);
    addLosses(next.lostThrough, span / 2, next.lossRates);
    for (std::size_t n = 0; n < m_load.size(); ++n)
        next.integratedRise += 2 * m_system.volumes()[n] *
                               (m_table.rise(next.excess[n] + m_melting).value - m_solidRise[n]);
    // Under the mean power of a train, what the last pulse's melt has left is soon gone.
    constexpr double goneShare = 0.01; // Of the tolerance.
    if (field.averages &&
        next.largest() < goneShare * m_problem.heatCase.run.tolerance * m_melting &&
        std::ranges::max(next.excess) < 0) {
        field.latent.reset();
        return true;
    }
    next.addedBefore = std::move(last.added);
    field.latent = std::make_shared<const LatentField>(std::move(next));
    return true;
}

} // namespace beamheat
