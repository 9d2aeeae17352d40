#pragma once

#include "jobs/Job.h"

#include <QPointer>
#include <QTemporaryDir>

namespace beamheat {

class LocalLauncher;

/// Solves a case without being asked, on this machine: loosely for a preview, then to its
/// tolerance. It gives up on a case that turns out to be costly.
class LiveSolver : public QObject
{
    Q_OBJECT
public:
    enum class Stage { Idle, Estimating, Previewing, Refining, TooCostly, Failed };

    explicit LiveSolver(QString solver, QObject *parent = nullptr);
    ~LiveSolver() override;

    Stage stage() const { return m_stage; }
    const QString &failure() const { return m_failure; }

    /// Both end whatever was being solved.
    void solve(LoadedCase loaded);
    void stop();

    /// Deletes the results that it has given, but for these.
    void keepOnly(const QList<const Job *> &wanted);

signals:
    void stageChanged();
    /// The job has a whole result, or a better one than before.
    void resultReady(beamheat::Job *job);

private:
    bool prepare(bool isPreview);
    std::unique_ptr<Launcher> takeLauncher();
    void keepSolverReady();
    void estimateCost();
    void takeEstimate(const QJsonObject &plan, const QString &failure);
    void launch();
    void offer();
    void conclude();
    void abandon();
    void giveUp(Stage stage, const QString &failure = {});
    void setStage(Stage stage);

    QString m_solver;
    QTemporaryDir m_scratch;
    std::shared_ptr<const LoadedCase> m_case;
    Stage m_stage = Stage::Idle;
    QString m_failure;
    std::unique_ptr<LocalLauncher> m_standby; ///< Started already, for the next edit.
    Job *m_job = nullptr;
    QList<Job *> m_offered;
    QPointer<QObject> m_query;
    QTimer m_estimateDelay;
    QTimer m_timeLimit;
    QTimer m_pause;
    bool m_wasCostly = false;
    int m_serial = 0;
};

} // namespace beamheat
