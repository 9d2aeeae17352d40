#include "document/CaseDocument.h"

#include "document/CaseEdits.h"
#include "jobs/Files.h"
#include "measured/TextTable.h"
#include "text/Errors.h"
#include "text/Limits.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace beamheat {
namespace {

CasePlace placeOfFile(const QString &file)
{
    const QFileInfo info(file);
    return {info.absoluteFilePath(), info.absolutePath(), info.completeBaseName()};
}

} // namespace

class CaseDocument::Step : public QUndoCommand
{
public:
    Step(CaseDocument &document, const QString &description, CaseDraft after, int gesture)
        : QUndoCommand(description), m_document(document), m_before(document.m_draft),
          m_after(std::move(after)), m_folder(document.m_place.folder), m_gesture(gesture)
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    int id() const override { return m_gesture == 0 ? -1 : m_gesture; }

    bool mergeWith(const QUndoCommand *other) override
    {
        const auto *next = static_cast<const Step *>(other);
        if (next->m_folder != m_folder)
            return false;
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    /// The case may have been saved elsewhere since.
    void restore(CaseDraft draft)
    {
        rebaseFiles(draft, m_folder, m_document.m_place.folder);
        m_document.setDraft(std::move(draft));
    }

    CaseDocument &m_document;
    CaseDraft m_before;
    CaseDraft m_after;
    QString m_folder;
    int m_gesture;
};

CaseDocument::CaseDocument(const QString &materialsFolder, QObject *parent)
    : QObject(parent), m_library(pathOf(materialsFolder)), m_saved(m_draft)
{
    m_undo.setUndoLimit(500);
}

QString CaseDocument::title() const
{
    const QString own = textOf(m_draft.input("title")).simplified();
    return own.isEmpty() ? m_place.name : own;
}

bool CaseDocument::isModified() const
{
    return !m_saved || m_saved->toText() != m_draft.toText();
}

bool CaseDocument::wasChangedOnDisk() const
{
    try {
        return m_textOnDisk && readFile(pathOf(m_place.file), limits::caseBytes) != *m_textOnDisk;
    } catch (const InputError &) {
        return QFileInfo::exists(m_place.file);
    }
}

LoadedCase CaseDocument::load() const
{
    return loadCase(m_draft, pathOf(m_place.folder), m_library);
}

void CaseDocument::reset(CaseDraft draft, const CasePlace &place, bool isUnsaved)
{
    m_undo.clear();
    m_place = place;
    m_saved = isUnsaved ? std::nullopt : std::optional(draft);
    m_textOnDisk.reset();
    emit replaced();
    setDraft(std::move(draft));
}

void CaseDocument::open(const QString &file)
{
    const std::string text = readFile(pathOf(file), limits::caseBytes);
    reset(CaseDraft::fromText(text, file.toStdString()), placeOfFile(file));
    m_textOnDisk = text;
}

void CaseDocument::saveAs(const QString &file)
{
    const CasePlace place = placeOfFile(file);
    CaseDraft draft = m_draft;
    rebaseFiles(draft, m_place.folder, place.folder);
    const std::string text = draft.toText();
    saveAtomically(place.file, QByteArray::fromStdString(text));
    m_place = place;
    m_saved = draft;
    m_textOnDisk = text;
    setDraft(std::move(draft)); // Also reads again the files that it names.
    emit saved();
}

void CaseDocument::edit(const QString &description, const Change &change, int gesture)
{
    CaseDraft draft = m_draft;
    try {
        change(draft);
    } catch (const InputError &error) {
        emit editRefused(error.what());
        return;
    }
    if (draft.toText() != m_draft.toText())
        m_undo.push(new Step(*this, description, std::move(draft), gesture));
}

bool CaseDocument::accepts(const Change &change, const std::string &path) const
{
    CaseDraft draft = m_draft;
    try {
        change(draft);
    } catch (const InputError &) {
        return false;
    }
    return std::ranges::none_of(checked(draft).errors,
                                [&](const Problem &error) { return isWithin(error.path, path); });
}

CaseCheck CaseDocument::checked(const CaseDraft &draft) const
{
    return checkCase(draft, pathOf(m_place.folder), m_library, &m_images);
}

void CaseDocument::setDraft(CaseDraft draft)
{
    m_draft = std::move(draft);
    m_check = checked(m_draft);
    emit changed();
}

QString nameFromCase(const CasePlace &place, const QString &file)
{
    const QString relative = QDir(place.folder).relativeFilePath(file);
    return place.file.isEmpty() || relative.startsWith("../") ? file : relative;
}

bool isWithin(std::string_view path, std::string_view parent)
{
    return path.starts_with(parent) && (path.size() == parent.size() || path[parent.size()] == '.');
}

} // namespace beamheat
