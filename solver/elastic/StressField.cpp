#include "elastic/StressField.h"

#include "compute/Lapack.h"
#include "elastic/Unknowns.h"

#include <numeric>

namespace beamheat {
namespace {

/// The temperature above the stress-free one, as [radial point][axial point][wave].
std::vector<double> excessByWave(const Body &body, const StressMesh &mesh,
                                 const AngularWaves &waves, const RiseGrid &frame)
{
    const std::vector<double> rise =
        frame.at({mesh.radial.gaussPoints(), waves.nodes(), mesh.axial.gaussPoints()});
    const std::vector<double> projection = waves.projection();
    const int count = waves.count();
    const int depths = mesh.axial.points();
    std::vector<double> excess(rise.size());
    for (std::size_t ring = 0; ring < rise.size(); ring += std::size_t{1} * count * depths)
        cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, depths, count, count, 1, &rise[ring],
                    depths, projection.data(), count, 0, &excess[ring], count);
    for (std::size_t point = 0; point < excess.size(); point += count)
        excess[point] += body.initialExcess();
    return excess;
}

/// All but the weakest, whose rises add up to `dropped`, which is under `slack`.
std::vector<int> wavesThatCarry(const AngularWaves &waves,
                                const std::vector<std::vector<double>> &excesses, double slack,
                                double &dropped)
{
    const std::size_t count = waves.count();
    std::vector<double> rises(count);
    for (const std::vector<double> &excess : excesses)
        for (std::size_t point = 0; point < excess.size(); point += count)
            for (std::size_t wave = 0; wave < count; ++wave)
                rises[wave] = std::max(rises[wave], std::abs(excess[point + wave]));
    std::vector<int> kept(count);
    std::iota(kept.begin(), kept.end(), 0);
    for (const int wave : kept)
        rises[wave] *= waves.height(wave);
    std::sort(kept.begin() + 1, kept.end(), [&](int a, int b) { return rises[a] > rises[b]; });
    for (; kept.size() > 1 && dropped + rises[kept.back()] < slack; kept.pop_back())
        dropped += rises[kept.back()];
    std::ranges::sort(kept);
    return kept;
}

} // namespace

std::vector<StressField> StressField::solve(const WaveTeam &team, StressMesh mesh,
                                            std::span<const RiseGrid> frames, double slack)
{
    AngularWaves allWaves(mesh.angular);
    const auto basis =
        std::make_shared<Basis>(Basis{team.body(), std::move(mesh), std::move(allWaves)});
    std::vector<std::vector<double>> excesses(frames.size());
    team.forEach(frames.size(), [&](std::size_t n) {
        excesses[n] = excessByWave(team.body(), basis->mesh, basis->waves, frames[n]);
    });
    basis->kept = wavesThatCarry(basis->waves, excesses, slack, basis->droppedRise);

    // The waves of a pair, like a cosine and its sine, share a number and so a factorisation.
    constexpr double sameNumber = 1e-5;
    const std::size_t all = basis->waves.count();
    const std::size_t points = excesses.front().size() / all;
    std::vector<WaveTask> tasks;
    std::vector<std::pair<std::size_t, std::size_t>> seats; // Each kept wave's task and first case.
    for (const int wave : basis->kept) {
        const double number = basis->waves.number(wave);
        if (tasks.empty() || number > tasks.back().number * (1 + sameNumber))
            tasks.push_back({number});
        std::vector<double> &own = tasks.back().excess;
        basis->numbers.push_back(tasks.back().number);
        seats.emplace_back(tasks.size() - 1, own.size() / points);
        for (const std::vector<double> &excess : excesses)
            for (std::size_t point = 0; point < points; ++point)
                own.push_back(excess[point * all + wave]);
    }
    excesses = {};
    if (!team.solve(basis->mesh, tasks))
        return {};

    std::vector<StressField> fields;
    for (const RiseGrid &frame : frames)
        fields.push_back({basis, frame.time()});
    const std::size_t values =
        std::size_t{componentCount} * basis->mesh.radial.nodes() * basis->mesh.axial.nodes();
    team.forEach(frames.size(), [&](std::size_t frame) {
        const auto byWave = [&](std::vector<double> WaveTask::*list, std::size_t size) {
            std::vector<double> joined(size * seats.size());
            for (std::size_t wave = 0; wave < seats.size(); ++wave) {
                const auto [task, first] = seats[wave];
                const double *from = &(tasks[task].*list)[(first + frame) * size];
                for (std::size_t n = 0; n < size; ++n)
                    joined[n * seats.size() + wave] = from[n];
            }
            return joined;
        };
        fields[frame].m_displacements = byWave(&WaveTask::displacements, values);
        fields[frame].m_excess = byWave(&WaveTask::excess, points);
    });
    return fields;
}

