#include "heat/scan/spectral/SpectralPlan.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

// The grids of a SpectralPlan. The numbers here set only the cost: both levels follow them, and
// their difference is the judge.
namespace beamheat {
namespace {

/// The least odd count from `least` up whose factors are small, for a quick transform.
int quickOddCount(double least)
{
    constexpr double most = 1e6; // No grid takes so many, and the count stays an int.
    for (int count = static_cast<int>(std::min(least, most)) | 1;; count += 2) {
        int rest = count;
        for (const int factor : {3, 5, 7, 11, 13})
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1)
            return count;
    }
}

/// Heat is taken to end where it has fallen by e to this, to a hundredth of the tolerance.
double reachExponent(const HeatProblem &problem)
{
    constexpr double neglectedShare = 0.01;
    return -std::log(neglectedShare * problem.heatCase.run.tolerance);
}

/// Adds a detail, and more of its size up to `flank` on either side.
void addWithFlanks(Detail detail, double flank, std::vector<Detail> &details)
{
    details.push_back(detail);
    const int count = static_cast<int>(std::lround(2 * flank / detail.size));
    for (int n = 1; n <= count; ++n)
        for (const int side : {-1, 1})
            details.push_back({detail.place + side * flank * n / count, detail.size});
}

/// Those in θ of heat at `offset` from the axis.
void addAround(double angle, double offset, double size, double flank, std::vector<Detail> &details)
{
    constexpr double widest = 2; // A spot on the axis still has the lowest orders.
    const double furthest = offset + flank;
    addWithFlanks({angle, std::min(widest, size / std::sqrt(furthest * (furthest + size / 2)))},
                  flank == 0       ? 0
                  : flank < offset ? std::asin(flank / offset)
                                   : fullTurn / 2,
                  details);
}

} // namespace

double SpectralPlan::reachAfter(double age) const
{
    return reachFromCentre(m_beam, m_anisotropy * m_mostDiffusivity * age,
                           reachExponent(m_problem));
}

std::vector<SpectralPlan::Deposit> SpectralPlan::depositsBetween(double from, double now,
                                                                 double horizon) const
{
    const Case &heatCase = m_problem.heatCase;
    const double w = detailSize(m_beam);
    const double last = std::max(from, std::min(horizon, m_train.end(horizon)));
    std::vector<Deposit> deposits;
    for (double time = from;;) {
        const double age = std::max(now - time, 0.0);
        const double size = std::sqrt(w * w + 8 * m_anisotropy * m_diffusivity * age);
        deposits.push_back({poseInSample(m_beam, heatCase.sample.spin, time).centre,
                            w * fadedSize(size * size / (w * w)),
                            reachAfter(std::max(horizon - time, 0.0)), detailOffset(m_beam)});
        if (time >= last)
            return deposits;
        // The next overlaps this one, as all do that make a ring, and is not much smaller.
        const double shrinking = size * size / (16 * m_anisotropy * m_diffusivity);
        const double span = std::min(m_revolving ? HUGE_VAL : timeToPass(time, size / w / 2),
                                     age > 0 ? shrinking : HUGE_VAL);
        time = std::min(last, std::max(time + span, std::nextafter(time, last)));
    }
}

AxisMap SpectralPlan::angleMap(const std::vector<Deposit> &deposits) const
{
    std::vector<Detail> details;
    for (const auto &[centre, size, reach, flank] : deposits) {
        const double offset = std::hypot(centre.x, centre.y);
        // Rounding near the axis must not spoil the mirror.
        const double angle =
            !m_mirror ? std::atan2(centre.y, centre.x)
                      : *m_mirror + (rotated(centre, -*m_mirror).x < 0 ? fullTurn / 2 : 0);
        addAround(angle, offset, size, flank, details);
    }
    const double start = m_mirror.value_or(0);
    return {m_mirror ? AxisMap::Kind::MirroredTurn : AxisMap::Kind::Turn,
            {start, start + fullTurn},
            details};
}

