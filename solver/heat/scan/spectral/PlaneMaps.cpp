#include "heat/scan/spectral/SpectralPlan.h"

#include "heat/scan/spectral/BeamEdge.h"
#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

// Where the nodes of a SpectralPlan lie in θ and r. The numbers here set only the cost.
namespace beamheat {
namespace {

/// Adds a detail, and more of its size up to `flank` on either side.
void addWithFlanks(Detail detail, double flank, std::vector<Detail> &details)
{
    details.push_back(detail);
    const int count = static_cast<int>(std::lround(2 * flank / detail.size));
    for (int n = 1; n <= count; ++n)
        for (const int side : {-1, 1})
            details.push_back({detail.place + side * flank * n / count, detail.size});
}

/// Those in θ of heat at `offset` from the axis. A turn about that moves round heat by its offset
/// alone, however wide it is.
void addAround(const Beam &beam, double angle, double offset, double size, double flank,
               std::vector<Detail> &details)
{
    constexpr double widest = 2; // A spot on the axis still has the lowest orders.
    const double furthest = offset + (isRound(beam) ? 0 : flank);
    addWithFlanks({angle, std::min(widest, size / std::sqrt(furthest * (furthest + size / 2)))},
                  flank == 0       ? 0
                  : flank < offset ? std::asin(flank / offset)
                                   : fullTurn / 2,
                  details);
}

} // namespace

AxisMap SpectralPlan::angleMap(const std::vector<Deposit> &deposits) const
{
    std::vector<Detail> details;
    for (const Deposit &deposit : deposits) {
        const Point2 centre = deposit.centre;
        const double offset = std::hypot(centre.x, centre.y);
        // Rounding near the axis must not spoil the mirror.
        const double angle =
            !m_mirror ? std::atan2(centre.y, centre.x)
                      : *m_mirror + (rotated(centre, -*m_mirror).x < 0 ? fullTurn / 2 : 0);
        addAround(m_beam, angle, offset, deposit.sizeAround(), deposit.flank, details);
    }
    const double start = m_mirror.value_or(0);
    return {m_mirror ? AxisMap::Kind::MirroredTurn : AxisMap::Kind::Turn,
            {start, start + fullTurn},
            details};
}

/// What the start has left is all that does not follow the beam. It falls back, and fades.
AxisMap SpectralPlan::turningMap(double now, double horizon) const
{
    const Case &heatCase = m_problem.heatCase;
    const double w = m_detail;
    const Interval lit{m_train.start(), m_train.end(heatCase.run.duration)};
    const double from = std::clamp(now, lit.from, lit.to);
    const Point2 centre = poseInSample(m_beam, heatCase.sample.spin, from).centre;
    const double angle = std::atan2(centre.y, centre.x);
    const double speed = fullTurn * revolutionRate(m_problem);
    std::vector<Detail> details;
    const auto add = [&](double place, double age) {
        const double size =
            w * fadedSize(1 + 8 * m_anisotropy * m_diffusivity * std::max(age, 0.0) / (w * w));
        addAround(m_beam, place, std::hypot(centre.x, centre.y), size, flankOf(m_beam), details);
        return details.back().size;
    };
    add(angle, now - lit.to);
    const double last = std::min({horizon, lit.to, from + fullTurn / std::abs(speed)});
    for (double time = from;;) {
        const double size = add(angle - speed * (time - lit.from), std::max(time, now) - lit.from);
        if (time >= last)
            return {AxisMap::Kind::Turn, {0, fullTurn}, details};
        time = std::min(last, time + size / 2 / std::abs(speed));
    }
}

std::optional<AxisMap> SpectralPlan::sectorMap(const std::vector<Deposit> &deposits) const
{
    constexpr double widestSine = 0.7; // A whole turn then takes hardly more nodes.
    const double middle = std::atan2(deposits.front().centre.y, deposits.front().centre.x);
    Interval range{middle, middle};
    std::vector<Detail> details;
    for (const Deposit &deposit : deposits) {
        const Point2 centre = deposit.centre;
        const double reach = deposit.reach;
        const double offset = std::hypot(centre.x, centre.y);
        if (reach > widestSine * offset)
            return std::nullopt;
        const Point2 seen = rotated(centre, -middle);
        const double angle = middle + (m_mirror && seen.x > 0 ? 0 : std::atan2(seen.y, seen.x));
        const double aside = std::asin(reach / offset);
        range = {std::min(range.from, angle - aside), std::max(range.to, angle + aside)};
        if (range.to - range.from > fullTurn / 2)
            return std::nullopt;
        addAround(m_beam, angle, offset, deposit.sizeAround(), deposit.flank, details);
    }
    return m_mirror ? AxisMap(AxisMap::Kind::MirroredSector, {middle, range.to}, details)
                    : AxisMap(AxisMap::Kind::Sector, range, details);
}

Interval SpectralPlan::rangeOf(const std::vector<Deposit> &deposits)
{
    Interval range{HUGE_VAL, 0};
    for (const Deposit &deposit : deposits) {
        const double offset = std::hypot(deposit.centre.x, deposit.centre.y);
        range = {std::min(range.from, offset - deposit.reach),
                 std::max(range.to, offset + deposit.reach)};
    }
    return range;
}

std::vector<Detail> SpectralPlan::ringDetails(const std::vector<Deposit> &deposits) const
{
    constexpr double onAxisShare = 0.6; // No node lies on the axis, so it is reached from one side.
    std::vector<Detail> details;
    for (const Deposit &deposit : deposits) {
        const double offset = std::hypot(deposit.centre.x, deposit.centre.y);
        const double size = deposit.sizeOutward();
        const double flank = deposit.flank;
        addWithFlanks({offset, std::min(size, m_problem.heatCase.sample.radius)}, flank, details);
        if (offset - flank < deposit.size)
            details.push_back({0, onAxisShare * details.back().size});
        // The origin's finer detail would displace the spot's, and leave its far side coarse.
        constexpr double outward = 1.2;
        if (offset > 0 && offset < deposit.size && flank == 0)
            details.push_back({offset + outward * std::min(offset, size / 2), size});
    }
    return details;
}

AxisMap SpectralPlan::ringMap(const std::vector<Deposit> &deposits,
                              std::optional<double> wholeAt) const
{
    const Sample &sample = m_problem.heatCase.sample;
    Interval range = rangeOf(deposits);
    std::vector<Detail> details = ringDetails(deposits);
    range = {std::max(range.from, sample.boreRadius), std::min(range.to, sample.radius)};
    if (wholeAt) {
        range = {sample.boreRadius, sample.radius};
        details.push_back(
            {sample.radius, std::min(drivenSkin(Face::Rim, *wholeAt), sample.radius)});
        details.push_back(
            {sample.boreRadius, std::min(drivenSkin(Face::Bore, *wholeAt), sample.radius)});
    }
    if (sample.boreRadius > 0 && range.from == sample.boreRadius) // The field goes as ln r.
        details.push_back({0, sample.boreRadius});
    return {range.from == 0 ? AxisMap::Kind::FromAxis : AxisMap::Kind::Bounded, range, details};
}

} // namespace beamheat
