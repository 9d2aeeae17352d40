#pragma once

#include "measured/BeamImage.h"
#include "schema/CaseBundle.h"
#include "schema/CaseCheck.h"

#include <QUndoStack>

#include <functional>

namespace beamheat {

/// Where a draft belongs.
struct CasePlace {
    QString file;   ///< Empty until it is saved.
    QString folder; ///< What its file names are relative to.
    QString name;   ///< For titles, and for a first save: "offset-window".
};

/// How the case should name a file: from its own folder, if it has one and the file is in it.
QString nameFromCase(const CasePlace &place, const QString &file);

/// The open case: its draft, what is wrong with it, its undo history and its file.
class CaseDocument : public QObject
{
    Q_OBJECT
public:
    explicit CaseDocument(const QString &materialsFolder, QObject *parent = nullptr);

    const CaseDraft &draft() const { return m_draft; }
    const CaseCheck &check() const { return m_check; }
    const MaterialLibrary &library() const { return m_library; }
    const CasePlace &place() const { return m_place; }
    QUndoStack *undoStack() { return &m_undo; }
    QString title() const; ///< The case's own, or else its name.
    bool isModified() const;
    bool wasChangedOnDisk() const; ///< By another program, since it was read or saved here.

    /// With all that it names. Throws InputError unless it is valid.
    LoadedCase load() const;

    /// Begins another case. It counts as modified if `isUnsaved`.
    void reset(CaseDraft draft, const CasePlace &place, bool isUnsaved = false);
    /// Both throw with the cause, and then change nothing.
    void open(const QString &file);
    void saveAs(const QString &file);

    using Change = std::function<void(CaseDraft &)>;
    /// One step to undo. Consecutive steps with the same `gesture`, if it is not 0, become one.
    void edit(const QString &description, const Change &change, int gesture = 0);
    int newGesture() { return ++m_lastGesture; }
    CaseCheck checked(const CaseDraft &draft) const; ///< As if it were the open case.
    /// Whether the change would leave no error at or below `path`.
    bool accepts(const Change &change, const std::string &path) const;

signals:
    void replaced(); ///< Before `changed`, when another case is begun.
    void changed();
    void saved();
    void editRefused(const QString &cause);

private:
    class Step;

    void setDraft(CaseDraft draft);

    MaterialLibrary m_library;
    mutable ImageCache m_images;
    CaseDraft m_draft;
    CaseCheck m_check;
    CasePlace m_place;
    std::optional<CaseDraft> m_saved;
    std::optional<std::string> m_textOnDisk;
    QUndoStack m_undo;
    int m_lastGesture = 0;
};

/// Whether `path` is `parent` or lies below it.
bool isWithin(std::string_view path, std::string_view parent);

} // namespace beamheat
