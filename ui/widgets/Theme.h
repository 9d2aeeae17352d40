#pragma once

#include <QPalette>

namespace beamheat {

/// Gives the whole application the light or the dark look.
void applyTheme(bool dark);

bool isDark(const QPalette &palette);
QColor errorColour(const QPalette &palette);

/// Picks one of the theme's looks for a widget: "note", "error", "heading" and so on.
void setRole(QWidget *widget, const char *role);

} // namespace beamheat
