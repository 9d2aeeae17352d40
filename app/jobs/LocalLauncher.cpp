#include "jobs/LocalLauncher.h"

#include "jobs/MpiSettings.h"
#include "platform/Process.h"

#include <QDir>
#include <QStandardPaths>
#include <QTimer>

namespace beamheat {

LocalLauncher::LocalLauncher(QString solver) : m_solver(std::move(solver))
{
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setChildProcessModifier(stopWhenParentEnds);
    connect(&m_process, &QProcess::finished, this, &LocalLauncher::reportEnd);
    connect(&m_process, &QProcess::errorOccurred, this, &LocalLauncher::reportError,
            Qt::QueuedConnection);
}

LocalLauncher::~LocalLauncher()
{
    constexpr int checkpointMilliseconds = 5000;
    m_process.disconnect(this);
    m_process.terminate();
    if (m_process.state() != QProcess::NotRunning &&
        !m_process.waitForFinished(checkpointMilliseconds)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

void LocalLauncher::standBy()
{
    // If it cannot start, `start` tries again and reports why.
    const QSignalBlocker silence(m_process);
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.start(m_solver, {"--standby"});
    m_process.waitForStarted();
}

void LocalLauncher::start(const SolverCall &call)
{
    if (m_process.state() == QProcess::Running) {
        const QString log = QFileInfo(call.logFile).absoluteFilePath();
        for (const QString &word : QStringList{call.folder, log} + call.arguments)
            m_process.write(QFile::encodeName(word) + '\0');
        m_process.closeWriteChannel();
        m_process.waitForBytesWritten(0); // Or it would wait for the event loop.
        return;
    }
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setWorkingDirectory(call.folder);
    m_process.setStandardOutputFile(call.logFile, QIODevice::Append);
    if (call.ranks == 1) {
        m_process.start(m_solver, call.arguments);
        return;
    }
    // Open MPI would refuse more ranks than physical cores, though the user has asked for them.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("OMPI_MCA_rmaps_base_oversubscribe", "1");
    environment.insert("PRTE_MCA_rmaps_default_mapping_policy", "slot:oversubscribe");
    for (const QString &setting : mpiSettings())
        if (!environment.contains(setting.section('=', 0, 0)))
            environment.insert(setting.section('=', 0, 0), setting.section('=', 1));
    m_process.setProcessEnvironment(environment);
    // It takes its installation to be the folder above its own, and refuses /bin/mpirun for that.
    const QString found = QStandardPaths::findExecutable("mpirun");
    m_process.start(found.isEmpty() ? "mpirun" : QFileInfo(found).dir().canonicalPath() + "/mpirun",
                    QStringList{"-n", QString::number(call.ranks), m_solver} + call.arguments);
}

void LocalLauncher::stop()
{
    if (m_process.program() == m_solver)
        return m_process.terminate();
    constexpr std::chrono::seconds forCheckpoint(20);
    askRanksToStop(m_process.processId());
    QTimer::singleShot(forCheckpoint, &m_process, &QProcess::terminate);
}

void LocalLauncher::kill()
{
    m_process.kill();
}

void LocalLauncher::reportEnd(int status, QProcess::ExitStatus how)
{
    if (how == QProcess::NormalExit) {
        emit ended(status, {});
        return;
    }
    // After a crash, Qt gives the signal in place of the status.
    QString fault = tr("The solver was ended by signal %1 (%2).")
                        .arg(status)
                        .arg(QString::fromLocal8Bit(signalName(status).c_str()));
    if (status == killSignal)
        fault += ' ' + tr("The system does this when memory runs out.");
    emit ended(-1, fault);
}

void LocalLauncher::reportError(QProcess::ProcessError error)
{
    if (error == QProcess::FailedToStart)
        emit ended(
            -1,
            tr("%1 could not be started: %2.").arg(m_process.program(), m_process.errorString()));
}

LauncherFactory localLaunchers(const QString &solver)
{
    return [solver](const Target &) { return std::make_unique<LocalLauncher>(solver); };
}

} // namespace beamheat