/// The amplitude of each wave of each component, at some depths of one radius after another.
class StressField::RingSampler
{
public:
    RingSampler(const StressField &field, const std::vector<LinePlace> &depths)
        : m_field(field), m_basis(*field.m_basis), m_waves(m_basis.kept.size())
    {
        for (const LinePlace &depth : depths) {
            const Shapes &shapes = m_depths.emplace_back(m_basis.mesh.axial.shapesAt(depth));
            const Elasticity &solid = m_basis.body.elasticity(
                m_basis.body.layerAt(m_basis.mesh.axial.breaks()[shapes.element], false));
            m_moduli.push_back(
                {solid.lameConstant(), solid.shearModulus(), solid.thermalModulus()});
            m_firstNode = std::min<std::size_t>(m_firstNode, shapes.first);
            m_lastNode = std::max<std::size_t>(m_lastNode, shapes.first + shapes.order);
        }
        for (std::vector<double> &each : amplitudes)
            each.resize(depths.size() * m_waves);
    }

    void moveTo(LinePlace radius)
    {
        const Shapes shapes = m_basis.mesh.radial.shapesAt(radius);
        const std::size_t width = componentCount * m_waves;
        const std::size_t nodes = m_basis.mesh.axial.nodes();
        const std::size_t span = m_lastNode - m_firstNode;
        const double *displacements =
            &m_field.m_displacements[(shapes.first * nodes + m_firstNode) * width];
        combine(displacements, nodes * width, shapes.value, shapes.order + 1, (span + 1) * width,
                m_line);
        combine(displacements, nodes * width, shapes.slope, shapes.order + 1, (span + 1) * width,
                m_lineSlope);
        combine(&m_field.m_excess[(shapes.first * (nodes - 1) + m_firstNode) * m_waves],
                (nodes - 1) * m_waves, shapes.rise, shapes.order, span * m_waves, m_lineExcess);
        for (std::size_t depth = 0; depth < m_depths.size(); ++depth) {
            // Waves side by side share their weights, and fill the processor's vectors.
            constexpr std::size_t together = 4;
            std::size_t wave = 0;
            for (; wave + together <= m_waves; wave += together)
                sampleDepth<together>(radius.position, depth, wave);
            for (; wave < m_waves; ++wave)
                sampleDepth<1>(radius.position, depth, wave);
        }
    }

    /// In the order of StressSamples, each [depth][wave].
    std::array<std::vector<double>, StressSamples::firstDisplacement + componentCount> amplitudes;

private:
    /// The weighted sum of `count` rows, `stride` apart.
    static void combine(const double *rows, std::size_t stride, const ShapeValues &weights,
                        int count, std::size_t size, std::vector<double> &sum)
    {
        sum.resize(size);
        for (std::size_t n = 0; n < size; ++n)
            sum[n] = weights[0] * rows[n];
        for (int row = 1; row < count; ++row)
            for (std::size_t n = 0; n < size; ++n)
                sum[n] += weights[row] * rows[row * stride + n];
    }

