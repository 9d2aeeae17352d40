#include "heat/scan/spectral/BlurredDisc.h"

#include "compute/cpu/Processors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace beamheat::BlurredDisc {
namespace {

/// exp(−x) I₁(x).
double scaledBessel(double x)
{
    constexpr double asymptotic = 25; // Both ways then leave seven digits.
    if (x > asymptotic)
        return (1 - (3.0 / 8 + (15.0 / 128 + 105.0 / 1024 / x) / x) / x) /
               std::sqrt(2 * std::numbers::pi * x);
    return std::exp(-x) * std::cyl_bessel_i(1, x);
}

/// A disc of radius and height one after conduction, against the root of the spread and the
/// distance from its edge in twice that root. Lines between its values are good to 10⁻⁵.
class SpreadDisc
{
public:
    SpreadDisc()
    {
        for (int row = 0; row <= rows; ++row) {
            const double root = std::max(widestRoot * std::pow(1.0 * row / rows, 2), 1e-9);
            const auto slopeAt = [&](double column) { // Inward, for each column.
                const double distance = 1 + 2 * root * widestGap * (2 * column / columns - 1);
                return std::copysign(2 * widestGap / columns / root, distance) *
                       std::exp(-std::pow((std::abs(distance) - 1) / (2 * root), 2)) *
                       scaledBessel(std::abs(distance) / (2 * root * root));
            };
            std::array<float, columns + 1> &values = m_values.emplace_back();
            double sum = 0;
            for (int column = columns - 1; column >= 0; --column)
                values[column] = static_cast<float>(sum += slopeAt(column + 0.5));
        }
    }

    [[gnu::always_inline]] double operator()(double distance, double spread) const
    {
        const double gap = distance - 1;
        if (gap * gap >= 4 * widestGap * widestGap * spread)
            return gap <= 0 ? 1 : 0;
        const double root = std::sqrt(spread);
        const double across = (gap / (2 * widestGap * root) + 1) * (columns / 2.0);
        const double down = std::min(std::sqrt(root * (1 / widestRoot)), 1.0) * rows;
        const int column = std::min(static_cast<int>(across), columns - 1);
        const int row = std::min(static_cast<int>(down), rows - 1);
        const auto along = [&](const auto &values) {
            return values[column] + (across - column) * (values[column + 1] - values[column]);
        };
        const double first = along(m_values[row]);
        return first + (down - row) * (along(m_values[row + 1]) - first);
    }

private:
    static constexpr int rows = 256;
    static constexpr int columns = 512;
    static constexpr double widestRoot = 1.5; ///< Past the lasting spread of any blur in use.
    static constexpr double widestGap = 3.5;  ///< erfc is under 10⁻⁶ there.
    std::vector<std::array<float, columns + 1>> m_values;
};

const SpreadDisc &spreadDisc()
{
    static const SpreadDisc table;
    return table;
}

constexpr std::array blurWeights{4.0, -6.0, 4.0, -1.0};

double reachInRadii(double blur)
{
    constexpr double darkGap = 3.3; // In twice the root of the widest spread.
    return 1 + 2 * darkGap * std::sqrt(blurWeights.size() * blur);
}

// Rows of Missed are even in blur / (blur + spread). Lines between its values are good to 10⁻⁵.
constexpr int missedRows = 128;
constexpr double columnsInRoot = 50; ///< In that of the blur.

double blurredAt(double distance, double spread, double blur)
{
    const SpreadDisc &disc = spreadDisc();
    double sum = 0;
    for (const double weight : blurWeights)
        sum += weight * disc(distance, spread += blur);
    return sum;
}

/// A row of a table, from the centre to the reach.
void addRow(double spread, double blur, std::vector<float> &values)
{
    const double perDistance = columnsInRoot / std::sqrt(blur);
    const auto columns = static_cast<int>(perDistance * reachInRadii(blur)) + 2;
    for (int column = 0; column < columns; ++column)
        values.push_back(static_cast<float>(blurredAt(column / perDistance, spread, blur)));
}

[[gnu::always_inline]] inline double inRow(std::span<const float> row, double across)
{
    const int column = std::min(static_cast<int>(across), static_cast<int>(row.size()) - 2);
    return row[column] + (across - column) * (row[column + 1] - row[column]);
}

} // namespace

Light::Light(double blur) : m_perDistance(columnsInRoot / std::sqrt(blur))
{
    addRow(0, blur, m_values);
}

double Light::operator()(double distance) const
{
    return inRow(m_values, m_perDistance * distance);
}

double sharpAt(double distance, double spread)
{
    return spreadDisc()(distance, spread);
}

Missed::Missed(double itsBlur) : blur(itsBlur), m_perDistance(columnsInRoot / std::sqrt(blur))
{
    for (int row = 0; row <= missedRows; ++row) {
        const double share = std::lerp(1.0, 1 / (1 + lastingSpread), 1.0 * row / missedRows);
        addRow(blur * (1 / share - 1), blur, m_blurred);
    }
    m_columns = m_blurred.size() / (missedRows + 1);
}

FOR_EACH_PROCESSOR double Missed::operator()(double distance, double spread) const
{
    const double down = missedRows * (1 + 1 / lastingSpread) * spread / (blur + spread);
    const int row = std::min(static_cast<int>(down), missedRows - 1);
    const double across = m_perDistance * distance;
    const double first = inRow({&m_blurred[row * m_columns], m_columns}, across);
    const double second = inRow({&m_blurred[(row + 1) * m_columns], m_columns}, across);
    return spreadDisc()(distance, spread) - first - (down - row) * (second - first);
}

double reach(const Beam &beam, double blur)
{
    return beam.radius.x * reachInRadii(blur);
}

} // namespace beamheat::BlurredDisc
