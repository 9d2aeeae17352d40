#pragma once

#include "store/ScalarField.h"

#include <functional>
#include <string_view>

namespace beamheat {

/// The points of a field at every combination of these stations along r, θ and z.
using FieldGrid = std::array<std::vector<Station>, 3>;

FieldGrid wholeGrid(const ScalarField &field);
/// The plane on which `axis` has the value `position`.
FieldGrid sliceGrid(const ScalarField &field, FieldAxis axis, double position);
/// The line along `axis` through a point.
FieldGrid profileGrid(const ScalarField &field, FieldAxis axis, const FieldPoint &through);

/// Takes the next piece of a text, and the fraction of the whole that is then done.
using TextSink = std::function<void(std::string_view text, double done)>;

/// A header and one row for each point, z changing fastest: SI but for the angle, in full
/// precision, and the same in every locale. Each of `others`, which are of the same whole frame,
/// adds a column after those of the temperature.
void writeFieldCsv(const ScalarField &field, const FieldGrid &grid, const TextSink &sink,
                   const std::vector<ScalarField> &others = {});

} // namespace beamheat
