#pragma once

#include "platform/File.h"
#include "store/FrameLayout.h"

#include <map>

namespace beamheat {

/// Frames of one mesh differ only in their arrays and their time. HDF5 takes longer to describe a
/// small frame than the solver takes to compute it, so it describes one, and the rest copy that.
class FramePattern
{
public:
    /// Does for the empty `file` what `createFrameLayout` does, to the byte.
    FrameLayout stamp(File &file, double time, double initialTemperature, const Mesh &mesh);

private:
    static FramePattern madeIn(const File &file, double initialTemperature, const Mesh &mesh);

    FrameLayout m_layout;
    std::map<std::int64_t, std::string> m_description; ///< All but the arrays, by offset.
    std::int64_t m_timeAt = -1;
    std::int64_t m_size = 0;
};

} // namespace beamheat
