#include "display/Question.h"

namespace beamheat {

int askQuestion(QWidget *parent, const QString &question, QMessageBox::StandardButtons buttons)
{
    QMessageBox box(QMessageBox::Question, QObject::tr("Beamheat"), question, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace beamheat
