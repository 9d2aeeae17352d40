#include "panels/CaseWords.h"

#include "model/Fields.h"
#include "panels/FieldEditor.h"

#include <QRegularExpression>

namespace beamheat {

QString withEntryNames(const QString &message)
{
    static const QRegularExpression path(
        R"((?<![\w"./])(layer|beam|boundary|probe)\.(\d{1,4})\b((?:\.[a-z_]+)*))");
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : path.globalMatch(message)) {
        text += message.mid(done, match.capturedStart() - done) +
                fieldText(findFieldTable(match.captured(1).toStdString())->label) + ' ' +
                QString::number(match.captured(2).toInt() + 1) +
                match.captured(3).replace('.', ", ").replace('_', ' ');
        done = match.capturedEnd();
    }
    return text + message.mid(done);
}

QString withoutFileSyntax(QString message)
{
    static const QRegularExpression line(R"(Add a line such as \w+ = (?!\{))");
    static const QRegularExpression means(R"( with \[\[?[\w.]+\]\]?\.)");
    static const QRegularExpression heading(R"(\[\[(\w+)\]\])");
    return message.replace(line, QObject::tr("Fill it in, such as with "))
        .replace(means, ".")
        .replace(heading, "\\1");
}

} // namespace beamheat
