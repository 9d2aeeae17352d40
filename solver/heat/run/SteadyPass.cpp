#include "heat/run/Pass.h"

#include "heat/time/SteadySolution.h"

namespace beamheat {
namespace {

constexpr double solvingProgress = 0.9;

std::vector<double> fromCoarser(const Pass &pass, int level)
{
    constexpr int points = 4;
    const Hierarchy &levels = pass.levels;
    std::vector<double> coarser(levels.grid(level - 1).nodes());
    levels.solutions[level - 1]->readNodes(coarser);
    std::vector<double> rises(levels.grid(level).nodes());
    Transfer(levels.grid(level - 1), levels.grid(level), points)
        .add(coarser, 1, rises, pass.backend.hostThreads());
    return rises;
}

void solveAtPower(const Pass &pass)
{
    Hierarchy &levels = pass.levels;
    const bool takesGuess = SteadySolution::takesGuess(pass.study.problem);
    const double afterFirst = takesGuess ? SteadySolution::solvesWithGuess : 1;
    double expectedBeats = pass.study.cost(pass.resolution).solves / afterFirst;
    for (int level = 0; level < levels.size(); ++level) {
        double beats = 0;
        const Heartbeat heartbeat = [&] {
            const double done = std::min(beats++ / expectedBeats, 1.0);
            pass.beat(solvingProgress *
                      std::lerp(levels.shareBefore(level), levels.shareBefore(level + 1), done));
        };
        SteadySolution::Guess guess;
        if (level > 0 && takesGuess)
            guess = [&] { return fromCoarser(pass, level); };
        levels.solutions.push_back(std::make_unique<SteadySolution>(
            pass.study.problem, levels.grid(level), pass.backend, heartbeat, guess));
        // A finer mesh takes about as many iterations, but for the first that has a guess.
        expectedBeats = std::max((level == 0 ? afterFirst : 1) * beats, 1.0);
    }
}

/// All meshes take one heat, and the power that it needs is extrapolated. So they are never on
/// different sides of a runaway.
HeatingEnd solveByHeating(const Pass &pass)
{
    const HeatProblem &problem = pass.study.problem;
    Hierarchy &levels = pass.levels;
    constexpr double usualStates = 20;
    double states = 0;
    const Heartbeat heartbeat = [&] {
        pass.beat(-solvingProgress * std::expm1(-states / usualStates));
    };
    std::vector<HeldHeatSolution *> solutions;
    for (int level = 0; level < levels.size(); ++level) {
        auto solution =
            std::make_unique<HeldHeatSolution>(problem, levels.grid(level), pass.backend);
        solutions.push_back(solution.get());
        levels.solutions.push_back(std::move(solution));
    }
    const auto solveAll = [&](double heat) {
        std::vector<double> heats;
        heats.reserve(solutions.size());
        for (HeldHeatSolution *solution : solutions) {
            heartbeat();
            heats.push_back(solution->solve(heat));
        }
        ++states;
        return heats;
    };
    const double coldHeat = solveAll(0).back();
    std::ranges::for_each(solutions, &HeldHeatSolution::requireSettled);
    if (!(coldHeat > 0))
        return {};
    const auto keep = [&] { std::ranges::for_each(solutions, &HeldHeatSolution::keep); };
    keep();
    const double tolerance = problem.heatCase.run.tolerance;
    std::optional<double> highestAgreed; // Of the powers on which the meshes agree.
    const auto solve = [&](double logHeat) {
        const double heat = coldHeat * std::exp(logHeat);
        std::vector<double> logPowers = solveAll(heat);
        constexpr double nothing = 1e-30; // Where a table has come down to zero.
        for (double &each : logPowers)
            each = -std::log(std::max(each / heat, nothing));
        const Hierarchy::Estimate power = levels.extrapolate(logPowers);
        ErrorTally tally;
        tally.add(power.discrepancy, power.step, true);
        HeatedState state{logHeat, power.value,
                          tally.estimate() + HeldHeatSolution::errorShare * tolerance,
                          solutions.back()->largestRise()};
        // Meshes that differ by more are on two sides of a cliff, and one has run away. The finest
        // then stands alone, and is in doubt by as far as it has gone without the others.
        constexpr double apart = 0.05;
        if (const auto [least, most] = std::ranges::minmax(logPowers); most - least <= apart) {
            highestAgreed = std::max(highestAgreed.value_or(state.logPower), state.logPower);
        } else if (highestAgreed) {
            state.logPower = power.finest;
            state.error = std::abs(power.finest - *highestAgreed);
        }
        return state;
    };
    const HeatingEnd end = heatFromCold({solve, keep}, tolerance);
    std::ranges::for_each(solutions, &HeldHeatSolution::requireSettled);
    return end;
}

/// The last digits by which the search has missed the case's power are taken out of the ledger.
Energy atCasesPower(const Energy &found, const Case &heatCase)
{
    double power = 0;
    for (const Beam &beam : heatCase.beams)
        power += beam.power;
    if (!(found.incident > 0))
        return found;
    Energy scaled;
    accumulate(scaled, power / found.incident, found);
    scaled.incident = power;
    return scaled;
}

} // namespace

HistoryRow runSteadyPass(const Pass &pass)
{
    const HeatProblem &problem = pass.study.problem;
    if (!problem.absorptionVaries)
        solveAtPower(pass);
    else if (const HeatingEnd end = solveByHeating(pass); pass.heating)
        *pass.heating = end;
    pass.observer.progress(solvingProgress);
    HistoryRow row = pass.monitor.readRow({}, pass.monitor.summits({}));
    if (problem.absorptionVaries)
        row.energy = atCasesPower(row.energy, problem.heatCase);
    pass.observer.historyRow(row);
    pass.monitor.writeFrame(0, 0);
    return row;
}

} // namespace beamheat
