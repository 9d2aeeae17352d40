#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/HeatedColumns.h"
#include "light/WarmFace.h"

#include <mutex>

namespace beamheat {

/// What a face's tables gain from a train, where only the rise of its mean power is known. Pulses
/// meet a face that is hotter than that. So a column of the single layer is taken through two
/// periods of the pulses less their mean.
class PulseGains
{
public:
    PulseGains(const HeatProblem &problem, KirchhoffTable table);

    /// At a mean `rise` of the face, under a `share` of the highest irradiance. Any thread may
    /// call it.
    WarmFace::Gain at(double rise, double share) const;
    /// The heat that is then made, over that at the initial temperature.
    double factorAt(double rise, double share) const;

private:
    using Gains =
        std::array<WarmFace::Gain, HeatedColumns::count>; ///< At equal steps of the share.
    struct Level {
        std::once_flag found;
        Gains gains;
    };

    double levelAt(double rise) const;
    const Gains &gainsOf(int level) const;
    /// Of the last of so many `pulses`, if the mean has these `gains`.
    Gains afterPulses(int pulses, double background, const Gains &gains) const;
    /// Of one pulse, and takes the columns through it.
    Gains throughPulse(HeatedColumns &columns, const Gains &ofMean) const;
    /// With a share of a pulse's `energy`, and these gains.
    void step(HeatedColumns &columns, double span, double energy, const Gains &gains,
              const Gains &ofMean) const;

    const PowerHistory &m_train;
    WarmFace m_face;
    KirchhoffTable m_table;
    double m_fluence; ///< The highest of a pulse.
    ColumnCells m_cells;
    double m_lowest;
    double m_evenWithin; ///< Above this rise, levels grow geometrically.
    mutable std::vector<Level> m_levels;
};

} // namespace beamheat
