#include "heat/run/Study.h"

#include "heat/accuracy/Hierarchy.h"
#include "heat/time/ReducedSolution.h"
#include "heat/time/Revolution.h"
#include "heat/time/SteadySolution.h"
#include "heat/time/SteppedSolution.h"
#include "text/Limits.h"

// What a pass will take. Memory is the sum of what each class says that it allocates. Counts of
// solves and times are typical ones: they compare passes, and a finished pass rescales them.
namespace beamheat {
namespace {

/// Direct solves for one linear system.
double solvesPerSystem(const HeatProblem &problem)
{
    // Conjugate gradients make up for what the direct solve leaves out.
    constexpr double forLayers = 5;
    constexpr double forCooledPatches = 8;
    constexpr double forPatchSolver = 6; // Two or three iterations, of two direct solves.
    const auto isOfPatch = [](const BoundaryEdge &edge) { return !edge.isCorner; };
    if (PatchSolver::suits(problem))
        return forPatchSolver;
    if (std::ranges::any_of(problem.boundaries.edges(), isOfPatch))
        return forCooledPatches;
    return problem.heatCase.layers.size() > 1 ? forLayers : 1;
}

/// Direct solves for one solution of the heat balance.
double solvesPerBalance(const HeatProblem &problem, bool stepped)
{
    // A focused beam that moves needs a new footprint in every slice, which takes about so many.
    constexpr double forMovingFocus = 3;
    const auto refocuses = [&](const Beam &beam) {
        return beam.focus && !isAtRest(beam, problem.heatCase.sample.spin);
    };
    const double linear =
        solvesPerSystem(problem) + forMovingFocus * static_cast<double>(std::ranges::count_if(
                                                        problem.heatCase.beams, refocuses));
    if (problem.isLinear())
        return linear;
    // A stage starts from a prediction, and needs a few more. A steady state starts cold, and takes
    // whole Newton steps, each with a few more for properties that the direct solve does not know.
    constexpr double forProperties = 2;
    constexpr double forRadiation = 0.3;
    constexpr double newtonSteps = 10;
    constexpr double forEachNewtonStep = 8;
    // The patches are solved so nearly that most iterations need no conjugate gradients.
    constexpr double forSteadyPatches = 50;
    constexpr double forPatchesInStage = 3;
    if (PatchSolver::suits(problem))
        return stepped ? forPatchesInStage : forSteadyPatches;
    if (!stepped)
        return newtonSteps * (linear + forEachNewtonStep);
    constexpr double afterTurning = 0.6; // Which predicts a stage far better.
    return linear + (problem.varies || problem.absorptionVaries ? forProperties : forRadiation) *
                        (revolutionRate(problem) != 0 ? afterTurning : 1);
}

/// One mesh of a pass. Its counts are doubles, since a mesh that is refused may overflow any other.
struct MeshSize {
    double rings = 0;
    double sectors = 0;
    double slices = 0;
    double nodes = 0;
    double wholeNodes = 0; ///< `sectors` and `nodes` are those that are solved for.
    bool hasEqualSectors = true;

    MeshSize(const Study &study, const Resolution &resolution, int multiple)
        : hasEqualSectors(study.family.hasEqualSectors())
    {
        const auto cells = study.family.cells(resolution.space, multiple);
        rings = cells[0];
        const double images = study.family.isMirrored() ? 2 : 1;
        sectors = cells[1] / images;
        slices = cells[2];
        nodes = sectors *
                ((rings + 2) * slices + rings * 2 * std::ssize(study.problem.heatCase.layers));
        wholeNodes = images * nodes;
    }

    bool isOneRow() const { return rings * sectors == 1; }

