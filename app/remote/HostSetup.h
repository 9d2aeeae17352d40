#pragma once

#include "remote/Remotes.h"

// "Test connection" and "Install the solver there". Deleting the returned object stops either.
namespace beamheat {

struct Finding {
    bool isGood = false;
    QString subject;
    QString text; ///< What was found or, if it is not good, how to mend it.
};

using Findings = std::function<void(const QList<Finding> &)>;

QObject *checkHost(Remotes &remotes, const Host &host, QObject *owner, const Findings &then);

/// Unpacks the relocatable solver if there is one and it runs there, and otherwise builds the
/// source. `output` gets each line of the work.
QObject *installSolver(Remotes &remotes, const Host &host, QObject *owner,
                       const std::function<void(const QString &)> &output, const Findings &then);

} // namespace beamheat
