#include "measured/PictureDecoding.h"
#include "measured/PictureFormats.h"
#include "text/Errors.h"
#include "text/Limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstring>

#include <tiffio.h>

namespace beamheat {
namespace {

/// In place of TIFFGetField: a variadic function cannot be loaded on demand.
int getField(int (*get)(TIFF *, std::uint32_t, va_list), TIFF *tiff, std::uint32_t tag, ...)
{
    va_list values;
    va_start(values, tag);
    const int status = get(tiff, tag, values);
    va_end(values);
    return status;
}

class TiffReader
{
public:
    explicit TiffReader(std::string_view bytes) : m_stream(streamOf(bytes)), m_size(bytes.size())
    {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteFault, &m_fault);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteFault, nullptr);
        m_tiff.reset(TIFFClientOpenExt(
            "image", "rm", this,
            [](thandle_t self, void *to, tmsize_t size) -> tmsize_t {
                return fread(to, 1, size, file(self));
            },
            [](thandle_t, void *, tmsize_t) -> tmsize_t { return -1; },
            [](thandle_t self, toff_t offset, int whence) -> toff_t {
                return fseek(file(self), offset, whence) == 0 ? ftell(file(self)) : -1;
            },
            [](thandle_t) { return 0; },
            [](thandle_t self) -> toff_t { return static_cast<TiffReader *>(self)->m_size; },
            nullptr, nullptr, options.get()));
        if (!m_tiff)
            refuseDamaged("TIFF", m_fault);
    }

    Picture read()
    {
        chooseFrame();
        const int compression = tag<std::uint16_t>(TIFFTAG_COMPRESSION);
        Picture picture{.isLossy =
                            compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG};
        picture.resize(tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                       tag<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        m_bits = tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        m_format = tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        const int samples = tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        const int colours = tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
        const int channels = colours == PHOTOMETRIC_RGB ? 3 : 1;
        const bool isCounts =
            m_format == SAMPLEFORMAT_UINT && (m_bits == 8 || m_bits == 16 || m_bits == 32);
        if (colours > PHOTOMETRIC_RGB || samples < channels || samples > 4 ||
            !(isCounts || (m_format == SAMPLEFORMAT_IEEEFP && m_bits == 32)))
            throw InputError("This kind of TIFF is not read. Save it in grey or RGB, without a "
                             "palette, as unsigned 8, 16 or 32 bits or as 32-bit floats.");
        if (isCounts)
            picture.fullScale = std::exp2(m_bits) - 1;
        readBlocks(picture, samples, channels);
        if (colours == PHOTOMETRIC_MINISWHITE)
            for (float &count : picture.counts)
                count = static_cast<float>(picture.fullScale.value_or(0) - count);
        return upright(std::move(picture), tag<std::uint16_t>(TIFFTAG_ORIENTATION));
    }

private:
    struct Page {
        toff_t offset = 0;
        std::uint64_t pixels = 0;
        bool isAside = false; ///< Marked as a thumbnail or a mask.
    };

    /// Each page and those nested in it, where a camera may put the frame behind its thumbnail.
    std::vector<Page> listPages()
    {
        constexpr std::size_t mostPages = 64; // More than any frame has thumbnails.
        TIFF *tiff = m_tiff.get();
        std::vector<Page> pages;
        std::vector<toff_t> nested;
        const auto addPage = [&] {
            if (pages.size() == mostPages)
                refuseStack("TIFF");
            const std::uint32_t kind = tag<std::uint32_t>(TIFFTAG_SUBFILETYPE);
            pages.push_back({TIFFCurrentDirOffset(tiff),
                             std::uint64_t{tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH)} *
                                 tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                             (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0});
        };
        for (bool isLast = false; !isLast;) {
            addPage();
            std::uint16_t count = 0;
            const toff_t *offsets = nullptr;
            if (getField(TIFFVGetField, tiff, TIFFTAG_SUBIFD, &count, &offsets) != 0)
                nested.insert(nested.end(), offsets, offsets + count);
            isLast = TIFFLastDirectory(tiff) != 0;
            if (!isLast && TIFFReadDirectory(tiff) == 0)
                refuseDamaged("TIFF", m_fault);
        }
        for (const toff_t offset : nested)
            if (TIFFSetSubDirectory(tiff, offset) != 0)
                addPage();
        return pages;
    }

    /// Turns to the one page that is no thumbnail.
    void chooseFrame()
    {
        const std::vector<Page> pages = listPages();
        const Page &frame = *std::ranges::max_element(
            pages, {}, [](const Page &page) { return std::pair(!page.isAside, page.pixels); });
        // Not every program marks its thumbnail, which is at most half as wide and high.
        const auto isAnotherFrame = [&](const Page &page) {
            return &page != &frame && !page.isAside && page.pixels > frame.pixels / 4;
        };
        if (TIFFSetSubDirectory(m_tiff.get(), frame.offset) == 0)
            refuseDamaged("TIFF", m_fault);
        if (std::ranges::any_of(pages, isAnotherFrame) || framesOnPage() > 1)
            refuseStack("TIFF");
    }

    /// ImageJ may put a stack on one page, and count the frames in its description.
    long framesOnPage() const
    {
        const char *description = "";
        getField(TIFFVGetField, m_tiff.get(), TIFFTAG_IMAGEDESCRIPTION, &description);
        const char *key = "\nimages=";
        const char *count = std::strstr(description, key);
        return count ? std::strtol(count + std::strlen(key), nullptr, 10)
                     : tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH);
    }

