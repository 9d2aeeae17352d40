#pragma once

#include "heat/accuracy/Extrapolation.h"
#include "heat/mesh/MeshFamily.h"
#include "heat/physics/RoughHeating.h"
#include "heat/scan/spectral/PoolReach.h"
#include "heat/time/StepPlan.h"

namespace beamheat {

enum class Approach { Steady, Reduced, Implicit, Explicit };

/// How fine a pass is: each number scales the count of cells or strides in every direction.
struct Resolution {
    double space = 1;
    double time = 1;
    std::int64_t leadIn = 2; ///< These two are those of PulseWindows.
    std::vector<double> crestTimes;
    std::array<double, 3> axes{1, 1, 1}; ///< What spectral grids have more, in θ, r and z.
    double latent = 1;                   ///< The same for the grid of a melt on them.
    std::optional<PoolReach> pool;       ///< That melt, once it has been foreseen.
};

struct PassCost {
    double memory = 0;      ///< Bytes, over all ranks.
    double solves = 0;      ///< On the finest mesh.
    double seconds = 0;     ///< On one ordinary core, roughly; good for comparing passes.
    bool isPossible = true; ///< The mesh is within what indices and the dense z transform can take.
    double nodes = 0;       ///< Of the finest mesh.

    double secondsOn(int cores) const;
};

/// How a case is to be solved, and what a pass of any resolution will cost.
class Study
{
public:
    /// `youngestPeak` is that of Timeline.
    explicit Study(const Case &heatCase,
                   double youngestPeak = std::numeric_limits<double>::infinity(),
                   const std::optional<Pool> &knownPool = {});
    Study(const Study &) = delete;

    const HeatProblem problem;
    const Timeline timeline;
    const std::optional<Pool> pool;
    const MeshFamily family;
    const Approach approach;
    const Scheme scheme;
    const RoughHeating heating;

    /// Whether a pass that has `found` one is followed by a pass with cells for that pool. Where
    /// meshes are cheap they are made finer everywhere, unless it is too thin for that to reach.
    bool awaits(const Pool &found) const
    {
        return !pool && (found.isThin || !problem.axisymmetric);
    }
    /// The resolution at which a case of this kind usually meets a tolerance.
    double usualResolution(double tolerance) const;
    Resolution firstResolution() const;
    /// Whether the edge of a held patch makes the usual resolution miss.
    bool hasHardEdge() const;
    /// Of the lead-in of a settled cycle, as a StepPlan counts it.
    double workToSettle(const Resolution &resolution) const;
    PassCost cost(const Resolution &resolution) const;
    /// The shifts of the reduced basis on a mesh. Finer meshes get more, so that the comparison of
    /// meshes sees the basis's error too.
    std::vector<double> shifts(const Resolution &resolution, int multiple) const;
    StepPlan stepPlan(const Resolution &resolution) const;
    /// Whether it takes a train at its mean power for a while.
    bool averages(const Resolution &resolution) const;
    /// The longest stable explicit step on the finest mesh.
    double stableStep(const Resolution &resolution) const;
};

} // namespace beamheat
