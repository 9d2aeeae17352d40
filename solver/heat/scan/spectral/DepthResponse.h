#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/DepthAxis.h"

namespace beamheat {

/// How the light's heat spreads in depth.
class DepthResponse
{
public:
    /// For spreads along z in this range, in m².
    DepthResponse(const HeatProblem &problem, Interval spreads);

    /// The heat for each metre at some depths, after each spread.
    class Profiles
    {
    public:
        /// Adds `factor` times that to the value at each depth, for the logarithm of a spread.
        void add(double logSpread, double factor, std::span<double> values) const;

    private:
        friend DepthResponse;
        double m_firstLog = 0;
        std::size_t m_rows = 0;
        std::vector<double> m_values; ///< [spread][depth]
    };
    Profiles at(std::span<const DepthInLayer> depths) const;

private:
    DepthAxis m_axis;
    Profiles m_atNodes;
};

} // namespace beamheat
