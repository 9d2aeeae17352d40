#include "heat/linear/HeatOperator.h"

#include <numbers>

namespace beamheat {

HeatOperator::HeatOperator(const HeatProblem &heatProblem, const Grid &onGrid, Backend &onBackend)
    : problem(heatProblem), grid(onGrid), backend(onBackend),
      shape{.rings = static_cast<int>(grid.slab.count),
            .sectors = grid.mesh.sectors,
            .slices = grid.mesh.slices(),
            .layers = static_cast<int>(problem.heatCase.layers.size()),
            .beams = static_cast<int>(problem.heatCase.beams.size()),
            .hasBore = grid.hasBore() && grid.ownsFirstRing(),
            .hasRim = grid.ownsLastRing(),
            .varies = problem.conductivityVaries,
            .inModes = grid.modes != nullptr,
            .depositsByRow = !problem.separable},
      slices(problem, grid.mesh), sectorModes(findSectorModes(grid)), light(problem, grid, backend),
      m_rings(backend.upload(ringRecordsAndTurns(grid, sectorModes.turns))),
      m_slices(backend.upload(slices.all()))
{
    const MediumRecords media = mediumRecords(problem, grid.mesh);
    m_media = backend.upload(media.media);
    m_knots = backend.upload(media.knots);
    const FaceRecords faces = faceRecords(problem, grid, slices);
    m_cooling = faces.cooling;
    m_conditions = backend.upload(faces.conditions);
    m_conditionOfFace = backend.upload(faces.conditionOfFace);
    m_flux = backend.allocate(std::ssize(faces.conditionOfFace));
    m_slope = backend.allocate(std::ssize(faces.conditionOfFace));
    if (problem.heatCase.boundaries.size() > 1) {
        m_losses = backend.allocate(std::ssize(faces.conditionOfFace));
        m_lossShares.emplace(problem, grid);
    }
    if (problem.conductivityVaries) {
        m_planar = backend.allocate(2 * grid.planesStart());
        m_axial = newField();
    }
    if (problem.tracksEnthalpy())
        m_capacity = newField();
    if (problem.melts)
        m_spreads = backend.allocate(2 * grid.planesStart());
}

double HeatOperator::fieldCount(const HeatProblem &problem)
{
    return (problem.conductivityVaries ? 3 : 0) + (problem.melts ? 2 : 0) +
           (problem.tracksEnthalpy() ? 1 : 0) + Illumination::fieldCount(problem);
}

double HeatOperator::faceValueCount(const HeatProblem &problem, double rings, double sectors,
                                    double slices)
{
    // Each face cell has its condition's number, its flux, slope and loss, and at worst a condition
    // of its own. Each beam has a footprint, and its spectrum or the one being made.
    const double faceCells = 2 * sectors * (rings + slices);
    return faceCells * (4 + kernels::ConditionRecord) +
           2 * rings * sectors * static_cast<double>(problem.heatCase.beams.size());
}

Work HeatOperator::faceWork() const
{
    // A face or contact that is balanced by itself takes far longer than one in a vector loop.
    constexpr int valuesInLoop = 8;
    constexpr int valuesAlone = 32;
    const std::int64_t lanes = std::min<int>(shape.sectors, kernels::SectorRun);
    const std::int64_t runs = grid.slab.count * ((shape.sectors + lanes - 1) / lanes);
    const std::int64_t wallCells = shape.hasBore || shape.hasRim ? grid.ringSize() : 0;
    const std::int64_t forRow = 2 * (lanes > 1 ? valuesInLoop : valuesAlone) +
                                (shape.varies ? valuesAlone * (shape.layers - 1) : 0);
    return {std::max(runs, wallCells / lanes), forRow * grid.rows() + valuesAlone * wallCells,
            lanes};
}

Work HeatOperator::runWork(std::int64_t rings, int weight) const
{
    constexpr int mostLanes = kernels::RunCells / 2; // A ring's first and last runs are short.
    const int rows = std::clamp(shape.sectors - 1, 1, kernels::rowsInRun(shape));
    return {grid.slab.count == 0 ? 0 : rings * kernels::runsInRing(shape), weight * grid.cells(),
            std::min(rows * shape.slices / shape.layers, mostLanes)};
}

void HeatOperator::exchangeRings(const Buffer &field)
{
    const bool inside = grid.slab.count > 0 && !grid.ownsFirstRing();
    const bool outside = grid.slab.count > 0 && !grid.ownsLastRing();
    if (!inside && !outside)
        return;
    const std::int64_t size = grid.ringSize();
    m_edgeRings.resize(4 * size);
    const auto ring = [&](int n) { return std::span(m_edgeRings).subspan(n * size, size); };
    std::vector<Communicator::Outgoing> sends;
    std::vector<Communicator::Incoming> receives;
    for (const int side : {0, 1}) {
        if (!(side == 0 ? inside : outside))
            continue;
        const int neighbour = grid.ranks.rank() + 2 * side - 1;
        backend.read(field, side == 0 ? size : grid.cells(), ring(side));
        sends.push_back({neighbour, std::as_bytes(ring(side))});
        receives.push_back({neighbour, std::as_writable_bytes(ring(2 + side))});
    }
    grid.ranks.exchange(sends, receives);
    if (inside)
        backend.write(field, 0, ring(2));
    if (outside)
        backend.write(field, grid.cells() + size, ring(3));
}

HeatOperator::FaceHeat HeatOperator::balanceFaces(const Buffer &rise)
{
    if (problem.absorptionVaries) {
        if (std::ranges::any_of(problem.heatCase.beams, &Beam::hasFaceTable))
            balanceUnderLight(rise);
        exchangeRings(rise);
        light.follow(rise);
    }
    return balanceUnderLight(rise);
}

HeatOperator::FaceHeat HeatOperator::balanceUnderLight(const Buffer &rise)
{
    const Partials partials =
        backend.reduce(Kernel::BalanceFaces, faceWork(),
                       {shape, m_rings, m_slices, m_media, m_knots, m_conditions, m_conditionOfFace,
                        light.footprints(), light.deposits(), light.powers(), drive,
                        problem.initial(), rise, m_flux, m_slope, m_losses});
    std::array sums{partials.sum(0), partials.sum(1)};
    grid.ranks.sum(sums);
    return {sums[0], sums[1]};
}

std::vector<double> HeatOperator::lostThrough()
{
    if (!m_lossShares)
        return {};
    std::vector<double> losses(2 * (grid.rows() + grid.ringSize()));
    backend.read(m_losses, 0, losses);
    std::vector<double> sums = m_lossShares->apportion(losses, drive);
    grid.ranks.sum(sums);
    return sums;
}

Energy HeatOperator::ledger(double lost)
{
    Energy power = light.powerLedger();
    power.lost = lost;
    power.lostThrough = lostThrough();
    return power;
}

HeatOperator::FaceHeat HeatOperator::residual(const Buffer &rise, const Buffer &enthalpy,
                                              const Buffer &base, double sigma, const Buffer &out)
{
    exchangeRings(rise);
    const FaceHeat faces = balanceFaces(rise);
    if (problem.varies)
        backend.launch(Kernel::FreezeProperties, runWork(shape.rings + 1, 8),
                       {shape, m_slices, m_media, m_knots, rise, enthalpy, spreads(), m_planar,
                        m_axial, m_capacity});
    backend.launch(Kernel::HeatResidual, rowWork(),
                   {shape, m_rings, m_slices, m_planar, m_axial, light.footprints(),
                    light.deposits(), light.powers(), m_flux, rise, enthalpy, base, sigma, out});
    return faces;
}

void HeatOperator::apply(double sigma, const Buffer &x, const Buffer &out)
{
    exchangeRings(x);
    backend.launch(
        Kernel::ApplyOperator, rowWork(),
        {shape, m_rings, m_slices, m_planar, m_axial, m_capacity, m_slope, sigma, x, out});
}

void HeatOperator::solveRow(double sigma, const Buffer &load, const Buffer &scratch,
                            const Buffer &x)
{
    backend.launch(Kernel::SolveRow, {grid.rows(), 4 * grid.cells(), 1},
                   {shape, m_rings, m_slices, m_planar, m_axial, m_capacity, m_slope, sigma, load,
                    scratch, x});
}

void HeatOperator::maskMelting(const Buffer &x, const Buffer &out)
{
    backend.launch(Kernel::MaskMelting, Work::flat(grid.cells()),
                   {grid.ringSize(), grid.cells(), m_capacity, x, out});
}

void HeatOperator::stepForward(const Buffer &enthalpy, const Buffer &heating, double span,
                               const Buffer &out)
{
    backend.launch(Kernel::StepForward, rowWork(),
                   {shape, m_rings, m_slices, enthalpy, heating, span, out});
}

void HeatOperator::placeFront(const Buffer &rise, double width, bool mayBeMushy)
{
    constexpr double leastSpread = 1e-3; // Of the latent heat.
    // A cell of mush would take a warmer neighbour for a front, turn latent heat into warmth, and
    // so mislead the next. A true front has a colder side too, which is seldom this much less
    // steep.
    constexpr double mostAboveInMush = 4;
    exchangeRings(rise);
    backend.launch(Kernel::FindSpreads, {grid.rows(), 4 * grid.cells(), shape.slices},
                   {shape, m_rings, m_slices, m_media, rise, width, leastSpread,
                    mayBeMushy ? mostAboveInMush : 0.0, m_spreads});
}

void HeatOperator::riseFromEnthalpy(const Buffer &enthalpy, const Buffer &rise)
{
    backend.launch(Kernel::RiseFromEnthalpy, runWork(shape.rings, 4),
                   {shape, m_media, m_knots, spreads(), enthalpy, m_capacity, rise});
}

double HeatOperator::applyEnthalpyStep(const Buffer &leftOver, const Buffer &change, double sigma,
                                       double damping, const Buffer &enthalpy, const Buffer &rise)
{
    if (mayBeMelting)
        backend.launch(Kernel::TakeUpLeftOver, rowWork(),
                       {shape, m_rings, m_slices, m_capacity, leftOver, sigma, change});
    const Partials partials = backend.reduce(
        Kernel::ApplyEnthalpyStep, runWork(shape.rings, 4),
        {shape, m_media, m_knots, spreads(), m_capacity, change, damping, enthalpy, rise});
    return grid.ranks.max(partials.max(2));
}

double HeatOperator::rescaleChange(double storage, const Buffer &change)
{
    const Partials partials = backend.reduce(
        Kernel::RescaleChange, Work::flat(grid.cells()),
        {grid.ringSize(), grid.cells(), m_capacity, m_planar, grid.ringSize(), storage, change});
    std::array sums{partials.sum(0), partials.sum(1)};
    grid.ranks.sum(sums);
    return std::isnormal(sums[0] / sums[1]) ? sums[0] / sums[1] : storage;
}

std::array<double, 2> HeatOperator::integrate(const Buffer &enthalpy, const Buffer &rise)
{
    const Partials partials = backend.reduce(Kernel::IntegrateVolume, rowWork(),
                                             {shape, m_rings, m_slices, enthalpy, rise});
    std::array sums{partials.sum(0), partials.sum(1)};
    grid.ranks.sum(sums);
    const Sample &sample = problem.heatCase.sample;
    sums[1] /= std::numbers::pi * (sample.radius - sample.boreRadius) *
               (sample.radius + sample.boreRadius) * problem.thickness();
    return sums;
}

void HeatOperator::combine(double a, const Buffer &x, double b, const Buffer &y, const Buffer &out)
{
    backend.launch(Kernel::Combine, Work::flat(grid.cells()),
                   {grid.ringSize(), grid.cells(), a, x, b, y, out});
}

void HeatOperator::combineNodes(double a, const Buffer &x, double b, const Buffer &y,
                                const Buffer &out)
{
    backend.launch(Kernel::Combine, Work::flat(grid.nodes()),
                   {std::int64_t{0}, grid.nodes(), a, x, b, y, out});
}

HeatOperator::Product HeatOperator::dot(const Buffer &x, const Buffer &y)
{
    const Partials partials = backend.reduce(Kernel::DotProduct, Work::flat(grid.cells()),
                                             {grid.ringSize(), grid.cells(), x, y});
    std::array sums{partials.sum(0), partials.sum(1)};
    grid.ranks.sum(sums);
    return {sums[0], sums[1], grid.ranks.max(partials.max(2))};
}

void HeatOperator::dotInto(const Buffer &x, const Buffer &y, const Buffer &to, std::int64_t at)
{
    if (grid.ranks.size() == 1)
        return backend.sumInto(Kernel::DotProduct, Work::flat(grid.cells()),
                               {grid.ringSize(), grid.cells(), x, y}, to, at);
    const double product = dot(x, y).dot;
    backend.write(to, at, {&product, 1});
}

} // namespace beamheat
