#include "elastic/AngularWaves.h"

#include "compute/Lapack.h"
#include "measured/Geometry.h"

#include <stdexcept>

namespace beamheat {

AngularWaves::AngularWaves(LineMesh mesh) : m_mesh(std::move(mesh))
{
    const int size = m_mesh.points();
    if (size == 0)
        return;
    const std::size_t count = size;
    const std::vector<WeightedNode> nodes = m_mesh.weightedNodes();
    m_nodes.resize(count);
    m_shares.assign(count, 0);
    for (std::size_t node = nodes.size(); node-- > 0;) {
        m_nodes[node % count] = {nodes[node].position};
        m_shares[node % count] += nodes[node].weight / fullTurn;
    }
    // The slope from the nodes to the Gauss points, scaled by the roots of their weights. Its
    // singular values are the wave numbers, and lose half as many digits as their squares would.
    std::vector<double> slope(count * count);
    for (int element = 0; element < m_mesh.elements(); ++element) {
        std::size_t point = m_mesh.firstNode(element);
        for (const auto [x, weight] : gaussRule(m_mesh.order(element))) {
            const Shapes shapes = m_mesh.shapesIn(element, x);
            const double share = weight * m_mesh.width(element) / 2 / fullTurn;
            for (int n = 0; n <= shapes.order; ++n) {
                const std::size_t node = (shapes.first + n) % count;
                slope[node * count + point] += shapes.slope[n] * std::sqrt(share / m_shares[node]);
            }
            ++point;
        }
    }
    std::vector<double> values(count);
    std::vector<double> vectors(count * count);
    // As much as dgesdd can use.
    const lapack_int room = 6 * size * size + 64 * size;
    std::vector<double> work(room);
    std::vector<lapack_int> indices(8 * count);
    lapack_int failure = 0;
    LAPACK_dgesdd("O", &size, &size, slope.data(), &size, values.data(), nullptr, &size,
                  vectors.data(), &size, work.data(), &room, indices.data(), &failure);
    if (failure != 0)
        throw std::runtime_error("the waves in θ could not be found");

    m_numbers.assign(values.rbegin(), values.rend());
    m_values.resize(count * count);
    for (std::size_t wave = 0; wave < count; ++wave)
        for (std::size_t node = 0; node < count; ++node)
            m_values[wave * count + node] =
                wave == 0 ? 1
                          : vectors[node * count + count - 1 - wave] / std::sqrt(m_shares[node]);
    // These three hold the rigid motions, which would strain the body at any other number.
    m_numbers[0] = 0;
    m_numbers[1] = m_numbers[2] = 1;
}

double AngularWaves::height(int wave) const
{
    double height = 0;
    for (std::size_t node = 0; node < m_nodes.size(); ++node)
        height = std::max(height, std::abs(m_values[wave * m_nodes.size() + node]));
    return height;
}

std::vector<double> AngularWaves::projection() const
{
    const std::size_t count = m_nodes.size();
    std::vector<double> matrix(count * count);
    for (std::size_t node = 0; node < count; ++node)
        for (std::size_t wave = 0; wave < count; ++wave)
            matrix[node * count + wave] = m_shares[node] * m_values[wave * count + node];
    return matrix;
}

AngularWaves::Values AngularWaves::at(const std::vector<LinePlace> &angles,
                                      const std::vector<int> &waves) const
{
    const std::size_t count = m_nodes.size();
    const std::size_t size = waves.size() * angles.size();
    if (m_mesh.elements() == 0)
        return {std::vector<double>(size, 1), std::vector<double>(size)};
    Values values{std::vector<double>(size), std::vector<double>(size)};
    const Interval turn{m_mesh.breaks().front(), m_mesh.breaks().back()};
    for (std::size_t angle = 0; angle < angles.size(); ++angle) {
        LinePlace place = angles[angle];
        if (place.position < turn.from || place.position > turn.to)
            place.position -= fullTurn * std::floor((place.position - turn.from) / fullTurn);
        const Shapes shapes = m_mesh.shapesAt(place);
        for (std::size_t row = 0; row < waves.size(); ++row) {
            const int wave = waves[row];
            const double perNumber = wave == 0 ? 0 : 1 / m_numbers[wave];
            for (int n = 0; n <= shapes.order; ++n) {
                const double value = m_values[wave * count + (shapes.first + n) % count];
                values.even[row * angles.size() + angle] += shapes.value[n] * value;
                values.odd[row * angles.size() + angle] += shapes.slope[n] * value * perNumber;
            }
        }
    }
    return values;
}

} // namespace beamheat
