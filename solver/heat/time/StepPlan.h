#pragma once

#include "heat/physics/RoughHeating.h"
#include "heat/physics/Timeline.h"
#include "heat/time/PulseWindows.h"

namespace beamheat {

/// A stretch of time with no edge in it. Each mesh of a pass crosses it in its own number of steps.
struct Stride {
    Instant from;
    Instant to;
    double span = 0;
    bool followsEdge = false;
    bool lands = false; ///< On an edge, a frame, a corner or the end.
    bool isReported = false;
    bool averages = false; ///< Trains shine with their mean power.
    /// A moving beam sets its length, and the last edge or corner is well behind it.
    bool glides = false;
    bool endsLeadIn = false; ///< On spectral grids. What follows it is read.
};

/// The mesh in time, graded from the physics as the mesh in space is: strides land on every edge,
/// frame and corner of a path, grow with the time since the last edge, and follow moving beams
/// and Gaussian pulses. The error of the last stride may lengthen the next, or under a moving beam
/// shorten it.
class StepPlan
{
public:
    /// `explicitStep` is the finest mesh's forward Euler step, or zero for implicit steps.
    StepPlan(const HeatProblem &problem, const Timeline &timeline, double resolution,
             double explicitStep, int finestMultiple, double cells, PulseWindows windows = {});

    const PulseWindows &windows() const { return m_windows; }
    void joinSkips() { m_windows.joinSkips(); }
    /// For the lead-in of a settled cycle, whose strides need draw no curve.
    StepPlan forUnseenCycle() const;

    /// Nothing at the end of the run. `suggested` is from `spanForError`, or zero.
    std::optional<Stride> after(Instant now, double suggested = 0) const;
    /// The span that should follow a stride whose last step had this `roughness`: its length cubed
    /// times the field's third derivative in time, over the largest change. Zero where strides
    /// follow the plan alone.
    double spanForError(const Stride &stride, double roughness) const;
    /// A stride in two parts, cut at about `share` of it; nothing if it is a single step.
    std::optional<std::array<Stride, 2>> cut(const Stride &stride, double share) const;
    /// Whether a crest is sought within it: not in the exempt time after a held face has stepped,
    /// nor while the meshes settle after a jump between level powers.
    bool isSearched(const Stride &stride) const;
    /// The steps that the finest mesh takes in a stride, in a pass of several meshes a multiple of
    /// every other's.
    std::int64_t explicitSteps(double span) const;

    struct Size {
        double strides = 0;
        double explicitSteps = 0;
        double work = 0; ///< The sum of `workFor`.
    };
    /// Extrapolated from the beginning when there are very many.
    Size size(const RoughHeating &heating = {}) const;
    /// What a stride of the plan usually comes to, in ordinary strides, once errors and any melt
    /// have had their say.
    double workFor(const Stride &stride, const RoughHeating &heating) const;

private:
    Instant landingAfter(Instant now) const;
    double expectedFor(const Stride &stride, double smoothTime) const;
    bool mayHoldMelt(const Stride &stride) const;
    double spanByAge(double age, bool isSinceStart) const;
    double spanAfterTurn(const Beam &beam, Instant now, double span) const;
    double wantedSpan(Instant now, Instant landing, double planned, double suggested) const;
    bool isLit(std::size_t beam, Instant now, Instant landing) const;
    bool glides(Instant now, Instant landing, double span, double sinceEdge) const;
    const PulseWindows::Skip *averagedAfter(Instant now) const;

    const HeatProblem &m_problem;
    const Timeline &m_timeline;
    double m_resolution;
    double m_explicitStep;
    int m_finestMultiple;
    double m_cells;
    PulseWindows m_windows;
    double m_longest;     ///< Of any stride.
    double m_diffusivity; ///< The highest of any layer.
};

} // namespace beamheat
