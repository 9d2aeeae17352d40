#pragma once

#include "heat/scan/spectral/WallCuts.h"
#include "light/WarmFace.h"

#include <memory>

namespace beamheat {

struct MoltenExtent;
struct MoltenLevel;

/// What the latent heat of a melt adds to a spectral field, which is solved without any.
struct LatentField {
    static constexpr int fieldCount = 6;

    std::shared_ptr<const LatentGrid> grid;
    TrackFrame frame;

    WallCuts walls;
    std::vector<double> solid; ///< The spectral field's potential.
    struct Added {
        std::vector<double> potential;
        std::vector<double> heat; ///< J/m³, latent and sensible.
    };
    Added added;
    Added addedBefore;   ///< A step ago.
    double lastSpan = 0; ///< Of that step.
    double speed = 0;
    bool hasTurned = false;     ///< The frame turned before it.
    std::vector<double> excess; ///< Of the whole potential, over that of its melting point.

    // What it adds to the sample's totals.
    double integratedRise(const LayerTables &tables) const;
    std::vector<double> lossRates; ///< By boundary, W.
    std::vector<double> lostThrough;
    WarmFace::Gain lightGain; ///< For each unit of the beam's power.
    Energy light;             ///< The terms of the light alone.

    Point2 pointOf(int behind, int aside) const;
    /// Those of all columns.
    std::vector<Point2> points() const;
    /// The same, but that those just beyond a wall are mirrored in it. The melt then goes on
    /// smoothly there, as the steps and the reading need.
    std::vector<Point2> pointsWithin(const Sample &sample) const;
    /// Adds it to potentials that are [point][depth].
    void addTo(std::span<const Point2> atPoints, std::span<const DepthInLayer> depths,
               std::span<double> potentials) const;
    /// The same on a grid that faces as `other` does, and has no step behind it.
    LatentField turnedTo(const TrackFrame &other) const;
    /// The same where the beam is at a later `time`, as if nothing had changed around it.
    std::shared_ptr<const LatentField> carriedTo(const HeatProblem &problem, double time) const;
    /// The size of the most that it adds to a potential.
    double largest() const;
    /// The same for its difference from one on the same grid, or from none, but beside its front.
    double distanceTo(const LatentField *other) const;
    /// Where the whole potential is highest in a layer; nothing if that has no melting point.
    std::optional<std::pair<Point2, double>> hottest(int layer) const;
    /// Whether both melt and solid lie within so many cells of a node. In depth, a cell's width
    /// is as near: under a thin pool the kink at its edge is felt that far down.
    bool hasFrontWithin(int cells, std::array<int, 3> node) const;
    MeltSize size(const Sample &sample) const;

private:
    /// Whether most of a node's cell lies in the sample.
    bool holds(int node) const { return walls.shares[node / grid->depths.size()] >= 0.5; }
    /// Where a point lies among the columns; nothing if beyond them.
    struct Among {
        LatentAxis::Stencil behind;
        LatentAxis::Stencil aside;
    };
    std::optional<Among> among(Point2 point) const;
    /// Adds to `column` what `values` have there.
    void interpolate(const Among &place, const std::vector<double> &values,
                     std::span<double> column) const;
    void addUnder(Point2 point, std::span<const std::optional<LatentAxis::Stencil>> depths,
                  std::span<double> potentials) const;
    /// It is positive where a node is molten, or part molten.
    double moltenBy(int node) const;
    MoltenLevel levelAt(int depth) const;
    /// In a round frame: the diameter of a pool, or the width of a ring.
    MoltenExtent roundWidthAt(int depth) const;
};

} // namespace beamheat
