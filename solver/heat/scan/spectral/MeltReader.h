#pragma once

#include "heat/accuracy/MeltFronts.h"
#include "heat/scan/spectral/SpectralPicture.h"
#include "heat/scan/spectral/SpectralPlan.h"
#include "parallel/Communicator.h"

namespace beamheat {

/// What a spectral pass knows of its melt: its size, and the errors at and beside its front. All
/// errors are in K. Calls that change it are collective.
class MeltReader
{
public:
    MeltReader(const HeatProblem &problem, const Fineness &fineness, const Communicator &ranks);

    /// Hears of the rise of each of the Targets in a row, and by how much the levels differ there.
    /// Returns whether the row is worth keeping. `lastKept` is the time of the one before it.
    bool readTargets(const std::vector<double> &rises, const std::vector<double> &differences,
                     Instant time, double lastKept);
    /// Then measures the fine level's melt, and in a frame compares the levels around it.
    void readField(const SpectralPicture &fine, const SpectralPicture &coarse, Instant time);

    /// Whether a melt in that layer is on the grid. That of a fleeting pool holds little else.
    bool follows(int layer) const;
    /// Nothing if a layer has melted that is not followed.
    std::optional<MeltSize> greatest() const;
    /// Of the targets, and of the frames around the melt, outside the exempt zones.
    double error() const;
    /// The part of that which goes again if the targets rise higher.
    double passingError() const { return error() - m_errors[OffFront]; }
    // These three are within them.
    double besideFront() const { return m_errors[BesideFront]; }
    double ofFrontRows() const { return m_errors[FrontRows]; }
    double besideEdge() const { return m_errors[BesideEdge]; } ///< Of a top hat.
    /// What the latent heat of earlier pulses would add, if the pool is fleeting.
    double forgotten() const { return m_errors[Forgotten]; }

private:
    enum Kind { OffFront, BesideFront, FrontRows, BesideEdge, Forgotten, Kinds };

    /// One target in one row.
    struct Reading {
        double rise = 0;
        double error = 0;
    };
    struct Trace {
        std::size_t target = 0; ///< Among the Targets.
        Reading last;
        double highest = 0;
        std::vector<Reading> top; ///< Those that may be the highest, had they no error.
    };

    void raise(Kind kind, double error) { m_errors[kind] = std::max(m_errors[kind], error); }
    void compareAround(const LatentField &melt, const SpectralPicture &fine,
                       const SpectralPicture &coarse, Instant time);
    double leftByEarlierPulses(const SpectralPicture &picture, Instant time) const;

    const HeatProblem &m_problem;
    const Communicator &m_ranks;
    PoolReach m_pool;
    int m_nearCells; ///< Within so many of a front, frames may be exempt.
    MeltFronts m_fronts;
    std::vector<Trace> m_traces; ///< Of each layer, then each probe, as MeltFronts has them.
    double m_highest = 0;
    Instant m_lastTime;
    bool m_isFrameDue = false; ///< Then.
    MeltSize m_greatest;
    std::array<double, Kinds> m_errors{};
};

} // namespace beamheat
