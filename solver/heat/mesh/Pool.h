#pragma once

namespace beamheat {

/// The melt that an earlier pass has found. Its front scatters the error, which cells of its own
/// mend at a small part of the cost of finer ones everywhere.
struct Pool {
    double width = 0; ///< These two are those of MeltSize.
    double depth = 0;
    double z = 0;        ///< Of its hottest point.
    bool isThin = false; ///< Under a cell deep.
};

} // namespace beamheat
