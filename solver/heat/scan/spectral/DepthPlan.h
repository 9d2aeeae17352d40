#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/DepthAxis.h"

#include <algorithm>
#include <functional>

namespace beamheat {

/// Where the first beam's light makes heat in depth, and the maps that resolve it there.
class DepthPlan
{
public:
    explicit DepthPlan(const HeatProblem &problem);

    struct LitLayer {
        int layer = 0;
        double top = 0; ///< From the lit face.
        double thickness = 0;
        double diffusivity = 0; ///< Along z, at the initial temperature.
        Interval diffusivities; ///< At any that it may have.
        double penetration = 0; ///< Of the light, if that heats it.
        /// Of its top: Σ thickness / √diffusivity. Heat crosses a gap in this in about its square.
        double rootTime = 0;
        bool endsOnSink = false; ///< Its light reaches a held face, or the next layer.
    };

    /// The face that heats, or else the entry of the layer that takes the most.
    DepthInLayer source() const { return m_source; }
    /// In that layer; zero if no light heats any.
    double penetration() const { return m_penetration; }
    bool endsOnSink() const { return std::ranges::any_of(m_layers, &LitLayer::endsOnSink); }
    /// Whether either face absorbs light of itself.
    bool heatsFace() const { return m_beam.surfaceAbsorptance > 0 || m_heatsExit; }
    /// At most this share of the ripple of pulses a `period` apart gets to a depth.
    double rippleShareAt(double depth, double period) const;
    /// The most by which the slope of the light's heat differs from what a face needs, over that
    /// heat, 1/m.
    double steepness(const LitLayer &layer) const;

    struct Needs {
        /// What to resolve beside a source, in a layer.
        std::function<double(const LitLayer &)> finest;
        /// The same at a sink and at a heated exit, whose skins are never faint.
        std::function<double(const LitLayer &)> skin;
        double age = 0;          ///< Of the oldest heat.
        double exponent = 0;     ///< Heat and light end where they have fallen by e to this.
        double accumulating = 0; ///< The time over which heat has built up, if that matters.
        /// What to resolve at the front and the back, if the grid must hold the whole depth.
        std::optional<std::array<double, 2>> atFaces;
    };
    /// With no counts yet.
    std::vector<Stratum> strata(const Needs &needs) const;

private:
    /// Where heat has a skin.
    struct Source {
        double rootTime = 0;
        double faintness = 1; ///< Its skin may be resolved so many times as coarsely.
    };

    /// How far into each layer the grid reaches, for those that it does.
    std::vector<double> reaches(const Needs &needs) const;
    std::vector<Source> sources(double exponent) const;
    /// From the layer's top.
    std::vector<Detail> detailsIn(const LitLayer &layer, double reach, const Needs &needs) const;

    const HeatProblem &m_problem;
    const Beam &m_beam;
    bool m_heatsExit;
    std::vector<LitLayer> m_layers; ///< As the light meets them.
    DepthInLayer m_source;
    double m_penetration = 0;
};

} // namespace beamheat
