#include "import/ImagePreview.h"

#include "jobs/Files.h"
#include "measured/BeamImage.h"
#include "text/Text.h"
#include "widgets/Widgets.h"

#include <QPainter>
#include <QtMath>

#include <algorithm>

namespace beamheat {
namespace {

/// Brightness goes as the root of the light, so that the wings show.
QImage previewPicture(const BeamImage &image)
{
    const Picture &counts = image.preview;
    QImage picture(counts.width, counts.height, QImage::Format_Grayscale8);
    for (int row = 0; row < counts.height; ++row) {
        uchar *line = picture.scanLine(row);
        for (int column = 0; column < counts.width; ++column) {
            const double share =
                (counts.at(column, row) - image.measurement.background) / image.measurement.highest;
            line[column] = static_cast<uchar>(255 * std::sqrt(std::clamp(share, 0.0, 1.0)));
        }
    }
    return picture;
}

QRectF rectangleOf(const PixelBox &box)
{
    return {QPointF(box.left, box.top), QPointF(box.right, box.bottom)};
}

} // namespace

ImagePreview::ImagePreview(const CaseDocument *document, const std::string &path)
    : m_document(document), m_beam(wholeNumber(splitPath(path).at(1)).value_or(0))
{
    setObjectName(textOf(path) + " preview");
    setAccessibleName(tr("Beam image"));
    setToolTip(
        plainToolTip(tr("The cross is the centroid, the ellipse is D4σ, and the dashes bound "
                        "the area that is measured. Faint light is shown brighter than it is.")));
    setFixedHeight(14 * fontMetrics().height());
    hide();
    connect(document, &CaseDocument::changed, this, &ImagePreview::refresh);
    QMetaObject::invokeMethod(this, &ImagePreview::refresh, Qt::QueuedConnection);
}

void ImagePreview::refresh()
{
    const auto &beams = m_document->check().beams;
    const auto image = m_beam < beams.size() && beams[m_beam] ? beams[m_beam]->image : nullptr;
    setVisible(image != nullptr);
    if (!image || std::exchange(m_image, image) == image)
        return;
    m_picture = previewPicture(*image);
    const QRectF area = rectangleOf(image->measurement.area);
    const double margin = std::max(area.width(), area.height()) / 10;
    m_shown =
        area.adjusted(-margin, -margin, margin, margin) & QRectF(0, 0, image->width, image->height);
    update();
}

double ImagePreview::zoom() const
{
    return std::min(width() / m_shown.width(), height() / m_shown.height());
}

QPointF ImagePreview::widgetPosition(Point2 pixel) const
{
    return QRectF(rect()).center() +
           zoom() * (QPointF(pixel.x + 0.5, pixel.y + 0.5) - m_shown.center());
}

void ImagePreview::paintEvent(QPaintEvent *)
{
    if (!m_image)
        return;
    const auto onScreen = [this](const QRectF &pixels) {
        return QRectF(widgetPosition({pixels.left() - 0.5, pixels.top() - 0.5}),
                      zoom() * pixels.size());
    };
    const BeamMeasurement &beam = m_image->measurement;
    QPainter painter(this);
    painter.setClipRect(onScreen(m_shown));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawImage(onScreen({{}, QSizeF(m_picture.size() * m_image->previewBin)}), m_picture);
    painter.setPen(QPen(Qt::gray, 1, Qt::DashLine));
    painter.drawRect(onScreen(rectangleOf(beam.area)));
    painter.setPen(Qt::white);
    painter.drawText(onScreen(m_shown).adjusted(6, 4, 0, 0), tr("x →\ny ↓"));

    // The ellipse's axes are the eigenvectors of the second moments.
    const double mean = (beam.sigma.x * beam.sigma.x + beam.sigma.y * beam.sigma.y) / 2;
    const double half = beam.sigma.x * beam.sigma.x - mean;
    const double split = std::hypot(half, beam.covariance);
    painter.translate(widgetPosition(beam.centroid));
    painter.setPen(QPen(QColor(255, 96, 0), 1.5));
    painter.drawLine(-6, 0, 6, 0);
    painter.drawLine(0, -6, 0, 6);
    painter.rotate(qRadiansToDegrees(std::atan2(beam.covariance, half) / 2));
    painter.drawEllipse(QPointF(), 2 * zoom() * std::sqrt(mean + split),
                        2 * zoom() * std::sqrt(std::max(0.0, mean - split)));
}

} // namespace beamheat
