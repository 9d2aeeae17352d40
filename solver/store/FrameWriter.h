#pragma once

#include "platform/File.h"
#include "store/Events.h"
#include "store/FramePattern.h"

namespace beamheat {

/// Writes one frame from pieces of any size, so that nobody need hold the whole field.
class FrameWriter
{
public:
    /// The arrays of a FrameSlab.
    enum class Part { Cells, Planes, Bore, Rim };

    /// `name` has the frame's index, time, pass and file. A `pattern` that is shared by the frames
    /// of a run makes them quicker to begin.
    FrameWriter(const std::filesystem::path &folder, FrameEvent name, double initialTemperature,
                const Mesh &mesh, FramePattern *pattern = nullptr);

    /// The next values of a part. A piece of Planes holds all planes of its columns.
    void append(Part part, std::span<const double> values);

    /// Gives the file its name. Throws unless every part is whole.
    FrameEvent commit();

private:
    std::int64_t sizeOf(Part part) const;
    std::array<int, 3> cellAt(Part part, std::int64_t position) const;
    void noteExtremes(Part part, std::span<const double> values);
    void writePlanes(std::int64_t firstColumn, std::span<const double> values);

    FrameEvent m_event;
    PendingFile m_pending;
    FrameLayout m_layout;
    std::map<Part, std::int64_t> m_written;
};

} // namespace beamheat
