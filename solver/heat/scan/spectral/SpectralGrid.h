#pragma once

#include "compute/Hartley.h"
#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/Eigenpairs.h"
#include "heat/scan/spectral/KirchhoffTable.h"
#include "heat/scan/spectral/SpectralAxis.h"
#include "light/Absorption.h"

namespace beamheat {

struct GridSize {
    std::array<int, 3> counts{}; ///< In θ, r and z.
    bool isEven = false;         ///< The angles are a whole turn that is not stretched.

    double nodes() const { return 1.0 * counts[0] * counts[1] * counts[2]; }
    bool isPossible() const;
};

struct GridLayout : GridSize {
    std::array<AxisMap, 3> maps;
};

/// The part of one layer that heat has reached, as a product of three spectral axes. Fields are
/// [angle][ring][depth]. K is the conduction of Kirchhoff's potential, between insulated or held
/// ends. On an even turn it also holds what the faces lose at the initial temperature's rates.
class SpectralGrid
{
public:
    SpectralGrid(const HeatProblem &problem, const GridLayout &layout);

    const SpectralAxis angles;
    const SpectralAxis rings;
    const SpectralAxis depths;
    std::vector<double> areas;   ///< Of each column.
    std::vector<double> volumes; ///< Of each node: the diagonal matrix M.

    bool isEven() const { return m_hartley.has_value(); }
    GridSize size() const { return {{angles.size(), rings.size(), depths.size()}, isEven()}; }
    /// Whether it reaches from the axis or the bore to the rim, all round and all through.
    bool isWhole() const;
    bool holds(Point2 point, double depth) const;
    int section() const { return rings.size() * depths.size(); } ///< The nodes at one angle.

    DepthDeposit deposit; ///< Its `heat` is each depth's share of the light.
    /// Each column's share of the beam at `time`.
    void footprintAt(double time, std::vector<double> &shares) const;
    /// Adds the heating by `power` of light with such a footprint.
    void addLight(double power, std::span<const double> footprint, std::span<double> heating) const;
    /// Takes what the faces lose, but for the part in K, from `heating`, and adds its slope against
    /// the potential to `slopes`. Returns the losses by boundary.
    std::vector<double> subtractLosses(const KirchhoffTable &table,
                                       std::span<const double> potential, std::span<double> heating,
                                       std::span<double> slopes) const;

    // These two on a stretched turn.
    /// out = (shift · M + K)⁻¹ load. `scratch` is of the same size.
    void solve(double shift, std::span<const double> load, std::span<double> scratch,
               std::span<double> out) const;
    /// K · field.
    std::vector<double> conduct(std::span<const double> field) const;

    // On an even turn, in modes that are [row of a Hartley transform][radial][axial]. One thread
    // at a time may transform.
    /// From M times a field. `load` is spoilt.
    void toOrders(std::span<double> load, std::span<double> modes) const;
    void fromOrders(std::span<const double> modes, std::span<double> field) const;
    /// K takes a mode times the sum of these two.
    const std::vector<double> &ringRates(int order) const { return m_ringModes[order].values; }
    const std::vector<double> &depthRates() const { return m_depthModes.values; }

    /// The field at all combinations of these, [angle][radius][depth]; zero outside the grid.
    std::vector<double> sample(std::span<const double> field, std::span<const double> atAngles,
                               std::span<const double> atRadii,
                               std::span<const double> atDepths) const;
    /// The same under each of `points`, [point][depth].
    std::vector<double> sample(std::span<const double> field, std::span<const Point2> points,
                               std::span<const double> atDepths) const;
    std::vector<double> sampleOn(const SpectralGrid &other, std::span<const double> field) const;

private:
    /// The nodes on a face that loses heat.
    struct CooledFace {
        const Exposure *exposure = nullptr;
        int boundary = 0;
        Face face = Face::Front;
        double inModes = 0; ///< Of its loss for each area and potential, the part that K holds.
        std::vector<int> nodes;
        std::vector<double> areas;
    };

    /// [node][place], for the product from the right.
    std::vector<double> axialWeightsAt(std::span<const double> atDepths) const;
    void findModes();
    void findCooledFaces();
    /// out = V f(Λ) Vᵀ in, with `scale` applying f to the modes of one angle and ring.
    template <typename Scale>
    void inModes(std::span<const double> in, std::span<double> scratch, std::span<double> out,
                 const Scale &scale) const;

    const HeatProblem &m_problem;
    std::vector<CooledFace> m_cooledFaces;
    std::optional<Hartley> m_hartley; ///< On an even turn, in place of `m_angleModes`.
    Eigenpairs m_angleModes;
    std::vector<Eigenpairs> m_ringModes; ///< For each mode of the angle, or for each order.
    Eigenpairs m_depthModes;
};

} // namespace beamheat
