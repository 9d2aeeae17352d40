#include "scene/SceneRenderer.h"

#include "scene/RenderWindow.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPainter>
#include <QtMath>

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCuller.h>
#include <vtkCullerCollection.h>
#include <vtkFloatArray.h>
#include <vtkIntArray.h>
#include <vtkLight.h>
#include <vtkLookupTable.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <numeric>

namespace beamheat {

namespace {

constexpr int largestTile = 2560; ///< Larger pictures are drawn in parts, to bound the memory.

QSurfaceFormat renderFormat()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

vtkSmartPointer<vtkFloatArray> vectorArray(const std::vector<QVector3D> &vectors)
{
    auto array = vtkSmartPointer<vtkFloatArray>::New();
    array->SetNumberOfComponents(3);
    array->SetNumberOfTuples(vtkIdType(vectors.size()));
    float *next = array->GetPointer(0);
    for (const QVector3D &vector : vectors)
        next = std::ranges::copy(std::array{vector.x(), vector.y(), vector.z()}, next).out;
    return array;
}

std::vector<int> inOrder(std::size_t count)
{
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

} // namespace

/// One kind of shape in the scene.
struct SceneProp {
    SceneProp()
    {
        actor->SetMapper(mapper);
        // Blended in the order they were added, which spares a pass over the whole picture.
        actor->ForceOpaqueOn();
    }

    /// Cells of 2 corners are lines, and of 3 triangles.
    vtkPointData &setShape(const std::vector<QVector3D> &positions, const std::vector<int> &corners,
                           int cornersOfCell)
    {
        vtkNew<vtkPoints> points;
        points->SetData(vectorArray(positions));
        vtkNew<vtkIntArray> connectivity;
        connectivity->SetNumberOfValues(vtkIdType(corners.size()));
        std::ranges::copy(corners, connectivity->GetPointer(0));
        vtkNew<vtkCellArray> cells;
        cells->SetData(cornersOfCell, connectivity);
        vtkNew<vtkPolyData> shape;
        shape->SetPoints(points);
        if (cornersOfCell == 2)
            shape->SetLines(cells);
        else
            shape->SetPolys(cells);
        mapper->SetInputData(shape);
        actor->SetVisibility(!corners.empty());
        return *shape->GetPointData();
    }

    void setColour(const QColor &colour)
    {
        actor->GetProperty()->SetColor(colour.redF(), colour.greenF(), colour.blueF());
        actor->GetProperty()->SetOpacity(colour.alphaF());
    }

    void setLines(const Segments &segments, const QColor &colour)
    {
        setShape(segments, inOrder(segments.size()), 2);
        setColour(colour);
    }

    vtkNew<vtkPolyDataMapper> mapper;
    vtkNew<vtkActor> actor;
};

std::shared_ptr<QOffscreenSurface> makeRenderSurface()
{
    auto surface = std::make_shared<QOffscreenSurface>();
    surface->setFormat(renderFormat());
    surface->create();
    return surface;
}

struct SceneRenderer::Private {
    void makeCurrent();
    void setSurface(const SceneContent &content, const Surface &surface);
    void setLight(const Light &light, const QColor &colour);
    void aim(const Projection &projection, const QRectF &part);
    QImage draw(QSize size);
    /// Where lines coincide, the first is seen.
    std::array<SceneProp *, 6> lines()
    {
        return {&arrows, &tracks, &layers, &edges, &ghost, &mesh};
    }