std::optional<AxisMap> SpectralPlan::sectorMap(const std::vector<Deposit> &deposits) const
{
    constexpr double widestSine = 0.7; // A whole turn then takes hardly more nodes.
    const double middle = std::atan2(deposits.front().centre.y, deposits.front().centre.x);
    Interval range{middle, middle};
    std::vector<Detail> details;
    for (const auto &[centre, size, reach, flank] : deposits) {
        const double offset = std::hypot(centre.x, centre.y);
        if (reach > widestSine * offset)
            return std::nullopt;
        const Point2 seen = rotated(centre, -middle);
        const double angle = middle + (m_mirror && seen.x > 0 ? 0 : std::atan2(seen.y, seen.x));
        const double aside = std::asin(reach / offset);
        range = {std::min(range.from, angle - aside), std::max(range.to, angle + aside)};
        if (range.to - range.from > fullTurn / 2)
            return std::nullopt;
        addAround(angle, offset, size, flank, details);
    }
    return m_mirror ? AxisMap(AxisMap::Kind::MirroredSector, {middle, range.to}, details)
                    : AxisMap(AxisMap::Kind::Sector, range, details);
}

AxisMap SpectralPlan::ringMap(const std::vector<Deposit> &deposits) const
{
    const Sample &sample = m_problem.heatCase.sample;
    Interval range{HUGE_VAL, 0};
    std::vector<Detail> details;
    for (const auto &[centre, size, reach, flank] : deposits) {
        const double offset = std::hypot(centre.x, centre.y);
        range = {std::min(range.from, offset - reach), std::max(range.to, offset + reach)};
        addWithFlanks({offset, std::min(size, sample.radius)}, flank, details);
        constexpr double onAxisShare =
            0.6; // No node lies on the axis, so it is reached from one side.
        if (offset - flank < size)
            details.push_back({0, onAxisShare * details.back().size});
    }
    range = {std::max(range.from, sample.boreRadius), std::min(range.to, sample.radius)};
    if (sample.boreRadius > 0 && range.from == sample.boreRadius) // The field goes as ln r.
        details.push_back({0, sample.boreRadius});
    return {range.from == 0 ? AxisMap::Kind::FromAxis : AxisMap::Kind::Bounded, range, details};
}

double SpectralPlan::accumulatingTime(double now) const
{
    const double across = std::pow(detailSize(m_beam), 2) / (m_anisotropy * m_diffusivity);
    return std::max(
        m_revolving ? m_timeline.shortest : m_train.period(),
        std::min({now - m_train.start(), m_revolving ? HUGE_VAL : timeToPass(now, 1), across}));
}

bool SpectralPlan::accumulates(double now) const
{
    constexpr double leastShare = 0.5; // Of the ripple.
    // A face rises as the root of the time for which it is heated.
    return m_revolving ||
           std::sqrt(accumulatingTime(now) / m_diffusivity) / m_train.period() *
                   (m_penetration + std::sqrt(m_diffusivity * m_train.pulseLength())) >
               leastShare;
}

double SpectralPlan::finestDepth(double now, std::optional<Instant> meanSince) const
{
    const RunSettings &run = m_problem.heatCase.run;
    // The nodes crowd at a face, so the first unit may hold this many diffusion lengths.
    constexpr double skinsInUnit = 3.5;
    const auto skinAfter = [&](double time) {
        return skinsInUnit * std::sqrt(m_leastDiffusivity * time);
    };
    const double sinceLight = now - m_train.end(run.duration);
    double size = skinAfter(std::max(m_timeline.shortest, sinceLight / 4));
    if (m_revolving) {
        size = skinAfter(std::min(m_timeline.shortest, timeToPass(now, 1) / 4));
        if (m_penetration > 0 && m_beam.surfaceAbsorptance == 0)
            size = std::max(size, run.tolerance * m_penetration);
    } else if (meanSince) {
        const double age = std::max(now - meanSince->seconds(), m_train.period() / 2);
        size = skinAfter(std::min(age, timeToPass(now, 1)) / 4);
        // Where the light goes in, the mean power bends the field by this share of the ripple.
        constexpr double negligibleShare = 0.02; // Of the tolerance.
        const double bend = m_penetration *
                            (m_penetration + std::sqrt(m_diffusivity * m_train.pulseLength())) /
                            (m_leastDiffusivity * m_train.period());
        if (bend > negligibleShare * run.tolerance)
            size = std::min(size, std::clamp(skinAfter(m_train.period() / 2), m_penetration,
                                             skinsInUnit * m_penetration));
    } else if (m_beam.surfaceAbsorptance == 0) { // A skin then holds only this share of the rise.
        size = std::max(size, run.tolerance * m_penetration);
    }
    return std::min({size, m_problem.thickness(), detailSize(m_beam) / std::sqrt(m_anisotropy)});
}

