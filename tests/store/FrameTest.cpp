#include "MadeRun.h"
#include "store/FrameFields.h"
#include "store/ScalarField.h"
#include "support/Process.h"
#include "support/Testing.h"
#include "text/Errors.h"

#include <hdf5.h>

#include <future>

using namespace beamheat;
using namespace beamheat::testing;

class FrameTest : public QObject
{
    Q_OBJECT

    using Part = FrameWriter::Part;

    static std::vector<double> expected(Part part, const std::vector<int> &rings,
                                        const std::vector<int> &sectors,
                                        const std::vector<int> &depths)
    {
        std::vector<double> values;
        for (const int ring : rings)
            for (const int sector : sectors)
                for (const int depth : depths)
                    values.push_back(madeValue(part, ring, sector, depth));
        return values;
    }

    static bool matches(const FrameValues &values, const FrameSelection &at)
    {
        return values.cells == expected(Part::Cells, at.rings, at.sectors, at.slices) &&
               values.planes == expected(Part::Planes, at.rings, at.sectors, {0, 1, 2, 3, 4, 5}) &&
               values.bore == expected(Part::Bore, {0}, at.sectors, at.slices) &&
               values.rim == expected(Part::Rim, {0}, at.sectors, at.slices);
    }

    static FrameEvent oneFrame(const Scratch &scratch, int columns = 7)
    {
        RunWriter writer = startMadeRun(scratch.run);
        writeMadeFrame(writer, 0, madeMesh(), columns);
        return writer.state().frames.at(0);
    }

private slots:
    void readsWholeAndInPart()
    {
        const Scratch scratch;
        const FrameFile frame = openFrame(scratch.run, oneFrame(scratch), FrameCheck::Checksum);
        QVERIFY(frame.mesh() == madeMesh());
        QCOMPARE(frame.time(), 1.0);
        QCOMPARE(frame.initialTemperature(), 293.15);
        QVERIFY(matches(frame.read(), {{0, 1, 2, 3, 4}, {0, 1, 2, 3, 4, 5}, {0, 1, 2, 3}}));
        QVERIFY(matches(frame.read(FrameSelection::strided(frame.mesh(), {3, 2, 2})),
                        {{0, 2, 4}, {0, 3}, {0, 3}}));
        for (const FrameSelection &part :
             {FrameSelection{{4, 1}, {5, 2, 2}, {3}}, FrameSelection{{2}, {1}, {}}})
            QVERIFY(matches(frame.read(part), part));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, frame.read({{5}, {0}, {0}}));
    }

    void isPlainHdf5()
    {
        const Scratch scratch;
        const hid_t file =
            H5Fopen((scratch.run / oneFrame(scratch).file).c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
        const auto array = [&](const char *name) {
            const hid_t set = H5Dopen2(file, name, H5P_DEFAULT);
            std::vector<double> values(H5Dget_storage_size(set) / sizeof(double));
            H5Dread(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
            H5Dclose(set);
            return values;
        };
        const auto [rings, sectors, slices] = FrameSelection::whole(madeMesh());
        QCOMPARE(array("rise_K"), expected(Part::Cells, rings, sectors, slices));
        QCOMPARE(array("front_rise_K"), expected(Part::Planes, rings, sectors, {0}));
        QCOMPARE(array("back_rise_K"), expected(Part::Planes, rings, sectors, {1}));
        QCOMPARE(array("rim_rise_K"), expected(Part::Rim, {0}, sectors, slices));
        QCOMPARE(array("bore_rise_K"), expected(Part::Bore, {0}, sectors, slices));
        // [contact 1][front side][ring 2][sector 3]
        QCOMPARE(array("contact_rise_K").at(2 * 30 + 2 * 6 + 3), madeValue(Part::Planes, 2, 3, 4));
        H5Fclose(file);
    }

    void isTheSameFileFromAnyPieces()
    {
        const Scratch first;
        const Scratch second;
        const FrameEvent frame = oneFrame(first, 1);
        QTest::qSleep(1100); // HDF5 can stamp objects with the second.
        oneFrame(second, 1000);
        QCOMPARE(readFile(first.at(frame.file)), readFile(second.at(frame.file)));
    }

    void aFrameIsTheSameWhateverCameBeforeIt()
    {
        Mesh oneLayer = madeMesh(300, 700);
        oneLayer.contacts.clear();
        const Scratch together;
        RunWriter writer = startMadeRun(together.run);
        int index = 0;
        for (const Mesh &mesh : {madeMesh(), madeMesh(), madeMesh(1, 1), madeMesh(90, 40),
                                 madeMesh(90, 40), oneLayer, oneLayer}) {
            const Scratch alone;
            RunWriter fresh = startMadeRun(alone.run);
            writeMadeFrame(fresh, index, mesh, 5000);
            writeMadeFrame(writer, index, mesh, 1111);
            QCOMPARE(readFile(together.at(writer.state().frames.at(index).file)),
                     readFile(alone.at(fresh.state().frames.at(index).file)));
            ++index;
        }
    }

    void holdsAnyFieldOnUnequalSectors()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        Mesh mesh{{1, 2, 3}, 40, {0, 1}};
        for (int j = 0; j <= mesh.sectors; ++j)
            mesh.angularFaces.push_back(fullTurn * j / 40 + 0.5 * std::sin(fullTurn * j / 40) + 1);
        const NamedField stress{"stress", "Stress", "Pa", {"rr", "zz"}, "Made up"};
        FrameWriter frame = writer.beginFrame(0, 1, mesh);
        const auto fill = [&](double size) {
            for (const Part part :
                 {Part::Cells, Part::Cells, Part::Planes, Part::Planes, Part::Bore, Part::Rim})
                for (int j = 0; j < mesh.sectors; ++j)
                    frame.append(part, std::vector(part == Part::Planes ? 2 : 1,
                                                   size * std::cos((mesh.angularFaces[j] +
                                                                    mesh.angularFaces[j + 1]) /
                                                                   2)));
        };
        fill(1);
        frame.begin({stress, 0});
        QVERIFY_THROWS_EXCEPTION(std::logic_error, frame.commit());
        fill(1e6);
        frame.begin({stress, 1});
        fill(-3e6);
        writer.commit(frame);

        QVERIFY(writer.state().frames.at(0).peak <= 1);
        const FrameFile file = openFrame(scratch.run, writer.state().frames.at(0));
        QCOMPARE(file.mesh(), mesh);
        QCOMPARE(fieldsOf(file).back(), stress);
        const ScalarField rise(file);
        const ScalarField axial(file, {}, findQuantity(fieldsOf(file), "stress.zz").value());
        QCOMPARE(axial.quantity().arrayName(), "stress_zz_Pa");
        for (const double angle : {0.2, 1.0, 2.5, 4.0, 6.0}) {
            VERIFY_NEAR(rise.value({2, angle, 0.5}), std::cos(angle), 2e-3);
            VERIFY_NEAR(axial.value({2, angle, 0.5}), -3e6 * std::cos(angle), 6e3);
        }
    }

    void findsThePeakOnAFace()
    {
        const std::vector<std::pair<int, int>> sliceOfPlane{{0, 0}, {1, 3}, {2, 0},
                                                            {3, 1}, {4, 2}, {5, 3}};
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        for (const auto &[plane, slice] : sliceOfPlane) {
            FrameWriter frame = writer.beginFrame(plane, 0, madeMesh());
            std::vector<double> planes(5 * 6 * 6, 1.0);
            planes[(3 * 6 + 2) * 6 + plane] = 9;
            frame.append(Part::Cells, std::vector(5 * 6 * 4, 2.0));
            frame.append(Part::Planes, std::span(planes).first(12));
            frame.append(Part::Planes, std::span(planes).subspan(12));
            frame.append(Part::Bore, std::vector(6 * 4, -3.0));
            frame.append(Part::Rim, std::vector(6 * 4, 0.0));
            const FrameEvent event = frame.commit();
            QCOMPARE(event.peak, 9.0);
            QCOMPARE(event.minimum, -3.0);
            QCOMPARE(event.peakCell, (std::array{3, 2, slice}));
        }
    }

    void leavesNoFileOfAnUnfinishedFrame()
    {
        const Scratch scratch;
        RunWriter writer = startMadeRun(scratch.run);
        {
            FrameWriter frame = writer.beginFrame(0, 1, madeMesh());
            QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                     frame.append(Part::Cells, std::array{1.0, std::nan("")}));
            QVERIFY_THROWS_EXCEPTION(std::logic_error, writer.commit(frame));
        }
        QVERIFY(std::filesystem::is_empty(scratch.run / "frames"));
        QVERIFY(writer.state().frames.empty());
    }

    void refusesDamage()
    {
        const Scratch scratch;
        const FrameEvent frame = oneFrame(scratch);
        const QByteArray whole = readFile(scratch.at(frame.file));
        const auto refusal = [&](const QByteArray &bytes) {
            writeFile(scratch.at(frame.file), bytes);
            return thrown<InputError>([&] { openFrame(scratch.run, frame, FrameCheck::Checksum); });
        };
        QVERIFY(refusal(whole.chopped(1) + '?').contains("checksum"));
        QVERIFY(refusal(whole.chopped(8)).contains("bytes"));
        QVERIFY(thrown<InputError>([&] {
                    FrameFile(scratch.run / frame.file).read();
                }).contains("damaged"));
        QCOMPARE(refusal(whole), "");
    }

    void refusesANewerFormat()
    {
        const Scratch scratch;
        const std::filesystem::path path = scratch.run / oneFrame(scratch).file;
        const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT);
        const hid_t format = H5Aopen(file, "format", H5P_DEFAULT);
        const int newer = gradedFrameFormat + 1;
        H5Awrite(format, H5T_NATIVE_INT, &newer);
        H5Aclose(format);
        H5Fclose(file);
        QVERIFY(thrown<InputError>([&] { FrameFile(path).read(); }).contains("newer"));
    }

    void followsNoLinkOutOfTheFolder()
    {
        for (const bool wholeFolder : {false, true}) {
            const Scratch scratch;
            const FrameEvent frame = oneFrame(scratch);
            const std::filesystem::path moved = scratch.run / (wholeFolder ? "frames" : frame.file);
            std::filesystem::rename(moved, scratch.root / "outside");
            std::filesystem::create_symlink(scratch.root / "outside", moved);
            QVERIFY(
                thrown<InputError>([&] { openFrame(scratch.run, frame); }).contains("leads out"));
        }
    }

    void servesManyThreadsAndOutlivesItsFile()
    {
        const Scratch scratch;
        const FrameEvent event = oneFrame(scratch);
        const FrameFile shared = openFrame(scratch.run, event);
        const FrameSelection whole = FrameSelection::whole(shared.mesh());
        std::array<std::future<bool>, 4> readers;
        for (std::future<bool> &reader : readers) {
            reader = std::async(std::launch::async, [&] {
                bool right = true;
                for (int i = 0; i < 25; ++i)
                    right = right && matches(shared.read(), whole) &&
                            matches(openFrame(scratch.run, event).read(), whole);
                return right;
            });
        }
        for (std::future<bool> &reader : readers)
            QVERIFY(reader.get());
        std::filesystem::remove_all(scratch.run);
        QVERIFY(matches(shared.read(), whole));
        QVERIFY_THROWS_EXCEPTION(std::system_error, openFrame(scratch.run, event));
    }
};

BEAMHEAT_TEST(FrameTest)
#include "FrameTest.moc"
