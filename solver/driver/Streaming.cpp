#include "driver/Streaming.h"

#include "text/Errors.h"

namespace beamheat {

namespace {

template <class Visit>
void forEachPiece(std::int64_t values, std::int64_t unit, Visit visit)
{
    constexpr std::int64_t pieceValues = 1 << 18;
    const std::int64_t step = std::max(unit, pieceValues / unit * unit);
    for (std::int64_t first = 0; first < values; first += step)
        visit(first, std::min(step, values - first));
}

} // namespace

void refuseAlike(const Communicator &ranks, const std::function<void()> &step)
{
    std::string refusal;
    try {
        step();
    } catch (const InputError &error) {
        refusal = error.what();
    }
    refusal = ranks.firstFailure(refusal);
    if (!refusal.empty())
        throw InputError(refusal);
}

std::vector<std::int64_t> valueOfEachRank(const Communicator &ranks, std::int64_t mine)
{
    std::vector<double> values(ranks.size());
    values[ranks.rank()] = static_cast<double>(mine);
    ranks.sum(values);
    return {values.begin(), values.end()};
}

void streamToRoot(const Communicator &ranks, std::span<const double> mine, std::int64_t unit,
                  const std::function<void(std::span<const double>)> &take)
{
    const std::vector<std::int64_t> sizes = valueOfEachRank(ranks, std::ssize(mine));
    forEachPiece(std::ssize(mine), unit, [&](std::int64_t first, std::int64_t count) {
        if (ranks.rank() == 0)
            take(mine.subspan(first, count));
        else
            ranks.exchange({{0, std::as_bytes(mine.subspan(first, count))}}, {});
    });
    if (ranks.rank() != 0)
        return;
    std::vector<double> piece;
    for (int from = 1; from < ranks.size(); ++from) {
        forEachPiece(sizes[from], unit, [&](std::int64_t, std::int64_t count) {
            piece.resize(count);
            ranks.exchange({}, {{from, std::as_writable_bytes(std::span(piece))}});
            take(piece);
        });
    }
}

std::vector<double>
streamFromRoot(const Communicator &ranks, Slab part,
               const std::function<void(std::int64_t first, std::span<double>)> &fill)
{
    const std::vector<std::int64_t> firsts = valueOfEachRank(ranks, part.first);
    const std::vector<std::int64_t> counts = valueOfEachRank(ranks, part.count);
    std::vector<double> mine(part.count);
    if (ranks.rank() != 0) {
        forEachPiece(part.count, 1, [&](std::int64_t first, std::int64_t count) {
            ranks.exchange({},
                           {{0, std::as_writable_bytes(std::span(mine).subspan(first, count))}});
        });
        return mine;
    }
    if (!mine.empty())
        fill(part.first, mine);
    std::vector<double> piece;
    for (int to = 1; to < ranks.size(); ++to) {
        forEachPiece(counts[to], 1, [&](std::int64_t first, std::int64_t count) {
            piece.resize(count);
            fill(firsts[to] + first, piece);
            ranks.exchange({{to, std::as_bytes(std::span(piece))}}, {});
        });
    }
    return mine;
}

} // namespace beamheat
