#pragma once

#include "measured/Picture.h"

#include <csetjmp>
#include <cstdio>
#include <memory>
#include <string>

// What the readers of the image formats share.
namespace beamheat {

using Stream = std::unique_ptr<FILE, int (*)(FILE *)>;

Stream streamOf(std::string_view bytes);

[[noreturn]] void refuseDamaged(const std::string &format, const std::string &cause);
[[noreturn]] void refuseStack(const std::string &format);

/// Adds a channel to the mean of those before it.
inline void addChannel(Picture &picture, float &pixel, double count, int channel)
{
    picture.isColoured |= channel > 0 && count != pixel;
    pixel = static_cast<float>((double{pixel} * channel + count) / (channel + 1));
}

/// As a viewer shows it, given the orientation of TIFF and Exif: 1 to 8.
Picture upright(Picture stored, int orientation);

/// libpng, libjpeg and libnetpbm report a fault by a long jump. `work` may hold nothing that needs
/// destroying.
template <typename Work>
bool survives(std::jmp_buf &jump, Work work)
{
    if (setjmp(jump) != 0)
        return false;
    work();
    return true;
}

} // namespace beamheat
