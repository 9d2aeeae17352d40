#include "heat/scan/spectral/Backdrop.h"

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/JoinedLayers.h"
#include "heat/scan/spectral/Targets.h"
#include "model/Lagrange.h"

namespace beamheat {
namespace {

FOR_EACH_PROCESSOR void addScaled(double factor, std::span<const double> part,
                                  std::span<double> sum)
{
    const double *from = part.data();
    double *to = sum.data();
#pragma omp simd
    for (std::size_t n = 0; n < part.size(); ++n)
        to[n] += factor * from[n];
}

} // namespace

Backdrop::Backdrop(const SpectralMedium &medium, const GridLayout &patch, Instant from, double span,
                   std::vector<SpectralField> knots)
    : m_tables(medium.tables), m_patch(std::make_shared<SpectralGrid>(medium.problem, patch)),
      m_from(from), m_span(span)
{
    JoinedLayers layers(m_tables);
    std::vector<std::size_t> hills(Targets::countIn(medium.problem.heatCase));
    for (SpectralField &whole : knots) {
        const SpectralField part{m_patch, whole.grid->sampleOn(*m_patch, whole.potential)};
        Knot &knot = m_knots.emplace_back();
        knot.heats.resize(part.potential.size());
        std::vector<double> slopes(part.potential.size());
        m_tables.heats(m_patch->depths, part.potential, knot.heats, slopes);
        std::ranges::transform(knot.heats, m_patch->volumes, knot.heats.begin(), std::multiplies());
        std::vector<double> heating(part.potential.size());
        knot.losses = m_patch->subtractLosses(m_tables, part.potential, heating, slopes);
        knot.drain = layers.outflowOf(*m_patch, part.potential);
        addScaled(-1, heating, knot.drain);

        const SpectralPicture picture(whole, medium);
        knot.surroundings = {{},
                             whole.integratedRise(m_tables) - part.integratedRise(m_tables),
                             lowestRiseOf(medium.problem, picture)};
        for (const std::optional<double> rise :
             Targets::beside({part, medium}, medium.problem, picture)) {
            hills[knot.surroundings.rises.size()] += rise ? 1 : 0;
            knot.surroundings.rises.push_back(rise.value_or(picture.floor()));
        }
        whole.outflow = {};
        knot.whole = std::move(whole);
    }
    m_isSmooth =
        std::ranges::all_of(hills, [&](std::size_t count) { return count % m_knots.size() == 0; });
}

template <typename Add>
void Backdrop::interpolate(Instant time, const Add &add) const
{
    constexpr std::array<double, 6> nodes{0, 1, 2, 3, 4, 5};
    const auto knots = static_cast<int>(m_knots.size());
    const int count = std::min<int>(nodes.size(), knots);
    const double place = (time - m_from) / m_span * (knots - 1);
    const int first =
        std::clamp(static_cast<int>(std::lround(place - (count - 1) / 2.0)), 0, knots - count);
    std::array<double, nodes.size()> weights{};
    polynomialWeights(std::span(nodes).first(count), place - first, weights);
    for (int n = 0; n < count; ++n)
        add(weights[n], m_knots[first + n]);
}

Surroundings Backdrop::surroundingsAt(Instant time) const
{
    Surroundings sum;
    interpolate(time, [&](double weight, const Knot &knot) {
        addLosses(sum.rises, weight, knot.surroundings.rises);
        sum.integratedRise += weight * knot.surroundings.integratedRise;
        sum.lowestRise += weight * knot.surroundings.lowestRise;
    });
    return sum;
}

SpectralField Backdrop::firstField() const
{
    const SpectralField &whole = m_knots.front().whole;
    return {.grid = m_patch,
            .potential = whole.grid->sampleOn(*m_patch, whole.potential),
            .now = m_from,
            .averages = true,
            .ledger = whole.ledger,
            .largestPotential = whole.largestPotential,
            .surroundings = m_knots.front().surroundings};
}

SpectralField Backdrop::wholeAt(Instant time) const
{
    const SpectralGrid &grid = *lastKnot().grid;
    SpectralField field{
        .potential = std::vector<double>(grid.volumes.size()), .now = time, .averages = true};
    double turn = 0;
    interpolate(time, [&](double weight, const Knot &knot) {
        addScaled(weight, knot.whole.potential, field.potential);
        turn += weight * (knot.whole.grid->angles.turned() - grid.angles.turned());
    });
    field.grid = grid.turnedBy(turn);
    return field;
}

void Backdrop::addHeats(Instant time, double factor, std::span<double> heats) const
{
    interpolate(time, [&](double weight, const Knot &knot) {
        addScaled(factor * weight, knot.heats, heats);
    });
}

std::vector<double> Backdrop::findDrain(Instant time, std::vector<double> &drain) const
{
    drain.assign(m_patch->volumes.size(), 0);
    std::vector<double> losses;
    interpolate(time, [&](double weight, const Knot &knot) {
        addScaled(weight, knot.drain, drain);
        addLosses(losses, weight, knot.losses);
    });
    return losses;
}

void Backdrop::follow(Instant from, Instant to, SpectralField &field) const
{
    Energy &ledger = field.ledger;
    for (const auto &[time, sign] : {std::pair{to, 1.0}, {from, -1.0}}) {
        const double factor = sign;
        interpolate(time, [&](double weight, const Knot &knot) {
            ledger.lost += factor * weight * knot.whole.ledger.lost;
            addLosses(ledger.lostThrough, factor * weight, knot.whole.ledger.lostThrough);
        });
    }
    ledger.stored = ledger.absorbed - ledger.lost - m_knots.front().whole.ledger.residual();
    field.largestPotential =
        std::max(field.largestPotential, m_tables.highest(m_patch->depths, field.potential));
    field.surroundings = surroundingsAt(to);
}

} // namespace beamheat
