#include "heat/mesh/Features.h"

#include "light/BeamMotion.h"
#include "model/BeamGeometry.h"

#include <numbers>

namespace beamheat {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A layer's properties at the initial temperature.
struct LayerScales {
    double conductivity = 0;
    double slenderness = 0;     ///< Depth per width of a steady hot spot: √(k_z / k_plane).
    double rootDiffusivity = 0; ///< Along z.
    double thinning = 1;        ///< See `skinThinning`.
};

/// How much thinner than at the initial temperature a skin of heat can get: by the root of the
/// least diffusivity in the tables, or behind a front of melting or freezing. That front advances
/// as √(St/2) times the skin, where the Stefan number St is sensible heat over latent heat.
double skinThinning(const HeatProblem &problem, const Material &material)
{
    const double initial = problem.initial();
    const auto diffusivity = [&](double temperature) {
        return material.conductivity.at(temperature) / material.specificHeat.at(temperature);
    };
    double least = 1;
    for (const Curve *curve : {&material.conductivity, &material.specificHeat})
        for (const Curve::Point &point : curve->points)
            least = std::min(least, diffusivity(point.temperature) / diffusivity(initial));
    if (material.latentHeat > 0) {
        const double toMelt = *material.meltingPoint - initial;
        const double drive = toMelt >= 0 ? problem.riseBounds.to : -problem.riseBounds.from;
        if (drive > std::abs(toMelt))
            least = std::min(least,
                             material.specificHeat.at(initial) * drive / material.latentHeat / 2);
    }
    // Refinement makes up for less than this, as for the tables of ordinary solids.
    constexpr double worthCells = 0.25;
    return std::sqrt(least) < worthCells ? std::sqrt(least) : 1;
}

class NeedsFinder
{
public:
    NeedsFinder(const HeatProblem &problem, double shortest)
        : m_problem(problem), m_case(problem.heatCase), m_depths(problem.depths),
          m_rootShortest(m_case.run.steady ? unbounded : std::sqrt(shortest)),
          m_rootDuration(m_case.run.steady ? unbounded : std::sqrt(m_case.run.duration)),
          m_slack(3 * std::min(m_case.run.tolerance, 0.03))
    {
        m_needs.axial.resize(m_case.layers.size());
        for (const Layer &layer : m_case.layers) {
            const Material &material = layer.material;
            const double axial = material.conductivity.at(problem.initial());
            m_layers.push_back(
                {axial, std::sqrt(axial / material.conductivityInPlane.at(problem.initial())),
                 std::sqrt(axial /
                           (material.density * material.specificHeat.at(problem.initial()))),
                 skinThinning(problem, material)});
            m_leastConductivity = std::min(m_leastConductivity, axial);
            m_mostSpread = std::max(m_mostSpread,
                                    m_layers.back().rootDiffusivity / m_layers.back().slenderness);
            m_leastSpread = std::min(m_leastSpread,
                                     m_layers.back().rootDiffusivity / m_layers.back().slenderness);
        }
    }

    MeshNeeds find()
    {
        const Sample &sample = m_case.sample;
        if (sample.boreRadius > 0) // The field goes as ln r.
            addRadial({0, 0}, sample.boreRadius / 2);
        for (const Beam &beam : m_case.beams) {
            if (!m_problem.lands(beam))
                continue;
            addBeamAcross(beam);
            addBeamInDepth(beam);
            addBeamAtWalls(beam);
        }
        addDrivenFaces();
        for (const BoundaryEdge &edge : m_problem.boundaries.edges())
            addEdge(edge);
        addContactsAtWalls();
        addThinSkinsAtContacts();
        if (m_problem.axisymmetric)
            m_needs.angularDensity = 0;
        return m_needs;
    }

private:
    int layerAt(double depth) const
    {
        const auto above = std::ranges::upper_bound(m_depths, depth) - m_depths.begin();
        return std::clamp(static_cast<int>(above) - 1, 0, static_cast<int>(m_layers.size()) - 1);
    }

