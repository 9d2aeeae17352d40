#pragma once

#include "model/Case.h"

#include <QStringList>

class QPainter;
class QSizeF;

namespace beamheat {

struct SceneContent;

/// The colour bar as it is drawn.
struct ColourBar {
    Interval rise;        ///< At its two ends, in kelvin or the SI unit of another field.
    QString title;        ///< "Temperature (°C)".
    QStringList labels;   ///< From the cold end to the hot end; empty without a result.
    QList<double> places; ///< Of the labels, from 0 to 1.
};

/// `size` is the picture's.
ColourBar colourBarOf(const SceneContent &content, QSizeF size);
void drawColourBar(QPainter &painter, const SceneContent &content, QSizeF size);

} // namespace beamheat
