#include "heat/scan/spectral/LatentCorrection.h"

#include "compute/cpu/Processors.h"

namespace beamheat {
namespace {

/// The values from a place on, as one vector. Compilers leave loops as short as a row to slow code.
template <typename Real>
struct RowLanes {
    using Vector
        [[gnu::vector_size(LatentRows::lanes * sizeof(Real)), gnu::aligned(sizeof(Real))]] = Real;

    [[gnu::always_inline]] static const Vector &at(const Real *first)
    {
        return *reinterpret_cast<const Vector *>(first);
    }
    [[gnu::always_inline]] static Vector &at(Real *first)
    {
        return *reinterpret_cast<Vector *>(first);
    }
};

} // namespace

template <typename Real>
LatentCorrection<Real>::LatentCorrection(const HeatProblem &problem, const LatentGrid &grid,
                                         const LatentLinks &links)
    : m_grid(grid), m_rows(grid), m_modes(problem, grid),
      m_widths(grid.aside.lengths.begin(), grid.aside.lengths.end()),
      m_pulls(links.pulls.front().size() * m_rows.planes * m_rows.width), m_own(m_rows.size(), 1),
      m_moved(m_rows.size() + 2L * m_rows.width), m_moves(m_rows.plane())
{
    m_widths.resize(m_rows.width);
    for (std::vector<Real> *room : {&m_fromFront, &m_fromBack, &m_capacity, &m_softness, &m_pivots,
                                    &m_heat, &m_load, &m_change})
        room->resize(m_rows.size());
    takeDepthLinks(links);
}

template <typename Real>
void LatentCorrection<Real>::prepare(const PlaneTransport &transport, const PlaneTransport &upwind)
{
    m_transport = transport;
    m_upwind = upwind;
    m_modes.factor(upwind);
}

/// No link leads from one column to the next.
template <typename Real>
void LatentCorrection<Real>::takeDepthLinks(const LatentLinks &links)
{
    const int last = m_grid.size() - 1;
    m_rows.forEachNode([&](int n, std::ptrdiff_t place) {
        m_fromFront[place] = static_cast<Real>(n > 0 ? links.toBack[n - 1] : 0);
        m_fromBack[place] = static_cast<Real>(n < last ? links.toFront[n + 1] : 0);
    });
}

template <typename Real>
void LatentCorrection<Real>::take(const LatentSlopes &slopes)
{
    const LatentLinks &links = slopes.links;
    if (m_grid.parts.size() > 1) // Contacts follow the temperature.
        takeDepthLinks(links);
    auto pull = m_pulls.begin();
    for (int first = 0; first < std::ssize(links.pulls); first += m_rows.columns)
        for (std::size_t side = 0; side < links.pulls.front().size(); ++side, pull += m_rows.width)
            for (int j = 0; j < m_rows.columns; ++j)
                pull[j] = static_cast<Real>(links.pulls[first + j][side]);
    const auto diagonalFor = [&](int n, double capacity) {
        return links.own[n] + slopes.inertia[n] * links.hold[n] * capacity;
    };
    m_melting.clear();
    m_rows.forEachNode([&](int n, std::ptrdiff_t place) {
        m_own[place] = static_cast<Real>(links.own[n]);
        m_capacity[place] = static_cast<Real>(slopes.capacity[n]);
        if (slopes.capacity[n] > slopes.sensible[n])
            m_melting.push_back(n);
    });
    std::ranges::fill(m_softness, Real{1});
    for (const int n : m_melting)
        m_softness[m_rows.placeOf(n)] = static_cast<Real>(diagonalFor(n, slopes.sensible[n]) /
                                                          diagonalFor(n, slopes.capacity[n]));
    links.forEachWall([&](int n, double rate) {
        m_softness[m_rows.placeOf(n)] *=
            static_cast<Real>(1 - rate / diagonalFor(n, slopes.sensible[n]));
    });
}

template <typename Real>
FOR_EACH_PROCESSOR void LatentCorrection<Real>::factorColumns()
{
    using L = RowLanes<Real>;
    const int width = m_rows.width;
    for (std::ptrdiff_t i = 0, n = 0; i < m_rows.planes; ++i) {
        for (int k = 0; k < m_rows.depths; ++k) {
            const auto stored = static_cast<Real>(m_upwind[i][0] * m_grid.depths.lengths[k]);
            const int above = k > 0 ? -width : 0;
            for (int j = 0; j < width; j += LatentRows::lanes, n += LatentRows::lanes)
                L::at(&m_pivots[n]) =
                    1 / (L::at(&m_own[n]) + stored * L::at(&m_widths[j]) * L::at(&m_capacity[n]) -
                         L::at(&m_fromFront[n]) *
                             (L::at(&m_fromBack[n + above]) * L::at(&m_pivots[n + above])));
        }
    }
}

template <typename Real>
FOR_EACH_PROCESSOR void LatentCorrection<Real>::soften(std::span<const Real> pushes)
{
    Real *moved = &m_moved[m_rows.width];
#pragma omp simd
    for (std::size_t n = 0; n < pushes.size(); ++n) {
        moved[n] = m_softness[n] * pushes[n];
        m_heat[n] = m_capacity[n] * moved[n];
    }
}

template <typename Real>
FOR_EACH_PROCESSOR void LatentCorrection<Real>::applyIn(const PlaneTransport &transport, int i,
                                                        Real *out) const
{
    using L = RowLanes<Real>;
    const std::ptrdiff_t width = m_rows.width;
    const std::ptrdiff_t plane = m_rows.plane();
    const std::ptrdiff_t first = i * plane;
    // A neighbour that is missing has no link, and another stands in for it.
    const std::ptrdiff_t before = i > 0 ? -plane : m_rows.size() - plane;
    const std::ptrdiff_t beforeThat = i > 1 ? -2 * plane : 0;
    const std::ptrdiff_t after = i + 1 < m_rows.planes ? plane : plane - m_rows.size();
    std::array<Real, 4> carried{};
    std::ranges::copy(transport[i], carried.begin());
    const Real *pulls = &m_pulls[4 * width * i];
    const Real *widths = m_widths.data();
    const Real *own = &m_own[first];
    const Real *fromFront = &m_fromFront[first];
    const Real *fromBack = &m_fromBack[first];
    const Real *moved = &m_moved[width + first];
    const Real *heat = &m_heat[first];
    for (std::ptrdiff_t k = 0, n = 0; k < m_rows.depths; ++k) {
        const auto length = static_cast<Real>(m_grid.depths.lengths[k]);
        const auto inPlane = static_cast<Real>(m_grid.thicknessesInPlane[k]);
        for (std::ptrdiff_t j = 0; j < width; j += LatentRows::lanes, n += LatentRows::lanes)
            L::at(out + n) =
                L::at(own + n) * L::at(moved + n) -
                L::at(fromFront + n) * L::at(moved + n - width) -
                L::at(fromBack + n) * L::at(moved + n + width) -
                inPlane * (L::at(pulls + j) * L::at(moved + n + before) +
                           L::at(pulls + width + j) * L::at(moved + n + after) +
                           L::at(pulls + 2 * width + j) * L::at(moved + n - 1) +
                           L::at(pulls + 3 * width + j) * L::at(moved + n + 1)) +
                length * L::at(widths + j) *
                    (carried[0] * L::at(heat + n) + carried[1] * L::at(heat + n + before) +
                     carried[2] * L::at(heat + n + beforeThat) +
                     carried[3] * L::at(heat + n + after));
    }
}

template <typename Real>
FOR_EACH_PROCESSOR void LatentCorrection<Real>::solveColumns(int i, Real *values) const
{
    using L = RowLanes<Real>;
    const std::ptrdiff_t width = m_rows.width;
    const std::ptrdiff_t plane = m_rows.plane();
    const Real *load = &m_load[i * plane];
    const Real *pivots = &m_pivots[i * plane];
    const Real *fromFront = &m_fromFront[i * plane];
    const Real *fromBack = &m_fromBack[i * plane];
    for (std::ptrdiff_t n = 0; n < plane; n += LatentRows::lanes)
        L::at(values + n) = L::at(pivots + n) *
                            (L::at(load + n) - L::at(values + n) +
                             L::at(fromFront + n) * L::at(values + (n < width ? n : n - width)));
    for (std::ptrdiff_t n = plane - width - LatentRows::lanes; n >= 0; n -= LatentRows::lanes)
        L::at(values + n) += L::at(fromBack + n) * L::at(pivots + n) * L::at(values + n + width);
}

/// The direct solve knows no latent heat and no WallCuts, so it is kept from their nodes. A sweep
/// from plane to plane, the way that the sample moves, then solves each column with its true
/// properties.
template <typename Real>
FOR_EACH_PROCESSOR void LatentCorrection<Real>::precondition(std::span<Real> push)
{
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n)
        push[n] = m_softness[n] * m_load[n];
    m_modes.solve(push);
    soften(push);
    const std::ptrdiff_t plane = m_rows.plane();
    Real *moved = &m_moved[m_rows.width];
    for (int i = 0; i < m_rows.planes; ++i) {
        applyIn(m_upwind, i, m_moves.data());
        solveColumns(i, m_moves.data());
        const std::ptrdiff_t first = i * plane;
#pragma omp simd
        for (std::ptrdiff_t n = first; n < first + plane; ++n) {
            moved[n] += m_moves[n - first];
            m_heat[n] = m_capacity[n] * moved[n];
            push[n] = moved[n] / m_softness[n];
        }
    }
}

template <typename Real>
double LatentCorrection<Real>::solve(const LatentSlopes &slopes, std::span<const double> load,
                                     double reduction, std::span<double> push)
{
    const auto product = [&](std::span<const Real> pushes, std::span<Real> out) {
        soften(pushes);
        for (int i = 0; i < m_rows.planes; ++i)
            applyIn(m_transport, i, &m_load[i * m_rows.plane()]);
        precondition(out);
    };
    take(slopes);
    factorColumns();
    m_rows.forEachNode(
        [&](int n, std::ptrdiff_t place) { m_load[place] = static_cast<Real>(load[n]); });
    precondition(m_change);
    const double left = m_gmres.solve(product, reduction, m_change);
    m_rows.forEachNode(
        [&](int n, std::ptrdiff_t place) { push[n] = m_softness[place] * m_change[place]; });
    for (const int n : m_melting)
        push[n] *= (1 + slopes.inertia[n] * slopes.capacity[n]) /
                   (1 + slopes.inertia[n] * slopes.sensible[n]);
    return left;
}

template class LatentCorrection<float>;
template class LatentCorrection<double>;

} // namespace beamheat
