#pragma once

#include "heat/physics/Potential.h"
#include "heat/physics/RoughEdges.h"
#include "light/PowerHistory.h"
#include "model/BeamGeometry.h"

namespace beamheat {

/// A case, with what follows from it before there is any mesh.
struct HeatProblem {
    explicit HeatProblem(const Case &given);

    const Case &heatCase;
    BoundaryMap boundaries;
    RoughEdges roughEdges;
    std::vector<double> depths;          ///< `layerDepths`.
    std::vector<PowerHistory> histories; ///< Of each beam.
    std::vector<Beam> spots;             ///< `spotsOf`: where the heat may be most intense.
    /// Of each layer, where the field is smoother in them than in the rise; otherwise empty.
    std::vector<Potential> potentials;

    bool varies = false; ///< A property that matters depends on temperature.
    bool conductivityVaries = false;
    bool melts = false; ///< There is latent heat, and time for it to matter.
    bool radiates = false;
    bool absorptionVaries = false; ///< It or a reflectance depends on temperature.
    bool moves = false;
    bool separable = true; ///< Each beam heats as its footprint times a profile in depth.
    bool driven = false;   ///< A boundary heats or cools the sample at its initial temperature.
    bool heldStep = false; ///< A face jumps to another temperature at t = 0.
    bool axisymmetric = false;
    bool oneDimensional = false; ///< Only z matters.
    Interval riseBounds;         ///< By the maximum principle; either may be infinite.

    /// A little less than the smallest change that reaches a melting point with latent heat.
    double riseToMelt = std::numeric_limits<double>::infinity();

    double riseToMeltIn(int layer) const; ///< The same for one layer.
    bool isLinear() const { return !varies && !radiates && !absorptionVaries; }
    /// Whether the enthalpy is a field of its own, and not just the rise.
    bool tracksEnthalpy() const { return varies && !heatCase.run.steady; }
    /// Whether the run has forgotten its start: a steady state, or a settled cycle.
    bool isSettled() const { return heatCase.run.steady || heatCase.run.isCycle; }
    /// Whether a beam has more pulses than are always solved one by one.
    bool hasManyPulses() const;
    double initial() const { return heatCase.sample.initialTemperature; }
    double coldest() const { return std::max(initial() + riseBounds.from, 0.0); }
    double thickness() const { return depths.back(); }
    double areaOf(Face face) const;
    double volume() const { return areaOf(Face::Front) * thickness(); }
    bool lands(const Beam &beam) const { return reachesFace(beam, heatCase.sample); }
};

} // namespace beamheat
