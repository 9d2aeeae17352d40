#include "light/Irradiance.h"

#include "light/BeamMotion.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace beamheat {
namespace {

struct QuadraturePoint {
    double at = 0;
    double weight = 0;
};

/// Gauss-Legendre points over [from, to], in panels no longer than `panel`.
void appendGaussPoints(double from, double to, double panel, bool precise,
                       std::vector<QuadraturePoint> &points)
{
    static constexpr QuadraturePoint two[] = {{-0.5773502691896257, 1}, {0.5773502691896257, 1}};
    static constexpr QuadraturePoint four[] = {{-0.8611363115940526, 0.3478548451374538},
                                               {-0.3399810435848563, 0.6521451548625461},
                                               {0.3399810435848563, 0.6521451548625461},
                                               {0.8611363115940526, 0.3478548451374538}};
    if (to <= from)
        return;
    const auto panels = static_cast<int>(std::max(1.0, std::ceil((to - from) / panel)));
    const double half = (to - from) / panels / 2;
    for (int n = 0; n < panels; ++n)
        for (const QuadraturePoint &point : precise ? std::span<const QuadraturePoint>(four)
                                                    : std::span<const QuadraturePoint>(two))
            points.push_back({from + half * (2 * n + 1 + point.at), half * point.weight});
}

/// The beam along a ray from the axis, in the beam's own axes: (x, y) = r · direction - centre.
struct Ray {
    Point2 direction;
    Point2 centre;
};

/// Integrates over the rings of a slab along one ray after another.
class RayIntegrator
{
public:
    RayIntegrator(const Beam &beam, const BeamPose &pose, std::span<const double> radialFaces,
                  int sectors, bool precise)
        : m_beam(beam), m_rotation(pose.rotation), m_precise(precise), m_sectors(sectors),
          m_faces(radialFaces), m_scale(beamReach(beam) / std::max(beam.radius.x, beam.radius.y)),
          m_panel(detailSize(beam) / (beam.image ? 4 : 2)), m_perArea(1 / effectiveArea(beam)),
          m_ringPowers(radialFaces.size() - 1), m_centre(rotated(pose.centre, -pose.rotation))
    {
    }

    /// Adds the wedge of `angle.weight` radians to a sector's `shares`, which are a ring apart.
    void add(QuadraturePoint angle, double *shares)
    {
        const Ray ray{{std::cos(angle.at - m_rotation), std::sin(angle.at - m_rotation)}, m_centre};
        const Interval lit = chordOf(m_beam.radius, m_scale, ray.direction, ray.centre);
        const auto rings = std::ssize(m_faces) - 1;
        const auto first = std::ranges::upper_bound(m_faces, lit.from) - m_faces.begin() - 1;
        for (auto i = std::max<std::ptrdiff_t>(first, 0); i < rings && m_faces[i] < lit.to; ++i)
            addSegment(ray, {std::max(lit.from, m_faces[i]), std::min(lit.to, m_faces[i + 1])},
                       angle.weight * m_perArea, shares[i * m_sectors], m_ringPowers[i]);
    }

    /// Each ring's power is exact. Its sectors share it by their mean irradiance along r, without
    /// the weight r: a cell's value stands midway between its faces, which at the axis is well
    /// inside its centroid.
    void finish(std::span<double> shares) const
    {
        for (std::size_t i = 0; i < m_ringPowers.size(); ++i) {
            const std::span<double> ring = shares.subspan(i * m_sectors, m_sectors);
            // An image's noise may be below zero, so sums may cancel: correct by sizes.
            double sum = 0;
            double size = 0;
            for (const double share : ring) {
                sum += share;
                size += std::abs(share);
            }
            if (size == 0)
                continue;
            const double middle = (m_faces[i] + m_faces[i + 1]) / 2;
            const double left = m_ringPowers[i] - middle * sum;
            for (double &share : ring)
                share = middle * share + std::abs(share) / size * left;
        }
    }

private:
    /// Adds `weight` times ∫ irradiance dr to `line`, and times ∫ irradiance r dr to `power`.
    void addSegment(const Ray &ray, Interval part, double weight, double &line, double &power)
    {
        if (m_beam.profile == Profile::TopHat) { // By area, so that its plateau is level.
            const double light = weight * (part.to - part.from) * (part.to + part.from) / 2;
            line += light;
            power += light;
            return;
        }
        m_points.clear();
        appendGaussPoints(part.from, part.to, m_panel, m_precise, m_points);
        for (const auto &[r, length] : m_points) {
            const double light = weight * length *
                                 relativeIrradiance(m_beam, r * ray.direction.x - ray.centre.x,
                                                    r * ray.direction.y - ray.centre.y);
            line += light;
            power += light * r;
        }
    }

    const Beam &m_beam;
    double m_rotation;
    bool m_precise;
    std::int64_t m_sectors;
    std::span<const double> m_faces;
    double m_scale;
    double m_panel;
    double m_perArea;
    std::vector<double> m_ringPowers;
    Point2 m_centre;
    std::vector<QuadraturePoint> m_points;
};

} // namespace

