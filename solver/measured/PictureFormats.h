#pragma once

#include "measured/Picture.h"

// Each reads a whole file through a library for its format, but for NumPy's: that is one line of
// text and then the numbers. Faults throw InputError.
namespace beamheat {

Picture decodePng(std::string_view bytes);
Picture decodeTiff(std::string_view bytes);
Picture decodePgm(std::string_view bytes);
Picture decodeBmp(std::string_view bytes);
Picture decodeJpeg(std::string_view bytes);
Picture decodeNumpy(std::string_view bytes);

} // namespace beamheat
