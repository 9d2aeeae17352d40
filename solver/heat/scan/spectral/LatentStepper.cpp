#include "heat/scan/spectral/LatentStepper.h"

#include <numeric>

namespace beamheat {

LatentStepper::LatentStepper(const SpectralMedium &medium, std::shared_ptr<const LatentGrid> grid,
                             double errorShare)
    : m_medium(medium), m_problem(medium.problem), m_tables(medium.tables), m_grid(std::move(grid)),
      m_system(m_problem, m_tables, *m_grid), m_errorShare(errorShare),
      m_melting(m_tables.main().potentialAt(m_problem.riseToMelt).value), m_fronts(m_grid->size())
{
    for (std::vector<double> *room : {&m_solidHeat, &m_load, &m_residual, &m_push})
        room->resize(m_grid->size());
}

std::shared_ptr<LatentField> LatentStepper::placed(const SpectralField &field, double span,
                                                   std::optional<TrackFrame> &frame) const
{
    constexpr double nearShare = 0.7; // Between nodes, or at a top hat's edge, it may be hotter.
    if (!frame && m_tables.highest(field.grid->depths, field.potential) < nearShare * m_melting)
        return nullptr;
    const double now = field.now.seconds();
    if (!frame)
        frame.emplace(m_problem, now - span);
    const auto [distance, turns] = frame->moveOn(m_problem, now);
    auto melt = std::make_shared<LatentField>(
        LatentField{.grid = m_grid,
                    .frame = *frame,
                    .walls = WallCuts(*m_grid, *frame, m_problem.heatCase.sample),
                    .lastSpan = span,
                    .speed = distance / span,
                    .hasTurned = turns});
    std::vector<double> &solid = melt->solid =
        SpectralPicture(field, m_medium).solidValuesOn(*melt);
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        const KirchhoffTable &table = m_tables[part.layer];
        const KirchhoffTable &blend = m_medium.blend[part.layer];
        for (int n = first; n < end; ++n)
            solid[n] = table.potentialAt(blend.rise(solid[n]).value).value;
    });
    return melt;
}

LatentStepper::Shared LatentStepper::unmelted(const LatentField &next) const
{
    LatentField melt = next;
    melt.excess = melt.solid;
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        for (int n = first; n < end; ++n)
            melt.excess[n] -= part.melting;
    });
    if (std::ranges::max(melt.excess) < 0)
        return nullptr;
    const std::vector<double> zeros(m_grid->size());
    melt.added = melt.addedBefore = {zeros, zeros};
    melt.lastSpan = 0;
    return std::make_shared<const LatentField>(std::move(melt));
}

void LatentStepper::spreadFronts(std::span<const double> excess, std::span<const double> solid)
{
    const LatentGrid &grid = *m_grid;
    const std::array strides{grid.plane(), grid.depths.size(), 1};
    grid.forEachNode([&](int n, std::array<int, 3> node) {
        const LatentGrid::Part &part = grid.partOf(node[2]);
        if (part.latent == 0)
            return;
        constexpr double coldShare = 0.4; // Of the melting point's potential. No hat reaches it.
        if (std::max(excess[n] + part.melting, solid[n]) < coldShare * part.melting) {
            m_fronts[n] = {part.leastSpread, part.leastSpread, 0.5};
            return;
        }
        node[2] -= part.first;
        const std::array sizes{grid.behind.size(), grid.aside.size(), part.count};
        const double least = part.leastSpread * part.leastSpread;
        SpreadFront squares{least, least, least / 2};
        double weights = least;
        for (std::size_t axis = 0; axis < node.size(); ++axis) {
            // Beyond a face, a contact or a mirror plane stands the image of the node within.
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
            squares.above += std::pow(std::max(solid[n] - solid[within], 0.0), 2);
        m_fronts[n] = {std::sqrt(squares.below), std::sqrt(squares.above),
                       squares.middle / weights};
    });
}

void LatentStepper::findHeat(LatentField &next)
{
    std::vector<double> &heat = next.added.heat;
    std::ranges::transform(next.solid, next.added.potential, next.excess.begin(), std::plus());
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        m_tables[part.layer].heats(std::span(next.excess).subspan(first, end - first),
                                   std::span(heat).subspan(first),
                                   std::span(m_system.sensible).subspan(first));
        for (int n = first; n < end; ++n) {
            const double excess = next.excess[n] -= part.melting;
            heat[n] -= m_solidHeat[n];
            m_system.capacity[n] = m_system.sensible[n];
            if (part.latent == 0 || excess <= -m_fronts[n].below)
                continue;
            heat[n] += part.latent * m_fronts[n].shareAt(excess);
            m_system.capacity[n] += part.latent * m_fronts[n].slopeAt(excess);
        }
    });
}

double LatentStepper::yieldToPush(LatentField &next, bool isWary) const
{
    double largest = 0;
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        for (int n = first; n < end; ++n) {
            const SpreadFront &front = m_fronts[n];
            const double excess = next.excess[n];
            largest = std::max(largest, std::abs(m_push[n]));
            if (part.latent == 0 || std::max(excess, excess + m_push[n]) <= -front.below) {
                next.added.potential[n] += m_push[n];
                continue;
            }
            const double inertia = m_system.inertia()[n];
            const double latent = inertia * part.latent / (1 + inertia * m_system.sensible[n]);
            const double reached =
                front.excessFor(excess + latent * front.shareAt(excess) + m_push[n], latent);
            const bool passes =
                excess * reached < 0 && std::abs(excess) > 2 * std::abs(front.steepest());
            next.added.potential[n] += (isWary && passes ? front.steepest() : reached) - excess;
        }
    });
    return largest;
}

