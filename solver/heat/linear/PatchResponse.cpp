#include "heat/linear/PatchResponse.h"

#include "compute/Lapack.h"
#include "compute/Multiply.h"
#include "compute/Threads.h"

#include <atomic>
#include <stdexcept>
#include <utility>

namespace beamheat {
namespace {

void mirrorLowerHalf(std::span<double> matrix, std::size_t count)
{
    for (std::size_t row = 0; row < count; ++row)
        for (std::size_t column = 0; column < row; ++column)
            matrix[column * count + row] = matrix[row * count + column];
}

/// Of a positive definite matrix. Returns whether it was one.
bool invert(std::span<double> matrix, lapack_int count)
{
    lapack_int failure = 0;
    LAPACK_dpotrf("U", &count, matrix.data(), &count, &failure);
    if (failure == 0)
        LAPACK_dpotri("U", &count, matrix.data(), &count, &failure);
    mirrorLowerHalf(matrix, count);
    return failure == 0;
}

} // namespace

PatchResponse::PatchResponse(const HeatOperator &heat, const PatchCells &cells)
    : m_heat(heat), m_cells(cells),
      m_rings(ringRecords(heat.grid.mesh, {0, heat.grid.mesh.rings()})),
      m_turns(heat.grid.mesh.hasEqualSectors() ? equalTurns(heat.grid) : heat.sectorModes.turns),
      m_ownModes(slabOf(heat.shape.sectors, heat.grid.ranks.size(), heat.grid.ranks.rank())),
      m_responses(m_ownModes.count * cells.circles.size() * cells.circles.size()),
      m_inverses(m_responses.size())
{
    if (heat.grid.mesh.hasEqualSectors() && heat.shape.sectors > 1 && !heat.shape.inModes)
        m_hartley.emplace(heat.shape.sectors, static_cast<int>(cells.circles.size()));
}

/// In each z mode the rings are a chain. Heat that is put into one raises it by the inverse of its
/// conductance to ground both ways, and each ring inside gets a share of the next one's rise.
void PatchResponse::findResponse(const AxialModes &modes, double turn,
                                 std::span<double> response) const
{
    using namespace kernels;
    const std::size_t slices = modes.rates.size();
    const int rings = m_heat.grid.mesh.rings();
    const auto groundOf = [&](int i, std::size_t mode) {
        const double *ring = &m_rings[static_cast<std::size_t>(i) * RingRecord];
        return (i == 0 ? m_cells.least.bore : 0) + (i == rings - 1 ? m_cells.least.rim : 0) +
               ring[RingAround] * turn + ring[RingArea] * modes.rates[mode];
    };
    std::vector<double> grounds(rings * slices); // Through the rings inside, and then all of them.
    std::vector<double> passed(rings * slices);
    std::vector<double> carried(slices);
    for (int i = 0; i < rings; ++i) {
        const double link = m_rings[i * RingRecord + RingOutward];
        for (std::size_t n = 0, at = i * slices; n < slices; ++n, ++at) {
            grounds[at] = groundOf(i, n) + carried[n];
            passed[at] = link / (grounds[at] + link);
            carried[n] = grounds[at] * passed[at];
        }
    }
    for (int i = rings - 1; i >= m_cells.circles.front().ring; --i) {
        const double link = m_rings[i * RingRecord + RingInward];
        for (std::size_t n = 0; n < slices; ++n) {
            grounds[i * slices + n] += carried[n];
            const double outward = groundOf(i, n) + carried[n];
            carried[n] = outward * link / (outward + link);
        }
    }

    const std::size_t count = m_cells.circles.size();
    std::vector<double> amounts(count * slices); // Of each z mode, in each circle.
    for (std::size_t circle = 0; circle < count; ++circle)
        for (std::size_t n = 0; n < slices; ++n)
            amounts[circle * slices + n] =
                modes.vectors[n * slices + m_cells.circles[circle].slice];
    for (std::size_t source = 0; source < count; ++source) {
        std::size_t ring = m_cells.circles[source].ring;
        for (std::size_t n = 0; n < slices; ++n)
            carried[n] = amounts[source * slices + n] / grounds[ring * slices + n];
        for (std::size_t other = source + 1; other-- > 0;) {
            while (std::cmp_greater(ring, m_cells.circles[other].ring)) {
                const double *shares = &passed[--ring * slices];
#pragma omp simd
                for (std::size_t n = 0; n < slices; ++n)
                    carried[n] *= shares[n];
            }
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (std::size_t n = 0; n < slices; ++n)
                sum += carried[n] * amounts[other * slices + n];
            response[source * count + other] = sum;
        }
    }
}

void PatchResponse::prepare(const AxialModes &modes)
{
    const std::size_t count = m_cells.circles.size();
    std::atomic<bool> hasFailed = false;
    stopBlasThreads();
    inParallel(usefulThreads(m_heat.backend.hostThreads(), std::ssize(m_responses)),
               [&](Team team) {
                   for (auto mode = team.begin(m_ownModes.count); mode < team.end(m_ownModes.count);
                        ++mode) {
                       const auto response =
                           std::span(m_responses).subspan(mode * count * count, count * count);
                       const auto inverse =
                           std::span(m_inverses).subspan(mode * count * count, count * count);
                       findResponse(modes, m_turns[m_ownModes.first + mode], response);
                       mirrorLowerHalf(response, count);
                       std::ranges::copy(response, inverse.begin());
                       for (std::size_t circle = 0; circle < count; ++circle)
                           inverse[circle * (count + 1)] += 1 / m_cells.most[circle];
                       if (!invert(inverse, static_cast<lapack_int>(count)))
                           hasFailed = true;
                   }
               });
    if (m_heat.grid.ranks.max(hasFailed ? 1 : 0) > 0)
        throw std::runtime_error(
            "the conductances beside a patch span more than this precision can hold");
}

void PatchResponse::transform(const std::vector<double> &graded, std::vector<double> &values) const
{
    if (m_hartley)
        return (*m_hartley)(values.data(), values.data());
    if (graded.empty())
        return;
    const std::vector<double> given = values;
    multiplyRows(m_heat.shape.sectors, m_heat.shape.sectors,
                 static_cast<int>(m_cells.circles.size()), graded.data(), given.data(),
                 values.data());
}

std::vector<double> PatchResponse::applyInModes(const std::vector<double> &matrices,
                                                std::vector<double> values) const
{
    const int count = static_cast<int>(m_cells.circles.size());
    transform(m_heat.sectorModes.matrices.forward, values);
    std::vector<double> result(values.size());
    inParallel(usefulThreads(m_heat.backend.hostThreads(), std::ssize(matrices) / count),
               [&](Team team) {
                   for (auto mode = team.begin(m_ownModes.count); mode < team.end(m_ownModes.count);
                        ++mode) {
                       const std::int64_t at = (m_ownModes.first + mode) * count;
                       multiplyRows(1, count, count, &values[at], &matrices[mode * count * count],
                                    &result[at]);
                   }
               });
    m_heat.grid.ranks.sum(result);
    transform(m_heat.sectorModes.matrices.backward, result);
    const double scale = m_heat.shape.inModes ? 1 : 1.0 / m_heat.shape.sectors;
    for (double &value : result)
        value *= scale;
    return result;
}

std::vector<double> PatchResponse::riseFrom(std::vector<double> heat) const
{
    return applyInModes(m_responses, std::move(heat));
}

std::vector<double> PatchResponse::heatIfRound(std::vector<double> rise) const
{
    const std::size_t count = m_cells.circles.size();
    const auto timesWidths = [&](std::vector<double> values) {
        for (int j = 0; j < m_heat.shape.sectors; ++j) {
            const double width = m_heat.grid.mesh.relativeWidth(j);
            for (double &value : std::span(values).subspan(j * count, count))
                value *= width;
        }
        return values;
    };
    return timesWidths(applyInModes(m_inverses, timesWidths(std::move(rise))));
}

} // namespace beamheat
