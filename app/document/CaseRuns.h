#pragma once

#include "document/CaseDocument.h"
#include "document/LiveSolver.h"
#include "jobs/JobList.h"

namespace beamheat {

/// How far the result on screen can be trusted for the case being edited.
enum class Standing { None, OutOfDate, Preview, Running, Unfinished, Final };

/// Whatever their comments, title and [lens], and whether a material came from the library or was
/// written out.
bool solveAlike(const CaseBundle &first, const CaseBundle &second);

/// Decides which result goes with the open case: a live one after an edit, or a job's.
class CaseRuns : public QObject
{
    Q_OBJECT
public:
    CaseRuns(CaseDocument *document, JobList *jobs, const QString &solver,
             QObject *parent = nullptr);

    CaseDocument *document() const { return m_document; }
    bool isLive() const { return m_isLive; }
    void setLive(bool live);
    const LiveSolver &live() const { return m_live; }

    /// Starts the case as a listed job, and shows its frames as they come. Throws with the cause.
    Job *run(const Target &target);
    /// Shows a listed job in place of the live result. Throws if its case cannot be read.
    void show(Job *job);
    Job *followed() const { return m_followed; } ///< The job last run or shown for this case.

    bool canCancel() const;
    void cancel();

    /// The views have loaded this run folder. Older live results are then deleted.
    void setOnScreen(const QString &runFolder);
    Job *onScreen() const { return m_onScreen; }
    bool isLoading() const { return !m_requested.isEmpty() && m_requested.last() != m_onScreen; }
    Standing standing() const;

signals:
    void showRequested(beamheat::Job *job);  ///< Again whenever it has more to show.
    void sweepRequested(beamheat::Job *job); ///< It has no fields, so the picture stays.
    void cleared();
    void changed();

private:
    void update();
    void clear();
    void follow(Job *job);
    void request(Job *job);
    bool isOfThisCase(Job *job) const;

    CaseDocument *m_document;
    JobList *m_jobs;
    LiveSolver m_live;
    bool m_isLive = true;
    std::optional<CaseBundle> m_bundle; ///< Of the document, while it is valid.
    QPointer<Job> m_followed;
    QPointer<Job> m_onScreen;
    QList<QPointer<Job>> m_requested; ///< Those that may yet come on screen, the newest last.
    bool m_wantsFollowed = false;
    bool m_isUpToDate = false;
};

} // namespace beamheat
