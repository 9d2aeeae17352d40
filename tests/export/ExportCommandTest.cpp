#include "ReadBack.h"
#include "display/ColourMap.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QXmlStreamReader>

#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkStructuredGrid.h>
#include <vtkXMLStructuredGridReader.h>

using namespace beamheat;
using namespace beamheat::testing;

class ExportCommandTest : public QObject
{
    Q_OBJECT

    static constexpr const char *program = BEAMHEAT_BIN_DIR "/beamheat";

    Finished exportRun(const QStringList &options, bool display = false) const
    {
        const Environment none{{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}};
        return runProgram(program, QStringList{"export", m_run.folder()} + options,
                          display ? Environment() : none);
    }
    QString path(const QString &name) const { return m_scratch->filePath(name); }
    QStringList files(const QString &folder = ".") const
    {
        return QDir(path(folder)).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    FormulaRun m_run{{.cells = {20, 48, 6}, .frames = 3, .title = "<b>$x^2$</b> θ"}};
    std::unique_ptr<QTemporaryDir> m_scratch;

private slots:
    void init() { m_scratch = std::make_unique<QTemporaryDir>(); }

    void csvHoldsEveryCellAndFace()
    {
        const Finished done = exportRun({"--csv", path("last.csv")});
        QVERIFY2(done.status == 0 && done.err.isEmpty(), qPrintable(done.err));
        auto rows = readFieldRows(path("last.csv"));
        QCOMPARE(rows.size(), (20 + 2) * 48 * (6 + 4));
        VERIFY_NEAR(largestRowError(rows, m_run, 3), 0, 0.01);
        // Only where two faces meet is a value not the frame's own.
        rows.removeIf([](const auto &row) { return row[0] == 0 || row[0] == FormulaRun::radius; });
        VERIFY_NEAR(largestRowError(rows, m_run, 3), 0, 1e-11);

        const Finished near = exportRun({"--csv", path("early.csv"), "--time", "1200 ms"});
        QVERIFY2(near.status == 0 && near.err.contains("the one at 1 s"), qPrintable(near.err));
        VERIFY_NEAR(largestRowError(readFieldRows(path("early.csv")), m_run, 1), 0, 0.01);
    }

    void anotherFieldComesAfterTheTemperature()
    {
        const Finished done =
            exportRun({"--csv", path("flux.csv"), "--vtk", path("flux"), "--field", "Heat_Flux.Z"});
        QVERIFY2(done.status == 0 && done.err.contains("no error estimate"), qPrintable(done.err));
        const auto rows = readNumberRows(
            path("flux.csv"), "r_m,theta_deg,x_m,y_m,z_m,temperature_K,rise_K,heat_flux_W_m2,heat_"
                              "flux_r_W_m2,heat_flux_theta_W_m2,heat_flux_z_W_m2");
        QCOMPARE(rows.size(), (20 + 2) * 48 * (6 + 4));
        for (const QList<double> &row : rows) { // k is 1, and the rise falls by e in 1 mm.
            VERIFY_NEAR(row[10], row[6] / 1e-3, 0.03 * 40e3);
            VERIFY_NEAR(row[7], std::hypot(row[8], row[9], row[10]), 1e-6);
        }

        vtkNew<vtkXMLStructuredGridReader> reader;
        reader->SetFileName(qPrintable(path("flux/temperature_0002.vts")));
        reader->Update();
        vtkStructuredGrid &grid = *reader->GetOutput();
        vtkDataArray *flux = grid.GetPointData()->GetArray("heat_flux_W_m2");
        QVERIFY(flux && flux->GetNumberOfComponents() == 3 && grid.GetNumberOfPoints() > 1000);
        for (vtkIdType n = 0; n < grid.GetNumberOfPoints();
             ++n) { // Away from the spot at x = 5 mm.
            const double perLength =
                2 * grid.GetPointData()->GetArray("rise_K")->GetTuple1(n) / 4e-6;
            VERIFY_NEAR(flux->GetComponent(n, 0), perLength * (grid.GetPoint(n)[0] - 5e-3),
                        0.03 * 40e3);
            VERIFY_NEAR(flux->GetComponent(n, 1), perLength * grid.GetPoint(n)[1], 0.03 * 40e3);
        }

        QCOMPARE(exportRun({"--image", path("flux.png"), "--field", "heat_flux"}, true).status, 0);
        QCOMPARE(exportRun({"--image", path("rise.png")}, true).status, 0);
        QVERIFY(QImage(path("flux.png")) != QImage(path("rise.png")));
        const Finished unknown = exportRun({"--csv", path("none.csv"), "--field", "stress"});
        QVERIFY2(unknown.status == 2 && unknown.err.contains("heat_flux.theta"),
                 qPrintable(unknown.err));
    }

    void vtkReadsBack()
    {
        QCOMPARE(exportRun({"--vtk", path("a/b")}).status, 0);
        QCOMPARE(files("a/b"), QStringList({"temperature.pvd", "temperature_0000.vts",
                                            "temperature_0001.vts", "temperature_0002.vts"}));
        QVERIFY(readFile(path("a/b/temperature.pvd"))
                    .contains(R"(<DataSet timestep="2" file="temperature_0001.vts"/>)"));
        // Well-formed XML with the data inline, which is all that some builds of ParaView can read.
        QXmlStreamReader xml(readFile(path("a/b/temperature_0001.vts")));
        QStringList formats;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"DataArray")
                formats << xml.attributes().value("format").toString();
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(formats, QStringList(3, "binary"));

        vtkNew<vtkXMLStructuredGridReader> reader;
        reader->SetFileName(qPrintable(path("a/b/temperature_0001.vts")));
        reader->Update();
        vtkStructuredGrid &grid = *reader->GetOutput();
        const int radii = 20 + 2;
        const int angles = 48 + 1;
        QCOMPARE(grid.GetNumberOfPoints(), radii * angles * (6 + 4));
        for (vtkIdType id = 0; id < grid.GetNumberOfPoints(); ++id) {
            std::array<double, 3> at{};
            grid.GetPoint(id, at.data());
            const double rise = m_run.rise({at[0], at[1]}, at[2], 2, id / radii / angles > 2);
            VERIFY_NEAR(grid.GetPointData()->GetArray("rise_K")->GetTuple1(id), rise, 0.01);
            VERIFY_NEAR(grid.GetPointData()->GetArray("temperature_K")->GetTuple1(id),
                        293.15 + rise, 0.01);
        }
        const double firstY = grid.GetPoint(radii - 1)[1];
        QVERIFY(grid.GetPoint(radii * angles - 1)[1] == firstY); // The ring is closed.

        writeFile(path("a/b/notes.txt"), "mine");
        QCOMPARE(exportRun({"--vtk", path("a/b"), "--time", "1"}).status, 0);
        QCOMPARE(files("a/b"),
                 QStringList({"notes.txt", "temperature.pvd", "temperature_0000.vts"}));
    }

