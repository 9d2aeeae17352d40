#pragma once

#include "scene/SceneRenderer.h"

#include <QTimer>
#include <QWidget>

namespace beamheat {

/// The picture of the 3-D view, and the mouse and keys that move its camera.
class SceneCanvas : public QWidget
{
    Q_OBJECT
public:
    explicit SceneCanvas(QWidget *parent = nullptr);

    void setContent(SceneContent content);
    const SceneContent &content() const { return m_content; }
    const Placement &placement() const { return m_placement; }

    const Camera &camera() const { return m_camera; }
    void resetCamera();
    /// Turns to the cut if it has gone out of sight, unless the user has placed the camera.
    void keepCutInSight();
    Projection projection() const;

    const QImage &picture() const { return m_picture; }
    /// Brings the picture up to date, with smooth edges, even while the view is hidden.
    void finishPicture();
    /// Puts off smoothing the edges of a picture that is about to be replaced.
    void expectNewContent();
    QString openGlProblem();

    QSize sizeHint() const override { return {720, 460}; }

signals:
    void hovered(const QString &text);
    void clicked(const beamheat::FieldPoint &point);
    void pictureDrawn();

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    void redraw(bool smoothEdges);
    void drawReadout(QPainter &painter) const;
    void hoverAt(std::optional<QPointF> point);
    void turn(QPointF drag);
    void pan(QPointF drag);
    void zoomAbout(QPointF point, double factor);
    void cameraMoved();

    SceneContent m_content;
    Placement m_placement;
    SceneGeometry m_geometry;
    Camera m_camera;
    bool m_cameraIsUsers = false;
    bool m_contentIsNew = false;
    bool m_pictureIsStale = true;
    QImage m_picture;
    QTimer m_smoothing; ///< Runs while a quick, rough picture waits for things to come to rest.

    std::shared_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<SceneRenderer> m_renderer;
    QString m_problem;

    QPointF m_lastPress; ///< Or where the drag has got to.
    bool m_dragging = false;
    std::optional<QPointF> m_pointer;
    QString m_readout;
};

} // namespace beamheat
