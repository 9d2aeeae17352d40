#pragma once

#include "heat/scan/spectral/SpectralField.h"

namespace beamheat {

/// The variable in which fields are read between their nodes: the potential, plus `diffusivity`
/// times the heat. The corners of a material's tables leave conduction's potential smooth, and the
/// heat where light has only just put it. A blend is smoother than either in what lies between.
struct Blend {
    Blend(const Material &material, double initial, double blendDiffusivity);

    double diffusivity;
    KirchhoffTable table; ///< Against the blend.
};

/// A field as it is read.
class SpectralPicture
{
public:
    SpectralPicture(const SpectralField &field, const KirchhoffTable &table, const Blend &blend);

    struct Summit {
        Point2 point;
        double depth = 0;
        double value = 0; ///< Of the blend.
    };
    /// It is climbed to from the highest node, and from under the beam, which is at `centre`:
    /// between nodes, the lower of two hills may seem the higher.
    Summit summit(Point2 centre, double beamRadius) const;
    /// The rise of the hill that lies uphill from the highest node beyond `patch`; nothing if that
    /// is within it.
    std::optional<double> hillBeside(const SpectralGrid &patch, double beamRadius) const;

    const SpectralGrid &grid() const { return *m_grid; }
    const std::optional<Surroundings> &surroundings() const { return m_surroundings; }

    /// These are never negative.
    double riseOf(double value) const { return value > 0 ? m_blend.table.rise(value).value : 0; }
    double riseAt(Point2 point, double depth) const;
    /// As SpectralGrid::sample.
    std::vector<double> rises(std::span<const double> angles, std::span<const double> radii,
                              std::span<const double> depths) const;
    std::vector<double> rises(std::span<const Point2> points, std::span<const double> depths) const;
    double lowestRise() const;

    /// The most by which the rise of `other` differs, at this one's nodes.
    double distanceTo(const SpectralPicture &other) const;
    /// The same for this one's own, once it has passed through the nodes of `other` along one
    /// axis: θ, r and z.
    std::array<double, 3> missedBy(const SpectralGrid &other) const;

private:
    double distanceTo(std::span<const double> values) const;
    Summit nodeAt(std::ptrdiff_t node) const;
    void climbOn(double beamRadius, Summit &summit) const;
    void climbAcross(double beamRadius, Summit &summit) const;
    void climbInDepth(Summit &summit) const;

    std::shared_ptr<const SpectralGrid> m_grid;
    const Blend &m_blend;
    std::vector<double> m_values;
    std::optional<Surroundings> m_surroundings;
};

} // namespace beamheat
