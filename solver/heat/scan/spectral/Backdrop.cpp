#include "heat/scan/spectral/Backdrop.h"

#include "compute/Threads.h"
#include "heat/scan/spectral/FieldTerms.h"
#include "heat/scan/spectral/GridLight.h"
#include "heat/scan/spectral/JoinedLayers.h"
#include "heat/scan/spectral/Targets.h"
#include "model/Lagrange.h"

#include <numeric>

namespace beamheat {

Backdrop::Backdrop(const SpectralMedium &medium, const GridLayout &patch, Instant from, double span,
                   std::vector<SpectralField> knots)
    : m_tables(medium.tables), m_patch(std::make_shared<SpectralGrid>(medium.problem, patch)),
      m_from(from), m_span(span), m_knots(knots.size()),
      m_firstPotential(
          knots.front().grid->sampleOn(*m_patch, knots.front().potential, medium.threads))
{
    const bool isDark = !knots.back().averages;
    std::vector<double> firstHeats(m_firstPotential.size());
    m_tables.heats(m_patch->depths, m_firstPotential, firstHeats, {});
    inParallel(medium.threads, [&](Team team) {
        for (std::size_t n = team.member; n < knots.size(); n += team.size) {
            const SpectralField part{
                m_patch,
                n == 0 ? m_firstPotential : knots[n].grid->sampleOn(*m_patch, knots[n].potential)};
            m_knots[n] = knotOf(medium, std::move(knots[n]), part, firstHeats, isDark);
            if (n + 1 == knots.size())
                m_lastPotential = part.potential;
        }
    });
    m_isSmooth = std::ranges::all_of(
        m_knots, [&](const Knot &knot) { return knot.hasHill == m_knots.front().hasHill; });
}

Backdrop::Knot Backdrop::knotOf(const SpectralMedium &medium, SpectralField whole,
                                const SpectralField &part, std::span<const double> firstHeats,
                                bool isDark) const
{
    Knot knot;
    std::vector<double> heats(firstHeats.size());
    m_tables.heats(m_patch->depths, part.potential, heats, {});
    knot.gains.resize(heats.size());
    for (std::size_t n = 0; n < heats.size(); ++n)
        knot.gains[n] = static_cast<float>(m_patch->volumes[n] * (heats[n] - firstHeats[n]));
    std::vector<SpectralGrid::NodeLoss> faces;
    knot.losses = m_patch->findLosses(m_tables, part.potential, faces);
    std::vector<double> drain = JoinedLayers(m_tables).outflowOf(*m_patch, part.potential);
    for (const SpectralGrid::NodeLoss &face : faces)
        drain[face.node] += face.loss;
    if (medium.ofMean && !isDark) {
        GridLight light(medium.problem, medium.ofMean.get());
        light.aim(*m_patch, whole.now.seconds());
        light.setPower(-medium.problem.heatCase.beams.front().power, true);
        light.addGain(m_tables, part.potential, drain);
    }
    knot.drain.assign(drain.begin(), drain.end());

    const SpectralPicture picture(whole, medium);
    // In the dark, the edge of a pulse that is not there would leave a hollow.
    knot.surroundings = {{},
                         whole.integratedRise(m_tables) - part.integratedRise(m_tables),
                         lowestRiseOf(medium.problem, isDark ? picture.blurred() : picture)};
    for (const std::optional<double> rise :
         Targets::beside({part, medium}, medium.problem, picture, isDark)) {
        knot.hasHill.push_back(rise.has_value());
        knot.surroundings.rises.push_back(rise.value_or(picture.floor()));
    }
    whole.outflow = {};
    knot.whole = std::move(whole);
    return knot;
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
            .potential = m_firstPotential,
            .now = m_from,
            .averages = !isDark(),
            .ledger = whole.ledger,
            .largestPotential = whole.largestPotential,
            .surroundings = m_knots.front().surroundings,
            .dimming = whole.dimming};
}

SpectralField Backdrop::mergedWith(const SpectralField &patch, int threads) const
{
    // Coarse nodes miss some of the ripple's sum. More than this, and it has all but gone.
    constexpr Interval scales{0.8, 1.25};
    SpectralField whole = lastKnot();
    std::vector<double> ripple(m_lastPotential.size());
    std::ranges::transform(patch.potential, m_lastPotential, ripple.begin(), std::minus());
    ripple = m_patch->sampleOn(*whole.grid, ripple, threads);
    const double wanted = std::reduce(patch.owed.begin(), patch.owed.end()) +
                          patch.heldHeat(m_tables) -
                          SpectralField{m_patch, m_lastPotential}.heldHeat(m_tables);
    const double before = whole.heldHeat(m_tables);
    const auto addRipple = [&](double scale) {
        addTerms<double>(lastKnot().potential, std::array{FieldTerm<double>{scale, ripple.data()}},
                         whole.potential);
        return whole.heldHeat(m_tables);
    };
    const double sampled = addRipple(1) - before;
    const double held =
        addRipple(sampled > 0 ? std::clamp(wanted / sampled, scales.from, scales.to) : 1);
    whole.owed.clear();
    whole.ledger = patch.ledger;
    whole.largestPotential = patch.largestPotential;
    whole.unsummed = whole.ledger.stored - held;
    whole.dimming = patch.dimming;
    whole.latent = patch.latent;
    return whole;
}

SpectralField Backdrop::wholeAt(Instant time) const
{
    const SpectralGrid &grid = *lastKnot().grid;
    SpectralField field{
        .potential = std::vector<double>(grid.volumes.size()), .now = time, .averages = !isDark()};
    double turn = 0;
    std::vector<FieldTerm<double>> terms;
    interpolate(time, [&](double weight, const Knot &knot) {
        terms.push_back({weight, knot.whole.potential.data()});
        turn += weight * (knot.whole.grid->angles.turned() - grid.angles.turned());
    });
    addTerms<double>({}, terms, field.potential);
    field.grid = grid.turnedBy(turn);
    return field;
}

void Backdrop::addGains(Instant from, Instant to, std::span<double> heats) const
{
    std::vector<FieldTerm<float>> terms(m_knots.size());
    for (const auto &[time, sign] : {std::pair{to, 1.0}, {from, -1.0}}) {
        const double factor = sign;
        interpolate(time, [&](double weight, const Knot &knot) {
            FieldTerm<float> &term = terms[&knot - m_knots.data()];
            term = {term.factor + factor * weight, knot.gains.data()};
        });
    }
    std::erase_if(terms, [](const FieldTerm<float> &term) { return term.factor == 0; });
    addTerms<float>(heats, terms, heats);
}

std::vector<double> Backdrop::addDrain(Instant time, std::span<double> heating) const
{
    std::vector<FieldTerm<float>> terms;
    std::vector<double> losses;
    interpolate(time, [&](double weight, const Knot &knot) {
        terms.push_back({weight, knot.drain.data()});
        addLosses(losses, weight, knot.losses);
    });
    addTerms<float>(heating, terms, heating);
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
