#pragma once

#include "document/CaseDocument.h"

#include <QImage>
#include <QWidget>

namespace beamheat {

/// A beam's image as its file shows it, with the centroid, the D4σ ellipse and the area measured.
class ImagePreview : public QWidget
{
    Q_OBJECT
public:
    /// `path` is the image's table: beam.0.image. It hides itself while that is at fault.
    ImagePreview(const CaseDocument *document, const std::string &path);

    /// Where a point of the frame, in pixels from the centre of the first, is drawn.
    QPointF widgetPosition(Point2 pixel) const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();
    double zoom() const;

    const CaseDocument *m_document;
    std::size_t m_beam;
    std::shared_ptr<const BeamImage> m_image;
    QImage m_picture;
    QRectF m_shown; ///< In the frame's pixels.
};

} // namespace beamheat
