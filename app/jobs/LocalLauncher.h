#pragma once

#include "jobs/Launcher.h"

#include <QProcess>

namespace beamheat {

/// The solver as a child process, directly or under mpirun. It is stopped when the application
/// ends, also by a crash.
class LocalLauncher : public Launcher
{
    Q_OBJECT
public:
    explicit LocalLauncher(QString solver);
    ~LocalLauncher() override;

    /// Starts the solver ahead of its call, which must then be for one rank.
    void standBy();

    void start(const SolverCall &call) override;
    void stop() override;
    void kill() override;

private:
    void reportEnd(int status, QProcess::ExitStatus how);
    void reportError(QProcess::ProcessError error);

    QString m_solver;
    QProcess m_process;
};

LauncherFactory localLaunchers(const QString &solver);

} // namespace beamheat