    static FILE *file(thandle_t self) { return static_cast<TiffReader *>(self)->m_stream.get(); }

    static int noteFault(TIFF *, void *fault, const char *, const char *format, va_list arguments)
    {
        std::array<char, 200> text{};
        vsnprintf(text.data(), text.size(), format, arguments);
        if (fault)
            *static_cast<std::string *>(fault) = text.data();
        return 1;
    }

    template <typename Number>
    Number tag(std::uint32_t name) const
    {
        Number value = 1;
        getField(TIFFVGetFieldDefaulted, m_tiff.get(), name, &value);
        return value;
    }

    double sample(const std::vector<std::uint8_t> &block, std::size_t index) const
    {
        const auto as = [&](auto value) {
            std::memcpy(&value, &block[index * sizeof value], sizeof value);
            return static_cast<double>(value);
        };
        if (m_format == SAMPLEFORMAT_IEEEFP)
            return as(float{});
        return m_bits == 8 ? block[index] : m_bits == 16 ? as(std::uint16_t{}) : as(0U);
    }

    /// A strip is a tile as wide as the picture.
    void readBlocks(Picture &picture, int samples, int channels)
    {
        TIFF *tiff = m_tiff.get();
        const bool isTiled = TIFFIsTiled(tiff) != 0;
        const bool inPlanes = tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        const std::size_t width = picture.width;
        const std::size_t height = picture.height;
        const std::size_t across = isTiled ? tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
        const std::size_t down =
            isTiled ? tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                    : std::min<std::size_t>(tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
        if (across * down == 0 || across * down > limits::pixels)
            refuseDamaged("TIFF", "its tiles have an impossible size");
        const std::size_t stride = inPlanes ? 1 : samples;
        std::vector<std::uint8_t> block(across * down * stride * m_bits / 8);
        const auto load = [&](std::size_t left, std::size_t top, int plane) {
            const tmsize_t size =
                isTiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane),
                                              block.data(), std::ssize(block))
                        : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane),
                                               block.data(), std::ssize(block));
            if (size < 0)
                refuseDamaged("TIFF", m_fault);
        };
        const auto add = [&](std::size_t left, std::size_t top, int channel) {
            if (inPlanes || channel == 0)
                load(left, top, channel);
            for (std::size_t y = 0; y < std::min(down, height - top); ++y)
                for (std::size_t x = 0; x < std::min(across, width - left); ++x)
                    addChannel(picture, picture.at(left + x, top + y),
                               sample(block, (y * across + x) * stride + (inPlanes ? 0 : channel)),
                               channel);
        };
        for (std::size_t top = 0; top < height; top += down)
            for (std::size_t left = 0; left < width; left += across)
                for (int channel = 0; channel < channels; ++channel)
                    add(left, top, channel);
    }

    Stream m_stream;
    std::size_t m_size;
    std::string m_fault;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_tiff{nullptr, TIFFClose};
    int m_bits = 0;
    int m_format = 0;
};

} // namespace

Picture decodeTiff(std::string_view bytes)
{
    return TiffReader(bytes).read();
}

} // namespace beamheat
