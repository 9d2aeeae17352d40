#pragma once

#include "heat/scan/spectral/GridModes.h"
#include "light/Absorption.h"

#include <memory>

namespace beamheat {

struct GridLayout : GridSize {
    AxisMap angles;
    AxisMap rings;
    std::vector<Stratum> strata;
    double blur = 0; ///< Of a top hat's edge: see BlurredDisc.
    bool isDriven =
        false;     ///< Otherwise what the faces give at the initial temperature is left out.
    Point2 origin; ///< Of its rings and angles. Off the sample's axis, it has no walls.
};

/// The part of the sample that heat has reached, as a product of three spectral axes. Fields are
/// [angle][ring][depth], and potentials are each layer's own. Its K is the conduction between
/// insulated or held ends. In the beam's frame it also holds what the faces lose at the initial
/// temperature's rates.
class SpectralGrid
{
public:
    SpectralGrid(const HeatProblem &problem, const GridLayout &layout, int threads = 1);

    /// The same grid, further round the axis.
    std::shared_ptr<const SpectralGrid> turnedBy(double angle) const;

    SpectralAxis angles;
    SpectralAxis rings;
    DepthAxis depths;
    Point2 origin;
    double blur;
    bool isDriven;
    std::vector<LayerScales> scales; ///< Of each part of `depths`.
    int base = 0;                    ///< The part that has no lift: see JoinedLayers.
    std::vector<double> areas;       ///< Of each column.
    std::vector<double> volumes;     ///< Of each node.
    std::vector<double> capacities;  ///< The diagonal matrix C of GridModes.
    std::shared_ptr<const GridModes> modes;

    const GridSize &size() const { return m_size; }
    /// Whether it reaches from the axis or the bore to the rim, all round and all through.
    bool isWhole() const;
    struct Polar {
        double angle = 0;
        double radius = 0;
    };
    Polar polarOf(Point2 point) const;
    Point2 pointAt(Polar place) const;
    bool holds(Polar place) const;
    bool holds(Point2 point) const { return holds(polarOf(point)); }
    bool holds(Point2 point, DepthInLayer depth) const
    {
        return holds(point) && depths.holds(depth);
    }
    int section() const { return rings.size() * depths.size(); } ///< The nodes at one angle.
    Point2 pointOf(std::size_t column) const;

    DepthDeposit deposit; ///< Its `heat` is each depth's share of the light.
    /// What a node of a face loses, but for the part in K. One on a corner has two.
    struct NodeLoss {
        int node = 0;
        double loss = 0;
        double slope = 0; ///< Against the potential.
    };
    /// Returns the whole losses by boundary.
    std::vector<double> findLosses(const LayerTables &tables, std::span<const double> potential,
                                   std::vector<NodeLoss> &nodes) const;

    /// The field at all combinations of these about its origin, [angle][radius][depth]; zero
    /// outside the grid.
    std::vector<double> sample(std::span<const double> field, std::span<const double> atAngles,
                               std::span<const double> atRadii,
                               std::span<const DepthInLayer> atDepths, int threads = 1) const;
    /// The same under each of `points`, [point][depth]. Single precision is nearly twice as quick,
    /// and leaves about 10⁻⁶ of the field's largest value.
    template <typename Real = double>
    std::vector<double> sample(std::span<const double> field, std::span<const Point2> points,
                               std::span<const DepthInLayer> atDepths, int threads = 1) const;
    template <typename Real = double>
    std::vector<double> sampleOn(const SpectralGrid &other, std::span<const double> field,
                                 int threads = 1) const;

private:
    /// A face that loses heat.
    struct CooledFace {
        struct Node {
            int index = 0;
            int layer = 0;
            double area = 0;
            double inModes = 0; ///< Of its loss for each potential, the part that K holds.
        };
        const Exposure *exposure = nullptr;
        int boundary = 0;
        bool isWall = false;
        std::vector<Node> nodes;
    };

    bool reaches(Face face) const;
    int basePart() const;
    /// The cooling of a face that the direct solve knows: that at the initial temperature.
    double rateInModes(Face face) const;
    void addCooledFace(Face face, double rate);
    /// As `findLosses`, for one face that is not held.
    double loseToSurroundings(const CooledFace &face, const LayerTables &tables,
                              std::span<const double> potential, std::span<NodeLoss> found) const;

    const HeatProblem &m_problem;
    GridSize m_size;
    std::vector<CooledFace> m_cooledFaces;
};

} // namespace beamheat
