#include "scene/ColourBar.h"

#include "scene/SceneGeometry.h"

#include <QPainter>

namespace beamheat {

namespace {

constexpr double barLabelHeight = 15;

double barLength(QSizeF size)
{
    return std::clamp(size.height() - 90, 40.0, std::max(300.0, 0.6 * size.height()));
}

} // namespace

ColourBar colourBarOf(const SceneContent &content, QSizeF size)
{
    if (!content.solved)
        return {};
    const Interval range = content.style.range(content.values());
    const ShownUnit unit = valueUnit(content.values(), content.style.unit, range);
    ColourBar bar{range, valueTitle(content.values(), content.style.unit, unit)};
    const double span = range.to - range.from;
    const double gap = barLabelHeight / barLength(size);
    const auto add = [&](double rise) {
        bar.labels << formatToStep(unit.shown(rise), span * unit.factor / 1000);
        bar.places << (rise - range.from) / span;
    };
    add(range.from);
    for (const double level : isoLevels(content)) {
        const double place = (level - range.from) / span;
        if (place - bar.places.back() >= gap && 1 - place >= gap)
            add(level);
    }
    add(range.to);
    return bar;
}

void drawColourBar(QPainter &painter, const SceneContent &content, QSizeF size)
{
    const ColourBar bar = colourBarOf(content, size);
    if (bar.labels.isEmpty())
        return;
    const QFontMetricsF metrics(painter.font());
    double widest = 0;
    for (const QString &label : bar.labels)
        widest = std::max(widest, metrics.horizontalAdvance(label));
    const double length = barLength(size);
    const QRectF strip(std::round(size.width() - widest - 34),
                       std::round((size.height() - length) / 2 + 10), 16, std::round(length));

    painter.setPen(Qt::NoPen);
    painter.setBrush(content.paper);
    painter.drawRoundedRect(strip.adjusted(-26, -12, widest + 14, 12), 5, 5);

    QLinearGradient gradient(strip.bottomLeft(), strip.topLeft());
    constexpr int stops = 36;
    for (int stop = 0; stop <= stops; ++stop) {
        const double fraction = double(stop) / stops;
        gradient.setColorAt(fraction, colourAt(content.style.colourMap, fraction));
    }
    painter.fillRect(strip, gradient);

    painter.setPen(content.ink);
    for (qsizetype i = 0; i < bar.labels.size(); ++i) {
        const double y = strip.bottom() - 0.5 - bar.places[i] * (strip.height() - 1);
        painter.drawLine(QLineF(strip.right(), y, strip.right() + 4, y));
        painter.drawText(QRectF(strip.right() + 8, y, widest, 0),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, bar.labels[i]);
    }
    painter.save();
    painter.translate(strip.left() - 13, strip.center().y());
    painter.rotate(-90);
    painter.drawText(QRectF(), Qt::AlignCenter | Qt::TextDontClip, bar.title);
    painter.restore();
}

} // namespace beamheat
