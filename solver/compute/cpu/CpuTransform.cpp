#include "compute/cpu/CpuTransform.h"

#include "compute/Hartley.h"
#include "compute/Multiply.h"
#include "compute/cpu/CpuKernels.h"
#include "compute/cpu/RowHartley.h"

#include <algorithm>
#include <optional>

namespace beamheat {
namespace {

class CpuTransform : public ModeTransform
{
public:
    CpuTransform(const kernels::Shape &shape, int threads, SectorMatrices around)
        : m_rings(shape.rings), m_sectors(shape.sectors), m_slices(shape.slices),
          m_width(static_cast<int>(width(shape.slices))),
          m_threads(usefulThreads(std::clamp(m_rings, 1, threads), 4 * m_rings * ringModes())),
          m_around(std::move(around))
    {
        if (m_sectors == 1 || shape.inModes)
            return;
        if (m_around.forward.empty() && RowHartley::suits(shape.sectors))
            m_rowHartley.emplace(shape.sectors, m_width);
        for (int n = 0; n < m_threads; ++n) {
            if (m_around.forward.empty() && !m_rowHartley)
                m_hartleys.emplace_back(shape.sectors, m_width);
            m_scratch.emplace_back(ringModes());
        }
    }

    void forward(const Buffer &field, const Buffer &matrix, const Buffer &modes,
                 const Buffer &) override
    {
        const double *cells = CpuStorage::data(field.get()) + ringCells();
        const double *vectors = CpuStorage::data(matrix.get());
        double *out = CpuStorage::data(modes.get());
        inParallel(m_threads, [&](Team team) {
            const std::int64_t first = team.begin(m_rings);
            if (m_scratch.empty())
                return multiplyRows((team.end(m_rings) - first) * m_sectors, m_slices, m_width,
                                    cells + first * ringCells(), vectors,
                                    out + first * ringModes());
            double *ring = m_scratch[team.member].data();
            for (std::int64_t i = first; i < team.end(m_rings); ++i) {
                const double *from = cells + i * ringCells();
                double *to = out + i * ringModes();
                multiplyRows(m_sectors, m_slices, m_width, from, vectors, ring, upcoming(from, to));
                transformAround(team, m_around.forward, ring, to);
            }
        });
    }

    void backward(const Buffer &modes, const Buffer &matrix, const Buffer &field,
                  const Buffer &) override
    {
        const double *in = CpuStorage::data(modes.get());
        const double *vectors = CpuStorage::data(matrix.get());
        double *cells = CpuStorage::data(field.get()) + ringCells();
        inParallel(m_threads, [&](Team team) {
            const std::int64_t first = team.begin(m_rings);
            if (m_scratch.empty())
                return multiplyRows((team.end(m_rings) - first) * m_sectors, m_width, m_slices,
                                    in + first * ringModes(), vectors, cells + first * ringCells());
            double *ring = m_scratch[team.member].data();
            for (std::int64_t i = first; i < team.end(m_rings); ++i) {
                transformAround(team, m_around.backward, in + i * ringModes(), ring);
                double *to = cells + i * ringCells();
                multiplyRows(m_sectors, m_width, m_slices, ring, vectors, to,
                             upcoming(to, in + (i + 1) * ringModes()));
            }
        });
    }

private:
    /// The cells a little ahead of those in use, and the ring of modes that is transformed next.
    Upcoming upcoming(const double *cells, const double *modes) const
    {
        constexpr std::int64_t valuesInCaches = 1 << 19; // A field that small is at hand.
        constexpr std::int64_t lead = 2048; // Microseconds of work, for memory to answer in.
        if (m_rings * ringModes() < valuesInCaches)
            return {};
        return {cells + std::min(lead, ringCells()), modes};
    }

    void transformAround(Team team, const std::vector<double> &matrix, const double *in,
                         double *out) const
    {
        if (m_rowHartley)
            (*m_rowHartley)(in, out);
        else if (matrix.empty())
            m_hartleys[team.member](in, out);
        else
            multiplyRows(m_sectors, static_cast<int>(m_sectors), m_width, matrix.data(), in, out);
    }

    std::int64_t ringCells() const { return m_sectors * m_slices; }
    std::int64_t ringModes() const { return m_sectors * m_width; }

    int m_rings;
    std::int64_t m_sectors;
    int m_slices;
    int m_width;
    int m_threads;
    SectorMatrices m_around;
    std::optional<RowHartley> m_rowHartley;
    std::vector<Hartley> m_hartleys; ///< For each thread, as is a ring of scratch.
    std::vector<HostArray> m_scratch;
};

} // namespace

std::unique_ptr<ModeTransform> planCpuTransform(const kernels::Shape &shape, int threads,
                                                const SectorMatrices &around)
{
    return std::make_unique<CpuTransform>(shape, threads, around);
}

} // namespace beamheat
