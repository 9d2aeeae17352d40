#include "measured/PictureFormats.h"

#include "measured/PictureDecoding.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include <netpbm/pgm.h>
#include <png.h>
#ifdef HAS_STB
#include <stb_image.h>
#endif

namespace beamheat {
namespace {

struct PngReader {
    std::string fault;
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, &fault,
        [](png_structp reader, png_const_charp cause) {
            *static_cast<std::string *>(png_get_error_ptr(reader)) = cause;
            std::longjmp(png_jmpbuf(reader), 1);
        },
        [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    template <typename Work>
    void run(Work work)
    {
        if (!survives(png_jmpbuf(png), work))
            refuseDamaged("PNG", fault);
    }
};

/// libnetpbm keeps its handling of faults in globals, so one thread at a time may use it.
template <typename Work>
void runNetpbm(Work work)
{
    static std::mutex guard;
    static std::string fault;
    const std::scoped_lock lock(guard);
    std::jmp_buf jump;
    pm_setusererrormsgfn([](const char *cause) { fault = cause; });
    pm_setjmpbuf(&jump);
    const bool survived = survives(jump, work);
    pm_setjmpbuf(nullptr);
    if (!survived)
        refuseDamaged("PGM", fault);
}

} // namespace

Picture decodePng(std::string_view bytes)
{
    using namespace std::string_view_literals;
    if (bytes.substr(0, bytes.find("IDAT")).find("\0\0\0\bacTL"sv) != std::string_view::npos)
        refuseStack("animated PNG");
    const Stream stream = streamOf(bytes);
    PngReader reader;
    png_structp png = reader.png;
    png_infop info = reader.info;
    reader.run([&] {
        png_init_io(png, stream.get());
        png_read_info(png, info);
        png_set_expand(png);
        png_set_strip_alpha(png);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });
    Picture picture;
    picture.resize(png_get_image_width(png, info), png_get_image_height(png, info));
    const std::size_t rowBytes = png_get_rowbytes(png, info);
    std::vector<png_byte> pixels(rowBytes * picture.height);
    std::vector<png_bytep> rows(picture.height);
    for (int row = 0; row < picture.height; ++row)
        rows[row] = &pixels[row * rowBytes];
    reader.run([&] { png_read_image(png, rows.data()); });

    const bool isWide = png_get_bit_depth(png, info) == 16;
    const int channels = png_get_channels(png, info);
    picture.fullScale = isWide ? 65535 : 255;
    const png_byte *next = pixels.data();
    for (float &pixel : picture.counts)
        for (int channel = 0; channel < channels; ++channel, next += isWide ? 2 : 1)
            addChannel(picture, pixel, isWide ? png_get_uint_16(next) : *next, channel);
    return picture;
}

Picture decodePgm(std::string_view bytes)
{
    // libnetpbm wants a space after the last number of a plain file.
    const std::string ended = std::string(bytes) + (bytes.starts_with("P2") ? "\n" : "");
    const Stream stream = streamOf(ended);
    int columns = 0;
    int rows = 0;
    int format = 0;
    gray fullScale = 0;
    runNetpbm([&] { pgm_readpgminit(stream.get(), &columns, &rows, &fullScale, &format); });
    Picture picture{.fullScale = fullScale};
    picture.resize(columns, rows);
    std::vector<gray> line(columns);
    for (int row = 0; row < rows && columns > 0; ++row) {
        runNetpbm([&] { pgm_readpgmrow(stream.get(), line.data(), columns, fullScale, format); });
        std::ranges::copy(line, &picture.at(0, row));
    }
    if (trimmed(std::string_view(ended).substr(ftell(stream.get())))
            .starts_with(bytes.substr(0, 2)))
        refuseStack("PGM");
    return picture;
}

#ifdef HAS_STB
Picture decodeBmp(std::string_view bytes)
{
    const auto refuse = [] {
        throw InputError("The BMP file is damaged, or of a kind that is not read. Save it without "
                         "compression, or as PNG.");
    };
    int columns = 0;
    int rows = 0;
    int stored = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc *>(bytes.data()),
                              static_cast<int>(bytes.size()), &columns, &rows, &stored) == 0)
        refuse();
    Picture picture{.fullScale = 255};
    picture.resize(columns, std::abs(std::int64_t{rows})); // Negative if the top row comes first.

    // stb takes what a file lacks for black, so only its asking for more shows the fault.
    struct Source {
        std::string_view rest;
        bool isCutShort = false;
    } source{bytes};
    const stbi_io_callbacks callbacks{
        [](void *from, char *to, int most) {
            Source &file = *static_cast<Source *>(from);
            file.isCutShort |= file.rest.empty();
            const std::size_t size = file.rest.copy(to, most);
            file.rest.remove_prefix(size);
            return static_cast<int>(size);
        },
        [](void *from, int size) {
            std::string_view &rest = static_cast<Source *>(from)->rest;
            rest.remove_prefix(std::min<std::size_t>(size, rest.size()));
        },
        [](void *from) { return static_cast<Source *>(from)->rest.empty() ? 1 : 0; }};
    constexpr int channels = 3;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &columns, &rows, &stored, channels),
        stbi_image_free);
    if (!pixels || columns != picture.width || rows != picture.height)
        refuse();
    if (source.isCutShort)
        refuseDamaged("BMP", "it ends before its last pixel");
    const stbi_uc *next = pixels.get();
    for (float &pixel : picture.counts)
        for (int channel = 0; channel < channels; ++channel)
            addChannel(picture, pixel, *next++, channel);
    return picture;
}
#else
Picture decodeBmp(std::string_view /*bytes*/)
{
    throw InputError("This solver was built without the library for BMP images (stb). Save the "
                     "image as PNG or TIFF.");
}
#endif

} // namespace beamheat
