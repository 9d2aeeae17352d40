#pragma once

#include "model/NamedField.h"
#include "model/Results.h"

#include <filesystem>

// HDF5 reads a frame's description, and says where its arrays lie. They are contiguous, so their
// values then come straight from the file: threads read side by side, although HDF5 admits one at a
// time, and a frame stays readable when a finer one replaces it.
namespace beamheat {

/// Where each array of float64 of one quantity begins, in bytes.
struct FrameArrays {
    std::int64_t cellsAt = 0;           ///< [ring][sector][slice]
    std::vector<std::int64_t> planesAt; ///< Each [ring][sector], in the order of Mesh::planes.
    std::int64_t boreAt = 0;            ///< [sector][slice]
    std::int64_t rimAt = 0;
};

struct FrameLayout {
    double time = 0;
    double initialTemperature = 0;
    Mesh mesh;
    std::vector<NamedField> fields;            ///< The temperature first.
    std::map<std::string, FrameArrays> arrays; ///< By `FieldQuantity::arrayName`.
};

/// Throws InputError unless the file is a frame whose arrays lie within `fileSize`.
FrameLayout readFrameLayout(const std::filesystem::path &path, std::int64_t fileSize);

} // namespace beamheat
