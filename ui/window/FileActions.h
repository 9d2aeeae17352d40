#pragma once

#include "document/Session.h"
#include "start/Examples.h"

#include <QObject>

class QWidget;

namespace beamheat {

class CaseEditor;

/// Beginning, opening and saving cases, with the questions that keep work from being lost.
class FileActions : public QObject
{
    Q_OBJECT
public:
    FileActions(Session *session, CaseEditor *editor, QWidget *window);

    void newCase();
    void openExample(const Example &example);
    void chooseCase();
    void chooseRun();
    void open(const QString &path); ///< A case file or a run folder.

    /// These three return false if the user backs out, or the file cannot be written.
    bool save();
    bool saveAs();
    bool mayDiscard();

    void saveRunAs();
    void offerRecovery();

signals:
    void exampleOpened();
    void recentChanged();
    void message(const QString &text);

private:
    void openRun(const QString &folder);
    bool write(const QString &file);
    void remember(const QString &path);
    QString startFolder() const;

    Session *m_session;
    CaseDocument *m_document;
    CaseEditor *m_editor;
    QWidget *m_window;
};

} // namespace beamheat