bool isSeparable(const Beam &beam)
{
    return !beam.focus;
}

bool isSeparable(const Case &heatCase)
{
    return heatCase.defects.empty() && !lightFollowsTemperature(heatCase) &&
           std::ranges::all_of(heatCase.beams, [](const Beam &beam) { return isSeparable(beam); });
}

double relativeIrradianceAt(const Beam &beam, Point2 point)
{
    const Point2 own =
        rotated({point.x - beam.position.x, point.y - beam.position.y}, -beam.rotation);
    return relativeIrradiance(beam, own.x, own.y);
}

void integrateFootprint(const Beam &beam, const BeamPose &pose, std::span<const double> radialFaces,
                        const Mesh &mesh, bool precise, std::span<double> shares)
{
    const int sectors = mesh.sectors;
    std::ranges::fill(shares, 0);
    if (shares.empty())
        return;
    RayIntegrator integrator(beam, pose, radialFaces, sectors, precise);
    const double offset = std::hypot(pose.centre.x, pose.centre.y);
    const double reach = beamReach(beam);
    const double towards = std::atan2(pose.centre.y, pose.centre.x);
    const double spread = offset > reach ? std::asin(reach / offset) : std::numbers::pi;

    // The pattern along a ray shifts by at most this much for each radian that the ray turns.
    const double longer = std::max(beam.radius.x, beam.radius.y);
    const double sweep = offset + 2 * lopsidedness(beam) * reach / longer;
    // A top hat's edge puts kinks in the angular integrand, which only many rays smooth out.
    const double raysPerDetail = beam.profile != Profile::TopHat ? 2 : precise ? 128 : 16;
    const double panel = std::min(0.25, detailSize(beam) / raysPerDetail / std::max(sweep, 1e-300));

    std::vector<QuadraturePoint> angles;
    for (std::int64_t j = mesh.sectorAt(towards - spread); mesh.angularFace(j) < towards + spread;
         ++j) {
        const double from = std::max(mesh.angularFace(j), towards - spread);
        const double to = std::min(mesh.angularFace(j + 1), towards + spread);
        angles.clear();
        if (sweep == 0)
            angles.push_back({from, to - from});
        else
            appendGaussPoints(from, to, panel, precise, angles);
        for (const QuadraturePoint &angle : angles)
            integrator.add(angle, shares.data() + (j % sectors + sectors) % sectors);
    }
    integrator.finish(shares);
}

Footprint footprintOn(const LitRings &rings, const Beam &beam, const BeamPose &pose, bool precise)
{
    Footprint lit{std::vector<double>(rings.rows())};
    const auto faces = std::span(rings.mesh.radialFaces).subspan(rings.first, rings.count + 1);
    const double offset = std::hypot(pose.centre.x, pose.centre.y);
    const auto ringsUpTo = [&](double radius) {
        return std::ranges::upper_bound(faces.subspan(1), radius) - faces.begin() - 1;
    };
    const std::int64_t first = ringsUpTo(offset - beamReach(beam));
    const std::int64_t count =
        std::min(ringsUpTo(offset + beamReach(beam)) + 1, rings.count) - first;
    const std::int64_t sectors = rings.mesh.sectors;
    rings.shareOut([&](int part, int parts) {
        const std::int64_t from = first + count * part / parts;
        const std::int64_t own = first + count * (part + 1) / parts - from;
        integrateFootprint(beam, pose, faces.subspan(from, own + 1), rings.mesh, precise,
                           std::span(lit.shares).subspan(from * sectors, own * sectors));
    });
    const auto reached = std::span(lit.shares).subspan(first * sectors, count * sectors);
    lit.landed = std::reduce(reached.begin(), reached.end());
    rings.sum({&lit.landed, 1});
    // This mends only the quadrature's error: light that misses the face stays missed.
    if (lit.landed > 1 || landsWhole(beam, pose, rings.mesh)) {
        const double correction = 1 / lit.landed;
        for (double &share : reached)
            share *= correction;
        lit.landed = 1;
    }
    return lit;
}

double landedShare(const Beam &beam, const BeamPose &pose, const Sample &sample)
{
    const Mesh face{.radialFaces = {sample.boreRadius, sample.radius}, .sectors = 1};
    return landsWhole(beam, pose, face) ? 1 : footprintOn({face, 0, 1}, beam, pose, true).landed;
}

bool floodsFace(const Beam &beam, const Sample &sample)
{
    constexpr double rounding = 1e-12; // Of a radius that was given in another unit.
    return beam.profile == Profile::TopHat && isSeparable(beam) &&
           std::min(beam.radius.x, beam.radius.y) >=
               (offsetRange(beam).to + sample.radius) * (1 - rounding);
}

bool landsWhole(const Beam &beam, const BeamPose &pose, const Mesh &mesh)
{
    const double offset = std::hypot(pose.centre.x, pose.centre.y);
    const double bore = mesh.radialFaces.front();
    return offset + beamReach(beam) <= mesh.radialFaces.back() &&
           (bore == 0 || offset - beamReach(beam) >= bore);
}

} // namespace beamheat
