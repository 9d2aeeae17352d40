#include "store/FrameWriter.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <stdexcept>

namespace beamheat {

FrameWriter::FrameWriter(const std::filesystem::path &folder, FrameEvent name,
                         double initialTemperature, const Mesh &mesh, FramePattern *pattern)
    : m_event(std::move(name)), m_pending(folder / m_event.file),
      m_layout(pattern ? pattern->stamp(m_pending.file(), m_event.time, initialTemperature, mesh)
                       : createFrameLayout(m_pending.file().path(), m_event.time,
                                           initialTemperature, mesh))
{
    m_event.cells = {mesh.rings(), mesh.sectors, mesh.slices()};
    m_event.minimum = std::numeric_limits<double>::infinity();
    m_event.peak = -m_event.minimum;
}

std::int64_t FrameWriter::sizeOf(Part part) const
{
    const Mesh &mesh = m_layout.mesh;
    if (part == Part::Cells)
        return mesh.cells();
    if (part == Part::Planes)
        return std::int64_t{mesh.rings()} * mesh.sectors * mesh.planes();
    return std::int64_t{mesh.sectors} * mesh.slices();
}

std::array<int, 3> FrameWriter::cellAt(Part part, std::int64_t position) const
{
    const Mesh &mesh = m_layout.mesh;
    const int width = part == Part::Planes ? mesh.planes() : mesh.slices();
    const std::int64_t column = position / width;
    const int ring = part == Part::Rim ? mesh.rings() - 1 : static_cast<int>(column / mesh.sectors);
    int slice = static_cast<int>(position % width);
    if (part == Part::Planes && slice == 1)
        slice = mesh.slices() - 1;
    else if (part == Part::Planes && slice > 1)
        slice = mesh.contacts[slice / 2 - 1] - 1 + slice % 2;
    return {ring, static_cast<int>(column % mesh.sectors), slice};
}

void FrameWriter::noteExtremes(Part part, std::span<const double> values)
{
    double minimum = m_event.minimum;
    double peak = m_event.peak;
    std::int64_t peakAt = -1;
    for (std::int64_t i = 0; i < std::ssize(values); ++i) {
        if (!std::isfinite(values[i]))
            throw std::runtime_error(
                fmt::format("the temperature at {:g} s is not a finite number", m_event.time));
        minimum = std::min(minimum, values[i]);
        if (values[i] > peak) {
            peak = values[i];
            peakAt = i;
        }
    }
    m_event.minimum = minimum;
    m_event.peak = peak;
    if (peakAt >= 0)
        m_event.peakCell = cellAt(part, m_written[part] + peakAt);
}

void FrameWriter::writePlanes(std::int64_t firstColumn, std::span<const double> values)
{
    const std::size_t planes = m_layout.planesAt.size();
    if (values.size() % planes != 0)
        throw std::logic_error("a piece of a frame's planes ends within a column");
    std::vector<double> plane(values.size() / planes);
    for (std::size_t p = 0; p < planes; ++p) {
        for (std::size_t i = 0; i < plane.size(); ++i)
            plane[i] = values[i * planes + p];
        m_pending.file().write(m_layout.planesAt[p] + firstColumn * std::int64_t{sizeof(double)},
                               std::as_bytes(std::span(plane)));
    }
}

void FrameWriter::append(Part part, std::span<const double> values)
{
    std::int64_t &written = m_written[part];
    if (written + std::ssize(values) > sizeOf(part))
        throw std::logic_error("a frame has more values than its mesh");
    noteExtremes(part, values);
    if (part == Part::Planes) {
        writePlanes(written / m_layout.mesh.planes(), values);
    } else {
        const std::int64_t start = part == Part::Cells  ? m_layout.cellsAt
                                   : part == Part::Bore ? m_layout.boreAt
                                                        : m_layout.rimAt;
        m_pending.file().write(start + written * std::int64_t{sizeof(double)},
                               std::as_bytes(values));
    }
    written += std::ssize(values);
}

FrameEvent FrameWriter::commit()
{
    for (const Part part : {Part::Cells, Part::Planes, Part::Bore, Part::Rim}) {
        if (m_written[part] != sizeOf(part))
            throw std::logic_error("a frame has fewer values than its mesh");
    }
    m_event.size = m_pending.file().size();
    m_event.checksum = m_pending.file().checksum(m_event.size);
    m_pending.commit();
    return m_event;
}

} // namespace beamheat