AxisMap SpectralPlan::depthMap(double from, double now, double horizon,
                               std::optional<Instant> meanSince) const
{
    const double thickness = m_problem.thickness();
    const double size = finestDepth(now, meanSince);
    const double exponent = reachExponent(m_problem);
    const double lit = exponent * m_penetration;
    const double reach =
        std::min(thickness, std::max(size, lit + std::sqrt(4 * m_mostDiffusivity * exponent *
                                                           std::max(horizon - from, 0.0))));
    const bool isFront = m_beam.face == Face::Front;
    std::vector<Detail> details{{isFront ? 0 : thickness, size}};
    const auto addAt = [&](double depth, double itsSize) {
        details.push_back({isFront ? depth : thickness - depth, itsSize});
    };
    // Heat that builds up has not faded, as that of one pulse has.
    constexpr double unitsDown = 2; // The nodes that crowd at the face serve above that.
    if (const double unit = std::sqrt(m_diffusivity * accumulatingTime(now));
        accumulates(now) && unit > size && unitsDown * unit < reach)
        addAt(unitsDown * unit, unit);
    // Light that goes deeper than the skin has not faded there, and its sum must be right.
    constexpr double litShare = 0.4; // Of its penetration, or of the depth.
    constexpr double litPenetrations = 6;
    const double least = litShare * std::min(m_penetration, thickness / 2);
    for (double depth = least;
         least > size && depth < std::min(litPenetrations * m_penetration, thickness);
         depth += details.back().size)
        addAt(depth, std::max(least, litShare * depth));
    if (lit > thickness) // The far face has a skin too, as faint as the light there.
        details.push_back({isFront ? thickness : 0, size * std::exp(thickness / m_penetration)});
    return {AxisMap::Kind::Bounded,
            isFront ? Interval{0, reach} : Interval{thickness - reach, thickness}, details};
}

std::array<GridLayout, 2> SpectralPlan::levelsOf(const std::array<AxisMap, 3> &maps,
                                                 const std::array<double, 3> &gains) const
{
    // Of the coarse level, in θ, r and z.
    constexpr std::array nodesInUnit{3.2, 3.2, 2.2};
    // A diffusivity that changes sharpens the field, above all in depth. Silicon's, which falls
    // tenfold, needs these shares more of nodes.
    constexpr std::array tenfoldExtra{0.2, 0.2, 0.4};
    // A revolving beam's trials tell how much of that it feels. Its heat fills the depth.
    constexpr std::array revolvingExtra{0.0, 0.0, 0.3};
    const double decades = std::min(std::log10(m_mostDiffusivity / m_leastDiffusivity), 1.0);
    constexpr double fineGain = 1.25; // Which leaves about a fifth of the error.
    constexpr int leastExtra = 2;
    constexpr int lanes = 2; // Depths are the inner index of every product.
    const bool isEven = m_revolving.has_value();
    const GridLayout layout{{.isEven = isEven}, maps};
    std::array levels{layout, layout};
    if (isEven) {
        // A Gaussian's spectrum falls by about e⁻⁵ within this, and the temperature's by more.
        constexpr double forLastingHeat = 1.9;
        constexpr double forQuenchedHeat = 2.5; // Whose spectrum is the light's own.
        const double nodesInRadius =
            std::lerp(forLastingHeat, forQuenchedHeat, m_revolving->quenchedShare());
        const double w = detailSize(m_beam);
        const double radii = fullTurn * (offsetRange(m_beam).to + detailOffset(m_beam) + w / 2) / w;
        const int count =
            quickOddCount(nodesInRadius * radii * m_fineness.space * m_fineness.axes[0]);
        levels[coarse].counts[0] = count;
        levels[fine].counts[0] = quickOddCount(fineGain * count);
    }
    for (std::size_t axis = isEven ? 1 : 0; axis < layout.maps.size(); ++axis) {
        const auto rounded = [&](int count) {
            return axis + 1 < layout.maps.size() ? count : (count + lanes - 1) / lanes * lanes;
        };
        const int usual = rounded(SpectralAxis::nodesFor(
            layout.maps[axis],
            nodesInUnit[axis] * gains[axis] *
                (1 + (isEven ? revolvingExtra[axis] : decades * tenfoldExtra[axis])) *
                m_fineness.space));
        const int count = rounded(static_cast<int>(std::ceil(usual * m_fineness.axes[axis])));
        levels[coarse].counts[axis] = count;
        levels[fine].counts[axis] =
            rounded(std::max(count + leastExtra, static_cast<int>(std::lround(fineGain * count))));
    }
    return levels;
}

