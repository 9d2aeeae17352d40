#pragma once

#include "heat/scan/spectral/EdgeCorrection.h"

namespace beamheat {

/// A field as it is read: in the medium's blend, and with what its grid misses of a top hat and
/// of a melt. A "value" is of that blend.
class SpectralPicture
{
public:
    /// How a top hat's edge is shown.
    enum class Edge : std::uint8_t { Sharp, Blurred };
    SpectralPicture(const SpectralField &field, const SpectralMedium &medium,
                    Edge edge = Edge::Sharp);
    /// Without what the grid misses of a top hat.
    SpectralPicture blurred() const;

    const SpectralGrid &grid() const { return *m_grid; }
    const std::optional<Surroundings> &surroundings() const { return m_surroundings; }
    const LatentField *latent() const { return m_latent.get(); }
    /// Those of the grid alone.
    const std::vector<double> &nodeValues() const { return m_values; }

    /// Whether a top hat's edge adds to those there.
    bool isCorrectedAt(Point2 point) const { return m_edge && m_edge->reaches(point); }

    // These two as EdgeCorrection's.
    bool isOnEdge(Point2 point) const;
    double backgroundAt(Point2 point) const;

    /// The values at one depth.
    class Plane
    {
    public:
        Plane(const SpectralPicture &picture, DepthInLayer depth);
        /// Beyond the grid's rings, it is that at their end.
        double at(Point2 point) const;
        /// Under a top hat.
        EdgeCorrection::Guesses guessesAt(Point2 point, Interval diffusivities) const;

    private:
        const SpectralPicture &m_picture;
        DepthInLayer m_depth;
        std::vector<double> m_columns;
        std::optional<EdgeDepths> m_ofEdge;
    };
    /// [point][depth]
    std::vector<double> values(std::span<const Point2> points,
                               std::span<const DepthInLayer> depths) const;
    /// The same without the latent heat, at the nodes of a melt's grid.
    std::vector<double> solidValuesOn(const LatentField &melt) const;

    /// That of LayerTables. None of the following is below it.
    double floor() const { return m_medium.tables.lowestRise(); }
    double riseOf(double value, int layer) const
    {
        return std::max(m_medium.blend[layer].rise(value).value, floor());
    }
    double risePerPotential(double rise) const
    {
        return 1 / m_medium.tables[0].potentialAt(rise).slope;
    }
    double riseAt(Point2 point, DepthInLayer depth) const;
    /// As SpectralGrid::sample.
    std::vector<double> rises(std::span<const double> angles, std::span<const double> radii,
                              std::span<const DepthInLayer> depths) const;
    std::vector<double> rises(std::span<const Point2> points,
                              std::span<const DepthInLayer> depths) const;

    /// At one of this one's nodes.
    struct Difference {
        double rise = 0;
        double size = 0; ///< By which the other's rise differs.
    };
    /// The largest in each column. Near a top hat's edge only one in `spacing` is compared.
    std::vector<Difference> differencesTo(const SpectralPicture &other,
                                          std::size_t spacing = 1) const;
    /// The largest of all, for two pictures of one level.
    double distanceTo(const SpectralPicture &other) const;
    /// That from this one's own grid values, once they have passed through the nodes of `other`
    /// along one axis: θ, r and z.
    std::array<double, 3> missedBy(const SpectralGrid &other) const;

private:
    std::vector<double> columnsAt(DepthInLayer depth) const;
    double between(std::span<const double> columns, Point2 point) const;
    /// To values that are [point][depth]. Those `inSkin` may be known already.
    void addEdge(std::span<const Point2> points, std::span<const DepthInLayer> depths,
                 std::span<double> values, std::span<const double> inSkin = {}) const;
    void addLatent(std::span<const Point2> points, std::span<const DepthInLayer> depths,
                   std::span<double> values) const;
    std::vector<double> asRises(std::vector<double> values,
                                std::span<const DepthInLayer> depths) const;
    std::vector<Difference> differences(std::span<const double> ours,
                                        std::span<const double> theirs) const;

    std::shared_ptr<const SpectralGrid> m_grid;
    const SpectralMedium &m_medium;
    std::vector<double> m_values;
    std::optional<Surroundings> m_surroundings;
    std::shared_ptr<const LatentField> m_latent;
    std::optional<EdgeCorrection> m_edge;
    std::vector<double> m_inSkin; ///< Each column's value in the edge's skin.
};

} // namespace beamheat
