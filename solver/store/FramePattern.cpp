#include "store/FramePattern.h"

#include <array>
#include <bit>
#include <stdexcept>

namespace beamheat {
namespace {

/// A NaN that no description holds by chance. Where it turns up is where the time goes.
constexpr std::uint64_t timeMark = 0x7ffb'ea3e'a771'3e57;

/// Where each array ends, by where it begins.
std::map<std::int64_t, std::int64_t> arrayExtents(const FrameLayout &layout)
{
    const Mesh &mesh = layout.mesh;
    std::map<std::int64_t, std::int64_t> extents;
    const auto add = [&](std::int64_t at, std::int64_t values) {
        extents[at] = at + values * std::int64_t{sizeof(double)};
    };
    add(layout.cellsAt, mesh.cells());
    for (const std::int64_t at : layout.planesAt)
        add(at, std::int64_t{mesh.rings()} * mesh.sectors);
    for (const std::int64_t at : {layout.boreAt, layout.rimAt})
        add(at, std::int64_t{mesh.sectors} * mesh.slices());
    return extents;
}

} // namespace

FramePattern FramePattern::madeIn(const File &file, double initialTemperature, const Mesh &mesh)
{
    FramePattern pattern;
    pattern.m_layout =
        createFrameLayout(file.path(), std::bit_cast<double>(timeMark), initialTemperature, mesh);
    pattern.m_size = file.size();
    std::int64_t next = 0;
    for (const auto &[from, to] : arrayExtents(pattern.m_layout)) {
        pattern.m_description[next] = file.text(next, from - next);
        next = to;
    }
    pattern.m_description[next] = file.text(next, pattern.m_size - next);

    const auto mark = std::bit_cast<std::array<char, sizeof timeMark>>(timeMark);
    for (const auto &[at, bytes] : pattern.m_description) {
        const std::size_t found = bytes.find(mark.data(), 0, mark.size());
        if (found != std::string::npos) {
            pattern.m_timeAt = at + static_cast<std::int64_t>(found);
            return pattern;
        }
    }
    throw std::logic_error("HDF5 did not store a frame's time as it was given");
}

FrameLayout FramePattern::stamp(File &file, double time, double initialTemperature,
                                const Mesh &mesh)
{
    if (m_timeAt < 0 || mesh != m_layout.mesh ||
        initialTemperature != m_layout.initialTemperature) {
        *this = madeIn(file, initialTemperature, mesh);
    } else {
        file.truncate(m_size);
        for (const auto &[at, bytes] : m_description)
            file.write(at, std::as_bytes(std::span(bytes)));
    }
    file.write(m_timeAt, std::as_bytes(std::span(&time, 1)));
    m_layout.time = time;
    return m_layout;
}

} // namespace beamheat
