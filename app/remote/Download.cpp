#include "remote/Download.h"

#include "jobs/Files.h"
#include "platform/File.h"
#include "remote/Scripts.h"

#include <QCryptographicHash>
#include <QDir>

namespace beamheat {
namespace {

constexpr qsizetype filesInBatch = 16;

bool isIntact(const QString &path, const WantedFile &wanted)
{
    if (wanted.checksum.startsWith("crc32:")) {
        const File file(pathOf(path), File::Mode::Read);
        return textOf(file.checksum(file.size())) == wanted.checksum;
    }
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) &&
           "sha256:" + hash.result().toHex() == wanted.checksum;
}

} // namespace

Download::Download(Connection *connection, Host host, QString jobFolder, QString suffix,
                   QObject *parent)
    : QObject(parent), m_connection(connection), m_host(std::move(host)),
      m_folder(std::move(jobFolder)), m_suffix(std::move(suffix))
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Download::next);
}

void Download::add(const QList<WantedFile> &files)
{
    QSet<QString> names;
    for (const WantedFile &file : m_batch)
        names << file.name;
    m_wanted = files + m_wanted;
    m_wanted.removeIf([&](const WantedFile &file) {
        const bool isRepeat = names.contains(file.name);
        names << file.name;
        return isRepeat;
    });
    if (!m_call && !m_pause.isActive())
        m_pause.start(0);
}

void Download::next()
{
    QStringList words{"send", QDir(m_folder).dirName()};
    while (!m_wanted.isEmpty() && m_batch.size() < filesInBatch) {
        const WantedFile file = m_wanted.takeFirst();
        if (QFile::exists(pathTo(file)))
            continue;
        words << file.name << QString::number(QFileInfo(pathTo(file) + m_suffix).size());
        m_batch << file;
    }
    if (m_batch.isEmpty()) {
        m_retried.clear();
        emit finished(std::exchange(m_failure, {}), std::exchange(m_absent, {}));
        return;
    }
    m_call = m_connection->call({m_host, shellWords(words), {}, true}, this,
                                [this](const Reply &reply) { endBatch(reply); });
    connect(m_call, &Call::answered, this, &Download::takeAnswer);
    connect(m_call, &Call::bytesCame, this, &Download::takeBytes);
}

void Download::takeAnswer(const QByteArray &key, const QByteArray &value)
{
    if (m_batch.isEmpty())
        return;
    if (key == "sent") {
        try {
            completeFile();
        } catch (const std::exception &error) {
            refuse(error.what());
        }
        return;
    }
    const WantedFile file = m_batch.first();
    m_part.close();
    m_part.setFileName(pathTo(file) + m_suffix);
    QDir().mkpath(QFileInfo(m_part).path());
    if (file.size >= 0 && value.toLongLong() > file.size)
        refuse(tr("%1 on the host is not the file that the run wrote.").arg(file.name));
    else if (!m_part.open(QIODevice::Append | QIODevice::Unbuffered))
        refuse(tr("%1 cannot be written: %2").arg(m_part.fileName(), m_part.errorString()));
}

void Download::takeBytes(const QByteArray &bytes)
{
    if (m_part.write(bytes) == bytes.size())
        emit progressed();
    else
        refuse(tr("%1 cannot be written: %2").arg(m_part.fileName(), m_part.errorString()));
}

void Download::completeFile()
{
    const WantedFile file = m_batch.takeFirst();
    if (!m_part.isOpen()) {
        m_absent << file.name;
        return;
    }
    m_part.close();
    if (isIntact(m_part.fileName(), file)) {
        std::filesystem::rename(pathOf(m_part.fileName()), pathOf(pathTo(file)));
        emit arrived(file.name);
        return;
    }
    m_part.remove();
    if (m_retried.contains(file.name)) {
        m_failure = tr("%1 is damaged on the host: its checksum is wrong.").arg(file.name);
        return;
    }
    m_retried << file.name; // What was here already may have been the bad part.
    m_wanted.prepend(file);
}

void Download::endBatch(const Reply &reply)
{
    m_call.clear();
    m_part.close();
    m_wanted = std::exchange(m_batch, {}) + m_wanted;
    if (!reply.wasCutOff && !reply.failure.isEmpty()) {
        m_failure = reply.failure;
        m_wanted.clear();
    }
    m_pause.start(reply.wasCutOff ? 2000 : 0);
}

void Download::refuse(const QString &cause)
{
    m_call->disconnect(this);
    m_call->deleteLater();
    endBatch({.failure = cause});
}

} // namespace beamheat
