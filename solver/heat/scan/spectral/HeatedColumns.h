#pragma once

#include "heat/scan/spectral/KirchhoffTable.h"

#include <array>
#include <numbers>

namespace beamheat {

/// Finite volumes along z, for each area. Their nodes begin on the lit face.
struct ColumnCells {
    std::vector<double> lengths;
    std::vector<double> links; ///< To the node before. The first and one past the last are faces'.
    std::vector<double> fluences; ///< Of the heat of a whole pulse.
    double spreading = 0; ///< What stands for conduction in the plane, for each potential, 1/m².
};

/// Columns that begin at one even potential, and each get a share of a pulse. They are stepped side
/// by side, by TR-BDF2.
class HeatedColumns
{
public:
    static constexpr int count = 16;
    using Shares = std::array<double, count>;

    HeatedColumns(const ColumnCells &cells, const KirchhoffTable &table, const Shares &shares,
                  double background);

    /// From now on a column gets this share of the cells' fluences, and more `atFace`.
    void relight(int column, double share, double atFace);

    /// Of a step, at which its first stage ends.
    static constexpr double middle = 2 - std::numbers::sqrt2;
    /// `early` and `whole` are the shares of the pulse's energy that come until then, and in all.
    void step(double span, double early, double whole);
    const std::vector<double> &potentials() const { return m_potentials; } ///< [node][column]

private:
    /// Solves heat + weight · outflow = m_load.
    void settle(double weight);
    /// Of each node, times `weight`, is added to `sums`.
    void addOutflows(double weight, std::vector<double> &sums) const;
    void findHeats();

    const ColumnCells &m_cells;
    const KirchhoffTable &m_table;
    double m_background;
    std::vector<double> m_fluences; ///< All of these are [node][column].
    std::vector<double> m_potentials;
    std::vector<double> m_heats;
    std::vector<double> m_slopes;
    std::vector<double> m_load;
};

} // namespace beamheat
