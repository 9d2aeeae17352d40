#include "heat/run/LostPass.h"

#include "heat/run/SpectralModel.h"
#include "heat/run/SpectralRefinement.h"

namespace beamheat {

void giveUpIfLost(const Study &study, const Progress &progress, const SpectralStanding &now,
                  const GridError &error, const std::array<double, 3> &axesReached)
{
    constexpr double lastFraction = 0.7; // Later, its answer is worth the wait.
    constexpr double leastOfGrids = 0.7; // Else it is the averaging's, which may yet be mended.
    constexpr int lastPass = 2;          // Only whole passes can show that refinement has stalled.
    if (progress.pass > lastPass || now.fraction > lastFraction ||
        !(now.errorShare - now.passingShare > 1) ||
        std::max(error.total, error.ofMelt) < leastOfGrids)
        return;
    Resolution next = finerThan(progress.resolution, progress.resolution, error);
    std::ranges::transform(next.axes, axesReached, next.axes.begin(), std::ranges::max);
    next.latent *= latentGainFor(error, 1);
    if (obstacleTo(spectralCost(study, next), 1, progress.memoryLimit,
                   study.problem.heatCase.run.refinementTimeLimit)
            .empty())
        throw LostPass{next};
}

} // namespace beamheat
