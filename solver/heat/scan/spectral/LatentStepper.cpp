#include "heat/scan/spectral/LatentStepper.h"

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/FieldTerms.h"

#include <numeric>

namespace beamheat {

LatentStepper::LatentStepper(const SpectralMedium &medium, std::shared_ptr<const LatentGrid> grid,
                             double errorShare)
    : m_medium(medium), m_problem(medium.problem), m_tables(medium.tables), m_grid(std::move(grid)),
      m_system(m_problem, m_tables, *m_grid), m_errorShare(errorShare),
      m_melting(m_tables.main().potentialAt(m_problem.riseToMelt).value), m_fronts(*m_grid)
{
    for (std::vector<double> *room : {&m_solidHeat, &m_load, &m_residual, &m_push})
        room->resize(m_grid->size());
    const Beam &beam = m_problem.heatCase.beams.front();
    if (beam.hasFaceTable() && m_grid->nodeOn(m_problem, beam.face))
        m_light.emplace(m_problem, m_tables, *m_grid);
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
        const std::span run = std::span(solid).subspan(first, end - first);
        m_medium.blend[part.layer].rises(run, run, {});
        m_tables[part.layer].potentialsAt(run, run);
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

FOR_EACH_PROCESSOR void LatentStepper::findHeat(LatentField &next, const LatentGrid::Part &part,
                                                int first, int end)
{
    const double *solid = next.solid.data();
    const double *added = next.added.potential.data();
    double *excess = next.excess.data();
    double *heat = next.added.heat.data();
    double *capacity = m_system.capacity.data();
    const double melting = part.melting;
#pragma omp simd
    for (int n = first; n < end; ++n)
        excess[n] = solid[n] + added[n];
    m_tables[part.layer].heats({excess + first, excess + end}, {heat + first, heat + end},
                               std::span(m_system.sensible).subspan(first));
    const double *below = m_fronts.below();
    double warmest = -HUGE_VAL;
#pragma omp simd reduction(max : warmest)
    for (int n = first; n < end; ++n) {
        excess[n] -= melting;
        heat[n] -= m_solidHeat[n];
        capacity[n] = m_system.sensible[n];
        warmest = greater(warmest, excess[n] + below[n]);
    }
    if (part.latent == 0 || warmest <= 0)
        return;
    for (int n = first; n < end; ++n) {
        if (excess[n] <= -below[n])
            continue;
        heat[n] += part.latent * m_fronts[n].shareAt(excess[n]);
        capacity[n] += part.latent * m_fronts[n].slopeAt(excess[n]);
    }
}

FOR_EACH_PROCESSOR double LatentStepper::yieldToPush(LatentField &next,
                                                     const LatentGrid::Part &part, int first,
                                                     int end, bool isWary)
{
    const double *push = m_push.data();
    const double *excess = next.excess.data();
    const double *below = m_fronts.below();
    double *added = next.added.potential.data();
    double largest = 0;
    double warmest = -HUGE_VAL;
#pragma omp simd reduction(max : largest, warmest)
    for (int n = first; n < end; ++n) {
        added[n] += push[n];
        largest = greaterSize(largest, push[n]);
        warmest = greater(warmest, greater(excess[n], excess[n] + push[n]) + below[n]);
    }
    for (int n = first; n < end && part.latent > 0 && warmest > 0; ++n) {
        if (std::max(excess[n], excess[n] + push[n]) <= -below[n])
            continue;
        const SpreadFront front = m_fronts[n];
        const double inertia = m_system.inertia()[n];
        const double latent = inertia * part.latent / (1 + inertia * m_system.sensible[n]);
        const double reached =
            front.excessFor(excess[n] + latent * front.shareAt(excess[n]) + push[n], latent);
        const bool passes =
            excess[n] * reached < 0 && std::abs(excess[n]) > 2 * std::abs(front.steepest());
        added[n] += (isWary && passes ? front.steepest() : reached) - excess[n] - push[n];
    }
    findHeat(next, part, first, end);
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
        double push = 0;
        m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
            push = std::max(push, yieldToPush(next, part, first, end, isWary));
        });
        // Nodes that are flung to and fro across the melting point would never settle.
        isWary |= push > lastPush / 2;
        // A solve that has stalled makes a small push too, and none foresees the light's gain.
        const double slowest = m_light && iteration > 0 ? std::max(left, push / lastPush) : left;
        lastPush = push;
        if (slowest < 1 &&
            std::max(leftShare, slowest / (1 - slowest)) * push <= m_errorShare * scale)
            return true;
    }
    return false;
}

