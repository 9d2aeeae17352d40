#include "display/Saving.h"

#include "display/Question.h"
#include "text/Errors.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QImageWriter>
#include <QMessageBox>
#include <QProgressDialog>
#include <QSaveFile>
#include <QTemporaryDir>
#include <QThread>
#include <QTimer>

#include <atomic>

namespace beamheat {

namespace {

/// Owns the thread of one export, and lives as long as it runs.
class BackgroundExport : public QProgressDialog
{
public:
    BackgroundExport(QWidget *parent, std::function<void(const ExportProgress &)> work,
                     std::function<void()> succeeded)
        : QProgressDialog(parent), m_work(std::move(work)), m_succeeded(std::move(succeeded)),
          m_thread(QThread::create([this] { runWork(); }))
    {
        setWindowTitle(QCoreApplication::translate("Saving", "Export"));
        setLabelText(QCoreApplication::translate("Saving", "Exporting…"));
        setMinimumDuration(500);
        setAutoReset(false);
        setValue(0);
        connect(this, &QProgressDialog::canceled, this, [this] { m_cancelled = true; });
        connect(this, &QDialog::rejected, this, [this] { m_cancelled = true; });
        auto *ticker = new QTimer(this);
        connect(ticker, &QTimer::timeout, this, [this] {
            if (!m_cancelled)
                setValue(m_percent);
        });
        ticker->start(100);
        connect(m_thread.get(), &QThread::finished, this, [this] { finish(); });
        m_thread->start();
    }

    ~BackgroundExport() override
    {
        m_cancelled = true;
        m_thread->wait();
    }

private:
    void runWork()
    {
        try {
            m_work([this](double done) {
                if (m_cancelled)
                    throw Cancelled();
                m_percent = int(99 * done);
            });
            m_done = true;
        } catch (const Cancelled &) {
            m_cancelled = true;
        } catch (const std::exception &error) {
            m_failure = QString::fromUtf8(error.what());
        }
    }

    void finish()
    {
        hide();
        deleteLater();
        if (m_done)
            m_succeeded();
        else if (!m_failure.isEmpty())
            showExportFailure(parentWidget(), m_failure);
    }

    std::function<void(const ExportProgress &)> m_work;
    std::function<void()> m_succeeded;
    std::atomic<bool> m_cancelled = false;
    std::atomic<int> m_percent = 0;
    bool m_done = false;
    QString m_failure;
    std::unique_ptr<QThread> m_thread;
};

bool userAgrees(QWidget *parent, const QString &question)
{
    return askQuestion(parent, question, QMessageBox::Yes | QMessageBox::Cancel) ==
           QMessageBox::Yes;
}

} // namespace

void failToSave(const QString &path, const QString &cause)
{
    throw std::runtime_error(QCoreApplication::translate("Saving", "cannot write %1: %2")
                                 .arg(path, cause)
                                 .toStdString());
}

void saveWhole(const QString &path, const std::function<void(QIODevice &)> &write)
{
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        failToSave(path, QCoreApplication::translate("Saving", "it is not a regular file"));
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        failToSave(path, file.errorString());
    write(file);
    // Qt's commit renames even when its own last flush fails.
    if (!file.flush() || !file.commit())
        failToSave(path, file.errorString());
}

void savePng(const QString &path, const QImage &image)
{
    saveWhole(path, [&](QIODevice &file) {
        QImageWriter writer(&file, "png");
        if (!writer.write(image))
            failToSave(path, file.errorString());
    });
}

void saveFieldCsv(const QString &path, const ScalarField &field, const FieldGrid &grid,
                  const ExportProgress &progress, const std::vector<ScalarField> &others)
{
    saveWhole(path, [&](QIODevice &file) {
        const TextSink sink = [&](std::string_view text, double done) {
            if (file.write(text.data(), qint64(text.size())) < 0)
                failToSave(path, file.errorString());
            progress(done);
        };
        writeFieldCsv(field, grid, sink, others);
    });
}

struct FileSet::Private {
    explicit Private(const QDir &target) : folder(target), staging(target.filePath(".export")) {}

    QDir folder;
    QTemporaryDir staging;
    QStringList names;
};

FileSet::FileSet(const QString &folder)
{
    std::error_code error;
    std::filesystem::create_directories(QDir(folder).filesystemPath(), error);
    if (error)
        failToSave(folder, QString::fromStdString(error.message()));
    m_private = std::make_unique<Private>(QDir(folder));
    if (!m_private->staging.isValid())
        failToSave(folder, m_private->staging.errorString());
}

FileSet::~FileSet() = default;

QString FileSet::add(const QString &name)
{
    m_private->names << name;
    return m_private->staging.filePath(name);
}

void FileSet::commit(const QString &superseded)
{
    QDir &folder = m_private->folder;
    QStringList stale = folder.entryList({superseded}, QDir::Files | QDir::CaseSensitive);
    for (const QString &name : std::as_const(m_private->names)) {
        std::error_code error;
        std::filesystem::rename(QDir(m_private->staging.filePath(name)).filesystemPath(),
                                QDir(folder.filePath(name)).filesystemPath(), error);
        if (error)
            failToSave(folder.filePath(name), QString::fromStdString(error.message()));
        stale.removeOne(name);
    }
    for (const QString &name : std::as_const(stale))
        folder.remove(name);
}

QString askForFile(QWidget *parent, const QString &title, const QString &name,
                   const QString &suffix)
{
    QFileDialog dialog(parent, title, {}, QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(name + '.' + suffix);
    QString file = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (file.isEmpty() || file.endsWith('.' + suffix, Qt::CaseInsensitive))
        return file;
    file += '.' + suffix; // Qt takes the end of "window 1.5in" for a suffix.
    const QString question = QCoreApplication::translate("Saving", "%1 exists. Replace it?");
    return !QFileInfo::exists(file) || userAgrees(parent, question.arg(file)) ? file : QString();
}

QString askForFolder(QWidget *parent, const QString &title, const QString &series)
{
    QString folder = QFileDialog::getExistingDirectory(parent, title);
    if (folder.isEmpty() || series.isEmpty() ||
        QDir(folder).entryList({series}, QDir::Files | QDir::CaseSensitive).isEmpty())
        return folder;
    const QString question =
        QCoreApplication::translate("Saving", "%1 holds an earlier export. Replace it?");
    return userAgrees(parent, question.arg(folder)) ? folder : QString();
}

bool mayExportMarked(QWidget *parent, const QString &mark)
{
    const QString question = QCoreApplication::translate(
        "Saving", "This result is marked “%1”, and the file will not say so. Export it?");
    return mark.isEmpty() || userAgrees(parent, question.arg(mark));
}

void showExportFailure(QWidget *parent, const QString &cause)
{
    auto *box = new QMessageBox(
        QMessageBox::Warning, QCoreApplication::translate("Saving", "Export"),
        QCoreApplication::translate("Saving", "Nothing was exported: %1").arg(cause),
        QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void exportInBackground(QWidget *parent, std::function<void(const ExportProgress &)> work,
                        std::function<void()> succeeded)
{
    new BackgroundExport(parent, std::move(work), std::move(succeeded));
}

} // namespace beamheat
