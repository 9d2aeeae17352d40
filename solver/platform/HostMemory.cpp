#include "platform/HostMemory.h"

#include <algorithm>
#include <new>

#include <sys/mman.h>

namespace beamheat {
namespace {

std::size_t mappedBytes(std::size_t size)
{
    return std::max<std::size_t>(size, 1) * sizeof(double);
}

/// Mapping takes two system calls and a fault for each page, which a small array does not repay.
bool isSmall(std::size_t size)
{
    constexpr std::size_t leastMapped = 1 << 17;
    return mappedBytes(size) < leastMapped;
}

constexpr std::align_val_t cacheLine{64};

} // namespace

void adviseHugePages(void *memory, std::size_t bytes)
{
    madvise(memory, bytes, MADV_HUGEPAGE);
}

HostArray::HostArray(std::int64_t size)
{
    const std::size_t bytes = mappedBytes(size);
    if (isSmall(size)) {
        m_values = {new (cacheLine) double[size](), Release{static_cast<std::size_t>(size)}};
        return;
    }
    void *mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        throw std::bad_alloc();
    adviseHugePages(mapped, bytes);
    m_values = {static_cast<double *>(mapped), Release{static_cast<std::size_t>(size)}};
}

void HostArray::Release::operator()(double *values) const
{
    if (isSmall(size))
        operator delete[](values, cacheLine);
    else
        munmap(values, mappedBytes(size));
}

} // namespace beamheat
