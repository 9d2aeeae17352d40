#include "Frames.h"

#include "measured/BeamImage.h"
#include "measured/TextTable.h"
#include "model/BeamFigures.h"
#include "model/BeamGeometry.h"

#include <png.h>
#include <tiffio.h>

class ImageTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_folder;

    CaseCheck check(const std::string &bytes, const QString &more = {}) const
    {
        m_folder.write("beam", bytes);
        return checkWith(withImage + more, m_folder.path());
    }

    std::string png(const Frame &frame) const
    {
        const std::filesystem::path path = m_folder.path() / "made.png";
        FILE *file = fopen(path.c_str(), "wb");
        png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, {}, {}, {});
        png_infop info = png_create_info_struct(writer);
        png_init_io(writer, file);
        png_set_IHDR(writer, info, frame.width, frame.height, frame.fullScale > 255 ? 16 : 8,
                     PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 0, 0);
        png_set_gAMA(writer, info, 0.45455); // Counts must not be bent by it.
        png_write_info(writer, info);
        std::string bytes = frame.bigEndian();
        for (std::size_t at = 0; at < bytes.size(); at += bytes.size() / frame.height)
            png_write_row(writer, reinterpret_cast<png_bytep>(&bytes[at]));
        png_write_end(writer, info);
        png_destroy_write_struct(&writer, &info);
        fclose(file);
        return readFile(path, 1 << 24);
    }

    template <typename Sample>
    std::string tiff(const Frame &frame, int samples, const char *mode) const
    {
        const std::filesystem::path path = m_folder.path() / "made.tif";
        TIFF *file = TIFFOpen(path.c_str(), mode);
        TIFFSetField(file, TIFFTAG_IMAGEWIDTH, frame.width);
        TIFFSetField(file, TIFFTAG_IMAGELENGTH, frame.height);
        TIFFSetField(file, TIFFTAG_ROWSPERSTRIP, 7);
        TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, samples);
        TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(Sample)));
        TIFFSetField(file, TIFFTAG_SAMPLEFORMAT,
                     std::is_integral_v<Sample> ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP);
        TIFFSetField(file, TIFFTAG_PHOTOMETRIC,
                     samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
        TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
        for (int y = 0; y < frame.height; ++y) {
            std::vector<Sample> row;
            for (int x = 0; x < frame.width; ++x)
                row.insert(row.end(), samples, frame.counts[y * frame.width + x]);
            TIFFWriteScanline(file, row.data(), y);
        }
        TIFFClose(file);
        return readFile(path, 1 << 24);
    }

    /// images/make wrote these with Pillow, tifffile and NumPy.
    static std::string saved(const std::string &name)
    {
        return readFile(BEAMHEAT_SOURCE_DIR "/tests/measured/images/" + name, 1 << 20);
    }

    /// The largest difference from the frame that images/make saves.
    static double missOf(const Picture &picture)
    {
        const Frame frame(22, 17, 255, 10, 0, gaussianSpot(200, {12, 7}, {5, 3.5}));
        double miss = picture.width == frame.width && picture.height == frame.height ? 0 : 1e9;
        for (std::size_t n = 0; n < std::min(frame.counts.size(), picture.counts.size()); ++n)
            miss = std::max<double>(miss, std::abs(picture.counts[n] - frame.counts[n]));
        return miss;
    }

