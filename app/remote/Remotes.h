#pragma once

#include "jobs/Job.h"
#include "remote/Download.h"

#include <map>

namespace beamheat {

/// The user's hosts, the connections to them, and the frames that are still there.
class Remotes : public QObject
{
    Q_OBJECT
public:
    /// `file` keeps the hosts. `programs` is the folder of beamheat-askpass and the two archives.
    Remotes(QString file, QString programs, QObject *parent = nullptr);
    ~Remotes() override;

    const QList<Host> &hosts() const { return m_hosts; }
    void setHosts(const QList<Host> &hosts); ///< Saves them, or throws with the cause.
    /// Why the file is neither read nor written. Or empty.
    const QString &problem() const { return m_problem; }

    /// The profile that a job names, unless that has gone or now leads elsewhere: then as it was
    /// when the job was sent. Throws if there is neither.
    Host hostOf(const JobRecord &record) const;

    Connection *connection(const Host &host);
    QString sourceArchive() const { return m_programs + "/beamheat-source.tar.gz"; }
    /// The relocatable solver, which only packaging/package makes.
    QString solverArchive() const { return m_programs + "/beamheat-solver.tar.gz"; }
    /// Leaves jobs without a host to `local`.
    LauncherFactory launchers(const LauncherFactory &local);

    /// Has the user look at a script. `then` is dropped if `owner` is deleted first.
    void review(const Host &host, const QString &script, QObject *owner,
                const std::function<void(bool)> &then);

    static QList<int> framesOnHost(const Job &job); ///< The indices of those that are not here.
    void fetchFrames(Job *job, const QList<int> &indices);
    static Download *frameDownload(const Job &job); ///< Null until frames are fetched.
    /// Removes a job's folder from its host, if that can be reached now.
    void removeFromHost(const Job &job);

signals:
    void hostsChanged();
    void prompted(beamheat::Prompt *prompt);
    void instructed(const QString &text); ///< See Connection.
    void reviewWanted(const beamheat::Host &host, const QString &script, QObject *owner,
                      const std::function<void(bool)> &then);
    void framesArrived(beamheat::Job *job);
    void failed(const QString &what, const QString &cause);

private:
    QString m_file;
    QString m_programs;
    QString m_problem;
    QList<Host> m_hosts;
    std::map<QStringList, std::unique_ptr<Connection>> m_connections;
};

} // namespace beamheat
