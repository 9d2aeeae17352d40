#include "heat/accuracy/Transfer.h"

#include "compute/Threads.h"

namespace beamheat {
namespace {

/// Applies `outer` to the rows of `table`, which begins at index `first`.
Taps composeTaps(const Taps &outer, const std::vector<Taps> &table, int first)
{
    Taps composed;
    for (const Tap &tap : outer)
        for (const Tap &inner : table[tap.index - first])
            addTap(composed,
                   {inner.index, tap.weight * inner.weight, tap.isOpposite != inner.isOpposite});
    return composed;
}

/// `tapsFor(points)`, or with six where more would swing: near an end, or where cells grow quickly.
template <typename TapsFor>
Taps steadyTaps(int points, const TapsFor &tapsFor)
{
    constexpr int steadyPoints = 6;
    constexpr double mostSwing = 1.6; // The sizes of eight weights add up to 1.49 on equal cells.
    Taps taps = tapsFor(points);
    double swing = 0;
    for (const Tap &tap : taps)
        swing += std::abs(tap.weight);
    return points > steadyPoints && swing > mostSwing ? tapsFor(steadyPoints) : taps;
}

void addScaled(std::int64_t count, double factor, const double *x, double *sum)
{
#pragma omp simd
    for (std::int64_t n = 0; n < count; ++n)
        sum[n] += factor * x[n];
}

} // namespace

Transfer::Transfer(const Grid &from, const Grid &to, int points) : m_from(from), m_to(to)
{
    for (int ring = -1; ring <= to.mesh.rings(); ++ring)
        m_radial.push_back(steadyTaps(points, [&](int count) {
            return radialTaps(from, to.radius(ring), count, ring < 0 || ring == to.mesh.rings());
        }));
    for (int sector = 0; sector < to.mesh.sectors; ++sector)
        m_angular.push_back(steadyTaps(
            points, [&](int count) { return angularTaps(from, to.angle(sector), count); }));
    for (int sector = 0; sector < from.mesh.sectors; ++sector)
        m_opposite.push_back(oppositeTaps(from, sector));
    for (int level = 0; level < to.mesh.slices() + to.mesh.planes(); ++level)
        m_axial.push_back(steadyTaps(points, [&](int count) {
            return axialTaps(from, to.depth(level), to.layerOf(level), count);
        }));
    for (int rank = 0; rank < to.ranks.size(); ++rank)
        m_needed.push_back(ringsNeededBy(rank));
}

Stencil Transfer::pullBack(const Stencil &stencil) const
{
    return {composeTaps(stencil.radial, m_radial, -1), composeTaps(stencil.angular, m_angular, 0),
            composeTaps(stencil.axial, m_axial, 0)};
}

Slab Transfer::ringsNeededBy(int rank) const
{
    const Slab rings = m_to.ringsAndWalls(rank);
    int first = m_from.mesh.rings() + 1;
    int last = -2;
    for (std::int64_t ring = rings.first; ring < rings.end(); ++ring) {
        for (const Tap &tap : m_radial[ring + 1]) {
            first = std::min(first, tap.index);
            last = std::max(last, tap.index);
        }
    }
    return {first, std::max(0, last + 1 - first)};
}

std::vector<const double *> Transfer::collectRings(std::span<const double> source, bool planes,
                                                   std::vector<double> &fetched) const
{
    const Communicator &ranks = m_from.ranks;
    const Mesh &mesh = m_from.mesh;
    const std::int64_t size = std::int64_t{mesh.sectors} * (planes ? mesh.planes() : mesh.slices());
    const auto ownedBy = [&](int rank) {
        return planes ? m_from.slabOfRank(rank) : m_from.ringsAndWalls(rank);
    };
    const auto own = [&](Slab rings) {
        const Node first{static_cast<int>(rings.first), 0, planes ? mesh.slices() : 0};
        return source.subspan(m_from.indexOf(first), rings.count * size);
    };
    const Slab needed = m_needed[ranks.rank()];
    fetched.resize((needed.count - overlap(needed, ownedBy(ranks.rank())).count) * size);

    std::vector<const double *> rings(needed.count);
    std::vector<Communicator::Outgoing> sends;
    std::vector<Communicator::Incoming> receives;
    std::span<double> room = fetched;
    for (int rank = 0; rank < ranks.size(); ++rank) {
        const bool isOwn = rank == ranks.rank();
        if (const Slab given = overlap(m_needed[rank], ownedBy(ranks.rank()));
            given.count > 0 && !isOwn)
            sends.push_back({rank, std::as_bytes(own(given))});
        const Slab taken = overlap(needed, ownedBy(rank));
        if (taken.count == 0)
            continue;
        const double *values = isOwn ? own(taken).data() : room.data();
        if (!isOwn) {
            receives.push_back({rank, std::as_writable_bytes(room.first(taken.count * size))});
            room = room.subspan(taken.count * size);
        }
        for (std::int64_t n = 0; n < taken.count; ++n)
            rings[taken.first - needed.first + n] = values + n * size;
    }
    ranks.exchange(sends, receives);
    return rings;
}

void Transfer::addRing(int ring, bool planes, const std::vector<const double *> &rings,
                       double factor, double *target, std::vector<double> &scratch) const
{
    const std::int64_t width = planes ? m_from.mesh.planes() : m_from.mesh.slices();
    const std::int64_t size = m_from.mesh.sectors * width;
    scratch.assign(size + width, 0);
    for (const Tap &tap : m_radial[ring + 1]) {
        const double *values = rings[tap.index - m_needed[m_from.ranks.rank()].first];
        if (!tap.isOpposite) {
            addScaled(size, factor * tap.weight, values, scratch.data());
            continue;
        }
        for (int sector = 0; sector < m_from.mesh.sectors; ++sector)
            for (const Tap &across : m_opposite[sector])
                addScaled(width, factor * tap.weight * across.weight, values + across.index * width,
                          &scratch[sector * width]);
    }
    double *row = scratch.data() + size;
    for (const Taps &sector : m_angular) {
        std::fill_n(row, width, 0);
        for (const Tap &tap : sector)
            addScaled(width, tap.weight, scratch.data() + tap.index * width, row);
        if (planes) {
            addScaled(width, 1, row, target);
            target += width;
            continue;
        }
        for (int slice = 0; slice < m_to.mesh.slices(); ++slice) {
            double sum = 0;
            for (const Tap &tap : m_axial[slice])
                sum += tap.weight * row[tap.index];
            *target++ += sum;
        }
    }
}

void Transfer::add(std::span<const double> source, double factor, std::span<double> target,
                   int threads) const
{
    threads = usefulThreads(threads, m_to.cells());
    std::vector<double> fetched;
    std::vector<std::vector<double>> scratch(threads);
    for (std::vector<double> &room : scratch)
        room.reserve((m_from.mesh.sectors + std::size_t{1}) *
                     (m_from.mesh.slices() + m_from.mesh.planes()));
    for (const bool planes : {false, true}) {
        const std::vector<const double *> rings = collectRings(source, planes, fetched);
        const Slab mine = planes ? m_to.slab : m_to.ringsAndWalls(m_to.ranks.rank());
        inParallel(threads, [&](Team team) {
            for (std::int64_t n = team.begin(mine.count); n < team.end(mine.count); ++n) {
                const Node first{static_cast<int>(mine.first + n), 0,
                                 planes ? m_to.mesh.slices() : 0};
                addRing(first.ring, planes, rings, factor, &target[m_to.indexOf(first)],
                        scratch[team.member]);
            }
        });
    }
}

} // namespace beamheat
