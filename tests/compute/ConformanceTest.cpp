#include "support/Backends.h"
#include "support/Oclgrind.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <numbers>
#include <numeric>
#include <random>
#include <set>

using namespace beamheat;

/// What every backend must do, against sums written out here.
class ConformanceTest : public QObject
{
    Q_OBJECT

    static std::vector<double> noise(std::int64_t count)
    {
        std::mt19937 random(count);
        std::vector<double> values(count);
        for (double &value : values)
            value = std::uniform_real_distribution(-1.0, 1.0)(random);
        return values;
    }

    static void checkTransform(Backend &device, int sectors, int slices, bool inModes)
    {
        const int rings = 3;
        const std::int64_t width = ModeTransform::width(slices);
        const std::int64_t ringSize = std::int64_t{sectors} * slices;
        const std::vector<double> cells = noise((rings + 2) * ringSize);
        const std::vector<double> matrix = noise(slices * width);
        const Buffer field = device.upload(cells);
        const Buffer modes = device.allocate(rings * sectors * width);
        const Buffer scratch = device.allocate(rings * sectors * width);
        const auto transform = device.planTransform(
            {.rings = rings, .sectors = sectors, .slices = slices, .inModes = inModes});
        const auto cas = [&](int j, int m) {
            const double angle = 2 * std::numbers::pi * j * m / sectors;
            return inModes ? 1.0 * (j == m) : std::cos(angle) + std::sin(angle);
        };
        const double tolerance = 50 * device.epsilon() * static_cast<double>(ringSize * ringSize);

        transform->forward(field, device.upload(matrix), modes, scratch);
        std::vector<double> forward(rings * sectors * width);
        device.read(modes, 0, forward);
        for (std::int64_t n = 0; n < std::ssize(forward); ++n) {
            double sum = 0;
            for (int j = 0; j < sectors; ++j)
                for (int k = 0; k < slices; ++k)
                    sum += cells[(n / width / sectors + 1) * ringSize + j * slices + k] *
                           matrix[k * width + n % width] * cas(j, n / width % sectors);
            VERIFY_NEAR(forward[n], sum, tolerance / ringSize);
        }

        transform->backward(modes, device.upload(matrix), field, scratch);
        std::vector<double> back(cells.size());
        device.read(field, 0, back);
        for (std::int64_t n = 0; n < std::ssize(back); ++n) {
            const std::int64_t ring = n / ringSize - 1;
            double sum =
                ring < 0 || ring == rings ? cells[n] : 0; // The extra rings are left alone.
            for (int m = 0; ring >= 0 && ring < rings && m < sectors; ++m)
                for (int mode = 0; mode < width; ++mode)
                    sum += forward[(ring * sectors + m) * width + mode] *
                           matrix[mode * slices + n % slices] * cas(n / slices % sectors, m);
            VERIFY_NEAR(back[n], sum, tolerance);
        }
    }

    /// The solution for one mode, by Gaussian elimination. `links` has one more than there are
    /// rings.
    static std::vector<double> solveChain(std::span<const double> grounds,
                                          std::span<const double> links, std::vector<double> x)
    {
        std::vector<double> pivots;
        for (std::size_t i = 0; i < x.size(); ++i) {
            const double share = i == 0 ? 0 : links[i] / pivots.back();
            pivots.push_back(grounds[i] + links[i] + links[i + 1] - share * links[i]);
            x[i] += i == 0 ? 0 : share * x[i - 1];
        }
        for (std::size_t i = x.size(); i-- > 0;)
            x[i] = (x[i] + (i + 1 < x.size() ? links[i + 1] * x[i + 1] : 0)) / pivots[i];
        return x;
    }

