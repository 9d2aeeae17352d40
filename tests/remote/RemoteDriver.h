#pragma once

#include "Cluster.h"
#include "driver/Driver.h"

namespace beamheat::testing {

/// The real window with one host saved and chosen beside Run.
class RemoteDriver : public Driver
{
public:
    /// What the window sends to hosts lies beside `solver`.
    explicit RemoteDriver(const Host &host, const QString &solver = solverPath());

    void openCase(const QString &example, const QStringList &changes = {});
    Job *run();
    /// A case of seconds whose ranks are held with SIGSTOP. Both return once a frame has come.
    Job *runHeldCase(const Cluster &cluster);
    Job *runLongCase(); ///< One of minutes.
    /// Quits, starts again, and gives the first job.
    Job *reopen();

    QString listedState() const; ///< Of the newest job.
    void awaitState(const QString &start) const;
    void cutConnection() const;
    /// The host's copy of a job's folder.
    QString remoteFolder(const Cluster &cluster, const Job *job) const;

    /// Opens the dialog of hosts, clicks a button, and gives the report once the work is over.
    static QString hostReport(const Driver &driver, const QString &button);
    QString hostReport(const QString &button) const { return hostReport(*this, button); }

    /// Solves the open case here with the command line, and compares the probe's history.
    void verifyAgainstLocalRun(const Job *job, double tolerance) const;
    void verifyTransformOfTone(const QString &fileName);

private:
    void showJobs() const;
    static Job *awaitFrame(Job *job);

    Host m_host;
    QString m_case;
};

} // namespace beamheat::testing
