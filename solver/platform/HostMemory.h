#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace beamheat {

/// Page faults cost more than a pass over a field. A refusal costs speed alone.
void adviseHugePages(void *memory, std::size_t bytes);

/// Zeroed doubles that take memory only once touched and give it back at once, unlike a vector's.
class HostArray
{
public:
    HostArray() = default;
    explicit HostArray(std::int64_t size);

    double *data() const { return m_values.get(); }
    std::span<double> span() const { return {data(), m_values.get_deleter().size}; }

private:
    struct Release {
        std::size_t size;
        void operator()(double *values) const;
    };
    std::unique_ptr<double, Release> m_values{nullptr, Release{0}};
};

} // namespace beamheat
