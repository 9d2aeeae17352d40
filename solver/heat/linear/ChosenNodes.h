#pragma once

#include "compute/Backend.h"

namespace beamheat {

/// Reads and changes some nodes of a field that stays on the device.
class ChosenNodes
{
public:
    explicit ChosenNodes(Backend &backend) : m_backend(backend) {}

    void choose(std::span<const std::int64_t> indices);
    std::vector<double> read(const Buffer &field);
    /// No node may have been chosen twice.
    void add(std::span<const double> values, const Buffer &field);

private:
    Backend &m_backend;
    std::int64_t m_count = 0;
    std::int64_t m_room = 0;
    Buffer m_indices;
    Buffer m_values;
};

} // namespace beamheat
