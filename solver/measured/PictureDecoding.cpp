#include "measured/PictureDecoding.h"

#include "text/Errors.h"
#include "text/Text.h"

namespace beamheat {

Stream streamOf(std::string_view bytes)
{
    Stream stream(fmemopen(const_cast<char *>(bytes.data()), bytes.size(), "rb"), fclose);
    if (!stream)
        throw std::bad_alloc();
    return stream;
}

void refuseDamaged(const std::string &format, const std::string &cause)
{
    throw InputError("The " + format + " file is damaged or cut short (" + printable(cause) +
                     "). Save it again.");
}

void refuseStack(const std::string &format)
{
    throw InputError("The " + format + " file holds a stack of frames. Save one, or their mean.");
}

Picture upright(Picture stored, int orientation)
{
    if (orientation < 2 || orientation > 8)
        return stored;
    // The first stored pixel is at the top left, top right, bottom right or bottom left: from 1
    // with rows stored as rows, and from 5 with rows stored as columns.
    const int corner = (orientation - 1) % 4;
    const bool fromRight = corner == 1 || corner == 2;
    const bool fromBottom = corner >= 2;
    const bool isTransposed = orientation >= 5;
    Picture picture = stored;
    if (isTransposed)
        std::swap(picture.width, picture.height);
    for (int row = 0; row < picture.height; ++row) {
        for (int column = 0; column < picture.width; ++column) {
            const int across = fromRight ? picture.width - 1 - column : column;
            const int down = fromBottom ? picture.height - 1 - row : row;
            picture.at(column, row) =
                isTransposed ? stored.at(down, across) : stored.at(across, down);
        }
    }
    return picture;
}

} // namespace beamheat
