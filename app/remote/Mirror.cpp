#include "remote/Mirror.h"

#include "jobs/Files.h"
#include "platform/File.h"
#include "store/Names.h"

#include <QDir>

namespace beamheat {
namespace {

constexpr qint64 bytesInPoll = 8 << 20;
/// So much of the history is read again, to see that it is still the same file.
constexpr qint64 historyOverlap = 1024;

void appendTo(const QString &path, const QByteArray &bytes)
{
    if (!bytes.isEmpty())
        File(pathOf(path), QFile::exists(path) ? File::Mode::Update : File::Mode::CreateNew)
            .append({bytes.constData(), std::size_t(bytes.size())});
}

} // namespace

WantedFile wantedFrame(const FrameEvent &frame)
{
    return {"run/" + textOf(frame.file), textOf(frame.checksum), frame.size};
}

Mirror::Mirror(JobRecord record) : m_record(std::move(record))
{
    const qint64 whole = replayEvents(pathOf(m_record.runFolder()), m_state);
    if (QFileInfo(runFile(names::events)).size() > whole)
        QFile::resize(runFile(names::events), whole);
}

qint64 Mirror::historyOffset() const
{
    const qint64 size = QFileInfo(runFile(names::history)).size();
    return m_wantsWholeHistory ? 0 : std::max<qint64>(0, size - historyOverlap);
}

QStringList Mirror::offsets() const
{
    return {QString::number(bytesInPoll), QString::number(QFileInfo(runFile(names::events)).size()),
            QString::number(historyOffset()),
            QString::number(QFileInfo(m_record.logFile()).size())};
}

QList<WantedFile> Mirror::take(const Reply &reply)
{
    m_reply = reply;
    m_events = reply.answers["events"];
    m_isBehind = m_events.size() >= bytesInPoll;
    m_events.truncate(m_events.lastIndexOf('\n') + 1);
    if (m_isBehind && m_events.isEmpty())
        throw std::runtime_error("The run's events on the host are damaged.");
    m_next = m_state;
    for (const QByteArray &line : m_events.split('\n'))
        m_next.follow(line.toStdString()); // The parser refuses names that lead out of the folder.

    QList<WantedFile> wanted;
    for (const auto &[name, checksum] : m_next.files)
        wanted << WantedFile{"run/" + textOf(name), textOf(checksum)};
    if (!m_next.frames.empty() && !m_isBehind)
        wanted << wantedFrame(m_next.frames.rbegin()->second);
    if (m_record.kind == JobRecord::Kind::Fft && reply.has("spectrum"))
        wanted << WantedFile{"spectrum.bin", "sha256:" + reply.text("spectrum")};
    return wanted;
}

void Mirror::publish()
{
    appendTo(m_record.logFile(), m_reply.answers["log"]);
    if (m_next.status == RunStatus::Waiting)
        return;
    QDir().mkpath(m_record.runFolder());
    publishHistory();
    if (m_next.status == RunStatus::Done) {
        if (!m_reply.has("summary"))
            throw std::runtime_error("The run on the host has no summary.json.");
        saveAtomically(runFile(names::summary), m_reply.answers["summary"]);
    }
    appendTo(runFile(names::events), m_events);
    m_state = m_next;
    if (m_state.status == RunStatus::Done)
        removeSupersededFrames();
}

void Mirror::publishHistory()
{
    const QString path = runFile(names::history);
    if (m_reply.has("history")) {
        saveAtomically(path, m_reply.answers["history"]);
        m_wantsWholeHistory = false;
    } else if (m_reply.has("more-history")) {
        const QByteArray more = m_reply.answers["more-history"];
        const QByteArray known = QByteArray::fromStdString(
            File(pathOf(path), File::Mode::Read).text(historyOffset(), historyOverlap));
        m_wantsWholeHistory = !more.startsWith(known);
        if (!m_wantsWholeHistory)
            appendTo(path, more.mid(known.size()));
    }
}

void Mirror::removeSupersededFrames() const
{
    QSet<QString> standing;
    for (const auto &[index, frame] : m_state.frames)
        standing << QFileInfo(textOf(frame.file)).baseName();
    for (const QFileInfo &file : QDir(runFile(names::frames)).entryInfoList(QDir::Files))
        if (!standing.contains(file.baseName()))
            QFile::remove(file.filePath());
}

} // namespace beamheat
