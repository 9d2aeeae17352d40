#pragma once

#include "heat/linear/Coefficients.h"
#include "heat/linear/Illumination.h"
#include "heat/linear/LossShares.h"
#include "heat/linear/SectorModes.h"

namespace beamheat {

/// The discrete heat equation C d(enthalpy)/dt = heating(rise) on one grid and one backend.
/// Fields are laid out as kernels::Shape says. Calls that return a sum, and the constructor, are
/// collective.
class HeatOperator
{
public:
    struct FaceHeat {
        double lost = 0;  ///< Net, W.
        double gross = 0; ///< The sum of the sizes of the fluxes.
    };
    struct Product {
        double dot = 0;
        double sum = 0;     ///< Of the first factor.
        double largest = 0; ///< Of the second factor's sizes.
    };

    HeatOperator(const HeatProblem &heatProblem, const Grid &onGrid, Backend &onBackend);

    /// What it allocates: whole fields, and values besides them for the faces of a mesh.
    static double fieldCount(const HeatProblem &problem);
    static double faceValueCount(const HeatProblem &problem, double rings, double sectors,
                                 double slices);

    const HeatProblem &problem;
    const Grid &grid;
    Backend &backend;
    const kernels::Shape shape;
    const SliceArrays slices;
    const SectorModes sectorModes;
    Illumination light;
    double drive = 1; ///< Scales what the boundaries impose: ambient, held rise and flux.

    bool mayBeMelting = false; ///< Until set, solves take no cell to be changing phase.

    const UniformCooling &cooling() const { return m_cooling; }
    const Buffer &rings() const { return m_rings; }
    Buffer newField() const { return backend.allocate(grid.nodes()); }

    /// Fills in the faces of `rise` from its cells. The light follows them, where it does.
    FaceHeat balanceFaces(const Buffer &rise);
    /// `lost` through each boundary when the faces were last balanced; see Energy::lostThrough.
    std::vector<double> lostThrough();
    /// Where the power went when the faces were last balanced, and gave `lost`.
    Energy ledger(double lost);
    /// out = heating - σ C (enthalpy - base). Fills in the faces of `rise`, and freezes the
    /// properties and face conductances that `apply` uses.
    FaceHeat residual(const Buffer &rise, const Buffer &enthalpy, const Buffer &base, double sigma,
                      const Buffer &out);
    /// out = (σ C + K) x.
    void apply(double sigma, const Buffer &x, const Buffer &out);
    /// x = (σ C + K)⁻¹ load for each row, as if the others stayed as they are. `scratch` holds the
    /// cells.
    void solveRow(double sigma, const Buffer &load, const Buffer &scratch, const Buffer &x);
    /// out = x, but zero in the cells that are melting.
    void maskMelting(const Buffer &x, const Buffer &out);

    /// out = enthalpy + span · heating / C.
    void stepForward(const Buffer &enthalpy, const Buffer &heating, double span, const Buffer &out);
    /// Fits the relation between enthalpy and rise to the gradients of `rise`, for a step in which
    /// the sample `mayBeMelting`: see kernels/Melting.cl. `width` scales the spreads. A sample that
    /// `mayBeMushy` has no front where liquid meets mush.
    void placeFront(const Buffer &rise, double width = 1, bool mayBeMushy = false);
    void riseFromEnthalpy(const Buffer &enthalpy, const Buffer &rise);
    /// Adds `damping` times a Newton step. Returns the undamped step's largest size, in kelvin.
    double applyEnthalpyStep(const Buffer &leftOver, const Buffer &change, double sigma,
                             double damping, const Buffer &enthalpy, const Buffer &rise);
    /// Fits to the frozen properties a `change` that was solved for with the initial ones and
    /// `storage` times σ. Returns the `storage` that would suit it best: capacity over
    /// conductivity, where the change is.
    double rescaleChange(double storage, const Buffer &change);
    /// The stored heat and the mean rise.
    std::array<double, 2> integrate(const Buffer &enthalpy, const Buffer &rise);

    /// out = a x + b y, in the cells.
    void combine(double a, const Buffer &x, double b, const Buffer &y, const Buffer &out);
    /// The same in the faces too.
    void combineNodes(double a, const Buffer &x, double b, const Buffer &y, const Buffer &out);
    void copy(const Buffer &x, const Buffer &out) { combine(1, x, 0, x, out); }
    void clear(const Buffer &x) { combine(0, x, 0, x, x); }
    Product dot(const Buffer &x, const Buffer &y);
    /// Leaves x·y in `to[at]`, as Backend::sumInto does. On one rank the host need not wait for it.
    void dotInto(const Buffer &x, const Buffer &y, const Buffer &to, std::int64_t at);

private:
    Work rowWork() const { return {grid.rows(), grid.cells()}; }
    Work faceWork() const;
    /// Over the runs of cells in `rings`, each cell taking the time of `weight` values.
    Work runWork(std::int64_t rings, int weight) const;
    const Buffer &spreads() const { return mayBeMelting ? m_spreads : m_none; }
    void exchangeRings(const Buffer &field);
    FaceHeat balanceUnderLight(const Buffer &rise); ///< As it is now.

    UniformCooling m_cooling;
    Buffer m_rings;
    Buffer m_slices;
    Buffer m_media;
    Buffer m_knots;
    Buffer m_conditions;
    Buffer m_conditionOfFace;
    Buffer m_flux;
    Buffer m_slope;
    Buffer m_losses; ///< These two only with several boundaries.
    std::optional<LossShares> m_lossShares;
    Buffer m_planar; ///< These three only where properties vary.
    Buffer m_axial;
    Buffer m_capacity;
    Buffer m_spreads;
    Buffer m_none;
    std::vector<double> m_edgeRings;
};

} // namespace beamheat
