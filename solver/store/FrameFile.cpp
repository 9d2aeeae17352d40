#include "store/FrameFile.h"

#include "platform/File.h"
#include "store/FrameLayout.h"

#include <algorithm>
#include <stdexcept>

namespace beamheat {

namespace {

std::vector<int> stridedIndices(int count, int most, bool withLast)
{
    most = std::clamp(most, std::min(count, withLast ? 2 : 1), count);
    const int steps = std::max(1, withLast ? most - 1 : most);
    const std::int64_t reach = withLast ? count - 1 : count;
    std::vector<int> indices(most);
    for (int i = 0; i < most; ++i)
        indices[i] = static_cast<int>(i * reach / steps);
    return indices;
}

void requireWithin(const std::vector<int> &indices, int count)
{
    if (std::ranges::any_of(indices, [&](int index) { return index < 0 || index >= count; }))
        throw std::out_of_range("a selection reaches outside the frame's mesh");
}

/// Picks rows and columns of tables of float64 in a file.
class TablePicker
{
public:
    explicit TablePicker(const File &file) : m_file(file) {}

    void append(std::vector<double> &to, std::int64_t tableAt, std::int64_t width,
                const std::vector<int> &rows, const std::vector<int> &columns)
    {
        if (rows.empty() || columns.empty())
            return;
        const auto [first, last] = std::ranges::minmax(rows);
        m_rows.resize((last - first + 1) * width);
        m_file.read(tableAt + first * width * std::int64_t{sizeof(double)},
                    std::as_writable_bytes(std::span(m_rows)));
        for (const int row : rows) {
            const double *values = m_rows.data() + (row - first) * width;
            for (const int column : columns)
                to.push_back(values[column]);
        }
    }

private:
    const File &m_file;
    std::vector<double> m_rows;
};

} // namespace

FrameSelection FrameSelection::whole(const Mesh &mesh)
{
    return strided(mesh, {mesh.rings(), mesh.sectors, mesh.slices()});
}

FrameSelection FrameSelection::strided(const Mesh &mesh, std::array<int, 3> most)
{
    return {stridedIndices(mesh.rings(), most[0], true),
            stridedIndices(mesh.sectors, most[1], false),
            stridedIndices(mesh.slices(), most[2], true)};
}

struct FrameFile::State {
    File file;
    FrameLayout layout;
};

FrameFile::FrameFile(const std::filesystem::path &path)
{
    File file(path, File::Mode::Read);
    FrameLayout layout = readFrameLayout(path, file.size());
    m_state = std::make_shared<const State>(State{std::move(file), std::move(layout)});
}

double FrameFile::time() const
{
    return m_state->layout.time;
}

double FrameFile::initialTemperature() const
{
    return m_state->layout.initialTemperature;
}

const Mesh &FrameFile::mesh() const
{
    return m_state->layout.mesh;
}

const std::vector<NamedField> &FrameFile::fields() const
{
    return m_state->layout.fields;
}

FrameFile FrameFile::reading(FieldQuantity quantity) const
{
    FrameFile other = *this;
    other.m_quantity = std::move(quantity);
    return other;
}

FrameValues FrameFile::read() const
{
    return read(FrameSelection::whole(mesh()));
}

FrameValues FrameFile::read(const FrameSelection &selection) const
{
    const FrameArrays &layout = m_state->layout.arrays.at(m_quantity.arrayName());
    const auto &[rings, sectors, slices] = selection;
    requireWithin(rings, mesh().rings());
    requireWithin(sectors, mesh().sectors);
    requireWithin(slices, mesh().slices());

    FrameValues values;
    TablePicker picker(m_state->file);
    const std::int64_t ringBytes = std::int64_t{sizeof(double)} * mesh().sectors * mesh().slices();
    values.cells.reserve(rings.size() * sectors.size() * slices.size());
    for (const int ring : rings)
        picker.append(values.cells, layout.cellsAt + ring * ringBytes, mesh().slices(), sectors,
                      slices);
    picker.append(values.bore, layout.boreAt, mesh().slices(), sectors, slices);
    picker.append(values.rim, layout.rimAt, mesh().slices(), sectors, slices);

    const std::size_t planes = layout.planesAt.size();
    values.planes.resize(rings.size() * sectors.size() * planes);
    std::vector<double> plane;
    for (std::size_t p = 0; p < planes; ++p) {
        plane.clear();
        picker.append(plane, layout.planesAt[p], mesh().sectors, rings, sectors);
        for (std::size_t i = 0; i < plane.size(); ++i)
            values.planes[i * planes + p] = plane[i];
    }
    return values;
}

} // namespace beamheat