private slots:
    void filesOfOtherProgramsGiveTheFrame()
    {
        std::vector<std::string> names{"grey.bmp",
                                       "rgb.bmp",
                                       "top-down.bmp",
                                       "u2.npy",
                                       "big-endian-i4.npy",
                                       "fortran-f8.npy",
                                       "f4-version-2.npy",
                                       "one-frame.npy",
                                       "rgb.npy",
                                       "thumbnail-first.tif",
                                       "thumbnail-unmarked.tif",
                                       "frame-nested.tif"};
        for (char orientation = '2'; orientation <= '8'; ++orientation)
            names.push_back(std::string("orientation-") + orientation + ".tif");
        for (const std::string &name : names) {
            const Picture picture = decodePicture(saved(name));
            QVERIFY2(missOf(picture) == 0 && !picture.isColoured && !picture.isLossy, name.c_str());
        }
        QVERIFY(decodePicture(saved("false-colour.bmp")).isColoured);
        QCOMPARE(decodePicture(saved("negative-i2.npy")).at(0, 0), -290.0F);
    }

    void aJpegIsReadAndWarnedOf()
    {
        for (const char *name :
             {"grey.jpg", "progressive-rgb.jpg", "orientation-6.jpg", "jpeg.tif"}) {
            // At a quality of 95 the coarsest step is 12, spread over a block of 8 by 8 pixels.
            QVERIFY2(missOf(decodePicture(saved(name))) <= 6, name);
            const CaseCheck found = check(saved(name));
            QVERIFY2(found.errors.empty(), describe(found.errors).c_str());
            VERIFY_HOLDS(describe(found.warnings), "JPEG is lossy");
        }
    }

    void aStackIsRefused()
    {
        const std::string pgm = Frame(8, 8, 255, 20, 0, gaussianSpot(9, {4, 4}, {2, 2})).pgm();
        for (const std::string &bytes :
             {saved("stack.tif"), saved("stack-on-one-page.tif"), saved("stack.npy"),
              saved("stack-last-axis.npy"), saved("stack.png"), saved("u2.npy") + saved("u2.npy"),
              pgm + pgm})
            VERIFY_HOLDS(refusalOf([&] { decodePicture(bytes); }), "stack of frames");
    }

    void aFileCutAnywhereIsRefused()
    {
        for (const char *name : {"grey.bmp", "rgb.bmp", "grey.jpg", "u2.npy", "stack.tif"}) {
            const std::string bytes = saved(name);
            for (std::size_t size = 0; size + 4 < bytes.size(); ++size)
                QVERIFY2(refusalOf([&] { decodePicture(bytes.substr(0, size)); }) !=
                             "(nothing was refused)",
                         qPrintable(QString("%1 at %2").arg(name).arg(size)));
        }
    }

    void everyFormatGivesTheSameCounts()
    {
        for (const int most : {255, 65535}) {
            const Frame frame(40, 30, most, most / 10.0, 2,
                              gaussianSpot(0.7 * most, {22, 13}, {6, 4}));
            std::string labelled;
            for (int x = 0; x < frame.width; ++x)
                labelled += ',' + std::to_string(x);
            for (int n = 0; n < std::ssize(frame.counts); ++n)
                labelled += (n % 40 == 0 ? '\n' + std::to_string(n / 40) : "") + ',' +
                            std::to_string(frame.counts[n]);
            int kind = 0;
            for (const std::string &bytes : {
                     frame.pgm(),
                     frame.pgmHeader("P2") + frame.text(" ", "\r\n"),
                     png(frame),
                     most == 255 ? tiff<std::uint8_t>(frame, 3, "w")
                                 : tiff<std::uint16_t>(frame, 1, "wb"),
                     tiff<float>(frame, 1, "w"),
                     frame.text(",", "\n"),
                     frame.text(" ", "\n"),
                     "\uFEFFCamera 7\r\nPixel size;5,5\r\nWidth;40\r\n\r\n" +
                         frame.text(",0;", ",0;\r\n"),
                     "Exposure (ms)\t12\n" + frame.text("\t", "\t\n"),
                     labelled,
                 }) {
                const Picture picture = decodePicture(bytes);
                QVERIFY2(picture.width == 40 && !picture.isColoured &&
                             std::ranges::equal(picture.counts, frame.counts),
                         qPrintable(QString::number(kind++)));
            }
        }
    }

    void offsetNoiseAndHotPixelsBiasNothing()
    {
        constexpr int seeds = 8;
        Point2 meanWidths;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Frame frame(200, 150, 4095, 900, 10, gaussianSpot(2000, {110.3, 70.6}, {24, 16}), seed);
            for (const auto &[x, y] : {std::pair{0, 0}, {1, 0}, {2, 0}, {60, 40}, {111, 70}})
                frame.at(x, y) = 4095;
            const CaseCheck found = check(frame.pgm());
            QCOMPARE(describe(found.errors) + describe(found.warnings), "");
            const Beam &beam = *found.beams[0];
            const BeamMeasurement &measured = beam.image->measurement;
            QCOMPARE(measured.mendedPixels, 5U);
            VERIFY_NEAR(measured.background, 900, 0.3);
            VERIFY_NEAR(measured.centroid.x, 110.3, 0.2);
            VERIFY_NEAR(measured.centroid.y, 70.6, 0.2);
            const double peak = 2 * 2 / (pi * 1.2e-3 * 0.8e-3);
            VERIFY_NEAR(beamFigures(beam).peakIrradiance, peak, 0.01 * peak);
            VERIFY_NEAR(beamFigures(beam).fwhm.x, 1.2e-3 * 1.17741, 0.01e-3);
            meanWidths.x += d4Sigma(beam).x / seeds;
            meanWidths.y += d4Sigma(beam).y / seeds;
        }
        VERIFY_NEAR(meanWidths.x, 2.4e-3, 0.01 * 2.4e-3);
        VERIFY_NEAR(meanWidths.y, 1.6e-3, 0.01 * 1.6e-3);
    }

    void widthsTurnWithTheImage()
    {
        // An ellipse whose long axis lies from +x toward +y is upright after a further 45 degrees.
        const auto spot = gaussianSpot(60000, {}, {12, 6});
        const Frame frame(90, 90, 65535, 0, 0, [&](double x, double y) {
            return spot((x + y - 90) / std::numbers::sqrt2, (y - x) / std::numbers::sqrt2);
        });
        const Point2 widths =
            d4Sigma(check(frame.pgm(), "; beam.0.rotation=45 deg").beams[0].value());
        VERIFY_NEAR(widths.x, 0.6e-3, 1e-6);
        VERIFY_NEAR(widths.y, 1.2e-3, 1e-6);
    }

    void doubtfulFramesAreWarnedOf()
    {
        const auto warnings = [&](int most, const std::function<double(double, double)> &light) {
            return describe(check(Frame(200, 160, most, 20, 1, light).text(",", "\n")).warnings);
        };
        VERIFY_HOLDS(warnings(255, gaussianSpot(300, {100, 80}, {15, 15})), "saturated");
        VERIFY_HOLDS(warnings(3000, gaussianSpot(4000, {100, 80}, {15, 15})), "saturated");
        VERIFY_HOLDS(warnings(255, gaussianSpot(200, {100, 12}, {15, 15})), "runs off the frame");
        const auto spot = gaussianSpot(150, {100, 80}, {50, 50});
        VERIFY_HOLDS(
            warnings(255, [&](double x, double y) { return spot(x, y) * (1 + 0.3 * std::sin(x)); }),
            "is smoothed");
    }

    void badFramesAreRefusedWithTheCause()
    {
        const Frame frame(40, 30, 255, 20, 2, gaussianSpot(200, {20, 15}, {5, 5}));
        const auto half = [](const std::string &bytes) {
            return bytes.substr(0, bytes.size() / 2);
        };
        const std::vector<std::pair<std::string, const char *>> rows{
            {half(png(frame)), "PNG file is damaged"},
            {half(frame.pgm()), "PGM file is damaged"},
            {half(tiff<std::uint8_t>(frame, 1, "w")), "TIFF file is damaged"},
            {"P5 60000 60000 255 ", "the limit"},
            {std::string("\xFF\xD8\xFF\xE0\0\x10JFIF", 10), "JPEG file is damaged"},
            {std::string("GIF89a\0\0", 8), "not a PNG, TIFF, PGM"},
            {replaced(saved("u2.npy"), "<u2", "<c8"), "type \"<c8\" is not read"},
            {replaced(saved("u2.npy"), "(17, 22), }     ", "(17, 9999999), }"), "the limit"},
            {frame.text(",", "\n") + "1,2,3\n", "Line 31, column 4 is empty"},
            {"1,2\n3,4\n", "needs 8 each way"},
            {Frame(40, 30, 255, 20, 2, [](double, double) { return 0; }).pgm(), "No beam"},
        };
        for (const auto &[bytes, cause] : rows)
            VERIFY_HOLDS(describe(check(bytes).errors), cause);
        VERIFY_HOLDS(describe(check(frame.pgm(), "; beam.0.image.pixel_size=").errors),
                     "pixel_size: This is missing");
        VERIFY_HOLDS(describe(check(frame.pgm(), "; beam.0.radius=1 mm").errors), "applies only");
    }
};

BEAMHEAT_TEST(ImageTest)
#include "ImageTest.moc"
