#include "heat/linear/LinearSolver.h"

#include <stdexcept>

namespace beamheat {

namespace {

/// The direct solve knows only the initial properties. With σ times this it has a melt's
/// diffusivity.
double storageInMelt(const HeatProblem &problem)
{
    double most = 1;
    for (const Layer &layer : problem.heatCase.layers) {
        const Material &material = layer.material;
        const auto slowness = [&](double at) {
            return material.specificHeat.at(at) / material.conductivity.at(at);
        };
        if (material.latentHeat > 0)
            most = std::max(most, slowness(*material.meltingPoint) / slowness(problem.initial()));
    }
    return most;
}

} // namespace

LinearSolver::LinearSolver(HeatOperator &heat, DirectSolver::Use use, Heartbeat heartbeat)
    : m_heat(heat), m_heartbeat(std::move(heartbeat)),
      m_rateInPlane(heat.problem.melts ? fastestRateInPlane(heat.problem, heat.grid) : HUGE_VAL),
      m_storageInMelt(storageInMelt(heat.problem))
{
    const Mesh &mesh = heat.grid.mesh;
    const bool isTall = mesh.hasEqualSectors() &&
                        ColumnSolver::suits(1.0 * mesh.rings() * mesh.sectors, mesh.slices());
    if (!heat.cooling().isExact && !heat.grid.isOneRow() && !isTall &&
        PatchSolver::suits(heat.problem))
        if (PatchCells cells(heat); !cells.circles.empty())
            m_patches = std::make_unique<PatchSolver>(heat, std::move(cells));
    if (!m_patches)
        m_direct.emplace(heat, use);
}

bool LinearSolver::solvesByRows(double sigma) const
{
    // That takes about five iterations, as the direct solve does beside a thin front.
    constexpr double mostCrossing = 4;
    return m_heat.mayBeMelting && m_rateInPlane < mostCrossing * sigma;
}

void LinearSolver::beat() const
{
    if (m_heartbeat)
        m_heartbeat();
}

void LinearSolver::approximate(double sigma, const Buffer &load, const Buffer &x)
{
    if (m_patches)
        m_patches->solve(sigma, load, x);
    else
        m_direct->solve(sigma, load, x);
}

void LinearSolver::precondition(double sigma, const Buffer &load)
{
    if (!m_heat.mayBeMelting)
        return approximate(sigma, load, m_work);
    if (solvesByRows(sigma)) {
        if (!m_forRows)
            m_forRows = m_heat.newField();
        return m_heat.solveRow(sigma, load, m_forRows, m_work);
    }
    m_heat.maskMelting(load, m_work);
    approximate(m_storageInMelt * sigma, m_work, m_work);
    m_heat.maskMelting(m_work, m_work);
}

int LinearSolver::iterationsUnseen(double left) const
{
    // Ranks and patches meet on the host in any case, and the direct solve of one row is the
    // answer.
    if (!m_heat.backend.stallsOnReading() || m_patches || m_heat.grid.ranks.size() > 1 ||
        m_heat.grid.isOneRow())
        return 0;
    constexpr double most = 8; // Those past the end are wasted, and a cancel waits for them.
    constexpr int forAFall = 2;
    return m_fall < 0 ? static_cast<int>(std::clamp(std::ceil(std::log(left) / m_fall), 1.0, most))
                      : forAFall;
}

void LinearSolver::solve(double sigma, const Buffer &load, const Buffer &x, double tolerance)
{
    beat();
    if (isExact() && m_heat.problem.isLinear()) {
        m_direct->solve(sigma, load, load);
        return m_heat.combine(1, x, 1, load, x);
    }
    using namespace kernels;
    Backend &backend = m_heat.backend;
    if (!m_work) {
        m_direction = m_heat.newField();
        m_work = m_heat.newField();
        m_state = backend.allocate(GradientRecord);
    }
    const double reduction = std::pow(std::max(tolerance, 8 * backend.epsilon()), 2);
    const std::int64_t first = m_heat.grid.ringSize();
    const std::int64_t cells = m_heat.grid.cells();
    constexpr int mostIterations = 5000;
    std::int64_t nextLook = iterationsUnseen(reduction);
    for (std::int64_t iteration = 0; iteration < mostIterations; ++iteration) {
        precondition(sigma, load);
        m_heat.dotInto(load, m_work, m_state, GradientSize);
        backend.launch(Kernel::JudgeGradients, Work::flat(1), {iteration, reduction, m_state});
        if (iteration >= nextLook) {
            std::array<double, GradientRecord> state{};
            backend.read(m_state, 0, state);
            if (!std::isfinite(state[GradientLatest]))
                break;
            const double fallen = state[GradientLatest] / state[GradientFirst];
            if (state[GradientSteps] > 0)
                m_fall = std::log(std::max(fallen, 0.0)) / state[GradientSteps];
            if (state[GradientEnded] != 0)
                return;
            nextLook = iteration + iterationsUnseen(reduction / fallen);
        }
        backend.launch(Kernel::TurnDirection, Work::flat(cells),
                       {first, cells, m_state, m_work, m_direction});
        m_heat.apply(sigma, m_direction, m_work);
        m_heat.dotInto(m_direction, m_work, m_state, GradientCurvature);
        backend.launch(Kernel::StepAlongDirection, Work::flat(cells),
                       {first, cells, m_state, m_direction, m_work, x, load});
        // The solves of rows take the frozen properties, and miss only the heat that crosses.
        if (m_heat.grid.isOneRow() || (solvesByRows(sigma) && m_rateInPlane < tolerance * sigma))
            return;
        beat();
    }
    throw std::runtime_error(
        "the linear solve does not converge: the case's conductances or powers "
        "span more than this precision can hold");
}

} // namespace beamheat
