#include "KirchhoffSlab.h"

#include "Numerics.h"

#include <algorithm>
#include <memory>

namespace beamheat::verification {
namespace {

/// The rise against U = ∫ k dT, for a table that begins at the initial temperature.
class KirchhoffRise
{
public:
    explicit KirchhoffRise(const Curve &curve) : m_points(curve.points), m_integrals{0}
    {
        for (std::size_t n = 1; n < m_points.size(); ++n)
            m_integrals.push_back(m_integrals.back() +
                                  (m_points[n].temperature - m_points[n - 1].temperature) *
                                      (m_points[n].value + m_points[n - 1].value) / 2);
    }

    /// With the conductivity there.
    std::pair<double, double> operator()(double integral) const
    {
        std::size_t n = m_points.size() - 1;
        while (n > 0 && integral < m_integrals[n])
            --n;
        const auto [temperature, from] = m_points[n];
        const double slope =
            n + 1 == m_points.size()
                ? 0
                : (m_points[n + 1].value - from) / (m_points[n + 1].temperature - temperature);
        const double past = integral - m_integrals[n];
        const double to = std::sqrt(from * from + 2 * slope * past);
        return {temperature - m_points[0].temperature + 2 * past / (from + to), to};
    }

private:
    std::vector<Curve::Point> m_points;
    std::vector<double> m_integrals;
};

struct ElementSlab {
    KirchhoffRise riseOf;
    double capacity = 0; ///< ρc.
    double convection = 0;
    std::vector<double> depths;

    /// Newton's method on ρc `rate` (rise - base) = U'', with `flux` into the front.
    void solve(double rate, const std::vector<double> &base, double flux,
               std::vector<double> &integrals) const
    {
        const std::size_t last = depths.size() - 1;
        std::vector<double> ratios(last + 1);
        std::vector<double> changes(last + 2);
        for (double largest = 1; largest > 1e-3;) { // W/m, of some 10⁴.
            for (std::size_t i = 0; i <= last; ++i) {
                const std::size_t before = i > 0 ? i - 1 : 0;
                const std::size_t after = std::min(i + 1, last);
                const double left = i > 0 ? 1 / (depths[i] - depths[before]) : 0;
                const double right = i < last ? 1 / (depths[after] - depths[i]) : 0;
                const double mass = capacity * rate * (depths[after] - depths[before]) / 2;
                const double cooling = i == last ? convection : 0;
                const auto [rise, conductivity] = riseOf(integrals[i]);
                const double heating = (i == 0 ? flux : 0) - cooling * rise -
                                       mass * (rise - base[i]) +
                                       left * (integrals[before] - integrals[i]) +
                                       right * (integrals[after] - integrals[i]);
                const double pivot =
                    (mass + cooling) / conductivity + right + left * (1 - ratios[before]);
                ratios[i] = right / pivot;
                changes[i] = (heating + left * changes[before]) / pivot;
            }
            largest = 0;
            for (std::size_t i = last + 1; i-- > 0;) {
                changes[i] += ratios[i] * changes[i + 1];
                integrals[i] += changes[i];
                largest = std::max(largest, std::abs(changes[i]));
            }
        }
    }
};

} // namespace

Exact kirchhoffSlab(const Case &heatCase, int elements, double step)
{
    const Layer &layer = heatCase.layers[0];
    const Beam &beam = heatCase.beams[0];
    ElementSlab slab{KirchhoffRise(layer.material.conductivity),
                     layer.material.density * layer.material.specificHeat.points[0].value,
                     heatCase.boundaries[0].convection};
    constexpr double grading = 4; // The last element is e⁴ times the first.
    for (int i = 0; i <= elements; ++i)
        slab.depths.push_back(layer.thickness * std::expm1(grading * i / elements) /
                              std::expm1(grading));

    const auto stopsAt = std::lround(beam.stop.value() / step);
    const auto steps = std::lround(heatCase.run.duration / step);
    const auto states = std::make_shared<std::vector<std::vector<double>>>(
        steps + 1, std::vector<double>(elements + 1));
    std::vector<double> base(elements + 1);
    for (long n = 0; n < steps; ++n) {
        const bool restarts = n == 0 || n == stopsAt; // With a backward Euler step.
        for (int i = 0; i <= elements; ++i) {
            base[i] = slab.riseOf((*states)[n][i]).first;
            if (!restarts)
                base[i] += (base[i] - slab.riseOf((*states)[n - 1][i]).first) / 3;
        }
        (*states)[n + 1] = (*states)[n];
        slab.solve((restarts ? 1 : 1.5) / step, base,
                   n < stopsAt ? beam.power / (pi * beam.radius.x * beam.radius.y) : 0,
                   (*states)[n + 1]);
    }
    return {[=](Point2, double depth, double time) {
        const long n = std::min(static_cast<long>(time / step), steps - 1);
        const auto i = std::clamp<std::ptrdiff_t>(std::ranges::upper_bound(slab.depths, depth) -
                                                      slab.depths.begin() - 1,
                                                  0, elements - 1);
        const double share = (depth - slab.depths[i]) / (slab.depths[i + 1] - slab.depths[i]);
        const auto at = [&](long state) {
            return std::lerp((*states)[state][i], (*states)[state][i + 1], share);
        };
        return slab.riseOf(std::lerp(at(n), at(n + 1), time / step - static_cast<double>(n))).first;
    }};
}

} // namespace beamheat::verification