    double faceDepth(Face face) const { return face == Face::Back ? m_depths.back() : 0; }

    static void addNew(std::vector<Feature> &features, const Feature &feature)
    {
        if (std::isfinite(feature.core) && std::ranges::count(features, feature) == 0)
            features.push_back(feature);
    }

    void addRadial(Interval place, double core) { addNew(m_needs.radial, {place, core}); }

    /// Adds a feature at `depth` to every layer. `core` and the distance from it are measured in
    /// a coordinate that each layer stretches by its own `stretch`.
    void addAxial(double depth, double core, double LayerScales::*stretch)
    {
        const int count = static_cast<int>(m_layers.size());
        for (int layer = 0; layer < count; ++layer) {
            const double nearest = std::clamp(depth, m_depths[layer], m_depths[layer + 1]);
            const auto [from, to] = std::minmax(depth, nearest);
            double distance = 0;
            for (int other = 0; other < count; ++other)
                distance += std::max(0.0, std::min(to, m_depths[other + 1]) -
                                              std::max(from, m_depths[other])) /
                            m_layers[other].*stretch;
            const double own = m_layers[layer].*stretch;
            const double place = nearest + (depth < nearest ? -distance : distance) * own;
            addNew(m_needs.axial[layer], {{place, place}, core * own});
        }
    }

    /// Something `width` across, at `depth`.
    void addWidthInDepth(double depth, double width)
    {
        if (width < 4 * m_rootDuration * m_mostSpread) // Or else heat never gets as deep.
            addAxial(depth, width, &LayerScales::slenderness);
    }

    /// The skin in which heat diffuses from `depth`, where it is thicker than `least`.
    void addSkin(double depth, int layer, double least)
    {
        const double root = std::max(m_rootShortest, least / m_layers[layer].rootDiffusivity);
        addAxial(depth, root, &LayerScales::rootDiffusivity);
        if (m_rootDuration > 8 * root)
            addAxial(depth, m_rootDuration, &LayerScales::rootDiffusivity);
        addAxial(depth,
                 std::max(m_layers[layer].thinning * m_rootShortest,
                          least / m_layers[layer].rootDiffusivity),
                 &LayerScales::rootDiffusivity);
    }

    void addWallSkin(double radius, double least)
    {
        addRadial({radius, radius}, std::max(m_rootShortest * m_leastSpread, least));
        addRadial({radius, radius}, std::max(m_rootDuration * m_leastSpread, least));
        const double thinning = std::ranges::min(m_layers, {}, &LayerScales::thinning).thinning;
        addRadial({radius, radius}, std::max(thinning * m_rootShortest * m_leastSpread, least));
    }

    /// A line at which the flux jumps.
    void addLine(double radius, double depth, double core)
    {
        addRadial({radius, radius}, core);
        addWidthInDepth(depth, core);
    }

    /// The depth of material that resists as much as the face's best cooling.
    double coolingDepth(Face face) const
    {
        double depth = unbounded;
        for (const Exposure &exposure : m_problem.boundaries[face].exposures())
            depth =
                std::min(depth, exposure.heldRise ? 0 : m_leastConductivity / exposure.transfer);
        return depth;
    }

    /// The size of the hot region that something `width` across makes.
    double hotSize(double width) const { return std::min(width, m_rootDuration * m_leastSpread); }

    /// The cell size at which a sharp edge of the beam leaves an error within the tolerance.
    double sharpEdgeCore(const Beam &beam) const
    {
        const double radius = std::min(beam.radius.x, beam.radius.y);
        double blur = beam.surfaceAbsorptance > 0 ? 0 : unbounded;
        for (const Layer &layer : m_case.layers)
            if (layer.absorptionCoefficient > 0)
                blur = std::min({blur, 1 / layer.absorptionCoefficient,
                                 m_layers.size() > 1 ? layer.thickness : unbounded});
        return std::min({radius / 2, m_rootShortest * m_leastSpread,
                         std::max(blur, m_slack * hotSize(radius))});
    }