    /// A rank that holds all but the first ring and the last.
    static void checkSlab(Backend &device, int rings, int sectors, std::int64_t width)
    {
        using namespace kernels;
        const std::int64_t plane = sectors * width;
        std::vector<double> links(rings + 3);
        for (int i = 1; i <= rings + 1; ++i)
            links[i] = 2 + std::sin(i);
        std::vector<double> records(rings * RingRecord + sectors);
        for (int i = 0; i < rings; ++i) {
            records[i * RingRecord + RingArea] = 0.001 * (i + 1);
            records[i * RingRecord + RingAround] = 0.01;
            records[i * RingRecord + RingInward] = links[i + 1];
            records[i * RingRecord + RingOutward] = links[i + 2];
        }
        std::iota(records.end() - sectors, records.end(), 0); // The turns.
        std::vector<double> rates(2 * width, 1);
        std::iota(rates.begin(), rates.begin() + width, 0);
        const double shift = 0.5;
        const std::vector<double> loads = noise((rings + 2) * plane);
        std::vector<std::vector<double>> exact;
        std::vector<double> known(2 * plane);
        for (std::int64_t mode = 0; mode < plane; ++mode) {
            std::vector<double> grounds(rings + 2, 1);
            std::vector<double> load(rings + 2);
            for (int i = 0; i < rings + 2; ++i)
                load[i] = loads[i * plane + mode];
            const std::int64_t turn = mode / width;
            for (int i = 1; i <= rings; ++i)
                grounds[i] = 0.01 * turn + 0.001 * i * (mode % width + shift);
            exact.push_back(solveChain(grounds, links, load));
            known[mode] = exact.back()[rings];
            known[plane + mode] = exact.back()[0];
        }

        const Shape shape{.rings = rings, .sectors = sectors};
        const Work work{(plane + ModeRun - 1) / ModeRun, rings * plane};
        const Buffer ringBuffer = device.upload(records);
        const Buffer rateBuffer = device.upload(rates);
        const Buffer modes = device.upload(std::span(loads).subspan(plane, rings * plane));
        const Buffer endBuffer = device.allocate(5 * plane);
        device.launch(Kernel::EliminateRings, work,
                      {shape, width, ringBuffer, rateBuffer, shift, 0.0, 0.0, modes, endBuffer});
        device.launch(Kernel::SolveRings, work,
                      {shape, width, ringBuffer, rateBuffer, shift, 0.0, 0.0, device.upload(known),
                       device.allocate(rings * plane), modes});
        std::vector<double> ends(5 * plane);
        device.read(endBuffer, 0, ends);
        std::vector<double> found(rings * plane);
        device.read(modes, 0, found);
        const double tolerance = 2000 * device.epsilon();
        for (std::int64_t mode = 0; mode < plane; ++mode) {
            const std::vector<double> &x = exact[mode];
            for (int i = 0; i < rings; ++i)
                VERIFY_NEAR(found[i * plane + mode], x[i + 1], tolerance);
            // The heat that leaves the slab at either end is that of its reduced network.
            const auto end = [&](int n) { return ends[n * plane + mode]; };
            const double across = end(1) * (x[0] - x[rings]);
            VERIFY_NEAR(across + end(2) - end(0) * x[rings],
                        links[rings + 1] * (x[rings] - x[rings + 1]), tolerance);
            VERIFY_NEAR(across + end(3) * x[0] - end(4), links[1] * (x[0] - x[1]), tolerance);
        }
    }

private slots:
    void transformsMatchDirectSums_data() { testing::addBackendRows(); }
    void transformsMatchDirectSums()
    {
        QFETCH(QString, backend);
        const auto device = testing::backendNamed(backend);
        for (const auto &[sectors, slices] : {std::pair{1, 1},
                                              {1, 37},
                                              {2, 4},
                                              {7, 3},
                                              {8, 19},
                                              {60, 2},
                                              {7, 62},
                                              {50, 5},
                                              {11, 2},
                                              {48, 3}})
            for (const bool inModes : {false, true})
                checkTransform(*device, sectors, slices, inModes);
    }

    void largeProductsMatchDirectSums_data() { testing::addBackendRows(); }
    void largeProductsMatchDirectSums()
    {
        QFETCH(QString, backend);
        std::set<std::string> launched;
        const auto device = testing::backendNamed(
            backend,
            {1, [&](const std::string &name, const LaunchShape &) { launched.insert(name); }});
        checkTransform(*device, 43, 33, true);
        QCOMPARE(launched.contains("multiplyInBlocks"), backend.startsWith("wide"));
    }

    void aSlabOfRingsMatchesElimination_data() { testing::addBackendRows(); }
    void aSlabOfRingsMatchesElimination()
    {
        QFETCH(QString, backend);
        const auto device = testing::backendNamed(backend);
        for (const auto &[rings, sectors, width] :
             {std::array{1, 3, 2}, {2, 1, 2}, {150, 1, 6}, {11, 23, 6}})
            checkSlab(*device, rings, sectors, width);
    }

