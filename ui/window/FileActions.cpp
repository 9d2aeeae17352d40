#include "window/FileActions.h"

#include "display/Question.h"
#include "display/Saving.h"
#include "document/CaseEdits.h"
#include "editor/CaseEditor.h"
#include "jobs/Files.h"
#include "store/Names.h"
#include "widgets/Widgets.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace beamheat {
namespace {

QString caseFilter()
{
    return FileActions::tr("Cases (*.toml);;All files (*)");
}

/// The run folder that `path` is, or whose own file it is. Or empty.
QString runFolderAt(const QString &path)
{
    const QFileInfo info(path);
    if (info.isDir())
        return QDir::cleanPath(info.absoluteFilePath());
    const QStringList own{names::caseFile, names::events, names::summary, names::history};
    return own.contains(info.fileName()) && holdsRun(pathOf(info.absolutePath()))
               ? info.absolutePath()
               : QString();
}

void copyRun(const std::filesystem::path &from, const std::filesystem::path &to)
{
    if (std::filesystem::exists(to) && !std::filesystem::is_empty(to))
        throw std::runtime_error(
            FileActions::tr("%1 is not empty. Give a new name.").arg(to.c_str()).toStdString());
    std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
}

} // namespace

FileActions::FileActions(Session *session, CaseEditor *editor, QWidget *window)
    : QObject(window), m_session(session), m_document(&session->document), m_editor(editor),
      m_window(window)
{
}

void FileActions::newCase()
{
    if (mayDiscard())
        m_document->reset(starterCase(), {{}, startFolder(), tr("untitled")});
}

void FileActions::openExample(const Example &example)
{
    if (!mayDiscard())
        return;
    m_document->reset(example.draft, {{}, startFolder(), example.name});
    emit exampleOpened();
}

void FileActions::chooseCase()
{
    const QString file =
        QFileDialog::getOpenFileName(m_window, tr("Open Case"), startFolder(), caseFilter());
    if (!file.isEmpty())
        open(file);
}

void FileActions::chooseRun()
{
    const QString folder =
        QFileDialog::getExistingDirectory(m_window, tr("Open Run Folder"), startFolder());
    if (!folder.isEmpty())
        open(folder);
}

void FileActions::open(const QString &path)
{
    if (!mayDiscard())
        return;
    attempt(m_window, tr("%1 cannot be opened.").arg(path), [&] {
        const QString run = runFolderAt(path);
        if (run.isEmpty())
            m_document->open(path);
        else
            openRun(run);
        if (!run.startsWith(m_session->places.data))
            remember(run.isEmpty() ? path : run);
    });
}

void FileActions::openRun(const QString &folder)
{
    if (!holdsRun(pathOf(folder)))
        throw std::runtime_error(
            tr("It is not a run folder: it has no %1.").arg(names::events).toStdString());
    // The run's own copy of the case must stay as it was solved, so this one has no file yet.
    const CaseDraft draft = CaseDraft::fromFile(pathOf(folder) / names::caseFile);
    Job *job = m_session->jobs.adopt(folder);
    m_document->reset(draft, {{}, folder, QFileInfo(folder).fileName()});
    m_session->runs.show(job);
}

bool FileActions::save()
{
    const QString file = m_document->place().file;
    if (file.isEmpty())
        return saveAs();
    if (!m_editor->commit())
        return false;
    if (m_document->wasChangedOnDisk() &&
        askQuestion(m_window,
                    tr("%1 has been changed by another program. Replace those changes with yours?")
                        .arg(file),
                    QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes)
        return false;
    return write(file);
}

bool FileActions::saveAs()
{
    if (!m_editor->commit())
        return false;
    const QString file = askForFile(m_window, tr("Save Case"),
                                    QDir(startFolder()).filePath(m_document->place().name), "toml");
    return !file.isEmpty() && write(file);
}

bool FileActions::write(const QString &file)
{
    return attempt(m_window, tr("The case was not saved."), [&] {
        m_document->saveAs(file);
        remember(file);
        emit message(tr("Saved %1").arg(file));
    });
}

bool FileActions::mayDiscard()
{
    if (!m_editor->commit())
        return false;
    if (!m_document->isModified())
        return true;
    const int answer =
        askQuestion(m_window, tr("Save the changes to “%1”?").arg(m_document->title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::saveRunAs()
{
    if (const Job *shown = m_session->runs.onScreen();
        shown && !Remotes::framesOnHost(*shown).isEmpty()) {
        showFailure(m_window, tr("Some of this run's frames are still on the host."),
                    tr("Use Download all, under Jobs, first."));
        return;
    }
    const QString to = QFileDialog::getSaveFileName(
        m_window, tr("Save Run Folder"),
        QDir(startFolder()).filePath(m_document->place().name + "-run"), {}, nullptr,
        QFileDialog::DontConfirmOverwrite);
    const Job *job = m_session->runs.onScreen();
    if (to.isEmpty() || !job)
        return;
    exportInBackground(
        m_window,
        [from = job->record().runFolder(), to](const ExportProgress &) {
            copyRun(pathOf(from), pathOf(to));
        },
        [this, to] {
            remember(to);
            emit message(tr("Saved %1").arg(to));
        });
}

void FileActions::offerRecovery()
{
    for (const Recovery::Orphan &orphan : m_session->recovery.orphans()) {
        QMessageBox box(QMessageBox::Question, tr("Beamheat"),
                        tr("Beamheat ended with unsaved changes to “%1”.").arg(orphan.place.name),
                        QMessageBox::Discard, m_window);
        box.setTextFormat(Qt::PlainText);
        QPushButton *restore = box.addButton(tr("Restore"), QMessageBox::AcceptRole);
        box.addButton(tr("Ask Next Time"), QMessageBox::RejectRole);
        box.setDefaultButton(restore);
        if (box.exec() == QMessageBox::Discard)
            Recovery::discard(orphan);
        if (box.clickedButton() == restore && mayDiscard()) {
            m_session->recovery.restore(orphan);
            return; // Any others keep until the next start.
        }
    }
}

void FileActions::remember(const QString &path)
{
    m_session->settings.addRecent(path);
    emit recentChanged();
}

QString FileActions::startFolder() const
{
    if (!m_document->place().file.isEmpty())
        return m_document->place().folder;
    const QStringList &recent = m_session->settings.recent;
    return recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.first()).path();
}

} // namespace beamheat