    void addBeamAcross(const Beam &beam)
    {
        const auto [narrow, wide] = std::minmax(beam.radius.x, beam.radius.y);
        const Interval offsets = offsetRange(beam);
        const auto around = [&](double inner, double outer) {
            return Interval{std::max({0.0, offsets.from - outer, inner - offsets.to}),
                            offsets.to + outer};
        };
        const bool centred = isCentred(beam);
        const double detail = detailSize(beam);
        // Until conduction has rounded it, the field is as sharp as the profile.
        const double lit = beam.pulse ? std::sqrt(beam.pulse->duration) : m_rootDuration;
        const double sharpness =
            beam.profile == Profile::TopHat ? 1 : 1 + 0.6 / (1 + 10 * lit * m_leastSpread / detail);
        if (beam.profile == Profile::Ring)
            addRadial(around(beam.ringRadius, beam.ringRadius), narrow / sharpness);
        else if (beam.image)
            addRadial(around(0, lopsidedness(beam)), detail / sharpness);
        else
            addRadial(around(0, wide - narrow + (sharpness - 1) * narrow), narrow / sharpness);

        if (beam.profile == Profile::TopHat && centred) {
            m_needs.radialBreaks.push_back(wide);
            if (wide < m_case.sample.radius)
                addLine(wide, faceDepth(beam.face), sharpEdgeCore(beam));
        } else if (detail < narrow) {
            addRadial(around(narrow - detail, wide), detail / sharpness);
            addWidthInDepth(faceDepth(beam.face), detail / 2);
        } else if (beam.profile == Profile::SuperGaussian && beam.order < 2) { // A cusp.
            addRadial(offsets, centred ? m_slack * narrow : narrow / 3);
        }
        if (!centred) {
            const double offset = std::min(offsets.to, m_case.sample.radius + wide);
            m_needs.angularDensity =
                std::max(m_needs.angularDensity,
                         sharpness * ((offset + 1.2 * lopsidedness(beam)) / detail + 0.6));
        }
    }

    void addBeamInDepth(const Beam &beam)
    {
        const bool fromBack = beam.face == Face::Back;
        const int count = static_cast<int>(m_layers.size());
        const double width = std::min({beam.radius.x, beam.radius.y, m_case.sample.radius});
        // A moving spot heats as a pulse of the time that it takes to pass.
        const double passing = m_case.run.steady ? unbounded : passingTime(beam, width);
        const auto addSource = [&](double depth, int layer, double least) {
            if (least >= m_depths.back())
                return;
            addWidthInDepth(depth, std::max(width / 2, least));
            addSkin(depth, layer, least);
            addAxial(depth,
                     std::max(std::sqrt(passing) / 2, least / m_layers[layer].rootDiffusivity),
                     &LayerScales::rootDiffusivity);
        };
        if (beam.surfaceAbsorptance > 0)
            addSource(faceDepth(beam.face), fromBack ? count - 1 : 0, 0);

        double remaining = 1 - beam.reflectance - beam.surfaceAbsorptance;
        double heat = beam.surfaceAbsorptance;
        for (int step = 0; step < count && remaining > 1e-12 + 1e-3 * m_slack * heat; ++step) {
            const int layer = fromBack ? count - 1 - step : step;
            const Layer &given = m_case.layers[layer];
            const double passed = std::exp(-given.absorptionCoefficient * given.thickness);
            heat += remaining * (1 - passed) * given.heatFraction;
            remaining *= passed;
            if (given.absorptionCoefficient * given.heatFraction == 0)
                continue;
            const double depth = 1 / given.absorptionCoefficient;
            const double entry = m_depths[layer + (fromBack ? 1 : 0)];
            const double exit = m_depths[layer + (fromBack ? 0 : 1)];
            // A skin far thinner than the hot region acts as a surface, resolved or not.
            const double hot = std::min(
                {width, m_depths.back(), m_rootShortest * m_layers[layer].rootDiffusivity});
            addNew(m_needs.axial[layer], {{entry, entry}, std::max(depth, m_slack * hot / 10)});
            // The source ends at a face, which bends the field by its slope or by the cooling.
            const auto least = [&](double at) {
                const bool outer = at == 0 || at == m_depths.back();
                const double cooling = outer ? coolingDepth(at == 0 ? Face::Front : Face::Back) : 0;
                return m_slack / 6 * std::min(depth, cooling);
            };
            addSource(entry, layer, least(entry));
            if (passed > m_slack / 30)
                addSource(exit, layer, least(exit) / passed);
        }
    }

