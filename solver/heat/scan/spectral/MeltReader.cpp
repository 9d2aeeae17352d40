#include "heat/scan/spectral/MeltReader.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/SpectralPlan.h"
#include "heat/scan/spectral/Targets.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

/// Beside a front the error is of first order, and the fine level keeps more of it.
constexpr double errorPerFrontDifference = 1 / (SpectralPlan::fineGainOfPool - 1);

} // namespace

MeltReader::MeltReader(const HeatProblem &problem, const PoolReach &pool, const Communicator &ranks)
    : m_problem(problem), m_ranks(ranks), m_isFleeting(pool.isFleeting),
      m_isMirrored(mirrorOfBeams(problem.heatCase).has_value()), m_fronts(problem)
{
    const Case &heatCase = problem.heatCase;
    for (std::size_t layer = 0; layer < heatCase.layers.size(); ++layer)
        m_traces.push_back({Targets::firstLayerIn(heatCase) + layer});
    for (std::size_t probe = 0; probe < heatCase.probes.size(); ++probe)
        m_traces.push_back({1 + probe});
}

bool MeltReader::readTargets(const std::vector<double> &rises,
                             const std::vector<double> &differences, Instant time, double lastKept)
{
    const RunSettings &run = m_problem.heatCase.run;
    const bool isLast = Instant{run.duration} - time <= 0;
    const bool isTrough = m_problem.histories.front().endsPeriod(time); // Which is a figure too.
    const double span = time - m_lastTime;
    double ofFronts = 0;
    for (int target = 0; target < std::ssize(m_traces); ++target) {
        Trace &trace = m_traces[target];
        Reading &last = trace.last;
        const double rise = rises[trace.target];
        const double difference = differences[trace.target];
        const int layer = m_fronts.layerOf(target);
        if (target == layer && rise >= (1 - MeltFronts::nearShare) * m_problem.riseToMeltIn(layer))
            m_fronts.noteMelted(layer);
        // A front may have passed between two rows.
        if (const double melting = meltingRiseOf(m_problem, layer);
            (rise > melting) != (last.rise > melting))
            m_fronts.follow(target, melting,
                            m_lastTime + span * (melting - last.rise) / (rise - last.rise));
        m_fronts.follow(target, rise, time);
        const bool isAtFront = m_fronts.isInBand(layer, rise);
        const bool isNear = m_fronts.isNear(target, rise, time);
        last = {rise, difference *
                          (isAtFront ? errorPerFrontDifference : SpectralPlan::errorPerDifference)};
        if (isNear && !isLast && !(isTrough && target == layer && rise == rises.front()))
            ofFronts = std::max(ofFronts, errorPerFrontDifference * difference);
        else
            raise(OffFront, last.error);
        trace.top.push_back(last);
        trace.highest = std::max(trace.highest, rise);
        std::erase_if(trace.top, [&](Reading row) { return row.rise + row.error < trace.highest; });
    }
    m_isFrameDue = std::ranges::any_of(run.frameTimes, [&](double frame) {
        return Instant{frame} - m_lastTime > 0 && Instant{frame} - time <= 0;
    });
    m_lastTime = time;
    m_highest = std::max(m_highest, rises.front());
    if (ofFronts > MeltFronts::rowShare * run.tolerance * m_highest && !isLast &&
        time.seconds() - lastKept < MeltFronts::longestGap * run.duration)
        return false;
    // A few rows show less of the scatter than a frame does: 1.5 times theirs has been seen.
    constexpr double forScatter = 2;
    raise(FrontRows, forScatter * ofFronts);
    return true;
}

double MeltReader::error() const
{
    // The levels may agree by chance in a target's highest row, but hardly in all that come so
    // near.
    constexpr double nearShare = 0.004;
    double most = m_errors[OffFront];
    for (const Trace &trace : m_traces) {
        for (const auto [rise, error] : trace.top) {
            const double shortfall = trace.highest - rise;
            most = std::max(most, shortfall < nearShare * m_problem.riseToMelt ? error
                                                                               : error - shortfall);
        }
    }
    return most;
}

/// An insulated wall doubles what reaches it, and a held one takes it away.
double MeltReader::changeAtWalls(const SpectralPicture &picture) const
{
    constexpr int looks = 64; // Around each wall, from the point that is nearest to the beam.
    constexpr double forReturn = 1.5; // What one wall sends back meets another.
    const Sample &sample = m_problem.heatCase.sample;
    const LatentField &field = *picture.latent();
    const std::vector<DepthInLayer> &depths = field.grid->places;
    const Point2 centre = field.frame.centre();
    std::vector<Point2> points;
    for (const double radius : {sample.radius, sample.boreRadius})
        for (int look = 0; look < looks && radius > 0; ++look)
            points.push_back(
                rotated({radius, 0}, std::atan2(centre.y, centre.x) + fullTurn * look / looks));
    std::vector<double> added(points.size() * depths.size());
    field.addTo(points, depths, added);
    const auto [least, most] = std::ranges::minmax(added);
    return forReturn * std::max(most, -least) * picture.risePerPotential(0);
}

