#pragma once

#include "scene/ColourBar.h"

#include <QWidget>

#include <memory>

namespace beamheat {

class ResultModel;

/// The 3-D view with its controls and time slider. It renders off screen, so it needs no surface
/// format from the application and may be moved between docks.
class SceneView : public QWidget
{
    Q_OBJECT
public:
    /// `results` must outlive the view.
    explicit SceneView(ResultModel *results, QWidget *parent = nullptr);
    ~SceneView() override;

    /// The case being edited. Its probes are always drawn; its sample and beams are drawn while
    /// there is no result.
    void setCase(const Case &heatCase);

    /// A mark in the corner, such as "Preview" or "Out of date". Empty removes it.
    void setBadge(const QString &text);
    QString badge() const;

    /// Puts back the camera, the cut and the zoom: for when another case is opened.
    void resetView();

    /// For a File menu: image, clipboard, animation, field and slice CSV, ParaView. Each asks
    /// for its file, works in the background and reports its own failure.
    QList<QAction *> exportActions() const;

    QWidget *canvas() const; ///< The picture alone, without the controls.
    QImage picture() const;  ///< As last drawn, labels included.
    /// Software OpenGL draws rough edges first, and smooths them a moment later. This does so now.
    void finishPicture();
    /// Puts off smoothing the edges of a picture that is about to be replaced.
    void expectNewContent();
    ColourBar colourBar() const;
    QString openGlProblem() const; ///< Empty when the view can draw.

    /// Where a point of the sample is on `canvas()`.
    QPointF canvasPosition(Point2 position, double depth) const;

signals:
    /// The value and position under the pointer, as plain text; empty off the sample.
    void hovered(const QString &text);
    /// A click on the sample. On a face, `depth` is exactly the face's.
    void probeRequested(beamheat::Point2 position, double depth);
    /// A picture of a new frame, case or setting has been drawn.
    void pictureDrawn();
    /// For the status bar, as plain text: "Saved ...".
    void message(const QString &text);

protected:
    void changeEvent(QEvent *event) override;

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace beamheat
