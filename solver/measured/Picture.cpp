#include "measured/Picture.h"

#include "measured/PictureFormats.h"
#include "measured/TextTable.h"
#include "text/Errors.h"
#include "text/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// Whether the values after the first rise evenly, as the numbers or positions of pixels do.
template <typename ValueAt>
bool isAxisLabels(int count, ValueAt valueAt)
{
    const double step = count < 8 ? 0 : valueAt(2) - valueAt(1);
    for (int n = 2; n < count; ++n)
        if (std::abs(valueAt(n) - valueAt(n - 1) - step) > 0.02 * std::abs(step))
            return false;
    return step != 0;
}

Picture withoutAxisLabels(const Picture &matrix)
{
    const int top = isAxisLabels(matrix.width, [&](int n) { return matrix.at(n, 0); }) ? 1 : 0;
    const int left = isAxisLabels(matrix.height, [&](int n) { return matrix.at(0, n); }) ? 1 : 0;
    Picture picture;
    picture.resize(matrix.width - left, matrix.height - top);
    for (int row = 0; row < picture.height; ++row)
        for (int column = 0; column < picture.width; ++column)
            picture.at(column, row) = matrix.at(column + left, row + top);
    return picture;
}

Picture decodeMatrix(std::string_view text)
{
    const TextTable table(text);
    std::vector<TableColumn> columns;
    for (std::size_t n = 1; n <= table.columnNames().size(); ++n)
        columns.push_back({.name = std::to_string(n), .mayBeEmpty = n == 1});
    Picture matrix{.width = static_cast<int>(columns.size())};
    std::size_t gapLine = 0;
    table.forEachRow(columns, [&](std::span<const double> row, std::size_t line) {
        if (matrix.counts.size() > limits::pixels)
            matrix.resize(matrix.width, matrix.height);
        if (std::isnan(row[0]) && (gapLine == 0 || matrix.height > 0))
            gapLine = line;
        matrix.counts.insert(matrix.counts.end(), row.begin(), row.end());
        ++matrix.height;
    });
    // Only the corner between a row and a column of labels may be empty.
    Picture picture = withoutAxisLabels(matrix);
    if (std::ranges::any_of(picture.counts, [](float count) { return std::isnan(count); }))
        throw InputError(fmt::format("Line {}, column 1 is empty. Fill it in.", gapLine));
    return picture;
}

Picture decodeByKind(std::string_view bytes)
{
    using namespace std::string_view_literals;
    if (bytes.starts_with("\x89PNG"))
        return decodePng(bytes);
    for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (bytes.starts_with(mark))
            return decodeTiff(bytes);
    if ((bytes.starts_with("P5") || bytes.starts_with("P2")) && bytes.find_first_of(" \t\r\n") == 2)
        return decodePgm(bytes);
    if (bytes.starts_with("\xFF\xD8\xFF"))
        return decodeJpeg(bytes);
    if (bytes.starts_with("\x93NUMPY"))
        return decodeNumpy(bytes);
    if (bytes.starts_with("PK\3\4"))
        throw InputError("This is an archive, such as .npz or .xlsx. Save the frame alone, as .npy "
                         "or as text.");
    const bool isBinary = bytes.substr(0, 4096).find('\0') != std::string_view::npos;
    if (isBinary && bytes.starts_with("BM"))
        return decodeBmp(bytes);
    if (isBinary)
        throw InputError("This is not a PNG, TIFF, PGM, BMP, JPEG or NumPy file, nor UTF-8 text. "
                         "Save the camera's raw counts as one of those.");
    return decodeMatrix(bytes);
}

} // namespace

void Picture::resize(std::size_t columns, std::size_t rows)
{
    if (columns > limits::pictureSide || rows > limits::pictureSide ||
        columns * rows > limits::pixels)
        throw InputError(fmt::format("The image has {} by {} pixels; the limit is {} in all and {} "
                                     "on a side. Crop it or bin it.",
                                     columns, rows, limits::pixels, limits::pictureSide));
    width = static_cast<int>(columns);
    height = static_cast<int>(rows);
    counts.assign(columns * rows, 0);
}

Picture decodePicture(std::string_view bytes)
{
    Picture picture = decodeByKind(bytes);
    if (std::min(picture.width, picture.height) < 8)
        throw InputError(fmt::format("The image has only {} by {} pixels, and needs 8 each way. A "
                                     "matrix has one line for each row of pixels.",
                                     picture.width, picture.height));
    const auto bad =
        std::ranges::find_if(picture.counts, [](float count) { return !(std::abs(count) < 1e30); });
    if (const auto index = bad - picture.counts.begin(); bad != picture.counts.end())
        throw InputError(fmt::format("The pixel in column {}, row {} (from 0) is not a number "
                                     "below 1e30. Mend it.",
                                     index % picture.width, index / picture.width));
    return picture;
}

} // namespace beamheat