/// The pool is taken to be alike on both sides of the track, which a wall on one side spoils. What
/// latent heat adds then differs by about its share of the heat, times what the field does.
double MeltReader::lopsidednessOf(const SpectralPicture &picture) const
{
    const LatentField &field = *picture.latent();
    const LatentGrid &grid = *field.grid;
    const std::array depth{
        grid.places[(std::ranges::max_element(field.excess) - field.excess.begin()) %
                    grid.depths.size()]};
    std::vector<Point2> points; // In pairs.
    for (int i = 0; i < grid.behind.size(); ++i) {
        const auto plane =
            std::span(field.excess).subspan(std::size_t{1} * i * grid.plane(), grid.plane());
        const auto last =
            std::find_if(plane.rbegin(), plane.rend(), [](double excess) { return excess > 0; });
        if (last == plane.rend())
            continue;
        const Point2 middle = field.pointOf(i, 0);
        const Point2 left =
            field.pointOf(i, static_cast<int>(plane.rend() - last - 1) / grid.depths.size());
        points.insert(points.end(), {left, {2 * middle.x - left.x, 2 * middle.y - left.y}});
    }
    const std::vector<double> rises = picture.rises(points, depth);
    double most = 0;
    for (std::size_t n = 0; n < rises.size(); n += 2)
        most = std::max(most, std::abs(rises[n] - rises[n + 1]));
    const double share = latentShareOf(m_problem);
    return most * share / (1 + share);
}

/// A pulse's latent heat is only held up for a while, so what it adds fades as the power 3/2 of its
/// age, or faster.
double MeltReader::leftByEarlierPulses(const SpectralPicture &picture, Instant time) const
{
    constexpr double sumOfPowers = 4.8; // Of half a period, when a window begins, and each before.
    constexpr double earliest = 0.45;   // Of a period. Every window goes on to the middle of a gap.
    const PowerHistory &train = m_problem.histories.front();
    const double periods = (time - train.pulseStart(train.pulsesBegun(time) - 1)) / train.period();
    if (periods < earliest || periods > 1 + earliest)
        return 0;
    return sumOfPowers * std::pow(periods, 1.5) * picture.latent()->largest() *
           picture.risePerPotential(0);
}

/// At the nodes of `melt` that the spectral grids hold.
void MeltReader::compareAround(const LatentField &melt, const SpectralPicture &fine,
                               const SpectralPicture &coarse, Instant time)
{
    // Behind a pool the field falls as the root of the distance, which is felt this far.
    constexpr int nearCells = 4;
    const std::vector<Point2> points = melt.points();
    const std::vector<DepthInLayer> &depths = melt.grid->places;
    const std::vector<double> ours = fine.rises(points, depths);
    const std::vector<double> theirs = coarse.rises(points, depths);
    melt.grid->forEachNode([&](int n, std::array<int, 3> node) {
        const double size = std::abs(ours[n] - theirs[n]);
        const double error = SpectralPlan::errorPerDifference * size;
        if (error <= m_errors[OffFront] ||
            !fine.grid().holds(points[n / depths.size()], depths[n % depths.size()]))
            return;
        const int layer = depths[node[2]].layer;
        if (m_fronts.isBeside(layer, ours[n], m_traces[layer].last.rise, time) ||
            melt.hasFrontWithin(nearCells, node))
            raise(BesideFront, errorPerFrontDifference * size);
        else
            raise(OffFront, error);
    });
}

void MeltReader::readField(const SpectralPicture &fine, const SpectralPicture &coarse, Instant time)
{
    if (fine.latent()) {
        m_greatest.include(fine.latent()->size());
        if (fine.latent()->frame.shape() == TrackFrame::Shape::Line)
            raise(AtWalls, changeAtWalls(fine) + (m_isMirrored ? 0 : lopsidednessOf(fine)));
        raise(Forgotten, m_isFleeting ? leftByEarlierPulses(fine, time) : 0);
    }
    if (const LatentField *melt = coarse.latent() ? coarse.latent() : fine.latent();
        melt && m_isFrameDue)
        compareAround(*melt, fine, coarse, time);
    m_ranks.max(m_errors);
}

std::optional<MeltSize> MeltReader::greatest() const
{
    return m_greatest.depth > 0 ? std::optional(m_greatest) : std::nullopt;
}

} // namespace beamheat
