#include "heat/time/BasisReader.h"

#include "compute/Hartley.h"
#include "compute/Multiply.h"
#include "heat/mesh/MirroredHalf.h"

namespace beamheat {

BasisReader::BasisReader(const Basis &vectors, int count, const Grid &grid,
                         const AngularModes *modes)
    : m_vectors(vectors), m_count(count), m_grid(grid), m_modes(modes),
      m_shares(modes ? (grid.mesh.sectors + arcSectors - 1) / arcSectors : 0),
      m_arcs((grid.slab.count + 2) * m_shares.size())
{
}

std::vector<double> BasisReader::readArc(int ring, int arc)
{
    std::vector<double> &shares = m_shares[arc];
    if (shares.empty())
        shares = m_modes->valuesIn(arc * arcSectors, arcSectors);
    const Grid &from = m_modes->grid();
    const int slices = from.mesh.slices();
    const std::size_t levels = slices + from.mesh.planes();
    std::vector<double> values(arcSectors * levels * m_count);
    std::vector<double> part(arcSectors * levels);
    const auto readLevels = [&](int first, int width) {
        for (int n = 0; n < m_count; ++n) {
            multiplyRows(arcSectors, m_modes->count(), width, shares.data(),
                         &m_vectors[n][from.indexOf({ring, 0, first})], part.data());
            for (int sector = 0; sector < arcSectors; ++sector)
                for (int k = 0; k < width; ++k)
                    values[(sector * levels + first + k) * m_count + n] = part[sector * width + k];
        }
    };
    readLevels(0, slices);
    if (from.slab.contains(ring))
        readLevels(slices, from.mesh.planes());
    return values;
}

const double *BasisReader::fromModes(Node node)
{
    const int arc = node.sector / arcSectors;
    std::vector<double> &known =
        m_arcs[(node.ring - m_grid.slab.first + 1) * m_shares.size() + arc];
    if (known.empty())
        known = readArc(node.ring, arc);
    const std::size_t levels = m_grid.mesh.slices() + m_grid.mesh.planes();
    return &known[(node.sector % arcSectors * levels + node.level) * m_count];
}

Basis BasisReader::sample(std::span<const Node> nodes)
{
    Basis samples(m_count, std::ssize(nodes), 1);
    if (m_modes) {
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            const double *values = fromModes(nodes[at]);
            for (int n = 0; n < m_count; ++n)
                samples[n][at] = values[n];
        }
        return samples;
    }
    std::vector<std::int64_t> indices(nodes.size());
    std::ranges::transform(nodes, indices.begin(),
                           [&](Node node) { return m_grid.solvedIndexOf(node); });
    for (int n = 0; n < m_count; ++n)
        std::ranges::transform(
            indices, samples[n].begin(),
            [vector = m_vectors[n]](std::int64_t index) { return vector[index]; });
    return samples;
}

void BasisReader::addAll(std::span<const double> weights, std::span<double> field) const
{
    if (!m_modes && !m_grid.half)
        return m_vectors.addTo(field, 1, weights);
    const Grid &from = m_modes ? m_modes->grid() : m_grid.solved();
    std::vector<double> sum(from.nodes());
    m_vectors.addTo(sum, 1, weights);
    if (!m_modes)
        return m_grid.half->addUnfolded(sum, field);
    const auto addRings = [&](std::int64_t rings, int width, const double *in, double *out) {
        const Hartley hartley(m_grid.mesh.sectors, width);
        std::vector<double> values(static_cast<std::size_t>(m_grid.mesh.sectors) * width);
        for (std::int64_t ring = 0; ring < rings; ++ring) {
            m_modes->spread(in + ring * m_modes->count() * width, width, values);
            hartley(values.data(), values.data());
            for (const double value : values)
                *out++ += value;
        }
    };
    addRings(from.slab.count + 2, from.mesh.slices(), sum.data(), field.data());
    addRings(from.slab.count, from.mesh.planes(), sum.data() + from.planesStart(),
             field.data() + m_grid.planesStart());
}

} // namespace beamheat
