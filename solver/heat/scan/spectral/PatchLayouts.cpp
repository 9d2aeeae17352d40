#include "heat/scan/spectral/SpectralPlan.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/NodeCounts.h"
#include "heat/scan/spectral/StepSeconds.h"
#include "light/BeamMotion.h"

// The patches of a SpectralPlan. The numbers here set only the cost.
namespace beamheat {
namespace {

Point2 seenFrom(Point2 origin, Point2 point)
{
    return {point.x - origin.x, point.y - origin.y};
}

bool meetsWall(const Sample &sample, const AxisMap &rings)
{
    return rings.range.to == sample.radius ||
           (rings.range.from > 0 && rings.range.from == sample.boreRadius);
}

} // namespace

void SpectralPlan::addOlder(double now, Point2 origin, double radius,
                            std::vector<Deposit> &deposits) const
{
    for (Deposit old : depositsBetween(m_train.start(), now, now)) {
        old.centre = seenFrom(origin, old.centre);
        if (std::hypot(old.centre.x, old.centre.y) - old.size < radius)
            deposits.push_back(old);
    }
}

std::optional<GridLayout> SpectralPlan::patchAboutAxis(double from,
                                                       std::vector<Deposit> deposits) const
{
    const Sample &sample = m_problem.heatCase.sample;
    const AxisMap rings = ringMap(deposits);
    std::optional<AxisMap> angles = sectorMap(deposits);
    // The sample's lowest point must lie beyond it, and it has no skin for a wall that drives.
    if (meetsWall(sample, rings) && (!angles || m_fineness.isDriven || hasSkinPatches()))
        return std::nullopt;
    if (!angles) {
        addOlder(from, {}, rings.range.to, deposits);
        angles = angleMap(deposits);
    }
    return GridLayout{{}, *angles, rings};
}

/// Heat is nearly round, so about its own middle it needs few angles.
std::optional<GridLayout> SpectralPlan::discAboutBeam(Interval window,
                                                      std::vector<Deposit> &deposits) const
{
    const auto [from, to] = window;
    const Sample &sample = m_problem.heatCase.sample;
    const Point2 origin = poseInSample(m_beam, sample.spin, (from + to) / 2).centre;
    for (Deposit &deposit : deposits) {
        if (clearanceAt(sample, std::hypot(deposit.centre.x, deposit.centre.y)) <= deposit.reach)
            return std::nullopt;
        deposit.centre = seenFrom(origin, deposit.centre);
    }
    const AxisMap rings(AxisMap::Kind::FromAxis, {0, rangeOf(deposits).to}, ringDetails(deposits));
    return GridLayout{.angles = angleMap(deposits), .rings = rings, .origin = origin};
}

std::optional<GridLayout> SpectralPlan::patchAboutBeam(Interval window,
                                                       std::vector<Deposit> deposits) const
{
    std::optional<GridLayout> disc = discAboutBeam(window, deposits);
    if (!disc || clearanceAt(m_problem.heatCase.sample,
                             std::hypot(disc->origin.x, disc->origin.y)) <= disc->rings.range.to)
        return std::nullopt;
    addOlder(window.from, disc->origin, disc->rings.range.to, deposits);
    disc->angles = angleMap(deposits);
    return disc;
}

std::optional<std::array<GridLayout, 2>> SpectralPlan::patchLayouts(Interval window,
                                                                    double since) const
{
    constexpr double mostRadii = 4; // A longer patch is no smaller than grids that follow the beam.
    constexpr double mostOfAge = 0.5;
    const auto [from, to] = window;
    const Case &heatCase = m_problem.heatCase;
    // The backdrop bends sharply after a corner, unless that is within rounding of the end.
    const double corner = cornerAfter(m_beam, std::max(from - (to - from), 0.0)).value_or(HUGE_VAL);
    // The bend in a window of s radii is at most about s^(3/2) of the mean's rise.
    constexpr double unfeltShare = 0.1; // Of the tolerance.
    const bool feelsCorner =
        corner < std::lerp(from, to, 1 - 1e-6) &&
        to - from > timeToPass(from, std::pow(unfeltShare * heatCase.run.tolerance, 2.0 / 3));
    if (to - from > std::min(mostOfAge * (from - since), timeToPass(from, mostRadii)) ||
        feelsCorner || to > m_train.end(heatCase.run.duration) + m_train.period())
        return std::nullopt;
    return patchesFor(depositsBetween(from, from, to), window, to);
}

std::optional<SpectralPlan::Patch> SpectralPlan::typicalPatch(std::int64_t periods) const
{
    // Two are tried, since one may fall on a corner of the path.
    for (const double share : {0.61, 0.43}) {
        const double from =
            std::lerp(m_train.start(), m_train.end(m_problem.heatCase.run.duration), share);
        const Interval window{from, from + static_cast<double>(periods) * m_train.period()};
        if (const auto levels = patchLayouts(window, m_train.start()))
            return Patch{window, levels->back()};
    }
    return std::nullopt;
}

double SpectralPlan::chooseSkinTime() const
{
    constexpr double leastLengths = 2; // Of the pulse. Until then its skin has hardly grown.
    const Case &heatCase = m_problem.heatCase;
    if (!hasTrain(m_problem) || m_problem.axisymmetric || !m_fineness.allowsSkinPatches ||
        (m_fineness.pool && !m_fineness.pool->isFleeting))
        return 0;
    const double length = m_train.pulseLength();
    const Interval lit{m_train.start(), m_train.end(heatCase.run.duration)};
    constexpr int samples = 16;
    double travel = 0;
    for (int n = 0; m_problem.moves && n < samples; ++n)
        travel =
            std::max(travel, m_detail * length /
                                 timeToPass(std::lerp(lit.from, lit.to, 1.0 * n / samples), 1));
    constexpr int usualWindow = 5; // In periods.
    // A sector at a wall has far more angles than a skin's disc.
    if (const auto patch = typicalPatch(usualWindow);
        patch && !meetsWall(heatCase.sample, patch->layout.rings))
        return 0;
    for (double time = length + skinShareOfGap * (m_train.period() - length);
         time > leastLengths * length; time /= 2)
        if (clearsWalls(m_beam, heatCase.sample, reachAfter(time) + travel))
            return time;
    return 0;
}

std::optional<Instant> SpectralPlan::endOfSkin(Instant now, Instant time) const
{
    const std::int64_t begun = hasSkinPatches() ? m_train.pulsesBegun(time) : 0;
    if (begun == 0)
        return std::nullopt;
    const Instant end = m_train.pulseStart(begun - 1) + m_skinTime;
    return end - now > 0 ? std::optional(end) : std::nullopt;
}

std::optional<std::array<GridLayout, 2>> SpectralPlan::skinLayouts(double from) const
{
    const Interval lit{from, from + m_train.pulseLength()};
    std::vector<Deposit> deposits = depositsBetween(from, from, lit.to);
    for (Deposit &deposit : deposits)
        deposit.reach = reachAfter(m_skinTime);
    return patchesFor(deposits, lit, from + m_skinTime);
}

std::optional<std::array<GridLayout, 2>>
SpectralPlan::patchesFor(const std::vector<Deposit> &deposits, Interval lit, double end) const
{
    const double from = lit.from;
    const double forBackdrop = accumulates(from) ? 1.15 : 1;
    const std::vector<Stratum> strata = m_depths.strata(depthNeeds(from, from, end, std::nullopt));
    std::optional<std::array<GridLayout, 2>> quickest;
    for (std::optional<GridLayout> maps :
         {patchAboutAxis(from, deposits), patchAboutBeam(lit, deposits)}) {
        if (!maps)
            continue;
        maps->strata = strata;
        maps->use = end > lit.to ? GridUse::Skin : GridUse::Window;
        // About a beam at rest it needs the rings of a centred case, which no trial has seen.
        constexpr double ofRound = 1.3;
        const bool isAboutRest = !m_problem.moves && maps->origin != Point2{};
        // The trials have seen a skin's patch, but for a window's only a disc that holds all the
        // heat.
        const double forDisc =
            maps->origin != Point2{} && maps->use == GridUse::Window ? ringsOfDisc : 1;
        // About a round beam that stands still, the angles serve only the older heat.
        constexpr double stillRadii = 0.1;
        const bool isOfOlder = maps->use == GridUse::Skin && maps->origin != Point2{} &&
                               isRound(m_beam) && lit.to - from < timeToPass(from, stillRadii);
        const std::array levels =
            levelsOf(*maps, {isOfOlder ? faintGain(meanShare()) : 1,
                             isAboutRest ? ofRound : std::max(forBackdrop, forDisc), forBackdrop});
        if (!quickest ||
            secondsForStep(m_problem, levels[fine]) < secondsForStep(m_problem, (*quickest)[fine]))
            quickest = levels;
    }
    return quickest;
}

} // namespace beamheat
