#include "fft/SampleBuffer.h"

#include "platform/HostMemory.h"

namespace beamheat {

SampleBuffer::SampleBuffer(std::int64_t count)
{
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    constexpr std::size_t cacheLine = 64;
    const std::size_t needed = count * sizeof(std::complex<double>);
    const std::size_t alignment = needed >= hugePage ? hugePage : cacheLine;
    const std::size_t bytes = (needed / alignment + 1) * alignment;
    m_samples.reset(static_cast<std::complex<double> *>(std::aligned_alloc(alignment, bytes)));
    if (!m_samples)
        throw std::bad_alloc();
    if (alignment == hugePage)
        adviseHugePages(data(), bytes);
    std::uninitialized_value_construct_n(data(), count);
}

} // namespace beamheat
