#include "heat/scan/spectral/AxisMap.h"

#include "model/FaceCover.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// The cubic with these values and slopes at 0 and 1.
double hermiteCubic(double share, Interval values, double firstSlope, double lastSlope)
{
    const double rise = values.to - values.from;
    return values.from + share * rise +
           share * (1 - share) * ((1 - share) * (firstSlope - rise) - share * (lastSlope - rise));
}

} // namespace

double fadedSize(double squared)
{
    // Measured: these halve the nodes of a grid, and add little to its error.
    constexpr double fading = 0.25;
    constexpr double onset = 6;
    return std::sqrt(squared) * (1 + fading * std::log1p((squared - 1) / (onset * onset)));
}

AxisMap::AxisMap(Kind mapKind, Interval mapRange, std::vector<Detail> details)
    : kind(mapKind), range(mapRange)
{
    // The finest come first, and each other adds only what they have left wanting at its place.
    constexpr double leastWeight = 0.2; // Which would raise the density by a twentieth.
    std::ranges::stable_sort(details, {}, &Detail::size);
    for (const Detail &detail : details) {
        const double weight = 1 - densityToTheFourth(detail.place) * std::pow(detail.size, 4);
        if (!(weight > leastWeight))
            continue;
        m_terms.push_back({detail, weight});
        // Half of a mirrored turn's nodes stand for their images, so its map must be even.
        constexpr double rounding = 1e-9;
        if (kind == Kind::MirroredTurn && std::abs(std::sin(detail.place - range.from)) > rounding)
            m_terms.push_back({{2 * range.from - detail.place, detail.size}, weight});
    }

    constexpr double knotsInUnit = 16; // Cubics then follow the map to about 10⁻⁷ of a unit.
    m_knots = {{range.from, 0, density(range.from)}};
    while (m_knots.back().place < range.to) {
        const Knot last = m_knots.back();
        const double place = std::min(range.to, last.place + 1 / (knotsInUnit * last.density));
        const double there = density(place);
        const double mean = (last.density + 4 * density((last.place + place) / 2) + there) / 6;
        m_knots.push_back({place, last.units + mean * (place - last.place), there});
    }
}

double radiusWithin(Interval radii, double radius)
{
    constexpr double margin = 1e-12;
    return std::clamp(radius, radii.from * (1 + margin), radii.to * (1 - margin));
}

double AxisMap::folded(double x) const
{
    if (isPeriodic())
        return range.from + turnsPast(x, range.from);
    if (kind == Kind::Bounded || kind == Kind::FromAxis)
        return x;
    // Turning must not round a node at an end out of the range.
    if (x >= range.from && x <= range.to)
        return x;
    const double middle = kind == Kind::Sector ? (range.from + range.to) / 2 : range.from;
    const double gap = std::remainder(x - middle, fullTurn);
    return middle + (kind == Kind::Sector ? gap : std::abs(gap));
}

double AxisMap::densityToTheFourth(double x) const
{
    double sum = 0;
    for (const auto &[detail, weight] : m_terms) {
        const double gap = isPeriodic() ? 2 * std::sin((x - detail.place) / 2) : x - detail.place;
        const double unit = detail.size * fadedSize(1 + gap * gap / (detail.size * detail.size));
        sum += weight / (unit * unit * unit * unit);
    }
    return sum;
}

double AxisMap::density(double x) const
{
    return std::sqrt(std::sqrt(densityToTheFourth(x)));
}

double AxisMap::unitsAt(double x) const
{
    const auto to =
        std::ranges::upper_bound(m_knots.begin() + 1, m_knots.end() - 1, x, {}, &Knot::place);
    const Knot &from = *(to - 1);
    const double width = to->place - from.place;
    return hermiteCubic((x - from.place) / width, {from.units, to->units}, width * from.density,
                        width * to->density);
}

double AxisMap::placeAt(double units) const
{
    const auto to =
        std::ranges::upper_bound(m_knots.begin() + 1, m_knots.end() - 1, units, {}, &Knot::units);
    const Knot &from = *(to - 1);
    const double width = to->units - from.units;
    return hermiteCubic(width > 0 ? (units - from.units) / width : 0, {from.place, to->place},
                        width / from.density, width / to->density);
}

} // namespace beamheat
