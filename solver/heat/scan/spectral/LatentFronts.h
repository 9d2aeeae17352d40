#pragma once

#include "heat/scan/spectral/LatentField.h"
#include "heat/scan/spectral/SpreadFront.h"

namespace beamheat {

/// The SpreadFront of each node of a LatentGrid, for one step.
class LatentFronts
{
public:
    explicit LatentFronts(const LatentGrid &grid);

    static constexpr int fieldCount = 3;

    /// From the field before the step, and the spectral field's potential after it.
    void spread(const LatentField &last, std::span<const double> solid);

    SpreadFront operator[](int n) const { return {m_below[n], m_above[n], m_middle[n]}; }
    /// Most nodes are far colder than this, and need no more.
    const double *below() const { return m_below.data(); }

private:
    SpreadFront frontAt(int n, const LatentGrid::Part &part, const LatentField &last,
                        std::span<const double> solid) const;

    const LatentGrid &m_grid;
    std::vector<double> m_below;
    std::vector<double> m_above;
    std::vector<double> m_middle;
    std::vector<std::pair<int, const LatentGrid::Part *>> m_warm; ///< The rest have the least.
};

} // namespace beamheat
