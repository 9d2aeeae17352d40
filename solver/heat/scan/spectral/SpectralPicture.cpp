#include "heat/scan/spectral/SpectralPicture.h"

#include "compute/Multiply.h"
#include "compute/Threads.h"
#include "heat/scan/spectral/FieldTerms.h"
#include "heat/scan/spectral/Origin.h"

#include <numeric>

namespace beamheat {
namespace {

/// The threads take runs of them in turn, since those at an edge lie together.
template <typename Visit>
void forEachPoint(int threads, std::size_t count, const Visit &visit)
{
    constexpr std::size_t run = 32;
    inParallel(count > run ? threads : 1, [&](Team team) {
        for (std::size_t first = team.member * run; first < count; first += team.size * run)
            for (std::size_t n = first; n < std::min(first + run, count); ++n)
                visit(n);
    });
}

/// Each of `values`, which are [point][depth], becomes converted(value, its layer).
template <typename Converted>
void convert(std::span<double> values, std::span<const DepthInLayer> depths,
             const Converted &converted)
{
    for (std::size_t first = 0; first < values.size(); first += depths.size())
        for (std::size_t n = 0; n < depths.size(); ++n)
            values[first + n] = converted(values[first + n], depths[n].layer);
}

} // namespace

SpectralPicture::SpectralPicture(const SpectralField &field, const SpectralMedium &medium,
                                 Edge edge)
    : m_grid(field.grid), m_medium(medium), m_values(field.potential.size()),
      m_surroundings(field.surroundings), m_latent(field.latent)
{
    medium.tables.heats(m_grid->depths, field.potential, m_values, {});
    LayerTables::forEachRun(m_grid->depths, m_values.size(),
                            [&](int layer, std::size_t first, std::size_t count) {
                                const double weight = medium.blend.heatWeight(layer);
#pragma omp simd
                                for (std::size_t n = first; n < first + count; ++n)
                                    m_values[n] = field.potential[n] + weight * m_values[n];
                            });
    closeAtOrigin(*m_grid, m_values);
    if (edge == Edge::Sharp && medium.ofEdge)
        m_inSkin = columnsAt(m_edge.emplace(field, medium).skin());
}

SpectralPicture SpectralPicture::blurred() const
{
    SpectralPicture plain = *this;
    plain.m_edge.reset();
    return plain;
}

std::vector<double> SpectralPicture::columnsAt(DepthInLayer depth) const
{
    const std::vector<double> axial = m_grid->depths.weightsAt(depth);
    std::vector<double> columns(m_grid->areas.size());
    for (std::size_t column = 0; column < columns.size(); ++column)
        columns[column] =
            std::inner_product(axial.begin(), axial.end(), &m_values[column * axial.size()], 0.0);
    return columns;
}

double SpectralPicture::between(std::span<const double> columns, Point2 point) const
{
    const SpectralGrid &grid = *m_grid;
    const Interval across = grid.rings.map().range;
    const SpectralGrid::Polar place = grid.polarOf(point);
    std::vector<double> spoke(grid.rings.size());
    multiplyRows(1, grid.angles.size(), grid.rings.size(),
                 grid.angles.weightsAt(place.angle).data(), columns.data(), spoke.data());
    const double radius = std::clamp(place.radius, across.from, across.to);
    return std::inner_product(spoke.begin(), spoke.end(), grid.rings.weightsAt(radius).begin(),
                              0.0);
}

void SpectralPicture::addEdge(std::span<const Point2> points, std::span<const DepthInLayer> depths,
                              std::span<double> values, std::span<const double> inSkin) const
{
    const EdgeDepths ofEdge(m_medium, depths);
    forEachPoint(m_medium.threads, points.size(), [&](std::size_t n) {
        if (m_edge->reaches(points[n]))
            m_edge->apply(points[n], inSkin.empty() ? between(m_inSkin, points[n]) : inSkin[n],
                          ofEdge, values.subspan(n * depths.size(), depths.size()));
    });
}

void SpectralPicture::addLatent(std::span<const Point2> points,
                                std::span<const DepthInLayer> depths,
                                std::span<double> values) const
{
    if (!m_latent)
        return;
    convert(values, depths, [&](double value, int layer) {
        return m_medium.tables[layer].potentialAt(m_medium.blend[layer].rise(value).value).value;
    });
    m_latent->addTo(points, depths, values);
    convert(values, depths, [&](double value, int layer) {
        return value + m_medium.blend.heatWeight(layer) * m_medium.tables[layer].heat(value).value;
    });
}

SpectralPicture::Plane::Plane(const SpectralPicture &picture, DepthInLayer depth)
    : m_picture(picture), m_depth(depth), m_columns(picture.columnsAt(depth))
{
    if (picture.m_edge)
        m_ofEdge.emplace(picture.m_medium, std::array{depth});
}

double SpectralPicture::Plane::at(Point2 point) const
{
    double value = m_picture.between(m_columns, point);
    if (m_picture.isCorrectedAt(point))
        m_picture.m_edge->apply(point, m_picture.between(m_picture.m_inSkin, point), *m_ofEdge,
                                {&value, 1});
    m_picture.addLatent({&point, 1}, {&m_depth, 1}, {&value, 1});
    return value;
}

EdgeCorrection::Guesses SpectralPicture::Plane::guessesAt(Point2 point,
                                                          Interval diffusivities) const
{
    const EdgeCorrection &edge = *m_picture.m_edge;
    return edge.reaches(point)
               ? edge.guessesAt(point, m_picture.between(m_picture.m_inSkin, point), *m_ofEdge,
                                m_picture.between(m_columns, point), diffusivities)
               : EdgeCorrection::Guesses();
}

bool SpectralPicture::isOnEdge(Point2 point) const
{
    return m_edge->isOnEdge(point, between(m_inSkin, point));
}

double SpectralPicture::backgroundAt(Point2 point) const
{
    return m_edge->backgroundAt(point, between(m_inSkin, point));
}

std::vector<double> SpectralPicture::values(std::span<const Point2> points,
                                            std::span<const DepthInLayer> depths) const
{
    std::vector<double> found = m_grid->sample(m_values, points, depths, m_medium.threads);
    if (m_edge)
        addEdge(points, depths, found);
    addLatent(points, depths, found);
    return found;
}

std::vector<double> SpectralPicture::solidValuesOn(const LatentField &melt) const
{
    const LatentGrid &grid = *melt.grid;
    const Sample &sample = m_medium.problem.heatCase.sample;
    const bool liesAcross = melt.frame.isStraight() || m_grid->origin != Point2{};
    const std::vector<Point2> points =
        liesAcross || m_edge ? melt.pointsWithin(sample) : std::vector<Point2>();
    std::vector<double> found;
    if (liesAcross) {
        found = m_grid->sample<float>(m_values, points, grid.places);
    } else {
        std::vector<double> angles;
        angles.reserve(grid.behind.size());
        for (const double behind : grid.behind.nodes) {
            const Point2 point = melt.frame.pointAt({behind});
            angles.push_back(std::atan2(point.y, point.x));
        }
        std::vector<double> radii = grid.aside.nodes;
        for (double &radius : radii)
            radius = radiusWithin({sample.boreRadius, sample.radius}, radius - melt.frame.axis());
        found = m_grid->sample(m_values, angles, radii, grid.places);
    }
    if (m_edge)
        addEdge(points, grid.places, found);
    return found;
}

std::vector<double> SpectralPicture::asRises(std::vector<double> values,
                                             std::span<const DepthInLayer> depths) const
{
    const std::int64_t points = std::ssize(values) / std::ssize(depths);
    inParallel(usefulThreads(m_medium.threads, std::ssize(values)), [&](Team team) {
        convert(std::span(values)
                    .first(team.end(points) * depths.size())
                    .subspan(team.begin(points) * depths.size()),
                depths, [&](double value, int layer) { return riseOf(value, layer); });
    });
    return values;
}

double SpectralPicture::riseAt(Point2 point, DepthInLayer depth) const
{
    const auto [angle, radius] = m_grid->polarOf(point);
    return rises(std::array{angle}, std::array{radius}, std::array{depth}).front();
}

std::vector<double> SpectralPicture::rises(std::span<const double> angles,
                                           std::span<const double> radii,
                                           std::span<const DepthInLayer> depths) const
{
    std::vector<double> found = m_grid->sample(m_values, angles, radii, depths, m_medium.threads);
    if (m_edge || m_latent) {
        std::vector<Point2> points;
        for (const double angle : angles)
            for (const double radius : radii)
                points.push_back(m_grid->pointAt({angle, radius}));
        if (m_edge)
            addEdge(points, depths, found,
                    m_grid->sample(m_values, angles, radii, std::array{m_edge->skin()}));
        addLatent(points, depths, found);
    }
    return asRises(std::move(found), depths);
}

std::vector<double> SpectralPicture::rises(std::span<const Point2> points,
                                           std::span<const DepthInLayer> depths) const
{
    return asRises(values(points, depths), depths);
}

std::vector<SpectralPicture::Difference>
SpectralPicture::differences(std::span<const double> ours, std::span<const double> theirs) const
{
    std::vector<Difference> largest(m_grid->areas.size());
    std::size_t n = 0;
    for (Difference &difference : largest) {
        for (const DepthInLayer depth : m_grid->depths.nodes) {
            const auto [rise, slope] = m_medium.blend[depth.layer].rise(ours[n]);
            if (const double size = std::abs(ours[n] - theirs[n]) * slope; size > difference.size)
                difference = {rise, size};
            ++n;
        }
    }
    return largest;
}

std::vector<SpectralPicture::Difference>
SpectralPicture::differencesTo(const SpectralPicture &other, std::size_t spacing) const
{
    std::vector<double> theirs =
        other.m_grid == m_grid ? other.m_values
                               : other.m_grid->sampleOn(*m_grid, other.m_values, m_medium.threads);
    if (other.m_grid->blur == m_grid->blur) // They then miss the same.
        return differences(m_values, theirs);
    const EdgeDepths ofEdge(m_medium, m_grid->depths.nodes);
    const std::vector<double> toSkin = m_grid->depths.weightsAt(other.m_edge->skin());
    const std::size_t count = m_grid->depths.size();
    std::vector<double> ours = m_values;
    forEachPoint(m_medium.threads, m_grid->areas.size(), [&](std::size_t column) {
        const Point2 point = m_grid->pointOf(column);
        const std::span own = std::span(ours).subspan(column * count, count);
        const std::span others = std::span(theirs).subspan(column * count, count);
        const std::array reaches{m_edge->reaches(point), other.m_edge->reaches(point)};
        if (column % spacing != 0 && (reaches[0] || reaches[1])) {
            std::ranges::copy(own, others.begin());
            return;
        }
        if (reaches[0])
            m_edge->apply(point, m_inSkin[column], ofEdge, own);
        if (reaches[1])
            other.m_edge->apply(
                point, std::inner_product(toSkin.begin(), toSkin.end(), others.begin(), 0.0),
                ofEdge, others);
    });
    return differences(ours, theirs);
}

double SpectralPicture::distanceTo(const SpectralPicture &other) const
{
    const double ofGrids = std::ranges::max(differencesTo(other), {}, &Difference::size).size;
    const LatentField *melt = m_latent ? latent() : other.latent();
    return ofGrids +
           (melt ? risePerPotential(0) * melt->distanceTo(m_latent ? other.latent() : nullptr) : 0);
}

std::array<double, 3> SpectralPicture::missedBy(const SpectralGrid &other) const
{
    auto inner = static_cast<int>(m_values.size());
    const auto missedAlong = [&](const auto &ours, const auto &theirs) {
        const int count = ours.size();
        const int fewer = theirs.size();
        const std::size_t block = inner;
        inner /= count;
        const std::vector<double> down = ours.weightsAt(theirs.nodes);
        const std::vector<double> up = theirs.weightsAt(ours.nodes);
        std::vector<double> passing(static_cast<std::size_t>(fewer) * inner);
        std::vector<double> back(m_values.size());
        for (std::size_t first = 0; first < back.size(); first += block) {
            multiplyRows(fewer, count, inner, down.data(), &m_values[first], passing.data());
            multiplyRows(count, fewer, inner, up.data(), passing.data(), &back[first]);
        }
        // A table's slope seldom changes by this much, so most nodes need not be looked up in it.
        constexpr double slopeRange = 20;
        const std::vector<DepthInLayer> &depths = m_grid->depths.nodes;
        double ofValue = 0;
#pragma omp simd reduction(max : ofValue)
        for (std::size_t n = 0; n < back.size(); ++n)
            ofValue = greaterSize(ofValue, back[n] - m_values[n]);
        double ofRise = 0;
        for (std::size_t n = 0; n < back.size(); ++n)
            if (const double size = std::abs(back[n] - m_values[n]); slopeRange * size > ofValue)
                ofRise = std::max(
                    ofRise,
                    size * m_medium.blend[depths[n % depths.size()].layer].rise(m_values[n]).slope);
        return ofRise;
    };
    return {missedAlong(m_grid->angles, other.angles), missedAlong(m_grid->rings, other.rings),
            missedAlong(m_grid->depths, other.depths)};
}

} // namespace beamheat
