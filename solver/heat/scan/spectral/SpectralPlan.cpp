#include "heat/scan/spectral/SpectralPlan.h"

#include "light/BeamMotion.h"

// The numbers here set only the cost: both levels follow them, and their difference is the judge.
namespace beamheat {
namespace {

/// A stride may end at this many times the age of the response that it began with.
constexpr double agesInStride = 5;

double diffusivityAt(const Material &material, double temperature)
{
    return material.conductivity.at(temperature) /
           (material.density * material.specificHeat.at(temperature));
}

/// From the initial temperature up. Between the rows of both tables it is monotonic.
Interval diffusivityRange(const Material &material, double initial)
{
    Interval range{diffusivityAt(material, initial), diffusivityAt(material, initial)};
    for (const Curve *curve : {&material.conductivity, &material.specificHeat}) {
        for (const Curve::Point &point : curve->points) {
            const double there = diffusivityAt(material, std::max(point.temperature, initial));
            range = {std::min(range.from, there), std::max(range.to, there)};
        }
    }
    return range;
}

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

} // namespace

SpectralPlan::SpectralPlan(const HeatProblem &problem, const Timeline &timeline, Fineness fineness)
    : m_problem(problem), m_timeline(timeline), m_beam(problem.heatCase.beams.front()),
      m_train(problem.histories.front()), m_fineness(fineness),
      m_mirror(mirrorOfBeams(problem.heatCase))
{
    const Material &material = problem.heatCase.layers.front().material;
    m_diffusivity = diffusivityAt(material, problem.initial());
    const Interval diffusivities = diffusivityRange(material, problem.initial());
    m_leastDiffusivity = diffusivities.from;
    m_mostDiffusivity = diffusivities.to;
    m_anisotropy = material.conductivityInPlane.at(problem.initial()) /
                   material.conductivity.at(problem.initial());
    const LayerCrossing crossing = crossLayers(problem.heatCase, m_beam).front();
    if (crossing.heats() && crossing.heat() > 0)
        m_penetration = crossing.penetration;
    if (!m_train.isPulsed())
        m_revolving.emplace(problem, timeline);
}

double SpectralPlan::rippleDepth() const
{
    return m_penetration + std::sqrt(m_mostDiffusivity * m_train.period());
}

double SpectralPlan::blendDiffusivity() const
{
    // The heat's share in the smoothest blend, as measured on silicon: of a pulse that is absorbed
    // at the face, and of one that is over before its heat has moved.
    constexpr Interval shares{0.15, 0.7};
    const double depth = m_beam.surfaceAbsorptance > 0 ? 0 : m_penetration;
    const double skin = std::sqrt(m_leastDiffusivity *
                                  (m_train.isPulsed() ? m_train.pulseLength() : timeToPass(0, 1)));
    const double share = std::lerp(shares.from, shares.to, 1 - skin / (depth + skin));
    return share / (1 - share) * std::sqrt(m_leastDiffusivity * m_mostDiffusivity);
}

double SpectralPlan::timeToPass(double time, double radii) const
{
    const Case &heatCase = m_problem.heatCase;
    return m_problem.moves ? timeToMove(m_beam, heatCase.sample.spin, time, radii * m_beam.radius.x,
                                        heatCase.run.duration)
                           : heatCase.run.duration;
}

double SpectralPlan::spanAfterEdge(Instant now, Instant landing, bool isLit) const
{
    constexpr double stridesInGaussian = 5;
    const double length = m_train.pulseLength();
    const double age = now - lastEdge(m_problem, landing);
    if (now.seconds() < m_train.start() && !isLit)
        return HUGE_VAL;
    if (m_train.isGaussian()) // Its heat dates from its middle.
        return isLit ? length / stridesInGaussian : (agesInStride - 1) * (age + length / 2);
    // The time of a stop is sought between rows, which must then show how a pulse climbs.
    constexpr double stridesToStop = 4;
    if (isLit && m_problem.heatCase.run.stopTemperature)
        return length / stridesToStop;
    // The timeline resolves a quarter of a pulse, or less for a point that crests soon after it.
    constexpr double shortestInFirst = 8;
    const bool isBuried = std::ranges::any_of(m_problem.heatCase.probes, [&](const Probe &probe) {
        return probe.depth != (m_beam.face == Face::Front ? 0 : m_problem.thickness());
    });
    const double first = (isBuried && !isLit ? 2 : shortestInFirst) * m_timeline.shortest;
    // What a pulse leaves fades as it ages, and its strides may then be rougher.
    constexpr double roughening = 0.4;
    const double faded = isLit ? 1 : std::max(age / length, 1.0);
    return std::max(first, (agesInStride - 1) * age * std::pow(faded, roughening));
}

Stride SpectralPlan::strideAfter(const SpectralClock &clock, Instant end) const
{
    const Instant now = clock.now;
    const std::optional<Instant> meanSince = clock.meanSince;
    if (m_revolving)
        return m_revolving->strideAfter(now, end, clock.suggested);
    constexpr double radiiInStride = 1;
    constexpr double stridesInRun = 20;
    const RunSettings &run = m_problem.heatCase.run;
    Instant landing = end;
    const auto consider = [&](Instant time) {
        if (time - now > 0 && landing - time >= 0)
            landing = time;
    };
    if (!meanSince) {
        const auto frame = std::ranges::partition_point(
            run.frameTimes, [&](double time) { return Instant{time} - now <= 0; });
        if (frame != run.frameTimes.end())
            consider({*frame});
        if (const std::optional<Instant> edge = m_train.edgeAfter(now))
            consider(*edge);
    }
    const bool isLit = meanSince || m_train.powerBefore(now + (landing - now) / 2) > 0;
    double wanted = meanSince ? (agesInStride - 1) * (now - *meanSince + m_train.period() / 2)
                              : spanAfterEdge(now, landing, isLit);
    wanted = std::min(wanted, run.duration / stridesInRun);
    if (isLit) {
        wanted = std::min(wanted, timeToPass(now.seconds(), radiiInStride));
        // A corner within rounding of either end needs no stride of its own.
        const double margin = 1e-9 * wanted;
        const std::optional<double> corner = cornerAfter(m_beam, now.seconds() + margin);
        if (corner && landing - Instant{*corner} > margin)
            consider({*corner});
    }
    constexpr double mostStretch = 1.25; // Rather than leave a sliver.
    const double left = landing - now;
    const bool lands = left <= mostStretch * wanted;
    const double span = lands ? left : std::min(wanted, left / 2);
    const double age = now - (meanSince ? *meanSince : lastEdge(m_problem, landing));
    return {.from = now,
            .to = lands ? landing : now + span,
            .span = span,
            .followsEdge = age * 2 * agesInStride < span && age < m_train.pulseLength() &&
                           (meanSince || !m_train.isGaussian()),
            .lands = lands,
            .isReported = !meanSince,
            .averages = meanSince.has_value()};
}

int SpectralPlan::stepsIn(const Stride &stride, int level) const
{
    // A response that begins as √t is off by 2 % after one step, and a tenth of that with each
    // more.
    constexpr double afterEdge = 4;
    constexpr double otherwise = 2;
    constexpr double forCubic = 3; // Through which a crest is sought.
    constexpr double quickRadii = 0.5;
    constexpr double fineGain = 1.4; // Which leaves a quarter of the error.
    const bool isLit = stride.averages || m_train.powerBefore(stride.to) > 0;
    const double wanted = stride.followsEdge ? afterEdge : otherwise;
    // Where nobody looks, the heat need only go to the right place.
    const bool isRough = !stride.isReported && !stride.averages && !m_revolving &&
                         !(isLit && stride.span > timeToPass(stride.from.seconds(), quickRadii));
    // In the beam's frame it is the strides that shorten, and only where they must.
    const double fineness = m_fineness.time / (m_revolving ? m_fineness.refinement : 1);
    const double steps =
        isRough ? std::ceil(fineness) : std::max(std::round(wanted * fineness), 1.0);
    return static_cast<int>(level == coarse ? steps
                                            : std::max({steps + 1, std::round(fineGain * steps),
                                                        stride.isReported ? forCubic : 0}));
}

double SpectralPlan::horizonFor(const Stride &stride, std::optional<Instant> meanSince) const
{
    constexpr double radiiOnGrid = 1;
    constexpr double agesOnGrid = 8; // Heat spreads by a factor of three in that time.
    const double end = stride.to.seconds();
    const double age = meanSince ? stride.to - *meanSince : end - m_train.start();
    if (m_revolving)
        return std::min(end + (agesOnGrid - 1) *
                                  std::max(age, age > 0 ? m_revolving->passingTime() : 0),
                        m_problem.heatCase.run.duration);
    double span = (agesOnGrid - 1) * std::max(age, age > 0 ? m_train.period() : 0);
    if (end < m_train.end(m_problem.heatCase.run.duration))
        span = std::min(span, timeToPass(end, radiiOnGrid));
    return std::min(end + span, m_problem.heatCase.run.duration);
}

std::vector<SpectralPlan::Deposit> SpectralPlan::depositsUntil(double now, double horizon) const
{
    const Case &heatCase = m_problem.heatCase;
    const double w = m_beam.radius.x;
    const double last = std::max(m_train.start(), std::min(horizon, m_train.end(horizon)));
    std::vector<Deposit> deposits;
    for (double time = m_train.start();;) {
        const double age = std::max(now - time, 0.0);
        const double size = std::sqrt(w * w + 8 * m_anisotropy * m_diffusivity * age);
        const double spread =
            w * w / 2 + 4 * m_anisotropy * m_mostDiffusivity * std::max(horizon - time, 0.0);
        deposits.push_back({poseInSample(m_beam, heatCase.sample.spin, time).centre,
                            w * fadedSize(size * size / (w * w)),
                            std::sqrt(spread * reachExponent(m_problem))});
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
    constexpr double widest = 2; // A spot on the axis still has the lowest orders.
    std::vector<Detail> details;
    for (const auto &[centre, size, reach] : deposits) {
        const double offset = std::hypot(centre.x, centre.y);
        // Rounding near the axis must not spoil the mirror.
        const double angle =
            !m_mirror ? std::atan2(centre.y, centre.x)
                      : *m_mirror + (rotated(centre, -*m_mirror).x < 0 ? fullTurn / 2 : 0);
        details.push_back(
            {angle, std::min(widest, size / std::sqrt(offset * (offset + size / 2)))});
    }
    const double start = m_mirror.value_or(0);
    return {m_mirror ? AxisMap::Kind::MirroredTurn : AxisMap::Kind::Turn,
            {start, start + fullTurn},
            details};
}

AxisMap SpectralPlan::ringMap(const std::vector<Deposit> &deposits) const
{
    const Sample &sample = m_problem.heatCase.sample;
    Interval range{HUGE_VAL, 0};
    std::vector<Detail> details;
    for (const auto &[centre, size, reach] : deposits) {
        const double offset = std::hypot(centre.x, centre.y);
        range = {std::min(range.from, offset - reach), std::max(range.to, offset + reach)};
        details.push_back({offset, std::min(size, sample.radius)});
        constexpr double onAxisShare =
            0.6; // No node lies on the axis, so it is reached from one side.
        if (offset < size)
            details.push_back({0, onAxisShare * details.back().size});
    }
    range = {std::max(range.from, sample.boreRadius), std::min(range.to, sample.radius)};
    if (sample.boreRadius > 0 && range.from == sample.boreRadius) // The field goes as ln r.
        details.push_back({0, sample.boreRadius});
    return {range.from == 0 ? AxisMap::Kind::FromAxis : AxisMap::Kind::Bounded, range, details};
}

double SpectralPlan::accumulatingTime(double now) const
{
    const double across = std::pow(m_beam.radius.x, 2) / (m_anisotropy * m_diffusivity);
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

AxisMap SpectralPlan::depthMap(double now, double horizon, std::optional<Instant> meanSince) const
{
    const RunSettings &run = m_problem.heatCase.run;
    const double thickness = m_problem.thickness();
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
        // A lead-in mends what is thinner than the heat of one period.
        const double age = std::max(now - meanSince->seconds(), m_train.period() / 2);
        size = skinAfter(std::min(age, timeToPass(now, 1)) / 4);
        if (m_penetration > 0)
            size = std::min(size, std::max(m_penetration, skinAfter(m_train.period() / 2)));
    } else if (m_beam.surfaceAbsorptance == 0) { // A skin then holds only this share of the rise.
        size = std::max(size, run.tolerance * m_penetration);
    }
    const double ofSpot = std::min(thickness, m_beam.radius.x / std::sqrt(m_anisotropy));
    size = std::min(size, ofSpot);

    const double exponent = reachExponent(m_problem);
    const double lit = exponent * m_penetration;
    const double reach = std::min(
        thickness, std::max(size, lit + std::sqrt(4 * m_mostDiffusivity * exponent *
                                                  std::max(horizon - m_train.start(), 0.0))));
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

std::array<GridLayout, 2> SpectralPlan::layouts(double now, double horizon,
                                                std::optional<Instant> meanSince) const
{
    // Of the coarse level, in θ, r and z.
    constexpr std::array nodesInUnit{3.2, 3.2, 2.2};
    // A diffusivity that changes sharpens the field, above all in depth. Silicon's, which falls
    // tenfold, needs these shares more of nodes. A revolving beam's trials tell how much of that it
    // feels.
    constexpr std::array tenfoldExtra{0.2, 0.2, 0.4};
    const double decades =
        m_revolving ? 0 : std::min(std::log10(m_mostDiffusivity / m_leastDiffusivity), 1.0);
    constexpr double fineGain = 1.25; // Which leaves about a fifth of the error.
    constexpr int leastExtra = 2;
    constexpr int lanes = 2; // Depths are the inner index of every product.
    const bool isEven = m_revolving.has_value();
    const std::vector<Deposit> deposits = depositsUntil(now, horizon);
    // A detail so wide has one density all round.
    const AxisMap evenTurn(AxisMap::Kind::Turn, {0, fullTurn}, {{0, 1e9}});
    GridLayout layout{{isEven ? evenTurn : angleMap(deposits), ringMap(deposits),
                       depthMap(now, horizon, meanSince)},
                      {},
                      isEven};
    std::array levels{layout, layout};
    if (isEven) {
        // A Gaussian's spectrum falls by about e⁻⁵ within this, and the temperature's by more.
        constexpr double nodesInRadius = 1.9;
        const double w = m_beam.radius.x;
        const double radii = fullTurn * (offsetRange(m_beam).to + w / 2) / w;
        // The corners of tables show most along the track, where nodes also cost least.
        const int count = quickOddCount(nodesInRadius * radii * m_fineness.space *
                                        std::sqrt(m_fineness.refinement));
        levels[coarse].counts[0] = count;
        levels[fine].counts[0] = quickOddCount(fineGain * count);
    }
    for (std::size_t axis = isEven ? 1 : 0; axis < layout.maps.size(); ++axis) {
        const auto rounded = [&](int count) {
            return axis + 1 < layout.maps.size() ? count : (count + lanes - 1) / lanes * lanes;
        };
        const int count = rounded(SpectralAxis::nodesFor(
            layout.maps[axis],
            nodesInUnit[axis] * (1 + decades * tenfoldExtra[axis]) * m_fineness.space));
        levels[coarse].counts[axis] = count;
        levels[fine].counts[axis] =
            rounded(std::max(count + leastExtra, static_cast<int>(std::lround(fineGain * count))));
    }
    return levels;
}

} // namespace beamheat