    void imagesLookAlikeAtEverySize()
    {
        const auto picture = [&](const QString &size) {
            const Finished done = exportRun({"--image", path("view.png"), "--size", size}, true);
            return done.status == 0 ? QImage(path("view.png")) : QImage();
        };
        const QImage small = picture("960x540");
        QCOMPARE(small.size(), QSize(960, 540));
        QVERIFY(shareOfColour(small, colourAt(ColourMap::Plasma, 0)) > 0.15);
        QVERIFY(shareOfColour(small, colourAt(ColourMap::Plasma, 0.9)) > 5e-4);

        const QImage large = picture("7680x4320"); // Drawn in tiles.
        QCOMPARE(large.size(), QSize(7680, 4320));
        const auto shrunk = [](const QImage &image) {
            return image.scaled(120, 68, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        const QImage a = shrunk(small);
        const QImage b = shrunk(large);
        for (int y = 0; y < a.height(); ++y) {
            for (int x = 0; x < a.width(); ++x)
                VERIFY_NEAR(qGray(a.pixel(x, y)), qGray(b.pixel(x, y)), 35);
        }
    }

    void anImageSaysWhatItLacks()
    {
        const Finished blind = exportRun({"--image", path("view.png")});
        QVERIFY2(blind.status == 1 && blind.err.contains("xvfb-run"), qPrintable(blind.err));
        const Finished plain =
            runProgram(program, {"export", m_run.folder(), "--image", path("a.png")},
                       {{"QT_XCB_GL_INTEGRATION", "none"}});
        QVERIFY2(plain.status == 1 && plain.err.contains("OpenGL 3.2"), qPrintable(plain.err));
        QCOMPARE(files(), QStringList());
    }

    void badUsageIsStatusTwoAndWritesNothing()
    {
        const QString csv = path("a.csv");
        const QList<std::pair<QStringList, QString>> mistakes{
            {{}, "nothing to export"},
            {{"--cvs", csv}, "cvs"},
            {{"--csv"}, "--csv"},
            {{"--csv", csv, "--csv", csv}, "one value"},
            {{"--csv", csv, "other"}, "one run folder"},
            {{"--csv", csv, "--time", "9"}, "lasts 3 s"},
            {{"--csv", csv, "--time", "2 mm"}, "--time"},
            {{"--csv", csv, "--size", "800x600"}, "--image"},
            {{"--csv", path("no/a.csv")}, "does not exist"},
            {{"--csv", m_run.folder() + "/./history.csv"}, "belongs to the run"},
            {{"--image", path("a.jpg")}, ".png"},
            {{"--image", path("a.png"), "--size", "9000x100"}, "8192"}};
        for (const auto &[options, cause] : mistakes) {
            const Finished refused = exportRun(options);
            QVERIFY2(refused.status == 2 && refused.err.contains(cause), qPrintable(refused.err));
        }
        const Finished noRun = runProgram(program, {"export", path("."), "--csv", csv});
        QVERIFY(noRun.status == 2 && noRun.err.contains("not a run folder"));
        QCOMPARE(files(), QStringList());
        QVERIFY(exportRun({"--help"}).out.contains("--vtk <DIR>"));
    }

    void aDamagedRunIsNotExported()
    {
        const FormulaRun run({.cells = {20, 48, 6}, .frames = 2});
        const auto verifyRefused = [&](const QString &cause) {
            for (const QStringList &option : {QStringList{"--csv", path("a.csv")},
                                              {"--vtk", path(".")},
                                              {"--image", path("a.png")}}) {
                const Finished refused =
                    runProgram(program, QStringList{"export", run.folder()} + option);
                QVERIFY2(refused.status == 2 && refused.err.contains(cause),
                         qPrintable(refused.err));
            }
            QCOMPARE(files(), QStringList());
        };
        const QString frame =
            QDir(run.folder() + "/frames").entryInfoList(QDir::Files).last().filePath();
        QByteArray bytes = readFile(frame);
        bytes[bytes.size() / 2] = char(bytes[bytes.size() / 2] ^ 1);
        writeFile(frame, bytes);
        verifyRefused("checksum");

        const QString events = run.folder() + "/events.jsonl";
        bytes = readFile(events);
        writeFile(events, bytes.replace(bytes.lastIndexOf("\"frame\""), 7, "\"frime\""));
        verifyRefused("1 of the run's 2 frames");
    }

    void aFullDiskLeavesTheOldFiles()
    {
        writeFile(path("old.csv"), "old");
        writeFile(path("temperature_0000.vts"), "old");
        for (const QStringList &option :
             {QStringList{"--csv", path("old.csv")}, {"--vtk", path(".")}}) {
            const Finished failed =
                runProgram("bash", QStringList{"-c", R"(trap '' XFSZ; ulimit -f 8; exec "$@")", "-",
                                               program, "export", m_run.folder()} +
                                       option);
            QVERIFY2(failed.status == 1 && failed.err.contains("cannot write"),
                     qPrintable(failed.err));
        }
        QCOMPARE(files(), QStringList({"old.csv", "temperature_0000.vts"}));
        QCOMPARE(readFile(path("old.csv")), "old");
        QCOMPARE(readFile(path("temperature_0000.vts")), "old");
    }
};

BEAMHEAT_TEST(ExportCommandTest)
#include "ExportCommandTest.moc"
