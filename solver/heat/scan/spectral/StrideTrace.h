#pragma once

#include "model/Lagrange.h"
#include "parallel/Communicator.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

/// A value for each target at the start of a stride and after each of its equal steps.
class StrideTrace
{
public:
    explicit StrideTrace(const std::vector<double> &start)
        : m_targets(start.size()), m_values(start)
    {
    }

    void add(const std::vector<double> &values)
    {
        m_values.insert(m_values.end(), values.begin(), values.end());
    }
    /// Ranks on unlike processors round differently, and must not part ways over it. Collective.
    void agree(const Communicator &ranks) { ranks.max(m_values); }

    /// The values jump as the stride begins, so polynomials go by the later ones alone.
    void jumpAtStart() { m_firstSmooth = 1; }

    std::vector<double> last() const { return {m_values.end() - m_targets, m_values.end()}; }

    /// At a share of the stride, by the cubic through the nearest values.
    double at(std::size_t target, double share) const { return through(4, target, share); }

    struct Crest {
        double share = 0;
        double value = 0;
        double ceiling = 0; ///< What it may reach: the cubic, raised by its last term.
    };
    Crest crestOf(std::size_t target) const
    {
        constexpr int looks = 120; // They miss a parabola's top by 7 · 10⁻⁵ of its height.
        Crest crest;
        for (int n = 0; n <= looks; ++n) {
            const double share = 1.0 * n / looks;
            const double value = at(target, share);
            crest.value = std::max(crest.value, value);
            if (const double ceiling = value + std::abs(value - through(3, target, share));
                ceiling > crest.ceiling)
                crest = {share, crest.value, ceiling};
        }
        return crest;
    }

    /// That of the parabola which leaves the start with `slope`, for a whole stride, and meets the
    /// first step. No cubic sees a crest between those two. Its `value` is not known.
    Crest crestInFirstStep(std::size_t target, double slope) const
    {
        const double gain = slope / steps();
        const double bend = gain - (m_values[m_targets + target] - m_values[target]);
        if (!(gain > 0 && 2 * bend > gain))
            return {};
        return {gain / (2 * bend) / steps(), 0, m_values[target] + gain * gain / (4 * bend)};
    }
    /// In the last step, for a whole stride.
    double lastSlope(std::size_t target) const
    {
        const std::size_t end = m_values.size() - m_targets + target;
        return steps() * (m_values[end] - m_values[end - m_targets]);
    }
    int steps() const { return static_cast<int>(m_values.size() / m_targets) - 1; }

private:
    /// The polynomial through so many of the nearest values.
    double through(int points, std::size_t target, double share) const
    {
        constexpr std::array<double, 4> nodes{0, 1, 2, 3};
        const int steps = this->steps();
        const int count = std::min(points, steps + 1 - m_firstSmooth);
        const int first =
            std::clamp(static_cast<int>(std::lround(share * steps - (count - 1) / 2.0)),
                       m_firstSmooth, steps + 1 - count);
        std::array<double, nodes.size()> weights{};
        polynomialWeights(std::span(nodes).first(count), share * steps - first, weights);
        double value = 0;
        for (int n = 0; n < count; ++n)
            value += weights[n] * m_values[(first + n) * m_targets + target];
        return value;
    }

    std::size_t m_targets;
    int m_firstSmooth = 0;
    std::vector<double> m_values; ///< [time][target]
};

} // namespace beamheat