    QOffscreenSurface *target = nullptr;
    QOpenGLContext context;
    vtkNew<RenderWindow> window;
    vtkNew<vtkRenderer> renderer;
    vtkNew<vtkLookupTable> colours;
    SceneProp body;
    SceneProp mesh;
    SceneProp edges;
    SceneProp ghost;
    SceneProp layers;
    SceneProp tracks;
    SceneProp arrows;
    SceneProp beams;
    bool hasArrows = false;
    bool software = false;
    double reach = 1; ///< Of the scene from the origin.
};

void SceneRenderer::Private::makeCurrent()
{
    const bool usable = context.isValid() && target->isValid() && !context.isOpenGLES() &&
                        context.format().version() >= renderFormat().version();
    if (usable && context.makeCurrent(target))
        return;
    throw std::runtime_error(
        QCoreApplication::translate(
            "SceneRenderer",
            "The 3-D view needs OpenGL 3.2, which this display does not offer. Install your "
            "graphics driver, or Mesa (libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1.")
            .toStdString());
}

void SceneRenderer::Private::setSurface(const SceneContent &content, const Surface &surface)
{
    vtkPointData &data = body.setShape(surface.positions, surface.triangles, 3);
    data.SetNormals(vectorArray(surface.normals));
    const Interval range = content.style.range(content.values());
    vtkNew<vtkFloatArray> fractions;
    fractions->SetNumberOfValues(vtkIdType(surface.values.size()));
    std::ranges::transform(surface.values, fractions->GetPointer(0), [range](double value) {
        return float((value - range.from) / (range.to - range.from));
    });
    data.SetScalars(fractions);

    const QColor unheated = content.isDark() ? QColor(0x77828f) : QColor(0xc3ccd6);
    const vtkIdType count = colours->GetNumberOfTableValues();
    for (vtkIdType i = 0; i < count; ++i) {
        const double fraction = double(i) / double(count - 1);
        const QColor colour =
            content.solved ? colourAt(content.style.colourMap, fraction) : unheated;
        colours->SetTableValue(i, colour.redF(), colour.greenF(), colour.blueF());
    }
    // Temperatures are not shaded: their colours are read against the colour bar.
    const double shading = content.solved ? 0 : 0.45;
    body.actor->GetProperty()->SetAmbient(1 - shading);
    body.actor->GetProperty()->SetDiffuse(shading);
}

void SceneRenderer::Private::setLight(const Light &light, const QColor &colour)
{
    vtkNew<vtkUnsignedCharArray> tints;
    tints->SetNumberOfComponents(4);
    for (const float opacity : light.opacities)
        tints->InsertNextTuple4(colour.red(), colour.green(), colour.blue(), 255 * opacity);
    beams.setShape(light.positions, inOrder(light.positions.size()), 3).SetScalars(tints);
}

void SceneRenderer::Private::aim(const Projection &projection, const QRectF &part)
{
    const Camera &view = projection.camera();
    const QVector3D focus = projection.toScene(part.center());
    const QVector3D toward = view.towardEye();
    const QVector3D up = view.up();
    const double distance = reach + view.focus.length();
    vtkCamera &camera = *renderer->GetActiveCamera();
    camera.SetFocalPoint(focus.x(), focus.y(), focus.z());
    camera.SetPosition(focus.x() + 2 * distance * toward.x(), focus.y() + 2 * distance * toward.y(),
                       focus.z() + 2 * distance * toward.z());
    camera.SetViewUp(up.x(), up.y(), up.z());
    camera.SetClippingRange(distance, 5 * distance);
    camera.SetParallelScale(part.height() / 2 / projection.pixelsPerUnit());
    // Lines lie on the surface: a little nearer the eye they are not lost in it.
    const QVector3D lift = toward * float(std::max(2 / projection.pixelsPerUnit(), 8e-4));
    for (const SceneProp *prop : lines())
        prop->actor->SetPosition(lift.x(), lift.y(), lift.z());
    // The beams' glow is translucent, so it goes behind all else, where it tints only the paper.
    const QVector3D back = toward * float(-2 * distance);
    beams.actor->SetPosition(back.x(), back.y(), back.z());
    // Seen from nearly along the beam, an arrow would cover the spot that it points at.
    arrows.actor->SetVisibility(hasArrows && std::abs(view.elevation) < qDegreesToRadians(65.0));
}

QImage SceneRenderer::Private::draw(QSize size)
{
    window->SetSize(size.width(), size.height());
    window->Render();
    QImage image(size, QImage::Format_RGBA8888);
    if (image.isNull())
        throw std::bad_alloc();
    vtkNew<vtkUnsignedCharArray> pixels;
    pixels->SetNumberOfComponents(4);
    pixels->SetArray(image.bits(), image.sizeInBytes(), 1);
    window->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 1, pixels);
    return std::move(image).convertToFormat(QImage::Format_RGB32).mirrored();
}

SceneRenderer::SceneRenderer(QOffscreenSurface &surface) : m_private(std::make_unique<Private>())
{
    Private &parts = *m_private;
    parts.target = &surface;
    parts.context.setFormat(renderFormat());
    parts.context.create();
    parts.makeCurrent();

    RenderWindow &window = *parts.window;
    window.SetOwnContext(0);
    window.SetIsCurrent(true);
    window.SetSupportsOpenGL(1);
    window.SetFrameBlitModeToNoBlit();
    window.SetForceMaximumHardwareLineWidth(1); // Core profiles have no wide lines of their own.

    window.AddRenderer(parts.renderer);
    window.OpenGLInit();
    const QString device(
        reinterpret_cast<const char *>(parts.context.functions()->glGetString(GL_RENDERER)));
    parts.software = device.contains("llvmpipe") || device.contains("softpipe");

    vtkNew<vtkLight> lamp;
    lamp->SetLightTypeToCameraLight();
    lamp->SetPosition(0.25, 0.75, 0.6);
    parts.renderer->AddLight(lamp);
    parts.renderer->GetActiveCamera()->ParallelProjectionOn();
    // The culler would sort the props by distance.
    parts.renderer->RemoveCuller(parts.renderer->GetCullers()->GetLastItem());

    parts.colours->SetNumberOfTableValues(256);
    parts.body.mapper->SetLookupTable(parts.colours);
    parts.body.mapper->InterpolateScalarsBeforeMappingOn();
    parts.renderer->AddActor(parts.body.actor);
    for (const SceneProp *prop : parts.lines()) {
        prop->actor->GetProperty()->LightingOff();
        parts.renderer->AddActor(prop->actor);
    }
    parts.beams.actor->GetProperty()->LightingOff();
    parts.beams.actor->GetProperty()->BackfaceCullingOn(); // One wall, so the order is no matter.
    parts.renderer->AddActor(parts.beams.actor);
}

SceneRenderer::~SceneRenderer()
{
    if (m_private->context.makeCurrent(m_private->target))
        m_private->window->Finalize();
}

void SceneRenderer::setScene(const SceneContent &content, const SceneGeometry &geometry)
{
    Private &parts = *m_private;
    const QColor paper = content.paper;
    parts.renderer->SetBackground(paper.redF(), paper.greenF(), paper.blueF());
    parts.reach = 3 + geometry.placement.height();
    parts.setSurface(content, geometry.surface);

    // Lines are opaque and in none of the colour maps, so that none makes a temperature look like
    // another.
    const bool bare = !content.solved || content.settings.cut == Cut::Isosurfaces;
    const QColor faint = content.isDark() ? QColor(0xa9b4c8) : QColor(0x8794ad);
    const QColor pale(0xcdd3dc);
    const QColor laser(0x19d3c0);
    parts.mesh.setLines(geometry.mesh, pale);
    parts.edges.setLines(geometry.edges, content.solved ? pale : faint);
    parts.ghost.setLines(geometry.ghost, faint);
    parts.layers.setLines(geometry.layers, bare ? content.ink : QColor(Qt::white));
    parts.tracks.setLines(geometry.tracks, laser);
    parts.arrows.setLines(geometry.arrows, laser);
    parts.hasArrows = !geometry.arrows.empty();
    parts.setLight(geometry.light, laser);
}

bool SceneRenderer::isSoftware() const
{
    return m_private->software;
}

QImage SceneRenderer::render(const Projection &projection, QSize pixels, bool smoothEdges)
{
    Private &parts = *m_private;
    parts.makeCurrent();
    parts.window->SetMultiSamples(smoothEdges ? 4 : 0);
    const double density = pixels.height() / projection.size().height();
    for (const SceneProp *prop : parts.lines())
        prop->actor->GetProperty()->SetLineWidth(float(std::max(density, 1.0)));
    const auto drawPart = [&](const QRect &part) {
        parts.aim(projection, {QPointF(part.topLeft()) / density, QSizeF(part.size()) / density});
        return parts.draw(part.size());
    };
    if (pixels.width() <= largestTile && pixels.height() <= largestTile)
        return drawPart({{}, pixels});

    const auto tileLength = [](int length) { return length / (length / largestTile + 1) + 1; };
    const QSize tile(tileLength(pixels.width()), tileLength(pixels.height()));
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    QPainter painter(&image);
    for (int y = 0; y < pixels.height(); y += tile.height()) {
        for (int x = 0; x < pixels.width(); x += tile.width())
            painter.drawImage(x, y, drawPart({{x, y}, tile}));
    }
    painter.end();
    return image;
}

} // namespace beamheat
