#pragma once

#include <cmath>
#include <random>

namespace beamheat::verification {

/// Random numbers that are the same with any standard library.
class Dice
{
public:
    explicit Dice(std::uint64_t seed) : m_engine(seed) {}

    double uniform() { return std::ldexp(static_cast<double>(m_engine() >> 11), -53); }
    bool chance(double probability) { return uniform() < probability; }
    /// Evenly on a logarithmic scale.
    double between(double low, double high) { return low * std::pow(high / low, uniform()); }

private:
    std::mt19937_64 m_engine;
};

} // namespace beamheat::verification