/// By Newton's method.
bool LatentStepper::settle(LatentField &next, double scale)
{
    constexpr int mostIterations = 25; // Halves of the step are then the quicker.
    constexpr double reduction = 0.1;  // About what the bend of a front leaves of a push.
    // What a push leaves, over its size, unless it has carried a node across a change of phase.
    constexpr double leftShare = 0.3;
    bool isWary = false;
    double lastPush = HUGE_VAL;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        m_system.links.renew(next.solid, next.added.potential);
        findResidual(next);
        if (!std::isfinite(std::reduce(m_residual.begin(), m_residual.end())))
            return false;
        const double left = m_system.solve(m_residual, reduction, m_push);
        // A node that melts changes by less than its neighbours push it.
        for (std::size_t n = 0; n < m_push.size(); ++n)
            if (const double inertia = m_system.inertia()[n];
                m_system.capacity[n] > m_system.sensible[n])
                m_push[n] *=
                    (1 + inertia * m_system.capacity[n]) / (1 + inertia * m_system.sensible[n]);
        const double push = yieldToPush(next, isWary);
        // Nodes that are flung to and fro across the melting point would never settle.
        isWary |= push > lastPush / 2;
        lastPush = push;
        findHeat(next);
        // A solve that has stalled makes a small push too.
        if (left < 1 && std::max(leftShare, left / (1 - left)) * push <= m_errorShare * scale)
            return true;
    }
    return false;
}

/// The guess goes on as the last step went, in the potential or, where a node melts, its heat.
void LatentStepper::foresee(const LatentField &last, double ratio, LatentField &next)
{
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
        m_load[n] = m_system.links.volumes[n] / next.lastSpan *
                    ((1 + ratio) * heat - ratio * ratio / (1 + ratio) * before);
        const double inertia = m_system.inertia()[n];
        m_push[n] = inertia * (heat + onward * (heat - before) - next.added.heat[n]) /
                    (1 + inertia * m_system.sensible[n]);
    }
    yieldToPush(next, false);
    findHeat(next);
}

void LatentStepper::findResidual(const LatentField &next)
{
    m_system.apply(next.added.heat, next.added.potential, m_residual);
    std::ranges::transform(m_load, m_residual, m_residual.begin(), std::minus());
}

void LatentStepper::addTotals(const LatentField &last, LatentField &next)
{
    if (m_system.links.hasHeldNode())
        findResidual(next);
    next.lossRates = m_system.links.lossRates(next.added.potential, next.walls.shares, m_residual);
    next.lostThrough = last.lostThrough;
    addLosses(next.lostThrough, next.lastSpan / 2, last.lossRates);
    addLosses(next.lostThrough, next.lastSpan / 2, next.lossRates);
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        const KirchhoffTable &table = m_tables[part.layer];
        for (int n = first; n < end; ++n)
            next.integratedRise += m_grid->copies * next.walls.shares[n / m_grid->depths.size()] *
                                   m_system.links.volumes[n] *
                                   (table.rise(next.solid[n] + next.added.potential[n]).value -
                                    table.rise(next.solid[n]).value);
    });
}

bool LatentStepper::step(const LatentField &last, LatentField &next, double scale, bool followsEdge)
{
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        m_tables[part.layer].heats(std::span(next.solid).subspan(first, end - first),
                                   std::span(m_solidHeat).subspan(first),
                                   std::span(m_system.sensible).subspan(first));
    });
    spreadFronts(last.excess, next.solid);
    constexpr double mostRatio = 8; // A far shorter step has a slope that is all noise.
    const double span = next.lastSpan;
    const bool beginsAfresh =
        followsEdge || span > mostRatio * last.lastSpan || (next.speed == 0) != (last.speed == 0);
    const double ratio = beginsAfresh ? 0 : span / last.lastSpan;
    m_system.prepare((1 + 2 * ratio) / (1 + ratio) / span, next.speed);
    foresee(last, ratio, next);
    if (!settle(next, scale))
        return false;
    addTotals(last, next);
    next.addedBefore = last.added;
    return true;
}

/// The spectral field is taken to change steadily between them.
bool LatentStepper::stepInHalves(const LatentField &last, LatentField &next, double scale,
                                 int halvings)
{
    constexpr int mostHalvings = 3;
    next.lastSpan /= 2;
    LatentField middle = next;
    std::ranges::transform(last.solid, next.solid, middle.solid.begin(),
                           [](double before, double after) { return (before + after) / 2; });
    const auto cross = [&](const LatentField &from, LatentField &to, bool isFirst) {
        return step(from, to, scale, isFirst) ||
               (halvings < mostHalvings && stepInHalves(from, to, scale, halvings + 1));
    };
    return cross(last, middle, true) && cross(middle, next, false);
}

bool LatentStepper::follow(Shared &last, const std::shared_ptr<LatentField> &next,
                           const SpectralField &field, bool followsEdge)
{
    Shared before = last ? last : unmelted(*next);
    if (last && next->hasTurned)
        before = std::make_shared<const LatentField>(
            last->turnedTo(next->frame.before(next->speed * next->lastSpan)));
    if (!before)
        return true;
    m_system.links.cutBy(next->walls);
    const double scale = std::max(field.largestPotential, m_melting);
    if (!step(*before, *next, scale, followsEdge) && !stepInHalves(*before, *next, scale, 1))
        return false;
    // Under the mean power of a train, what the last pulse's melt has left is soon gone.
    constexpr double goneShare = 0.01; // Of the tolerance.
    const bool isGone =
        field.averages &&
        next->largest() < goneShare * m_problem.heatCase.run.tolerance * m_melting &&
        std::ranges::max(next->excess) < 0;
    last = isGone ? nullptr : next;
    return true;
}

} // namespace beamheat