/// The guess goes on as the last step went, in the potential or, where a node melts, its heat.
FOR_EACH_PROCESSOR void LatentStepper::foresee(const LatentField &last, double ratio,
                                               LatentField &next, const LatentGrid::Part &part,
                                               int first, int end)
{
    const double onward = std::min(ratio, 1.0);
    const LatentField::Added &now = last.added;
    const LatentField::Added &before = last.addedBefore;
    m_tables[part.layer].heats(std::span(next.solid).subspan(first, end - first),
                               std::span(m_solidHeat).subspan(first), {});
#pragma omp simd
    for (int n = first; n < end; ++n)
        next.added.potential[n] =
            now.potential[n] + onward * (now.potential[n] - before.potential[n]);
    findHeat(next, part, first, end);
    const double ofNow = (1 + ratio) / next.lastSpan;
    const double ofBefore = ratio * ratio / (1 + ratio) / next.lastSpan;
    const double *inertia = m_system.inertia().data();
#pragma omp simd
    for (int n = first; n < end; ++n) {
        m_load[n] = m_system.links.volumes[n] * (ofNow * now.heat[n] - ofBefore * before.heat[n]);
        const double heat = now.heat[n] + onward * (now.heat[n] - before.heat[n]);
        m_push[n] =
            inertia[n] * (heat - next.added.heat[n]) / (1 + inertia[n] * m_system.sensible[n]);
    }
    yieldToPush(next, part, first, end, false);
}

void LatentStepper::findResidual(const LatentField &next)
{
    m_system.findResidual(m_load, next.added.heat, next.added.potential, m_residual);
    if (m_light)
        m_light->addGain(next, m_residual);
}

void LatentStepper::findLosses(const LatentField &last, LatentField &next)
{
    if (m_system.links.hasHeldNode())
        findResidual(next);
    next.lossRates = m_system.links.lossRates(next.added.potential, next.walls.shares, m_residual);
    next.lostThrough = last.lostThrough;
    addLosses(next.lostThrough, next.lastSpan / 2, last.lossRates);
    addLosses(next.lostThrough, next.lastSpan / 2, next.lossRates);
    if (m_light)
        m_light->record(last, next);
}

bool LatentStepper::step(const LatentField &last, LatentField &next, double scale, bool followsEdge)
{
    m_fronts.spread(last, next.solid);
    constexpr double mostRatio = 8; // A far shorter step has a slope that is all noise.
    const double span = next.lastSpan;
    const bool beginsAfresh =
        followsEdge || span > mostRatio * last.lastSpan || (next.speed == 0) != (last.speed == 0);
    const double ratio = beginsAfresh ? 0 : span / last.lastSpan;
    m_system.prepare((1 + 2 * ratio) / (1 + ratio) / span, next.speed);
    for (std::vector<double> *room : {&next.added.potential, &next.added.heat, &next.excess})
        room->resize(m_grid->size());
    m_grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        foresee(last, ratio, next, part, first, end);
    });
    if (!settle(next, scale))
        return false;
    findLosses(last, next);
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
    if (m_light)
        m_light->aim(*next, field.now);
    const double scale = std::max(field.largestPotential, m_melting);
    if (!step(*before, *next, scale, followsEdge) && !stepInHalves(*before, *next, scale, 1))
        return false;
    // Under the mean power of a train, what the last pulse's melt has left is soon gone.
    constexpr double goneShare = 0.01; // Of the tolerance.
    const bool isGone =
        field.averages && !m_light &&
        next->largest() < goneShare * m_problem.heatCase.run.tolerance * m_melting &&
        std::ranges::max(next->excess) < 0;
    last = isGone ? nullptr : next;
    return true;
}

} // namespace beamheat
