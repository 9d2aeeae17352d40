#pragma once

#include "store/FieldCsv.h"

#include <QString>

#include <functional>
#include <memory>

class QIODevice;
class QImage;
class QWidget;

// Writing exports: whole or not at all, and without holding up the window.
namespace beamheat {

/// Told the fraction that is done. It throws Cancelled to stop the work.
using ExportProgress = std::function<void(double)>;

/// Throws std::runtime_error with both.
[[noreturn]] void failToSave(const QString &path, const QString &cause);

/// Gives `path` its new content only once `write` has returned and all of it is on the disk.
/// Throws std::runtime_error with the path and the cause.
void saveWhole(const QString &path, const std::function<void(QIODevice &)> &write);

void savePng(const QString &path, const QImage &image);
void saveFieldCsv(const QString &path, const ScalarField &field, const FieldGrid &grid,
                  const ExportProgress &progress, const std::vector<ScalarField> &others = {});

/// Files that belong together. They are written in a hidden folder, and join `folder` on `commit`.
class FileSet
{
public:
    explicit FileSet(const QString &folder); ///< Makes the folder if need be.
    ~FileSet();

    QString add(const QString &name); ///< Gives the path to write to.
    /// Files that match `superseded` and are not in the set are removed: they are the rest of an
    /// earlier, longer series.
    void commit(const QString &superseded);

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

/// Asks where to save, and adds `.suffix` to a name without it. Empty if the user declined.
QString askForFile(QWidget *parent, const QString &title, const QString &name,
                   const QString &suffix);
/// Asks again before files that match `series` in that folder are given up.
QString askForFolder(QWidget *parent, const QString &title, const QString &series = {});
/// Asks before a result with a `mark`, such as "Out of date", goes into a file that cannot say so.
bool mayExportMarked(QWidget *parent, const QString &mark);

void showExportFailure(QWidget *parent, const QString &cause);

/// Runs `work` on a thread of its own, with a progress dialog if it takes long. Then it calls
/// `succeeded` on the caller's thread, or shows the failure. It is cancelled if `parent` goes.
void exportInBackground(QWidget *parent, std::function<void(const ExportProgress &)> work,
                        std::function<void()> succeeded);

} // namespace beamheat
