#include "store/FrameWriter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace beamheat {

FrameWriter::FrameWriter(const std::filesystem::path &folder, FrameEvent name,
                         double initialTemperature, const Mesh &mesh,
                         std::shared_ptr<FrameOutput> spare, const std::vector<NamedField> &toCome)
    : m_event(std::move(name)), m_pending(folder / m_event.file), m_output(std::move(spare))
{
    const std::filesystem::path &path = m_pending.file().path();
    if (!m_output || !m_output->reuseFor(path, m_event.time, initialTemperature, mesh, toCome))
        m_output = std::make_shared<FrameOutput>(path, m_event.time, initialTemperature, mesh);
    m_event.cells = {mesh.rings(), mesh.sectors, mesh.slices()};
    m_event.minimum = std::numeric_limits<double>::infinity();
    m_event.peak = -m_event.minimum;
}

std::int64_t FrameWriter::sizeOf(Part part) const
{
    const Mesh &mesh = m_output->mesh();
    if (part == Part::Cells)
        return mesh.cells();
    if (part == Part::Planes)
        return std::int64_t{mesh.rings()} * mesh.sectors * mesh.planes();
    return std::int64_t{mesh.sectors} * mesh.slices();
}

std::array<int, 3> FrameWriter::cellAt(Part part, std::int64_t position) const
{
    const Mesh &mesh = m_output->mesh();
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

void FrameWriter::append(Part part, std::span<const double> values)
{
    std::int64_t &written = m_written[part];
    if (written + std::ssize(values) > sizeOf(part))
        throw std::logic_error("a frame has more values than its mesh");
    if (part == Part::Planes && values.size() % m_output->mesh().planes() != 0)
        throw std::logic_error("a piece of a frame's planes ends within a column");
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        throw std::runtime_error(fmt::format("the {} at {:g} s is not a finite number",
                                             m_quantity.name(), m_event.time));
    if (m_quantity.isTemperature())
        noteExtremes(part, values);
    m_output->write(part, written, values);
    written += std::ssize(values);
}

void FrameWriter::requireWhole()
{
    for (const Part part : {Part::Cells, Part::Planes, Part::Bore, Part::Rim}) {
        if (m_written[part] != sizeOf(part))
            throw std::logic_error("a frame has fewer values than its mesh");
    }
}

void FrameWriter::begin(const FieldQuantity &quantity)
{
    requireWhole();
    m_written.clear();
    m_quantity = quantity;
    m_output->begin(quantity);
}

FrameFile FrameWriter::readBack()
{
    requireWhole();
    m_output->close();
    return FrameFile(m_pending.file().path());
}

FrameEvent FrameWriter::commit()
{
    requireWhole();
    m_output->close();
    m_event.size = m_pending.file().size();
    m_event.checksum = m_pending.file().checksum(m_event.size);
    m_pending.commit();
    return m_event;
}

} // namespace beamheat
