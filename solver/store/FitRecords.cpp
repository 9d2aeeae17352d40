#include "store/FitRecords.h"

#include "schema/Fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {

std::string fittedText(const FittedKey &fitted)
{
    if (!fitted.uncertainty)
        return "undetermined";
    const Field *field = fieldAt(fitted.key);
    const Dimension dimension = field ? field->dimension : Dimension::Number;
    const double size = std::max(std::abs(fitted.value), *fitted.uncertainty);
    const std::string written = formatQuantity(size, dimension);
    const std::string unit = written.substr(std::min(written.find(' '), written.size()));
    double scale = parseQuantity('1' + unit, dimension == Dimension::Temperature
                                                 ? Dimension::TemperatureDifference
                                                 : dimension);
    constexpr int plainDecades = 4; // Beyond them, zeros are hard to count.
    const double decade = size > 0 ? std::floor(std::log10(size / scale)) : 0;
    const int exponent = std::abs(decade) > plainDecades ? 3 * int(std::floor(decade / 3)) : 0;
    scale *= std::pow(10, exponent);
    // Down to the second digit of the uncertainty.
    const double error = *fitted.uncertainty / scale;
    const int decimals = int(std::clamp(1 - std::floor(std::log10(error)), 0.0, 9.0));
    const std::string numbers =
        fmt::format("{:.{}f} ± {:.{}f}", fitted.value / scale, decimals, error, decimals);
    return (exponent == 0 ? numbers : fmt::format("({})e{}", numbers, exponent)) + unit;
}

} // namespace beamheat
