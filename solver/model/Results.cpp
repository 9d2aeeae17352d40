#include "model/Results.h"

#include "measured/Geometry.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

double Mesh::angularFace(std::int64_t sector) const
{
    if (angularFaces.empty())
        return fullTurn * static_cast<double>(sector) / sectors;
    const std::int64_t within = (sector % sectors + sectors) % sectors;
    return angularFaces[within] + fullTurn * static_cast<double>(sector - within) / sectors;
}

double Mesh::sectorCentre(std::int64_t sector) const
{
    return (angularFace(sector) + angularFace(sector + 1)) / 2;
}

double Mesh::relativeWidth(std::int64_t sector) const
{
    if (angularFaces.empty())
        return 1;
    const std::int64_t within = (sector % sectors + sectors) % sectors;
    return (angularFaces[within + 1] - angularFaces[within]) * sectors / fullTurn;
}

std::int64_t Mesh::sectorAt(double angle) const
{
    if (angularFaces.empty())
        return static_cast<std::int64_t>(std::floor(angle / fullTurn * sectors));
    const double turns = std::floor((angle - angularFaces.front()) / fullTurn);
    const auto above = std::ranges::upper_bound(angularFaces, angle - turns * fullTurn);
    return static_cast<std::int64_t>(turns) * sectors + (above - angularFaces.begin()) - 1;
}

void accumulate(Energy &sum, double factor, const Energy &part)
{
    for (double Energy::*term : energyTerms)
        sum.*term += factor * part.*term;
    addLosses(sum.lostThrough, factor, part.lostThrough);
    addLosses(sum.absorbedIn, factor, part.absorbedIn);
}

void MeltSize::include(const MeltSize &other)
{
    if (other.depth > depth) {
        depth = other.depth;
        depthCell = other.depthCell;
    }
    if (other.width > width) {
        width = other.width;
        widthCell = other.widthCell;
    }
}

void addLosses(std::vector<double> &sum, double factor, const std::vector<double> &part)
{
    sum.resize(std::max(sum.size(), part.size()));
    for (std::size_t n = 0; n < part.size(); ++n)
        sum[n] += factor * part[n];
}

void addTrough(std::vector<Trough> &troughs, Trough trough)
{
    constexpr double leastGap = 0.01; // Of the time.
    const std::size_t count = troughs.size();
    if (count >= 2 && trough.time > troughs.back().time &&
        troughs.back().time < (1 + leastGap) * troughs[count - 2].time &&
        troughs.back().rise <= std::max(trough.rise, troughs[count - 2].rise))
        troughs.pop_back();
    troughs.insert(std::ranges::upper_bound(troughs, trough.time, {}, &Trough::time), trough);
}

bool HeatResult::leadsWithAccumulation() const
{
    return !troughs.empty() && std::ranges::any_of(warnings.notices(), [](const Notice &warning) {
        return warning.code == "pulses_too_short";
    });
}

std::optional<Trough> HeatResult::accumulation() const
{
    if (troughs.empty())
        return std::nullopt;
    return std::ranges::max(troughs, {}, &Trough::rise);
}

std::optional<double> ProbeWave::phaseError() const
{
    if (!error)
        return std::nullopt;
    return *error < amplitude ? std::asin(*error / amplitude) * 360 / fullTurn : 180;
}

} // namespace beamheat