std::array<GridLayout, 2> SpectralPlan::layouts(double now, double horizon,
                                                std::optional<Instant> meanSince) const
{
    const std::vector<Deposit> deposits = depositsBetween(m_train.start(), now, horizon);
    // The mean power's heat has not faded below the face, or along the track.
    const std::array ofMean{1.0, m_problem.moves ? 1.15 : 1.0, 1.6};
    // A detail so wide has one density all round.
    const AxisMap evenTurn(AxisMap::Kind::Turn, {0, fullTurn}, {{0, 1e9}});
    return levelsOf({m_revolving ? evenTurn : angleMap(deposits), ringMap(deposits),
                     depthMap(m_train.start(), now, horizon, meanSince)},
                    meanSince && !m_revolving ? ofMean : std::array{1.0, 1.0, 1.0});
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
    if (to - from > std::min(mostOfAge * (from - since), timeToPass(from, mostRadii)) ||
        corner < std::lerp(from, to, 1 - 1e-6) ||
        to > m_train.end(heatCase.run.duration) + m_train.period())
        return std::nullopt;
    std::vector<Deposit> deposits = depositsBetween(from, from, to);
    const AxisMap rings = ringMap(deposits);
    // The sample's lowest point must lie beyond it.
    if (rings.range.to == heatCase.sample.radius ||
        (rings.range.from > 0 && rings.range.from == heatCase.sample.boreRadius))
        return std::nullopt;
    std::optional<AxisMap> angles = sectorMap(deposits);
    if (!angles) {
        for (const Deposit &old : depositsBetween(m_train.start(), from, from))
            if (std::hypot(old.centre.x, old.centre.y) - old.size < rings.range.to)
                deposits.push_back(old);
        angles = angleMap(deposits);
    }
    const double forBackdrop = accumulates(from) ? 1.15 : 1;
    return levelsOf({*angles, rings, depthMap(from, from, to, std::nullopt)},
                    {1, forBackdrop, forBackdrop});
}

GridLayout SpectralPlan::typicalLayout(bool averages) const
{
    const double duration = m_problem.heatCase.run.duration;
    if (m_revolving)
        return layouts(duration / 2, duration, std::nullopt)[fine];
    const std::optional<Instant> since =
        averages ? std::optional(Instant{m_train.start()}) : std::nullopt;
    const auto layoutAt = [&](double share) {
        const double time = std::lerp(m_train.start(), m_train.end(duration), share);
        return layouts(time, horizonFor({.to = {time}}, since), since)[fine];
    };
    return std::ranges::max({layoutAt(0.4), layoutAt(0.7)}, {}, &GridLayout::nodes);
}

} // namespace beamheat
