#include "heat/scan/spectral/MeltReader.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/EdgeDoubt.h"
#include "heat/scan/spectral/Targets.h"

namespace beamheat {
namespace {

/// Beside a front the error is of first order, and the fine level keeps more of it.
constexpr double errorPerFrontDifference = 1 / (SpectralPlan::fineGainOfPool - 1);

/// Behind a pool the field falls as the root of the distance, which is felt this far. A grid that
/// is finer for the sake of the error has more cells in that distance, or it would never gain on
/// it.
constexpr double usualNearCells = 4;

} // namespace

MeltReader::MeltReader(const HeatProblem &problem, const Fineness &fineness,
                       const Communicator &ranks)
    : m_problem(problem), m_ranks(ranks), m_pool(fineness.pool.value()),
      m_nearCells(static_cast<int>(std::lround(usualNearCells * fineness.latentAtUsual))),
      m_fronts(problem)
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
    double offFronts = 0;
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
            offFronts = std::max(offFronts, last.error);
        trace.top.push_back(last);
        trace.highest = std::max(trace.highest, rise);
        std::erase_if(trace.top, [&](Reading row) { return row.rise + row.error < trace.highest; });
    }
    m_isFrameDue = std::ranges::any_of(run.frameTimes, [&](double frame) {
        return Instant{frame} - m_lastTime > 0 && Instant{frame} - time <= 0;
    });
    m_lastTime = time;
    m_highest = std::max(m_highest, rises.front());
    const double most = MeltFronts::rowShare(m_problem) * run.tolerance * m_highest;
    const bool isSpare =
        !isLast && time.seconds() - lastKept < MeltFronts::longestGap * run.duration;
    // The grid is laid for the grown pool, and has few cells in one that has only begun.
    constexpr double grownShare = 0.3;
    if (isSpare && !isTrough && !m_isFrameDue && offFronts > most &&
        m_ranks.max(m_greatest.depth) < grownShare * m_pool.depth)
        return false;
    raise(OffFront, offFronts);
    if (isSpare && ofFronts > most)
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
    const bool hasEdge = m_problem.heatCase.beams.front().profile == Profile::TopHat;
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
            melt.hasFrontWithin(m_nearCells, node))
            raise(BesideFront, errorPerFrontDifference * size);
        else if (hasEdge && isBesideEdge(m_problem, points[n / depths.size()], time))
            raise(BesideEdge, error);
        else
            raise(OffFront, error);
    });
}

void MeltReader::readField(const SpectralPicture &fine, const SpectralPicture &coarse, Instant time)
{
    if (fine.latent()) {
        m_greatest.include(fine.latent()->size(m_problem.heatCase.sample));
        raise(Forgotten, m_pool.isFleeting ? leftByEarlierPulses(fine, time) : 0);
    }
    if (const LatentField *melt = coarse.latent() ? coarse.latent() : fine.latent();
        melt && m_isFrameDue)
        compareAround(*melt, fine, coarse, time);
    m_ranks.max(m_errors);
}

bool MeltReader::follows(int layer) const
{
    const double from = m_problem.heatCase.beams.front().face == Face::Front
                            ? m_problem.depths[layer]
                            : m_problem.thickness() - m_problem.depths[layer + 1];
    const double middle = from + m_problem.heatCase.layers[layer].thickness / 2;
    constexpr double rounding = 1e-6;
    return !m_pool.isFleeting ||
           (m_problem.heatCase.layers[layer].material.latentHeat > 0 && middle > m_pool.cover &&
            from < (1 - rounding) * (m_pool.cover + m_pool.depth));
}

std::optional<MeltSize> MeltReader::greatest() const
{
    for (int layer = 0; layer < std::ssize(m_problem.heatCase.layers); ++layer)
        if (!follows(layer) && m_traces[layer].highest >= meltingRiseOf(m_problem, layer))
            return std::nullopt;
    return m_greatest.depth > 0 ? std::optional(m_greatest) : std::nullopt;
}

} // namespace beamheat
