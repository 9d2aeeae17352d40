#include "heat/linear/ChosenNodes.h"

namespace beamheat {

void ChosenNodes::choose(std::span<const std::int64_t> indices)
{
    m_count = std::ssize(indices);
    if (m_count == 0)
        return;
    if (m_count > m_room) {
        m_room = 2 * m_count;
        m_indices = m_backend.allocate(2 * m_room);
        m_values = m_backend.allocate(m_room);
    }
    std::vector<double> digits;
    digits.reserve(2 * m_count);
    for (const std::int64_t index : indices) {
        const std::int64_t block = index / kernels::IndexBase;
        digits.push_back(static_cast<double>(block));
        digits.push_back(static_cast<double>(index % kernels::IndexBase));
    }
    m_backend.write(m_indices, 0, digits);
}

std::vector<double> ChosenNodes::read(const Buffer &field)
{
    std::vector<double> values(m_count);
    if (m_count == 0)
        return values;
    m_backend.launch(Kernel::Gather, Work::flat(m_count), {m_count, m_indices, field, m_values});
    m_backend.read(m_values, 0, values);
    return values;
}

void ChosenNodes::add(std::span<const double> values, const Buffer &field)
{
    if (m_count == 0)
        return;
    m_backend.write(m_values, 0, values);
    m_backend.launch(Kernel::AddAtNodes, Work::flat(m_count),
                     {m_count, m_indices, m_values, field});
}

} // namespace beamheat
