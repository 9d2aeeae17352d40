#pragma once

#include <QMessageBox>

namespace beamheat {

/// Shows `question` as plain text, and gives the button that was pressed.
int askQuestion(QWidget *parent, const QString &question, QMessageBox::StandardButtons buttons);

} // namespace beamheat