    double passingTime(const Beam &beam, double width) const
    {
        if (isAtRest(beam, m_case.sample.spin))
            return unbounded;
        constexpr int samples = 64;
        const double duration = m_case.run.duration;
        double quickest = duration;
        for (int n = 0; n < samples; ++n)
            quickest =
                timeToMove(beam, m_case.sample.spin, duration * n / samples, width, quickest);
        return quickest;
    }

    /// Light that reaches a cooled wall makes a skin there, and a kink at the corner.
    void addBeamAtWalls(const Beam &beam)
    {
        const Interval offsets = offsetRange(beam);
        const auto [narrow, wide] = std::minmax(beam.radius.x, beam.radius.y);
        for (const Face wall : {Face::Rim, Face::Bore}) {
            const double radius =
                wall == Face::Rim ? m_case.sample.radius : m_case.sample.boreRadius;
            const double ring = beam.profile == Profile::Ring ? beam.ringRadius : 0;
            const double nearest = std::max({0.0, offsets.from - radius, radius - offsets.to});
            const double gap = std::clamp(ring, nearest, offsets.to + radius);
            const double light =
                !beam.image ? relativeIrradiance(beam, gap * beam.radius.x / wide, 0)
                : gap > beamReach(beam)
                    ? 0
                    : std::min(1.0, 20 * std::pow(0.05, 2 * std::pow(gap / lopsidedness(beam), 2)));
            if (radius == 0 || light < m_slack / 30)
                continue;
            const double cooling = coolingDepth(wall);
            addWallSkin(radius, m_slack / 6 * std::min(cooling, narrow) / light);
            if (cooling < narrow)
                addLine(radius, faceDepth(beam.face),
                        std::max(cooling, sharpEdgeCore(beam) / light));
        }
    }

    void addDrivenFaces()
    {
        for (const FaceMap &map : m_problem.boundaries.faces()) {
            if (std::ranges::none_of(map.exposures(), &Exposure::drives))
                continue;
            const double depth = faceDepth(map.face());
            if (map.isWall())
                addWallSkin(
                    map.face() == Face::Rim ? m_case.sample.radius : m_case.sample.boreRadius, 0);
            else
                addSkin(depth, layerAt(depth), 0);
        }
    }

    /// The cell size that an edge needs, where the flux jumps by no more than `sides` allow.
    double fluxJumpCore(const BoundaryEdge &edge, double size) const
    {
        const auto &[a, b] = edge.sides;
        const double cooling = m_leastConductivity / std::max(a.transfer, b.transfer);
        if (!edge.isCorner)
            return m_slack * (a.heatFlux != b.heatFlux || m_problem.radiates
                                  ? std::min(cooling, size)
                                  : cooling);
        const double smooth = std::min(cooling, size) / 2;
        if (!a.heldRise && !b.heldRise)
            return smooth;
        // Beside a held face, any flux through the other is a jump.
        const Exposure &other = a.heldRise ? b : a;
        if (other.heatFlux != 0)
            return m_slack * size;
        const bool balanced =
            other.heldRise || other.ambientRise == a.heldRise.value_or(b.heldRise.value_or(0));
        return balanced ? smooth : std::min(smooth, m_slack * cooling);
    }

