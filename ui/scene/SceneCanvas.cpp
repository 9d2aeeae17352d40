#include "scene/SceneCanvas.h"

#include "scene/Annotations.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QtMath>

namespace beamheat {

SceneCanvas::SceneCanvas(QWidget *parent) : QWidget(parent)
{
    setObjectName("sceneCanvas");
    setAccessibleName(tr("3-D view"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(300, 160);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_smoothing.setSingleShot(true);
    connect(&m_smoothing, &QTimer::timeout, this, &SceneCanvas::finishPicture);
}

void SceneCanvas::setContent(SceneContent content)
{
    // A pan or zoom was of another part of the sample, and could leave this one out of sight.
    if (content.zoomed != m_content.zoomed) {
        m_camera.focus = {};
        m_camera.zoom = 1;
    }
    m_content = std::move(content);
    m_placement = m_content.field ? Placement(m_content) : Placement();
    m_contentIsNew = true;
    update();
}

void SceneCanvas::resetCamera()
{
    m_camera = Camera::facing(m_placement);
    m_cameraIsUsers = false;
    m_pictureIsStale = true;
    update();
}

void SceneCanvas::keepCutInSight()
{
    const double turn = Camera::facing(m_placement).azimuth - m_camera.azimuth;
    if (!m_cameraIsUsers && std::abs(std::remainder(turn, 2 * M_PI)) > qDegreesToRadians(35.0))
        resetCamera();
}

Projection SceneCanvas::projection() const
{
    return {m_camera, m_placement, size()};
}

QString SceneCanvas::openGlProblem()
{
    if (!m_surface) {
        m_surface = makeRenderSurface();
        try {
            m_renderer = std::make_unique<SceneRenderer>(*m_surface);
        } catch (const std::exception &error) {
            m_problem = QString::fromUtf8(error.what());
        }
    }
    return m_problem;
}

void SceneCanvas::finishPicture()
{
    m_pictureIsStale = true;
    redraw(true);
    update();
}

void SceneCanvas::expectNewContent()
{
    if (m_smoothing.isActive())
        m_smoothing.start(std::chrono::seconds(1));
}

void SceneCanvas::redraw(bool smoothEdges)
{
    const QSize pixels = size() * devicePixelRatio();
    if (!openGlProblem().isEmpty() || !m_content.field ||
        (!m_contentIsNew && !m_pictureIsStale && m_picture.size() == pixels))
        return;
    smoothEdges |= !m_renderer->isSoftware();
    smoothEdges ? m_smoothing.stop() : m_smoothing.start(std::chrono::milliseconds(300));
    const bool isNew = std::exchange(m_contentIsNew, false);
    m_pictureIsStale = false;
    try {
        if (isNew) {
            m_geometry = SceneGeometry(m_content);
            m_renderer->setScene(m_content, m_geometry);
        }
        m_picture = m_renderer->render(projection(), pixels, smoothEdges);
    } catch (const std::exception &error) {
        m_problem = QString::fromUtf8(error.what());
        return;
    }
    annotate(m_picture, m_content, m_placement, projection());
    if (isNew) { // Once the painting is over, so that listeners may do as they like.
        QMetaObject::invokeMethod(
            this,
            [this] {
                hoverAt(m_pointer);
                emit pictureDrawn();
            },
            Qt::QueuedConnection);
    }
}

void SceneCanvas::paintEvent(QPaintEvent * /*event*/)
{
    redraw(false);
    QPainter painter(this);
    if (m_problem.isEmpty() && m_content.field) {
        painter.drawImage(rect(), m_picture);
        drawReadout(painter);
        return;
    }
    painter.fillRect(rect(), palette().base());
    if (!m_problem.isEmpty()) {
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_problem + "\n\n" + tr("Solving and the plots work without it."));
    }
}

void SceneCanvas::drawReadout(QPainter &painter) const
{
    if (m_readout.isEmpty() || !m_pointer)
        return;
    QRect box = fontMetrics().boundingRect(QRect(), 0, m_readout).adjusted(0, 0, 14, 8);
    box.moveTopLeft(m_pointer->toPoint() + QPoint(16, 16));
    box.moveRight(std::min(box.right(), width() - 4));
    if (box.bottom() > height() - 4)
        box.moveBottom(qRound(m_pointer->y()) - 12);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(palette().window());
    painter.drawRoundedRect(QRectF(box).translated(0.5, 0.5), 4, 4);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(box.adjusted(7, 4, 0, 0), m_readout);
}

void SceneCanvas::hoverAt(std::optional<QPointF> point)
{
    m_pointer = point;
    const auto found =
        point && m_content.field ? m_geometry.pick(projection(), *point) : std::nullopt;
    QStringList lines;
    if (found && m_content.solved) {
        const ScalarField &field = m_content.values();
        lines << formatValue(field.value(*found), field, m_content.style.unit);
    }
    if (found)
        lines << formatPoint(*found);
    setCursor(found ? Qt::CrossCursor : Qt::ArrowCursor);
    const QString readout = lines.join('\n');
    if (!readout.isEmpty() || !m_readout.isEmpty())
        update();
    if (std::exchange(m_readout, readout) != readout)
        emit hovered(lines.join(tr(" at ")));
}

void SceneCanvas::cameraMoved()
{
    m_cameraIsUsers = true;
    m_pictureIsStale = true;
    hoverAt({});
    update();
}

void SceneCanvas::turn(QPointF drag)
{
    constexpr double radiansPerPixel = 0.008;
    m_camera.azimuth -= radiansPerPixel * drag.x();
    m_camera.elevation =
        std::clamp(m_camera.elevation + radiansPerPixel * drag.y(), -M_PI / 2, M_PI / 2);
    cameraMoved();
}

void SceneCanvas::pan(QPointF drag)
{
    const Projection view = projection();
    m_camera.focus += view.toScene({}) - view.toScene(drag);
    cameraMoved();
}

void SceneCanvas::zoomAbout(QPointF point, double factor)
{
    const QVector3D before = projection().toScene(point);
    m_camera.zoom = std::clamp(m_camera.zoom * factor, 0.2, 500.0);
    m_camera.focus += before - projection().toScene(point);
    cameraMoved();
}

void SceneCanvas::mousePressEvent(QMouseEvent *event)
{
    m_lastPress = event->position();
    // The second press of a double click is not another probe.
    m_dragging = event->type() == QEvent::MouseButtonDblClick;
}

void SceneCanvas::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons() == Qt::NoButton) {
        hoverAt(event->position());
        return;
    }
    const QPointF drag = event->position() - m_lastPress;
    m_dragging |= drag.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (!m_dragging)
        return;
    m_lastPress = event->position();
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier))
        turn(drag);
    else
        pan(drag);
}

