#pragma once

#include "model/NamedField.h"
#include "model/Results.h"

#include <filesystem>
#include <memory>

namespace beamheat {

/// A frame file that HDF5 has open for writing. Every failure throws std::system_error.
class FrameOutput
{
public:
    /// The arrays of a FrameSlab.
    enum class Part { Cells, Planes, Bore, Rim };

    /// Makes the file, with its time and mesh.
    FrameOutput(std::filesystem::path path, double time, double initialTemperature, Mesh mesh);
    FrameOutput(FrameOutput &&) noexcept;
    ~FrameOutput();

    const Mesh &mesh() const;

    /// Makes the arrays to which `write` then goes. Opens the file again if it was closed.
    void begin(const FieldQuantity &quantity);
    /// `first` counts as FrameSlab does. A piece of Planes holds all planes of its columns.
    void write(Part part, std::int64_t first, std::span<const double> values);
    /// Leaves a whole file, which lists the fields begun so far.
    void close();

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace beamheat