    void equalExtremesGiveTheFirst_data() { testing::addBackendRows(); }
    void equalExtremesGiveTheFirst()
    {
        QFETCH(QString, backend);
        const auto device = testing::backendNamed(backend);
        const std::int64_t count = 1500;
        std::vector<double> values = noise(count);
        values[301] = values[513] = values[1400] = 2;
        values[700] = values[770] = values[1025] = -3;
        const Partials found = device->reduce(
            Kernel::FindExtremes, Work::flat(count),
            {std::int64_t{0}, count, count, std::int64_t{0}, device->upload(values)});
        QCOMPARE(std::vector(found.records.begin(), found.records.end()),
                 (std::vector<double>{2, 0, 301, -3, 0, 700}));
    }

    void oclgrindFindsNoFault_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QStringList>("device");
        QTest::newRow("narrow") << "narrow-double" << QStringList();
        QTest::newRow("wide") << "wide-single" << QStringList();
        QTest::newRow("small groups") << "wide-double" << QStringList{"--max-wgsize", "24"};
        QTest::newRow("little local memory")
            << "wide-single" << QStringList{"--local-mem-size", "4096"};
    }
    void oclgrindFindsNoFault()
    {
        NEEDS_OCLGRIND();
        QFETCH(QString, backend);
        QFETCH(QStringList, device);
        QStringList functions{"largeProductsMatchDirectSums", "aSlabOfRingsMatchesElimination",
                              "equalExtremesGiveTheFirst"};
        if (device.isEmpty())
            functions << "transformsMatchDirectSums";
        device << "--data-races" << "--uniform-writes" << "--check-api"
               << QCoreApplication::applicationFilePath() << "ConformanceTest";
        for (const QString &function : functions)
            device << function + ':' + backend;
        const auto run = testing::runProgram("oclgrind", device, {{"OCLGRIND_NUM_THREADS", "1"}});
        QCOMPARE(run.err, QString());
        QVERIFY2(run.status == 0, qPrintable(run.out));
    }

    void vectorOperationsKeepToTheirRange_data() { testing::addBackendRows(); }
    void vectorOperationsKeepToTheirRange()
    {
        QFETCH(QString, backend);
        const auto device = testing::backendNamed(backend);
        const std::int64_t first = 5;
        const std::int64_t count =
            40001; // Enough for several threads, and no whole number of rows.
        std::vector<double> values = noise(count + 10);
        values[2] = values[count + 7] = 100;
        const Buffer x = device->upload(values);
        const Buffer y = device->allocate(count + 10);
        device->launch(Kernel::Combine, Work::flat(count), {first, count, 3.0, x, -1.0, x, y});

        double squares = 0;
        double sum = 0;
        double largest = 0;
        for (const double value : std::span(values).subspan(first, count)) {
            squares += value * value;
            sum += value;
            largest = std::max(largest, std::abs(value));
        }
        const Partials partials =
            device->reduce(Kernel::DotProduct, Work::flat(count), {first, count, x, y});
        VERIFY_NEAR(partials.sum(0), 2 * squares, 100 * device->epsilon() * squares);
        VERIFY_NEAR(partials.sum(1), sum, device->epsilon() * count);
        VERIFY_NEAR(partials.max(2), 2 * largest, 8 * device->epsilon());
        device->read(y, 0, values);
        QCOMPARE(values[first - 1], 0.0);
        QCOMPARE(values[first + count], 0.0);
    }

    void indicesPastSinglePrecisionStayWhole_data() { testing::addBackendRows(); }
    void indicesPastSinglePrecisionStayWhole()
    {
        QFETCH(QString, backend);
        const auto device = testing::backendNamed(backend);
        const std::int64_t index = (std::int64_t{1} << 24) + 1;
        const Buffer x = device->allocate(index + 100);
        device->write(x, index, std::vector{7.0});
        const std::int64_t count = 50;
        const Partials found =
            device->reduce(Kernel::FindExtremes, Work::flat(count),
                           {std::int64_t{0}, count, std::int64_t{10}, index - 20, x});
        QCOMPARE(found.max(0), 7.0);
        std::size_t record = 0;
        while (found.records[record] != 7)
            record += kernels::PartialRecord;
        const std::vector digits{found.records[record + 1], found.records[record + 2]};
        QCOMPARE(digits, (std::vector{16.0, 1.0}));

        const Buffer out = device->allocate(1);
        device->launch(Kernel::Gather, Work::flat(1),
                       {std::int64_t{1}, device->upload(digits), x, out});
        std::vector<double> value(1);
        device->read(out, 0, value);
        QCOMPARE(value[0], 7.0);
    }
};

BEAMHEAT_TEST(ConformanceTest)
#include "ConformanceTest.moc"
