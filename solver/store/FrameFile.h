#pragma once

#include "model/NamedField.h"
#include "model/Results.h"

#include <filesystem>
#include <memory>

namespace beamheat {

/// Indices to read along each axis, in any order.
struct FrameSelection {
    std::vector<int> rings;
    std::vector<int> sectors;
    std::vector<int> slices;

    static FrameSelection whole(const Mesh &mesh);
    /// At most `most` evenly strided indices along r, θ and z, with the first ring, sector and
    /// slice, and the last ring and slice.
    static FrameSelection strided(const Mesh &mesh, std::array<int, 3> most);
};

/// One quantity at the selected indices.
struct FrameValues {
    std::vector<double> cells;  ///< [ring][sector][slice]
    std::vector<double> planes; ///< [ring][sector][plane], every plane: see Mesh::planes.
    std::vector<double> bore;   ///< [sector][slice]; the axis's values without a bore.
    std::vector<double> rim;    ///< [sector][slice]
};

/// An open frames/*.h5. It holds no field in memory, is cheap to copy, may be opened and read on
/// any threads at once, and stays readable when the file is removed.
class FrameFile
{
public:
    /// Throws InputError when the file is damaged or of a newer format, and std::system_error when
    /// it cannot be opened.
    explicit FrameFile(const std::filesystem::path &path);

    double time() const;
    double initialTemperature() const;
    const Mesh &mesh() const;

    /// Those that the file holds, the temperature first.
    const std::vector<NamedField> &fields() const;
    /// What `read` gives: the rise, unless it was made by `reading`.
    const FieldQuantity &quantity() const { return m_quantity; }
    /// The same frame, to read another quantity that it stores.
    FrameFile reading(FieldQuantity quantity) const;

    FrameValues read() const;
    /// Reads only the selected rings, and of those the span of the selected sectors.
    FrameValues read(const FrameSelection &selection) const;

private:
    struct State;
    std::shared_ptr<const State> m_state;
    FieldQuantity m_quantity;
};

} // namespace beamheat
