#include "compute/cpu/CpuKernels.h"
#include "compute/cpu/CpuTransform.h"

#include <algorithm>

namespace beamheat {
namespace {

class CpuBackend : public Backend
{
public:
    explicit CpuBackend(int threads) : m_threads(std::max(threads, 1)) { stopBlasThreads(); }

    Precision precision() const override { return Precision::Double; }
    int hostThreads() const override { return m_threads; }
    bool isHost() const override { return true; }

    Buffer allocate(std::int64_t size) override { return std::make_unique<CpuStorage>(size); }

    void write(const Buffer &to, std::int64_t first, std::span<const double> values) override
    {
        std::ranges::copy(values, CpuStorage::data(to.get()) + first);
    }

    void read(const Buffer &from, std::int64_t first, std::span<double> values) override
    {
        std::copy_n(CpuStorage::data(from.get()) + first, values.size(), values.begin());
    }

    void launch(Kernel kernel, Work work, Arguments arguments) override
    {
        run(kernel, work, arguments, nullptr);
    }

    Partials reduce(Kernel kernel, Work work, Arguments arguments) override
    {
        m_partials.assign(std::size_t{kernels::PartialRecord} * threadsFor(work), 0);
        run(kernel, work, arguments, m_partials.data());
        return {m_partials};
    }

    std::unique_ptr<ModeTransform> planTransform(const kernels::Shape &shape) override
    {
        return planCpuTransform(shape, m_threads);
    }

    std::unique_ptr<ModeTransform> planGradedTransform(const kernels::Shape &shape,
                                                       const SectorMatrices &around) override
    {
        return planCpuTransform(shape, m_threads, around);
    }

private:
    int threadsFor(Work work) const
    {
        return static_cast<int>(
            std::min<std::int64_t>(work.rows, usefulThreads(m_threads, work.values)));
    }

    void run(Kernel kernel, Work work, Arguments arguments, double *partials) const
    {
        if (work.rows > 0)
            inParallel(threadsFor(work),
                       [&](Team team) { runCpuKernel(kernel, team, arguments, partials); });
    }

    int m_threads;
    std::vector<double> m_partials;
};

} // namespace

std::shared_ptr<Backend> makeCpuBackend(int threads)
{
    return std::make_shared<CpuBackend>(threads);
}

} // namespace beamheat
