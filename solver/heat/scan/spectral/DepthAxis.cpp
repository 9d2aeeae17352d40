#include "heat/scan/spectral/DepthAxis.h"

#include <algorithm>

namespace beamheat {

DepthAxis::DepthAxis(const std::vector<Stratum> &strata)
{
    for (const auto &[layer, map, count] : strata) {
        parts.push_back({layer, size(), SpectralAxis(map, count)});
        const SpectralAxis &axis = parts.back().axis;
        for (const double z : axis.nodes)
            nodes.push_back({z, layer});
        lengths.insert(lengths.end(), axis.lengths.begin(), axis.lengths.end());
    }
}

const DepthAxis::Part *DepthAxis::partOf(int layer) const
{
    const auto found = std::ranges::find(parts, layer, &Part::layer);
    return found == parts.end() ? nullptr : &*found;
}

bool DepthAxis::holds(DepthInLayer place) const
{
    const Part *part = partOf(place.layer);
    return part && part->axis.map().holds(place.z);
}

std::vector<double> DepthAxis::weightsAt(std::span<const DepthInLayer> places) const
{
    std::vector<double> all(places.size() * size());
    for (std::size_t n = 0; n < places.size(); ++n)
        if (const Part *part = partOf(places[n].layer))
            std::ranges::copy(part->axis.weightsAt(places[n].z), &all[n * size() + part->first]);
    return all;
}

std::vector<double> DepthAxis::weightsByNode(std::span<const DepthInLayer> places) const
{
    const std::vector<double> byPlace = weightsAt(places);
    std::vector<double> byNode(byPlace.size());
    for (std::size_t n = 0; n < byNode.size(); ++n)
        byNode[n] = byPlace[n % places.size() * size() + n / places.size()];
    return byNode;
}

} // namespace beamheat
