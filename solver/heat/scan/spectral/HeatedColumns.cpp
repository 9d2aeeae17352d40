#include "heat/scan/spectral/HeatedColumns.h"

namespace beamheat {

HeatedColumns::HeatedColumns(const ColumnCells &cells, const KirchhoffTable &table,
                             const Shares &shares, double background)
    : m_cells(cells), m_table(table), m_background(background),
      m_potentials(cells.lengths.size() * count, background), m_heats(m_potentials.size()),
      m_slopes(m_potentials.size()), m_load(m_potentials.size())
{
    for (const double fluence : cells.fluences)
        for (const double share : shares)
            m_fluences.push_back(share * fluence);
    findHeats();
}

void HeatedColumns::relight(int column, double share, double atFace)
{
    for (std::size_t n = 0; n < m_cells.fluences.size(); ++n)
        m_fluences[n * count + column] = share * m_cells.fluences[n];
    m_fluences[column] += atFace;
}

void HeatedColumns::findHeats()
{
    m_table.heats(m_potentials, m_heats, m_slopes);
    for (std::size_t n = 0; n < m_heats.size(); ++n) {
        m_heats[n] *= m_cells.lengths[n / count];
        m_slopes[n] *= m_cells.lengths[n / count];
    }
}

void HeatedColumns::addOutflows(double weight, std::vector<double> &sums) const
{
    const std::size_t size = m_potentials.size();
    for (std::size_t n = 0; n < size; ++n) {
        const double before = n < count ? m_background : m_potentials[n - count];
        const double after = n + count < size ? m_potentials[n + count] : m_background;
        sums[n] += weight * (m_cells.links[n / count] * (m_potentials[n] - before) +
                             m_cells.links[n / count + 1] * (m_potentials[n] - after) +
                             m_cells.spreading * m_cells.lengths[n / count] *
                                 (m_potentials[n] - m_background));
    }
}

/// By Newton's method.
void HeatedColumns::settle(double weight)
{
    constexpr int iterations = 3; // Steps are short, so each starts close to its answer.
    const std::size_t size = m_potentials.size();
    std::vector<double> moves(size);
    std::vector<double> &pivots = m_slopes;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        std::ranges::transform(m_load, m_heats, moves.begin(), std::minus());
        addOutflows(-weight, moves);
        for (std::size_t n = 0; n < size; ++n) {
            const double link = weight * m_cells.links[n / count];
            const double carried = n < count ? 0 : link * pivots[n - count];
            moves[n] += n < count ? 0 : carried * moves[n - count];
            const double drain =
                m_cells.links[n / count + 1] + m_cells.spreading * m_cells.lengths[n / count];
            pivots[n] = 1 / (m_slopes[n] + link * (1 - carried) + weight * drain);
        }
        for (std::size_t n = size; n-- > 0;) {
            const double after = n + count < size ? moves[n + count] : 0;
            moves[n] = (moves[n] + weight * m_cells.links[n / count + 1] * after) * pivots[n];
            m_potentials[n] += moves[n];
        }
        findHeats();
    }
}

void HeatedColumns::step(double span, double early, double whole)
{
    const double weight = middle / 2 * span;
    const std::vector<double> start = m_heats;
    for (std::size_t n = 0; n < start.size(); ++n)
        m_load[n] = start[n] + early * m_fluences[n];
    addOutflows(-weight, m_load);
    settle(weight);
    constexpr double onward = 1 / (middle * (2 - middle));
    for (std::size_t n = 0; n < start.size(); ++n)
        m_load[n] =
            start[n] + onward * (m_heats[n] - start[n]) + (whole - onward * early) * m_fluences[n];
    settle(weight);
}

} // namespace beamheat
