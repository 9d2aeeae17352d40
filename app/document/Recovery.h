#pragma once

#include "document/CaseDocument.h"

#include <QLockFile>
#include <QTimer>

#include <memory>

namespace beamheat {

/// Keeps a copy of a document's unsaved changes, and removes it when they are saved or this ends
/// in good order. A copy that nobody holds the lock of was therefore left by a crash.
class Recovery : public QObject
{
    Q_OBJECT
public:
    struct Orphan {
        QString record;
        CaseDraft draft;
        CasePlace place;
        std::shared_ptr<QLockFile> lock; ///< Keeps other windows from offering it too.
    };

    Recovery(QString folder, CaseDocument *document, QObject *parent = nullptr);
    ~Recovery() override;

    /// The newest first. Those that cannot be read are left alone, and reported by `failed`.
    std::vector<Orphan> orphans();
    void restore(const Orphan &orphan);
    static void discard(const Orphan &orphan);
    /// Brings the copy up to date without the usual delay. False after `failed`.
    bool writeCopy();

signals:
    void failed(const QString &cause);

private:
    QString m_folder;
    QString m_record;
    CaseDocument *m_document;
    QLockFile m_lock;
    QTimer m_delay;
};

} // namespace beamheat