void SceneCanvas::mouseReleaseEvent(QMouseEvent *event)
{
    if (m_dragging || event->button() != Qt::LeftButton || !m_content.field)
        return;
    if (const auto found = m_geometry.pick(projection(), event->position()))
        emit clicked(*found);
}

void SceneCanvas::wheelEvent(QWheelEvent *event)
{
    zoomAbout(event->position(), std::pow(1.2, event->angleDelta().y() / 120.0));
}

void SceneCanvas::keyPressEvent(QKeyEvent *event)
{
    const auto move = [&](QPointF drag) {
        event->modifiers().testFlag(Qt::ShiftModifier) ? pan(drag) : turn(drag);
    };
    const QPointF middle = projection().toPicture(m_camera.focus);
    switch (event->key()) {
    case Qt::Key_Left:
        return move({-20, 0});
    case Qt::Key_Right:
        return move({20, 0});
    case Qt::Key_Up:
        return move({0, -20});
    case Qt::Key_Down:
        return move({0, 20});
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomAbout(middle, 1.25);
    case Qt::Key_Minus:
        return zoomAbout(middle, 0.8);
    case Qt::Key_Home:
        return resetCamera();
    default:
        QWidget::keyPressEvent(event);
    }
}

void SceneCanvas::leaveEvent(QEvent * /*event*/)
{
    hoverAt({});
}

} // namespace beamheat
