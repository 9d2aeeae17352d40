#include "scene/SceneFiles.h"

#include "scene/Annotations.h"

#include <QFileInfo>
#include <QLocale>
#include <QXmlStreamWriter>
#include <QtMath>

#include <vtkCallbackCommand.h>
#include <vtkDoubleArray.h>
#include <vtkErrorCode.h>
#include <vtkExecutive.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkStructuredGrid.h>
#include <vtkXMLStructuredGridWriter.h>

namespace beamheat {

namespace {

QString numberedName(const char *stem, int number, const char *suffix)
{
    return QString::asprintf("%s_%04d.%s", stem, number, suffix);
}

QString numberedPattern(const char *stem, const char *suffix)
{
    return QString::asprintf("%s_[0-9][0-9][0-9][0-9].%s", stem, suffix);
}

/// The field's nodes, closed at θ = 0 and with enough angles to be round.
vtkSmartPointer<vtkStructuredGrid> structuredGrid(const TemperatureField &field)
{
    FieldGrid grid = wholeGrid(field);
    const double first = grid[1].front().position;
    const auto &angles = field.nodes(FieldAxis::Angle);
    const int parts = qCeil(48.0 / double(angles.size()));
    grid[1].clear();
    for (std::size_t step = 0; step <= angles.size() * parts; ++step) {
        const double turns = double(step % (angles.size() * parts)) / double(angles.size() * parts);
        grid[1].push_back(field.station(FieldAxis::Angle, first + 2 * M_PI * turns));
    }

    const vtkIdType count = std::ssize(grid[0]) * std::ssize(grid[1]) * std::ssize(grid[2]);
    vtkNew<vtkPoints> points;
    points->SetDataTypeToDouble();
    points->SetNumberOfPoints(count);
    vtkNew<vtkDoubleArray> temperatures;
    temperatures->SetName("temperature_K");
    temperatures->SetNumberOfValues(count);
    vtkNew<vtkDoubleArray> rises;
    rises->SetName("rise_K");
    rises->SetNumberOfValues(count);
    vtkIdType id = 0;
    for (const Station &axial : grid[2]) { // r fastest, then θ and z: cells of positive volume.
        for (const Station &angular : grid[1]) {
            const double cosine = std::cos(angular.position);
            const double sine = std::sin(angular.position);
            for (const Station &radial : grid[0]) {
                const double rise = field.rise(radial, angular, axial);
                points->SetPoint(id, radial.position * cosine, radial.position * sine,
                                 axial.position);
                temperatures->SetValue(id, field.initialTemperature() + rise);
                rises->SetValue(id++, rise);
            }
        }
    }
    auto structured = vtkSmartPointer<vtkStructuredGrid>::New();
    structured->SetDimensions(int(grid[0].size()), int(grid[1].size()), int(grid[2].size()));
    structured->SetPoints(points);
    structured->GetPointData()->SetScalars(temperatures);
    structured->GetPointData()->AddArray(rises);
    return structured;
}

void writeStructuredGrid(const QString &path, const TemperatureField &field)
{
    vtkNew<vtkXMLStructuredGridWriter> writer;
    writer->SetInputData(structuredGrid(field));
    writer->SetFileName(QFile::encodeName(path).constData());
    writer->SetHeaderTypeToUInt64();
    writer->SetCompressionLevel(1);
    writer->SetDataModeToBinary();      // ParaView 5.11 cannot parse appended data with expat 2.6.
    vtkNew<vtkCallbackCommand> silence; // Without an observer, VTK prints its errors.
    writer->AddObserver(vtkCommand::ErrorEvent, silence);
    writer->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, silence);
    if (writer->Write() == 0 || writer->GetErrorCode() != vtkErrorCode::NoError)
        failToSave(QFileInfo(path).fileName(),
                   vtkErrorCode::GetStringFromErrorCode(writer->GetErrorCode()));
}

} // namespace

QImage renderPicture(SceneRenderer &renderer, const SceneContent &content, const Camera &camera,
                     QSize size)
{
    constexpr QSizeF designSize(760, 480);
    const double density =
        std::min(size.width() / designSize.width(), size.height() / designSize.height());
    // Small pictures keep labels of a legible size for as long as there is room for them.
    const double legible = std::max(density, std::min(1.0, 1.7 * density));
    const SceneGeometry geometry(content);
    const Projection projection(camera, geometry.placement, QSizeF(size) / legible);
    renderer.setScene(content, geometry);
    QImage picture = renderer.render(projection, size);
    annotate(picture, content, geometry.placement, projection);
    return picture;
}

void saveAnimation(const QString &folder, SceneRenderer &renderer, const ShownRun &run,
                   SceneContent content, const Camera &camera, QSize size,
                   const ExportProgress &progress)
{
    FileSet files(folder);
    const int frames = int(run.frames.size());
    for (int frame = 0; frame < frames; ++frame) {
        content.field = std::make_shared<TemperatureField>(run.frameToDraw(frame));
        savePng(files.add(numberedName("frame", frame, "png")),
                renderPicture(renderer, content, camera, size));
        progress((frame + 1.0) / frames);
    }
    files.commit(animationSeries());
}

void saveForParaView(const QString &folder, const ShownRun &run, const std::vector<int> &frames,
                     const ExportProgress &progress)
{
    FileSet files(folder);
    QByteArray collection;
    QXmlStreamWriter xml(&collection);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("VTKFile");
    xml.writeAttribute("type", "Collection");
    xml.writeAttribute("version", "1.0");
    xml.writeStartElement("Collection");
    double done = 0;
    for (const int frame : frames) {
        const QString name = numberedName("temperature", frame, "vts");
        writeStructuredGrid(files.add(name), run.wholeFrame(frame));
        xml.writeEmptyElement("DataSet");
        xml.writeAttribute("timestep", QString::number(run.frames[frame].time, 'g',
                                                       QLocale::FloatingPointShortest));
        xml.writeAttribute("file", name);
        progress(++done / double(frames.size()));
    }
    xml.writeEndDocument();
    saveWhole(files.add("temperature.pvd"), [&](QIODevice &file) { file.write(collection); });
    files.commit(paraViewSeries());
}

QString animationSeries()
{
    return numberedPattern("frame", "png");
}

QString paraViewSeries()
{
    return numberedPattern("temperature", "vts");
}

} // namespace beamheat
