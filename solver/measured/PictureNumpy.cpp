#include "measured/PictureDecoding.h"
#include "measured/PictureFormats.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

// A .npy file is \x93NUMPY, two bytes of version, the length of a header, the header, and the
// numbers. The header is a Python literal: {'descr': '<u2', 'fortran_order': False, 'shape': (4,
// 6)}
namespace beamheat {
namespace {

struct NumpyType {
    char kind = 'u'; ///< Unsigned, integer or float.
    std::size_t size = 1;
    bool isBigEndian = false;

    std::uint64_t bitsAt(std::string_view bytes, std::size_t index) const
    {
        std::uint64_t bits = 0;
        for (std::size_t n = 0; n < size; ++n)
            bits = bits << 8 | static_cast<std::uint8_t>(
                                   bytes[index * size + (isBigEndian ? n : size - 1 - n)]);
        return bits;
    }

    double numberAt(std::string_view bytes, std::size_t index) const
    {
        const std::uint64_t bits = bitsAt(bytes, index);
        if (kind == 'f')
            return size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                             : std::bit_cast<double>(bits);
        const std::size_t spare = 64 - 8 * size;
        return kind == 'i' ? static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare)
                           : static_cast<double>(bits);
    }
};

/// Takes all that comes before the numbers, and gives the header without its spaces.
std::string takeNumpyHeader(std::string_view &bytes)
{
    constexpr std::size_t versionAt = 6;
    constexpr std::size_t lengthAt = 8;
    const NumpyType length{.size = bytes.size() > versionAt && bytes[versionAt] == 1 ? 2U : 4U};
    const std::size_t from = lengthAt + length.size;
    if (bytes.size() < from || bytes.size() - from < length.bitsAt(bytes.substr(lengthAt), 0))
        refuseDamaged("NumPy", "it ends within its header");
    const std::string_view header = bytes.substr(from, length.bitsAt(bytes.substr(lengthAt), 0));
    bytes.remove_prefix(from + header.size());
    return replaced(replaced(header, " ", ""), "\"", "'");
}

/// What follows `key` in the header, up to one of `ends`.
std::string_view numpyEntry(std::string_view header, std::string_view key, std::string_view ends)
{
    const std::size_t at = header.find(key);
    if (at == std::string_view::npos)
        refuseDamaged("NumPy", "its header is incomplete");
    header.remove_prefix(at + key.size());
    return header.substr(0, header.find_first_of(ends));
}

NumpyType numpyType(std::string_view header)
{
    const std::string description = replaced(numpyEntry(header, "'descr':", ",}"), "'", "");
    for (const std::string_view name : {"u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8"})
        if (description.size() == 3 && description.ends_with(name))
            return {name[0], static_cast<std::size_t>(name[1] - '0'), description[0] == '>'};
    throw InputError(fmt::format("A NumPy array of type {} is not read. Save integers, or floats "
                                 "of 32 or 64 bits.",
                                 inQuotes(description)));
}

/// Without the axes of length one, which change nothing.
std::vector<std::size_t> numpyShape(std::string_view header)
{
    std::vector<std::size_t> shape;
    // Python 2 wrote 480L.
    const std::string lengths = replaced(numpyEntry(header, "'shape':(", ")"), "L", "");
    for (std::string_view rest = lengths; !rest.empty();) {
        const std::string_view digits = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(rest.size(), digits.size() + 1));
        const std::optional<std::size_t> length = wholeNumber(digits);
        if (!length)
            refuseDamaged("NumPy", "its shape cannot be read");
        if (*length != 1)
            shape.push_back(*length);
    }
    return shape;
}

} // namespace

Picture decodeNumpy(std::string_view bytes)
{
    const std::string header = takeNumpyHeader(bytes);
    const NumpyType type = numpyType(header);
    const std::vector<std::size_t> shape = numpyShape(header);
    const bool byColumns = numpyEntry(header, "'fortran_order':", ",}") == "True";
    // Image libraries keep colours, and perhaps an opacity, as bytes along a last axis.
    const bool hasColours =
        shape.size() == 3 && type.kind == 'u' && type.size == 1 && (shape[2] == 3 || shape[2] == 4);
    if (shape.size() > 2 && !hasColours)
        refuseStack("NumPy");
    if (shape.size() < 2)
        throw InputError("The NumPy array is one row of numbers. Save it with the shape (rows, "
                         "columns).");
    Picture picture;
    picture.resize(shape[1], shape[0]);
    const std::size_t pixels = picture.counts.size();
    const std::size_t depth = hasColours ? shape[2] : 1;
    if (bytes.size() < pixels * depth * type.size)
        refuseDamaged("NumPy", "it ends before its last pixel");
    if (bytes.substr(pixels * depth * type.size).starts_with("\x93NUMPY"))
        refuseStack("NumPy");
    if (type.kind != 'f')
        picture.fullScale = std::exp2(8 * type.size - (type.kind == 'i' ? 1 : 0)) - 1;
    for (int row = 0; row < picture.height; ++row) {
        for (int column = 0; column < picture.width; ++column) {
            for (int channel = 0; channel < (hasColours ? 3 : 1); ++channel) {
                const std::size_t index = byColumns ? channel * pixels + column * shape[0] + row
                                                    : picture.index(column, row) * depth + channel;
                addChannel(picture, picture.at(column, row), type.numberAt(bytes, index), channel);
            }
        }
    }
    return picture;
}

} // namespace beamheat
