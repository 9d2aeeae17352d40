#include "heat/scan/spectral/SpectralPlan.h"

#include "heat/physics/HeatReach.h"
#include "heat/physics/RoughHeating.h"
#include "heat/scan/spectral/BeamEdge.h"
#include "heat/scan/spectral/PoolSteps.h"
#include "heat/scan/spectral/StepSeconds.h"
#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

// The numbers here set only the cost: both levels follow them, and their difference is the judge.
namespace beamheat {
namespace {

/// A stride may end at this many times the age of the response that it began with.
constexpr double agesInStride = 5;
/// A face may cool the sample sooner than any row is asked for, and a cubic cannot follow that.
constexpr double shortestInCooling = 8;
constexpr double usualSteps = 2; ///< Of the coarse level, in a stride.

} // namespace

bool hasTrain(const HeatProblem &problem)
{
    const PowerHistory &history = problem.histories.front();
    return history.period() > 0 && history.pulsesBegun({problem.heatCase.run.duration}) > 1;
}

bool allowsMean(const HeatProblem &problem, const Fineness &fineness)
{
    return !problem.absorptionVaries || (problem.heatCase.layers.size() == 1 && !fineness.pool);
}

SpectralPlan::SpectralPlan(const HeatProblem &problem, const Timeline &timeline, Fineness fineness)
    : m_problem(problem), m_timeline(timeline), m_beam(problem.heatCase.beams.front()),
      m_train(problem.histories.front()), m_fineness(fineness),
      m_detail(gridDetailOf(problem.heatCase)), m_depths(problem),
      m_mirror(mirrorOfBeams(problem.heatCase))
{
    const Case &heatCase = problem.heatCase;
    const int main = mainLayerOf(heatCase);
    const Material &material = heatCase.layers[main].material;
    m_diffusivity = diffusivityAt(material, problem.initial());
    m_diffusivities = diffusivityRange(material, material.conductivity, problem.initial());
    m_anisotropy = LayerScales(heatCase, main).inPlane;
    constexpr double unreadInCooling = 20; // The step is not yet felt at the other face.
    if (problem.heldStep)
        m_unread = std::min(
            {timeline.shortest, timeToPass(0, 1) / 4, coolingTime(problem) / unreadInCooling});
    m_roughRise = RoughHeating(problem).rise;
    if (fineness.pool)
        m_latentNodes = latentLayout(fine).nodes();
    m_mostInPlane = mostDiffusivity(heatCase, &Material::conductivityInPlane, problem.initial());
    if (!m_train.isPulsed() && revolutionRate(problem) != 0)
        m_revolving.emplace(problem, timeline, fineness.refinement, fineness.showsTurnsUntil,
                            fineness.lastTurnsShown);
    m_skinTime = chooseSkinTime();
}

void SpectralPlan::refineAxes(const std::array<double, 3> &gains)
{
    std::ranges::transform(m_fineness.axes, gains, m_fineness.axes.begin(), std::multiplies());
}

double SpectralPlan::pulseLength() const
{
    return m_train.isPulsed() ? m_train.pulseLength()
                              : m_train.end(m_problem.heatCase.run.duration) - m_train.start();
}

double SpectralPlan::blend() const
{
    // The heat's share in the smoothest blend, as measured on silicon: of a pulse that is absorbed
    // at the face, and of one that is over before its heat has moved.
    constexpr Interval shares{0.15, 0.7};
    const double depth = m_depths.heatsFace() ? 0 : m_depths.penetration();
    const double skin = std::sqrt(m_diffusivities.from *
                                  (m_train.isPulsed() ? m_train.pulseLength() : timeToPass(0, 1)));
    const double share = std::lerp(shares.from, shares.to, 1 - skin / (depth + skin));
    return share / (1 - share);
}

LatentLayout SpectralPlan::latentLayout(int level) const
{
    return {m_problem, *m_fineness.pool, m_fineness.latent * (level == fine ? fineGainOfPool : 1)};
}

double SpectralPlan::timeToPass(double time, double radii) const
{
    const Case &heatCase = m_problem.heatCase;
    return m_problem.moves ? timeToMove(m_beam, heatCase.sample.spin, time, radii * m_detail,
                                        heatCase.run.duration)
                           : heatCase.run.duration;
}

double SpectralPlan::youngest() const
{
    return m_unread > 0 ? m_unread
                        : std::min({m_timeline.shortest,
                                    m_train.isPulsed() ? HUGE_VAL : timeToPass(0, 1) / 4,
                                    coolingTime(m_problem) / shortestInCooling});
}

double SpectralPlan::spanAfterStep(Instant now) const
{
    constexpr double firstShare = 0.1; // Its error has then faded when the first row is read.
    constexpr double growth = 2;
    return m_unread > 0 ? std::max(firstShare * m_unread, growth * now.seconds()) : HUGE_VAL;
}

bool SpectralPlan::hasBuriedTarget() const
{
    return m_problem.depths.size() > 2 ||
           std::ranges::any_of(m_problem.heatCase.probes, [&](const Probe &probe) {
               return probe.depth != (m_beam.face == Face::Front ? 0 : m_problem.thickness());
           });
}

double SpectralPlan::lingeringTime() const
{
    if (!m_train.isPulsed() || m_depths.heatsFace() || hasBuriedTarget() || m_fineness.pool)
        return 0;
    const double size = std::min(m_depths.penetration(), m_detail / std::sqrt(8 * m_anisotropy));
    return std::min(size * size / m_diffusivity, coolingTime(m_problem));
}

double SpectralPlan::spanAfterEdge(Instant now, Instant landing, bool isLit) const
{
    constexpr double stridesInGaussian = 5;
    const double length = pulseLength();
    const double age = now - lastEdge(m_problem, landing);
    if (now.seconds() < m_train.start() && !isLit)
        return HUGE_VAL;
    if (m_train.isGaussian()) // Its heat dates from its middle.
        return isLit ? length / stridesInGaussian : (agesInStride - 1) * (age + length / 2);
    // The time of a stop is sought between rows, which must then show how a pulse climbs.
    constexpr double stridesToStop = 4;
    if (isLit && m_train.isPulsed() && m_problem.heatCase.run.stopTemperature)
        return length / stridesToStop;
    // The timeline resolves a quarter of a pulse, or less for a point that crests soon after it.
    constexpr double shortestInFirst = 8;
    const double first = (hasBuriedTarget() && !isLit ? 2 : shortestInFirst) *
                         std::min(m_timeline.shortest, coolingTime(m_problem) / shortestInCooling);
    // What a pulse leaves fades as it ages, and its strides may then be rougher.
    constexpr double roughening = 0.4;
    const double lingering = isLit ? 0 : lingeringTime();
    const double faded = isLit ? 1 : std::max(age / std::max(length, lingering), 1.0);
    constexpr double firstOfLingering = 0.2; // The face has then cooled by a third.
    return std::max({first, firstOfLingering * lingering,
                     (agesInStride - 1) * age * std::pow(faded, roughening)});
}

Stride SpectralPlan::strideAfter(const SpectralClock &clock, Instant end) const
{
    const Instant now = clock.now;
    const std::optional<Instant> meanSince = clock.meanSince;
    if (m_revolving)
        return m_revolving->strideAfter(now, end, std::min(clock.suggested, spanAfterStep(now)));
    constexpr double radiiInStride = 1;
    constexpr double stridesInRun = 20;
    const RunSettings &run = m_problem.heatCase.run;
    Instant landing = end;
    const auto consider = [&](Instant time) {
        if (time - now > 0 && landing - time >= 0)
            landing = time;
    };
    if (!meanSince) {
        consider(frameAfter(run, now));
        if (const std::optional<Instant> edge = m_train.edgeAfter(now))
            consider(*edge);
        if (const std::optional<PoolReach> &pool = m_fineness.pool)
            if (const auto formed = formingTime(m_problem, *pool, now + (landing - now) / 2))
                consider(*formed);
        if (const auto merged = endOfSkin(now, landing); merged && !clock.isInWindowPatch)
            consider(*merged);
    }
    const bool isLit = meanSince || m_train.powerBefore(now + (landing - now) / 2) > 0;
    double wanted = meanSince ? (agesInStride - 1) * (now - *meanSince + m_train.period() / 2)
                              : spanAfterEdge(now, landing, isLit);
    wanted = std::min({wanted, run.duration / stridesInRun, spanAfterStep(now)});
    if (isLit) {
        // A stride has whole steps, so its length makes up what they lack of the fineness.
        const double steps = usualSteps * m_fineness.time;
        const double lack =
            m_fineness.refinement > 1 ? std::min(std::round(steps) / steps, 1.0) : 1;
        wanted = std::min(wanted, timeToPass(now.seconds(), lack * radiiInStride));
        if (!meanSince)
            wanted = std::min(wanted, spanTowardEdge(m_problem, now.seconds()));
        // A corner within rounding of either end needs no stride of its own.
        const double margin = 1e-9 * wanted;
        const std::optional<double> corner = cornerAfter(m_beam, now.seconds() + margin);
        if (corner && landing - Instant{*corner} > margin)
            consider({*corner});
    }
    // Rather than leave a sliver. No trial has seen the mean's strides, and their last is read.
    const double mostStretch = meanSince ? 1 : 1.25;
    const double left = landing - now;
    const bool lands = left <= mostStretch * wanted;
    const double span = lands ? left : std::min(wanted, left / 2);
    const double age = now - (meanSince ? *meanSince : lastEdge(m_problem, landing));
    // The skin that a pulse leaves on a sink is as sharp as it is young, however long its heat
    // lingers.
    const bool isSharp = age < pulseLength() || (m_depths.endsOnSink() && !isLit);
    return {.from = now,
            .to = lands ? landing : now + span,
            .span = span,
            .followsEdge =
                age * 2 * agesInStride < span && isSharp && (meanSince || !m_train.isGaussian()),
            .lands = lands,
            .isReported = !meanSince,
            .averages = meanSince.has_value()};
}

double SpectralPlan::longestStep(const SpectralClock &clock, int level) const
{
    return m_revolving->longestSpan(clock.now.seconds(),
                                    std::min(clock.suggested, spanAfterStep(clock.now))) /
           stepsIn({.isReported = true}, level);
}

double SpectralPlan::stridesFrom(const SpectralClock &clock) const
{
    return sumOverStrides(clock, [](const Stride &, double share) { return share; });
}

double SpectralPlan::sumOverStrides(const SpectralClock &clock, const StrideValue &value) const
{
    const Instant from = clock.now;
    if (m_revolving)
        return m_revolving->sumOverStrides(from, clock.suggested, value);
    constexpr int mostCounted = 500; // The rest are taken to be like them.
    const Instant end{m_problem.heatCase.run.duration};
    Instant now = from;
    double sum = 0;
    for (int strides = 0; end - now > 0 && strides < mostCounted; ++strides) {
        const Stride stride = strideAfter({now}, end);
        sum += value(stride, 1);
        now = stride.to;
    }
    return sum > 0 ? sum * (end - from) / (now - from) : 0;
}

bool SpectralPlan::followsPoolIn(const Stride &stride) const
{
    return m_fineness.pool && (stride.isReported || !m_fineness.pool->isFleeting);
}

bool SpectralPlan::expectsPoolIn(const Stride &stride) const
{
    return followsPoolIn(stride) && stride.to.seconds() >= m_fineness.pool->onset;
}

int SpectralPlan::fieldStepsIn(const Stride &stride, int level) const
{
    // A response that begins as √t is off by 2 % after one step, and a tenth of that with each
    // more.
    constexpr double afterEdge = 4;
    constexpr double forCubic = 3; // Through which a crest is sought.
    constexpr double quickRadii = 0.5;
    constexpr double fineGain = 1.4; // Which leaves a quarter of the error.
    const bool isLit = stride.averages || m_train.powerBefore(stride.to) > 0;
    const double wanted = stride.followsEdge ? afterEdge : usualSteps;
    // Where nobody looks, the heat need only go to the right place. But a stride's error takes as
    // long again to fade.
    const bool isRough =
        !stride.isReported && !stride.averages && !m_revolving && !stride.endsLeadIn &&
        frameAfter(m_problem.heatCase.run, stride.from) - stride.to > stride.span &&
        !(isLit && stride.span > timeToPass(stride.from.seconds(), quickRadii));
    // In the beam's frame it is the strides that shorten, and only where they must.
    const double fineness = m_fineness.time / (m_revolving ? m_fineness.refinement : 1);
    constexpr double slightGain = 0.15; // It is not worth twice the steps.
    // A scan's strides shorten as it is refined, but not those that frames have cut short already.
    const bool mustGain =
        m_fineness.refinement > 1 && stride.lands && !m_train.isPulsed() && !m_revolving;
    const double steps = std::max(isRough    ? std::ceil(fineness - slightGain)
                                  : mustGain ? std::ceil(wanted * fineness - slightGain)
                                             : std::round(wanted * fineness),
                                  1.0);
    return static_cast<int>(level == coarse ? steps
                                            : std::max({steps + 1, std::round(fineGain * steps),
                                                        stride.isReported ? forCubic : 0}));
}

int SpectralPlan::poolStepsIn(const Stride &stride, int level) const
{
    if (!expectsPoolIn(stride))
        return fieldStepsIn(stride, level);
    const PoolReach &pool = *m_fineness.pool;
    const double usual = stepsForPool(m_problem, pool, stride, stride.isReported || m_revolving);
    const auto ofLevel = [&](double steps) {
        return static_cast<int>(std::ceil(steps * (level == fine ? fineGainOfPool : 1)));
    };
    // The sample passes through a melt's grid, so its steps are refined with its cells.
    if (const std::optional<double> ofWake = stepsForWake(m_problem, pool, stride))
        return std::max(ofLevel(std::ceil(m_fineness.latent * std::max(usual, *ofWake))),
                        beginsAtTurn(m_problem, stride) ? fieldStepsIn(stride, level) : 0);
    const double least = m_problem.moves && !m_train.isPulsed() ? usualSteps : 0;
    return std::max(fieldStepsIn(stride, level),
                    ofLevel(std::max(1.0 * fieldStepsIn(stride, coarse),
                                     std::round(m_fineness.latent * std::max(usual, least)))));
}

int SpectralPlan::stepsIn(const Stride &stride, int level) const
{
    return std::max(fieldStepsIn(stride, level), poolStepsIn(stride, level));
}

double SpectralPlan::secondsFor(const Stride &stride, const GridSize &grid) const
{
    return stepsIn(stride, fine) * secondsForStep(m_problem, grid) + secondsForPool(stride);
}

double SpectralPlan::secondsForPool(const Stride &stride) const
{
    return expectsPoolIn(stride)
               ? poolStepsIn(stride, fine) * secondsForLatentStep(m_problem, m_latentNodes)
               : 0;
}

int SpectralPlan::knotSteps(Interval window, int level) const
{
    // A polynomial through them then follows the passing beam to a tenth of the tolerance.
    constexpr double atRest = 2;
    constexpr double forRadius = 5;
    constexpr double fineGain = 1.3;
    const double radii =
        m_problem.moves ? (window.to - window.from) / timeToPass(window.from, 1) : 0;
    const double steps =
        std::max(std::round((atRest + forRadius * radii) * std::sqrt(m_fineness.time)), atRest);
    return static_cast<int>(level == coarse ? steps
                                            : std::max(steps + 1, std::round(fineGain * steps)));
}

int SpectralPlan::darkKnotSteps(int level) const
{
    return knotSteps({0, 0}, level);
}

double SpectralPlan::secondsForKnots(const GridSize &whole) const
{
    constexpr double withSampling = 2; // Each knot is read, and moved onto the patch.
    return withSampling * darkKnotSteps(fine) * secondsForStep(m_problem, whole) +
           (m_problem.moves ? secondsToLayAlong(whole) : 0);
}

double SpectralPlan::timeClearOfWalls(double time) const
{
    if (m_problem.moves || m_problem.axisymmetric || m_fineness.isDriven)
        return HUGE_VAL;
    const double age = time - m_train.start();
    const auto clears = [&](double span) {
        return clearsWalls(m_beam, m_problem.heatCase.sample, reachAfter(age + span));
    };
    constexpr double leastOfAge = 0.1; // A grid that serves for less is not worth laying.
    constexpr double growth = 1.2;
    double span = leastOfAge * age;
    if (!(span > 0) || !clears(span) || clears(m_problem.heatCase.run.duration))
        return HUGE_VAL;
    while (clears(growth * span))
        span *= growth;
    return span;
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
    double span = (agesOnGrid - 1) *
                  std::max(age, age > 0 ? std::max(m_train.period(), m_timeline.shortest) : 0);
    if (end < m_train.end(m_problem.heatCase.run.duration))
        span = std::min(span, timeToPass(end, radiiOnGrid));
    span = std::min(span, timeClearOfWalls(end));
    const double ofPulse = hasSkinPatches() && !meanSince
                               ? m_train.pulseStart(m_train.pulsesBegun(stride.to)).seconds()
                               : 0;
    return std::min(std::max(end + span, ofPulse), m_problem.heatCase.run.duration);
}

} // namespace beamheat
