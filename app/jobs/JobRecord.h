#pragma once

#include "jobs/Target.h"
#include "schema/CaseBundle.h"

#include <QDateTime>

namespace beamheat {

/// What is kept of a job beside the solver's own files. A job's folder holds job.json, log.txt,
/// and either input/ and run/, or a signal and spectrum.bin.
struct JobRecord {
    enum class Kind { Heat, Fft };

    QString folder;
    Kind kind = Kind::Heat;
    QString title;
    QDateTime created = QDateTime::currentDateTime();
    Target target;
    QString run = "run";   ///< Absolute for a run that was made elsewhere, which is never removed.
    QStringList overrides; ///< KEY=VALUE.
    QString signal;        ///< The transform's input: absolute, or in `folder`.
    double sampleInterval = 0; ///< Seconds; zero when it is not known.
    QString signalUnit;
    QString failure;   ///< Why the last attempt failed, when it did.
    QStringList sweep; ///< `sweep` or `safe-power` with its own options, in place of `run`.

    QString runFolder() const;
    QString caseFile() const; ///< As it was given to the solver.
    QString spectrumFile() const;
    QString logFile() const;

    /// The solver's arguments, relative to `folder`.
    QStringList startArguments() const;
    QStringList resumeArguments() const;

    /// These three throw with the cause.
    void stage(const CaseBundle &bundle) const;
    void save() const;
    static JobRecord load(const QString &folder);
};

} // namespace beamheat