    /// Indices within a ring are ints, and dense transforms take a time that grows as their size
    /// cubed.
    bool isPossible() const
    {
        constexpr double mostRings = 1e7;
        constexpr double mostSectors = 1e8;
        constexpr double mostSlicesOfRow = 1e6;
        return rings < mostRings && sectors < (hasEqualSectors ? mostSectors : limits::slices) &&
               slices <= (isOneRow() ? mostSlicesOfRow : limits::slices);
    }
};

double bytesOn(const Study &study, const Resolution &resolution, int multiple)
{
    const HeatProblem &problem = study.problem;
    const MeshSize mesh(study, resolution, multiple);
    const bool isExact = solvesPerSystem(problem) == 1;
    const FieldCount fields =
        study.approach == Approach::Steady ? SteadySolution::fieldCount(problem, isExact)
        : study.approach == Approach::Reduced
            ? ReducedSolution::fieldCount(problem, isExact,
                                          study.shifts(resolution, multiple).size())
            : SteppedSolution::fieldCount(problem, isExact);
    const bool isFinest = multiple == study.scheme.multiples.back();
    // A mirrored field is unfolded through a copy, to be read or saved.
    const double forUnfolding = isFinest && mesh.wholeNodes > mesh.nodes ? 2 : 0;
    double values = mesh.nodes * (fields.kept + forUnfolding + (isFinest ? fields.passing : 0)) +
                    mesh.wholeNodes * Hierarchy::fieldCount(isFinest) +
                    HeatOperator::faceValueCount(problem, mesh.rings, mesh.sectors, mesh.slices);
    const bool solves = fields.keepsSolver || (isFinest && study.approach != Approach::Explicit);
    if (solves && PatchSolver::suits(problem))
        values += PatchSolver::valueCount(problem, mesh.rings, mesh.sectors, mesh.slices);
    if (solves)
        values += DirectSolver::valueCount(mesh.rings, mesh.sectors, mesh.slices,
                                           fields.keepsSolver && problem.heatCase.layers.size() > 1,
                                           mesh.hasEqualSectors);
    return sizeof(double) * values;
}

double solvesOn(const Study &study, const Resolution &resolution, int multiple,
                const StepPlan::Size &steps)
{
    // The work beside the solves, counted in solves: residuals, and orthogonalising a basis vector.
    constexpr double forSteadyState = 2;
    constexpr double forHeatingCurve = 8; // Some twenty states, each begun from the one before.
    constexpr double forBasisVector = 3;
    constexpr double stagesInStep = 2;
    const double share = static_cast<double>(multiple) / study.scheme.multiples.back();
    const bool hasGuess =
        SteadySolution::takesGuess(study.problem) && multiple != study.scheme.multiples.front();
    switch (study.approach) {
    case Approach::Steady:
        return solvesPerBalance(study.problem, false) *
                   (study.problem.absorptionVaries ? forHeatingCurve : 1) *
                   (hasGuess ? SteadySolution::solvesWithGuess : 1) +
               forSteadyState;
    case Approach::Reduced:
        return static_cast<double>(sourceGroups(study.problem).size() *
                                   study.shifts(resolution, multiple).size()) *
               (solvesPerBalance(study.problem, false) + forBasisVector);
    case Approach::Implicit:
        return stagesInStep * multiple * steps.work * solvesPerBalance(study.problem, true);
    case Approach::Explicit:
        break;
    }
    return steps.explicitSteps * share * share;
}

double secondsOn(const Study &study, const MeshSize &mesh, double solves)
{
    // For each node, on one ordinary core.
    constexpr double forExplicitStep = 3e-9;
    constexpr double forSolve = 1e-8;
    constexpr double forFrame = 2e-8;
    constexpr double denseSizeThatDoubles = 150; // The dense transform then takes half of a solve.
    constexpr double forLaunches = 5e-6;         // For each solve, whatever its size.
    const double denseSize = mesh.isOneRow()         ? 0
                             : !mesh.hasEqualSectors ? mesh.slices + mesh.sectors
                             : ColumnSolver::suits(mesh.rings * mesh.sectors, mesh.slices)
                                 ? mesh.rings
                                 : mesh.slices;
    const double perNode = study.approach == Approach::Explicit
                               ? forExplicitStep
                               : forSolve * (1 + denseSize / denseSizeThatDoubles);
    return solves * (perNode * mesh.nodes + forLaunches) +
           forFrame * mesh.wholeNodes *
               std::max<double>(1, std::ssize(study.problem.heatCase.run.frameTimes));
}

} // namespace

double PassCost::secondsOn(int cores) const
{
    // Cores share the memory, and wait for each other: two are 1.6 times as quick as one.
    constexpr double nodesWorthACore = 8000;
    constexpr double gainOfCores = 0.7;
    return seconds / std::pow(std::clamp(nodes / nodesWorthACore, 1.0, 1.0 * cores), gainOfCores);
}

double Study::workToSettle(const Resolution &resolution) const
{
    return static_cast<double>(resolution.leadIn) *
           stepPlan(resolution).forUnseenCycle().size(heating).work;
}

PassCost Study::cost(const Resolution &resolution) const
{
    const bool stepped = approach == Approach::Implicit || approach == Approach::Explicit;
    PassCost cost{.isPossible = MeshSize(*this, resolution, scheme.multiples.back()).isPossible()};
    StepPlan::Size steps =
        stepped && cost.isPossible ? stepPlan(resolution).size(heating) : StepPlan::Size{};
    if (problem.heatCase.run.isCycle && cost.isPossible)
        steps.work += workToSettle(resolution);
    if (cost.isPossible && averages(resolution)) // The twin.
        cost.memory += bytesOn(*this, resolution, scheme.multiples.front());
    for (const int multiple : scheme.multiples) {
        cost.memory += bytesOn(*this, resolution, multiple);
        cost.nodes = MeshSize(*this, resolution, multiple).nodes;
        cost.solves = solvesOn(*this, resolution, multiple, steps);
        cost.seconds += secondsOn(*this, MeshSize(*this, resolution, multiple), cost.solves);
    }
    return cost;
}

} // namespace beamheat
