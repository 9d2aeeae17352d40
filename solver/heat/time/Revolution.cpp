#include "heat/time/Revolution.h"

#include "light/BeamMotion.h"

namespace beamheat {

double revolutionRate(const HeatProblem &problem)
{
    std::optional<double> common;
    for (const Beam &beam : problem.heatCase.beams) {
        if (isCentred(beam) || !problem.lands(beam))
            continue;
        // A circling beam keeps its bearing, so its pattern turns only if it is round.
        if (beam.path && (beam.path->kind != PathKind::Circle || !isRound(beam)))
            return 0;
        const double rate = (beam.path ? beam.path->rate : 0) - problem.heatCase.sample.spin;
        if (common.value_or(rate) != rate)
            return 0;
        common = rate;
    }
    return common.value_or(0);
}

void addTurned(HeatOperator &heat, const Buffer &base, double factor, const Buffer &x, double turns,
               const Buffer &out)
{
    const std::int64_t sectors = heat.shape.sectors;
    const double source = -turns * static_cast<double>(sectors);
    const double whole = std::floor(source);
    const std::int64_t first = std::llround(whole) + 1 - kernels::TurningPoints / 2;
    const std::int64_t runs = (heat.grid.ringSize() - 1) / kernels::TurningRun + 1;
    heat.backend.launch(
        Kernel::AddTurned, {heat.shape.rings * runs, heat.grid.cells(), kernels::TurningRun},
        {heat.shape, (first % sectors + sectors) % sectors, source - whole, base, factor, x, out});
}

} // namespace beamheat
