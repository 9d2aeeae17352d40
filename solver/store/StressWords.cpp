#include "store/StressWords.h"

#include "text/Units.h"

#include <fmt/format.h>

namespace beamheat {

std::string withErrorBar(double value, double error, std::string_view symbol)
{
    constexpr std::array prefixes{"n", "µ", "m", "", "k", "M", "G"};
    constexpr int none = 3;
    const auto thousands =
        static_cast<int>(std::clamp(std::floor(std::log10(std::max(std::abs(value), error)) / 3),
                                    -1.0 * none, symbol == "m" ? 1.0 : none));
    const double unit = std::pow(1000.0, thousands);
    const int decimals = std::clamp(
        1 - static_cast<int>(std::max(std::floor(std::log10(error / unit)), -9.0)), 0, 4);
    const double step = std::pow(10.0, -decimals);
    return fmt::format("{:.{}f} ± {:.{}f} {}{}", std::round(value / unit / step) * step + 0.0,
                       decimals, std::ceil(error / unit / step) * step, decimals,
                       prefixes[none + thousands], symbol);
}

std::string stressText(double stress, std::optional<double> error)
{
    return error > 0 ? withErrorBar(stress, *error, "Pa")
                     : formatQuantity(stress, Dimension::Pressure);
}

std::string marginText(const LayerStress &layer)
{
    const auto digits = [](double margin) { return formatQuantity(margin, Dimension::Number, 3); };
    if (!layer.strength)
        return "none: no tensile strength is given";
    const std::optional<double> least = layer.leastMargin();
    if (!layer.margin() || layer.tension.value <= layer.errorEstimate)
        return least ? "over " + digits(*least) : "unlimited: there is no tension";
    const std::string text = digits(*layer.margin());
    return least && digits(*least) != text ? text + ", and at least " + digits(*least) : text;
}

std::string placeText(const std::array<double, 3> &position, std::optional<double> time)
{
    const auto length = [&](int axis) {
        // cos(π/2) is not quite zero.
        const bool noise =
            axis < 2 && std::abs(position[axis]) < 1e-9 * std::abs(position[1 - axis]);
        return formatQuantity(noise ? 0 : position[axis], Dimension::Length);
    };
    return fmt::format("x = {}, y = {}, z = {}{}", length(0), length(1), length(2),
                       time ? ", t = " + formatQuantity(*time, Dimension::Time, 6) : "");
}

} // namespace beamheat