    template <std::size_t Count>
    void sampleDepth(double radius, std::size_t depth, std::size_t firstWave)
    {
        using Lanes = std::array<double, Count>;
        const Shapes &shapes = m_depths[depth];
        const std::size_t first = shapes.first - m_firstNode;
        const auto sum = [&](const std::vector<double> &line, std::size_t rows, std::size_t row,
                             const ShapeValues &weights, int count) {
            Lanes total{};
            const double *values = &line[(first * rows + row) * m_waves + firstWave];
            for (int n = 0; n < count; ++n, values += rows * m_waves)
                for (std::size_t lane = 0; lane < Count; ++lane)
                    total[lane] += weights[n] * values[lane];
            return total;
        };
        const auto ofEach = [&](const std::vector<double> &line, const ShapeValues &weights) {
            return std::array{sum(line, componentCount, AlongR, weights, shapes.order + 1),
                              sum(line, componentCount, AlongTheta, weights, shapes.order + 1),
                              sum(line, componentCount, AlongZ, weights, shapes.order + 1)};
        };
        const auto value = ofEach(m_line, shapes.value);
        const auto alongZ = ofEach(m_line, shapes.slope);
        const auto alongR = ofEach(m_lineSlope, shapes.value);
        const Lanes excess = sum(m_lineExcess, 1, 0, shapes.rise, shapes.order);
        // What is divided by r is zero on the axis, and the quotient is its slope.
        const auto &[u, v, w] = radius > 0 ? value : alongR;
        const double perRadius = radius > 0 ? 1 / radius : 1;
        const auto [lame, shear, thermal] = m_moduli[depth];
        for (std::size_t n = 0; n < Count; ++n) {
            const double m = m_basis.numbers[firstWave + n];
            const double hoop = (u[n] - m * v[n]) * perRadius;
            const double common =
                lame * (alongR[AlongR][n] + hoop + alongZ[AlongZ][n]) - thermal * excess[n];
            const std::size_t at = depth * m_waves + firstWave + n;
            amplitudes[0][at] = common + 2 * shear * alongR[AlongR][n];
            amplitudes[1][at] = common + 2 * shear * hoop;
            amplitudes[2][at] = common + 2 * shear * alongZ[AlongZ][n];
            amplitudes[3][at] = shear * (alongR[AlongTheta][n] + (m * u[n] - v[n]) * perRadius);
            amplitudes[4][at] = shear * (alongZ[AlongTheta][n] + m * w[n] * perRadius);
            amplitudes[5][at] = shear * (alongZ[AlongR][n] + alongR[AlongZ][n]);
            for (int component = 0; component < componentCount; ++component)
                amplitudes[StressSamples::firstDisplacement + component][at] = value[component][n];
        }
    }

    const StressField &m_field;
    const Basis &m_basis;
    std::size_t m_waves;
    std::vector<Shapes> m_depths;
    std::vector<std::array<double, 3>> m_moduli; ///< At each depth: Lamé's, shear and thermal.
    std::size_t m_firstNode = std::numeric_limits<std::size_t>::max();
    std::size_t m_lastNode = 0;
    std::vector<double> m_line, m_lineSlope, m_lineExcess;
};

StressSamples StressField::at(const PlaceGrid &grid, Wanted wanted) const
{
    // σ_rθ, σ_θz and u_θ go with ψ.
    constexpr std::array isOdd{false, false, false, true, true, false, false, true, false};
    const std::size_t count =
        wanted == Wanted::Both ? isOdd.size() : StressSamples::firstDisplacement;
    StressSamples samples;
    for (std::size_t n = 0; n < count; ++n)
        samples.values[n].resize(grid.size());
    const AngularWaves::Values waves = m_basis->waves.at(grid.angles, m_basis->kept);
    const auto angles = static_cast<int>(grid.angles.size());
    const auto depths = static_cast<int>(grid.depths.size());
    const auto kept = static_cast<int>(m_basis->kept.size());
    RingSampler sampler(*this, grid.depths);
    for (std::size_t ring = 0; ring < grid.radii.size(); ++ring) {
        sampler.moveTo(grid.radii[ring]);
        for (std::size_t n = 0; n < count; ++n) {
            double *to = &samples.values[n][ring * angles * depths];
            if (kept > 1)
                cblas_dgemm(CblasRowMajor, CblasTrans, CblasTrans, angles, depths, kept, 1,
                            (isOdd[n] ? waves.odd : waves.even).data(), angles,
                            sampler.amplitudes[n].data(), kept, 0, to, depths);
            for (int angle = 0; kept == 1 && !isOdd[n] && angle < angles; ++angle)
                to = std::ranges::copy(sampler.amplitudes[n], to).out;
        }
    }
    return samples;
}

} // namespace beamheat
