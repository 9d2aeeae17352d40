#pragma once

#include "compute/Hartley.h"
#include "heat/scan/spectral/LayerTables.h"
#include "heat/scan/spectral/StackModes.h"

namespace beamheat {

/// All the heat of a continuous beam or of pulses; that of a train's mean power; or the patch of a
/// window, or of one pulse's skin.
enum class GridUse : std::uint8_t { Whole, Mean, Window, Skin };

struct GridSize {
    std::array<int, 3> counts{}; ///< In θ, r and z.
    bool revolves = false;       ///< It turns with the beam.
    bool isEven = false;         ///< It does, and its angles are not stretched.
    bool isLayered = false;
    GridUse use = GridUse::Whole;

    // These two are set by a GridThinning.
    std::array<double, 3> thinning{1, 1, 1}; ///< The shares of the plan's nodes that it asked for.
    std::optional<std::array<int, 3>> planned; ///< The plan's `counts`.

    GridSize asPlanned() const
    {
        GridSize size = *this;
        size.counts = planned.value_or(counts);
        return size;
    }
    bool isThinned() const { return thinning != std::array{1.0, 1.0, 1.0}; }
    bool isPatch() const { return use == GridUse::Window || use == GridUse::Skin; }
    double nodes() const { return 1.0 * counts[0] * counts[1] * counts[2]; }
    bool isPossible() const;
};

/// A held face or a perfect contact passes heat so much better than its nodes conduct that its two
/// sides stay together.
constexpr double overConduction = 1e4;

/// For each Face, what it loses for each area and potential. A wall's is for each `inPlane` too.
using FaceRates = std::array<double, 4>;

/// That of the front or the back of one layer, at the initial temperature. `length` is its node's.
double faceRateOf(const HeatProblem &problem, Face face, double length);

/// The conduction K of a spectral grid, in its eigenvectors. It acts on the potential that
/// JoinedLayers makes. C is the diagonal of the nodes' volumes, times their layers' `capacity`.
class GridModes
{
public:
    GridModes(const Case &heatCase, const SpectralAxis &angles, const SpectralAxis &rings,
              const DepthAxis &depths, const GridSize &size, const FaceRates &cooling, int threads);

    /// The rows of a matrix G, for which GᵀG is the conduction along z alone.
    static std::vector<double> axialFactor(const Case &heatCase, const DepthAxis &depths,
                                           const FaceRates &cooling);

    // These five in the sample's frame.
    /// The modes in depth of shift · C + K. With layers they are found anew.
    Eigenpairs depthModesAt(double shift) const;
    /// out = (shift · C + K)⁻¹ load, for the shift of `inDepth`. `scratch` is of the same size.
    template <typename Real>
    void solve(const EigenpairsIn<Real> &inDepth, std::span<const Real> load,
               std::span<Real> scratch, std::span<Real> out) const;
    /// out = K · field, which may be the same.
    void conduct(std::span<const double> field, std::span<double> scratch,
                 std::span<double> out) const;
    /// The same within each of some planes of unit thickness and scale, which are [column][plane].
    void conductInPlanes(std::span<const double> planes, std::span<double> scratch,
                         std::span<double> out) const;
    /// Each depth's length, times its `inPlane`.
    const std::vector<double> &conductions() const { return m_conductions; }

    // The rest in the beam's frame, in modes that are [row][radial][axial]. Rows n and −n share an
    // order, and the slope in θ of the first is that order times the second. One thread at a time
    // may transform.
    // With `floats` to work in, a stretched turn is transformed in single precision.
    /// From C times a field. `load` is spoilt.
    void toOrders(std::span<double> load, std::span<double> modes,
                  std::vector<float> *floats = nullptr) const;
    /// The same, but that the depths of layers stay nodes.
    void toPlanes(std::span<double> load, std::span<double> modes,
                  std::vector<float> *floats) const;
    void fromOrders(std::span<const double> modes, std::span<double> scratch,
                    std::span<double> field, std::vector<float> *floats = nullptr) const;
    /// Of rows n and −n. On a stretched turn the high ones are no whole numbers.
    double order(int n) const { return std::sqrt(m_angleModes.values[n]); }
    /// The diagonal of K for one order; and exp(−spread times that).
    void findRates(int order, std::span<double> rates) const;
    void findFading(int order, double spread, std::span<double> shares) const;
    /// Takes from `forcing` the conduction that a diffusivity times that diagonal leaves of the
    /// `heat`. The excesses are as StackModes's, and come from `toPlanes`.
    void subtractConduction(StackModes::Excess excess, const double *heat, double diffusivity,
                            double *forcing) const;

private:
    int section() const { return m_counts[1] * m_counts[2]; }
    void findRingModes(const SpectralAxis &rings, double scale, bool losesAtWall, int threads);
    void pairAngleModes(const SpectralAxis &angles);
    void transformTurn(bool toModes, std::span<double> in, std::span<double> out,
                       std::vector<float> *floats) const;

    std::array<int, 3> m_counts;
    bool m_isLayered;
    std::optional<Hartley> m_hartley; ///< On an even turn, in place of the angle's vectors.
    Eigenpairs m_angleModes;
    std::vector<Eigenpairs> m_ringModes; ///< For each value of the angle's modes.
    Eigenpairs m_depthModes;
    std::optional<StackModes> m_stack; ///< In place of those, for layers in the beam's frame.
    EigenpairsIn<float> m_roundedAngleModes;
    std::vector<EigenpairsIn<float>> m_roundedRingModes; ///< In the sample's frame.

    std::vector<double> m_axialFactor;
    std::vector<double> m_capacities; ///< These two are each depth's length, times its scale.
    std::vector<double> m_conductions;
    std::vector<double> m_angleLengths;
    std::vector<double> m_angleStiffness;
    std::vector<double> m_ringAreas; ///< For each radian.
    std::vector<double> m_ringLinks; ///< Around the axis: the length, over the radius.
    std::vector<double> m_ringStiffness;
};

} // namespace beamheat
