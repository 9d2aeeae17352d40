#include "platform/OnDemand.h"

#include <cstdio>

#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <netpbm/pgm.h>
#include <png.h>
#include <tiffio.h>
#ifdef HAS_STB
#include <stb_image.h>
#endif

[[maybe_unused]] static void loadFor(const char *file, const std::string &format,
                                     const std::string &package)
{
    beamheat::loadLibrary(file, format + " images",
                          "Install it (on Debian: " + package +
                              "), or save the image as .npy or as text.");
}

#ifdef PNG_LIBRARY
static void loadPng()
{
    loadFor(PNG_LIBRARY, "PNG", "libpng16-16");
}
BEAMHEAT_ON_DEMAND(loadPng, png_create_info_struct);
BEAMHEAT_ON_DEMAND(loadPng, png_create_read_struct);
BEAMHEAT_ON_DEMAND(loadPng, png_destroy_read_struct);
BEAMHEAT_ON_DEMAND(loadPng, png_get_bit_depth);
BEAMHEAT_ON_DEMAND(loadPng, png_get_channels);
BEAMHEAT_ON_DEMAND(loadPng, png_get_error_ptr);
BEAMHEAT_ON_DEMAND(loadPng, png_get_image_height);
BEAMHEAT_ON_DEMAND(loadPng, png_get_image_width);
BEAMHEAT_ON_DEMAND(loadPng, png_get_rowbytes);
BEAMHEAT_ON_DEMAND(loadPng, png_init_io);
BEAMHEAT_ON_DEMAND(loadPng, png_read_image);
BEAMHEAT_ON_DEMAND(loadPng, png_read_info);
BEAMHEAT_ON_DEMAND(loadPng, png_read_update_info);
BEAMHEAT_ON_DEMAND(loadPng, png_set_expand);
BEAMHEAT_ON_DEMAND(loadPng, png_set_interlace_handling);
BEAMHEAT_ON_DEMAND(loadPng, png_set_longjmp_fn);
BEAMHEAT_ON_DEMAND(loadPng, png_set_strip_alpha);
#endif

#ifdef TIFF_LIBRARY
static void loadTiff()
{
    loadFor(TIFF_LIBRARY, "TIFF", "libtiff6");
}
BEAMHEAT_ON_DEMAND(loadTiff, TIFFClientOpenExt);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFClose);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFComputeStrip);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFComputeTile);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFCurrentDirOffset);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFIsTiled);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFLastDirectory);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFOpenOptionsAlloc);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFOpenOptionsFree);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFOpenOptionsSetErrorHandlerExtR);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFOpenOptionsSetWarningHandlerExtR);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFReadDirectory);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFReadEncodedStrip);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFReadEncodedTile);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFSetSubDirectory);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFVGetField);
BEAMHEAT_ON_DEMAND(loadTiff, TIFFVGetFieldDefaulted);
#endif

#ifdef JPEG_LIBRARY
static void loadJpeg()
{
    loadFor(JPEG_LIBRARY, "JPEG", "libjpeg62-turbo");
}
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_CreateDecompress);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_destroy_decompress);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_mem_src);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_read_header);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_read_scanlines);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_save_markers);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_start_decompress);
BEAMHEAT_ON_DEMAND(loadJpeg, jpeg_std_error);
#endif

#ifdef EXIF_LIBRARY
static void loadExif()
{
    loadFor(EXIF_LIBRARY, "the orientation of JPEG", "libexif12");
}
BEAMHEAT_ON_DEMAND(loadExif, exif_content_get_entry);
BEAMHEAT_ON_DEMAND(loadExif, exif_data_get_byte_order);
BEAMHEAT_ON_DEMAND(loadExif, exif_data_new_from_data);
BEAMHEAT_ON_DEMAND(loadExif, exif_data_unref);
BEAMHEAT_ON_DEMAND(loadExif, exif_get_short);
#endif

#ifdef NETPBM_LIBRARY
static void loadNetpbm()
{
    loadFor(NETPBM_LIBRARY, "PGM", "libnetpbm11");
}
BEAMHEAT_ON_DEMAND(loadNetpbm, pgm_readpgminit);
BEAMHEAT_ON_DEMAND(loadNetpbm, pgm_readpgmrow);
BEAMHEAT_ON_DEMAND(loadNetpbm, pm_setjmpbuf);
BEAMHEAT_ON_DEMAND(loadNetpbm, pm_setusererrormsgfn);
#endif

#ifdef STB_LIBRARY
static void loadStb()
{
    loadFor(STB_LIBRARY, "BMP", "libstb0");
}
BEAMHEAT_ON_DEMAND(loadStb, stbi_image_free);
BEAMHEAT_ON_DEMAND(loadStb, stbi_info_from_memory);
BEAMHEAT_ON_DEMAND(loadStb, stbi_load_from_callbacks);
#endif