    void addEdge(const BoundaryEdge &edge)
    {
        const Sample &sample = m_case.sample;
        const auto &[a, b] = edge.sides;
        if (edge.isCorner && (a.insulates() || b.insulates()))
            return;
        const double size = std::min(sample.radius - sample.boreRadius, m_depths.back());
        if (edge.isAngular) {
            const double arc = edge.r.to / 8;
            m_needs.angularBreaks.push_back(edge.angle.from);
            m_needs.angularDensity =
                std::max(m_needs.angularDensity, edge.isSingular() ? 9.0 : 6.0);
            if (edge.r.from == edge.r.to) {
                addRadial(edge.r, arc);
            } else {
                addWidthInDepth(edge.z.from, arc);
                addRadial(edge.r, 3 * arc);
            }
            return;
        }
        if (!edge.isCorner) {
            const bool onWall = edge.z.from > 0 && edge.z.from < m_depths.back();
            (onWall ? m_needs.axialBreaks : m_needs.radialBreaks)
                .push_back(onWall ? edge.z.from : edge.r.from);
        }
        // Heat from elsewhere arrives smooth; only what drives the edge itself makes a skin there.
        const bool driven = a.drives() || b.drives();
        const double extent = std::min(size, edge.r.from);
        double core = fluxJumpCore(edge, driven ? hotSize(extent) : extent);
        if (edge.isSingular()) // The error that this leaves is of first order, and extrapolated.
            core = m_problem.roughEdges.reach(edge) / 3;
        if (edge.isCorner && core >= size / 2 && !driven)
            return;
        // Where patches end at an angle too, sectors limit the accuracy long before this.
        const double least = m_problem.axisymmetric || edge.angle.to - edge.angle.from > 6.28
                                 ? 0
                                 : std::min(size, edge.r.from) / 100;
        addLine(edge.r.from, edge.z.from, std::max(least, std::min(core, size / 2)));
        if (!edge.isCorner && driven)
            addLine(edge.r.from, edge.z.from, std::max(least, m_rootShortest * m_leastSpread));
    }

    /// Heat that comes from another layer makes a thinned skin just as heat at a face does.
    void addThinSkinsAtContacts()
    {
        for (std::size_t n = 1; n < m_layers.size(); ++n)
            if (const double thinning = std::min(m_layers[n - 1].thinning, m_layers[n].thinning);
                thinning < 1)
                addAxial(m_depths[n], thinning * m_rootShortest, &LayerScales::rootDiffusivity);
    }

    /// Where a contact meets a wall, the same flux needs another gradient on either side.
    void addContactsAtWalls()
    {
        for (const Face wall : {Face::Rim, Face::Bore}) {
            const double radius =
                wall == Face::Rim ? m_case.sample.radius : m_case.sample.boreRadius;
            double core = unbounded;
            for (const Exposure &exposure : m_problem.boundaries[wall].exposures())
                core = std::min(core, 10 * m_slack *
                                          (exposure.heatFlux != 0
                                               ? hotSize(radius)
                                               : m_leastConductivity / exposure.transfer));
            for (std::size_t n = 1; n < m_layers.size(); ++n)
                if (core < std::min(m_case.layers[n - 1].thickness, m_case.layers[n].thickness))
                    addLine(radius, m_depths[n], core);
        }
    }

    const HeatProblem &m_problem;
    const Case &m_case;
    const std::vector<double> &m_depths;
    double m_rootShortest;
    double m_rootDuration;
    /// Where the flux jumps, cells of this share of the hot region leave an error within tolerance.
    double m_slack;
    std::vector<LayerScales> m_layers;
    double m_leastConductivity = unbounded;
    double m_leastSpread = unbounded; ///< The root of the lowest diffusivity in the plane.
    double m_mostSpread = 0;
    MeshNeeds m_needs;
};

} // namespace

MeshNeeds findMeshNeeds(const HeatProblem &problem, double shortest)
{
    return NeedsFinder(problem, shortest).find();
}

} // namespace beamheat
