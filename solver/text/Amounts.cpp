#include "text/Units.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace beamheat {

std::string formatBytes(double bytes)
{
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

std::string formatDuration(double seconds)
{
    const auto counted = [](double count, const char *name) {
        return count < 10 ? fmt::format("{:.2g} {}", count, name)
                          : fmt::format("{:.0f} {}", count, name);
    };
    for (const auto &[unit, name] : {std::pair{365.25 * 86400, "years"}, std::pair{86400.0, "days"},
                                     std::pair{3600.0, "hours"}, std::pair{60.0, "minutes"}})
        if (seconds >= 2 * unit)
            return counted(seconds / unit, name);
    return seconds < 0.9995 ? counted(1000 * seconds, "ms") : counted(seconds, "s");
}

} // namespace beamheat
