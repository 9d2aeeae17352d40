#include "measured/PictureDecoding.h"
#include "measured/PictureFormats.h"
#include "text/Errors.h"

#include <array>

#include <jpeglib.h>
// It needs the header above.
#include <jerror.h>
#include <libexif/exif-data.h>

namespace beamheat {
namespace {

struct JpegReader {
    jpeg_decompress_struct jpeg{};
    jpeg_error_mgr errors{};
    std::jmp_buf jump{};

    JpegReader()
    {
        jpeg.err = jpeg_std_error(&errors);
        jpeg.client_data = this;
        errors.error_exit = [](j_common_ptr reader) {
            std::longjmp(static_cast<JpegReader *>(reader->client_data)->jump, 1);
        };
        // After a mere warning, libjpeg makes up the pixels that it could not read.
        errors.emit_message = [](j_common_ptr reader, int level) {
            if (level < 0 && reader->err->msg_code != JWRN_JFIF_MAJOR)
                reader->err->error_exit(reader);
        };
    }
    ~JpegReader() { jpeg_destroy_decompress(&jpeg); }

    template <typename Work>
    void run(Work work)
    {
        if (survives(jump, work))
            return;
        std::array<char, JMSG_LENGTH_MAX> cause{};
        errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg), cause.data());
        refuseDamaged("JPEG", cause.data());
    }
};

int exifOrientation(const jpeg_decompress_struct &jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker; marker = marker->next) {
        const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
            exif_data_new_from_data(marker->data, marker->data_length), exif_data_unref);
        const ExifEntry *entry =
            exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
            return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    }
    return 1;
}

} // namespace

Picture decodeJpeg(std::string_view bytes)
{
    JpegReader reader;
    jpeg_decompress_struct &jpeg = reader.jpeg;
    reader.run([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char *>(bytes.data()), bytes.size());
        jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
    });
    if (jpeg.out_color_space != JCS_GRAYSCALE && jpeg.out_color_space != JCS_RGB)
        throw InputError("This kind of JPEG is not read. Save it in grey or RGB.");
    Picture picture{.fullScale = MAXJSAMPLE, .isLossy = true};
    picture.resize(jpeg.image_width, jpeg.image_height);
    reader.run([&] { jpeg_start_decompress(&jpeg); });
    const int channels = jpeg.output_components;
    std::vector<JSAMPLE> line(static_cast<std::size_t>(picture.width) * channels);
    for (int row = 0; row < picture.height; ++row) {
        JSAMPROW next = line.data();
        reader.run([&] { jpeg_read_scanlines(&jpeg, &next, 1); });
        for (int column = 0; column < picture.width; ++column)
            for (int channel = 0; channel < channels; ++channel)
                addChannel(picture, picture.at(column, row), *next++, channel);
    }
    return upright(std::move(picture), exifOrientation(jpeg));
}

} // namespace beamheat
