#include "remote/HostSetup.h"

#include "remote/Scripts.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace beamheat {
namespace {

Finding solverFinding(const QString &said)
{
    static const QRegularExpression version(R"(beamheat-solver \S+ \(run format (\d+)\))");
    const QRegularExpressionMatch match = version.match(said);
    const QString subject = QObject::tr("Solver");
    if (!match.hasMatch())
        return {false, subject,
                QObject::tr("That program is not beamheat-solver. Correct the path, or use "
                            "“Install the solver there”.")};
    if (match.captured(1).toInt() > runFormat)
        return {false, subject,
                QObject::tr("%1 is newer than this application, which reads format %2. Update "
                            "Beamheat, or use “Install the solver there”.")
                    .arg(match.captured())
                    .arg(runFormat)};
    return {true, subject, match.captured()};
}

QList<Finding> findingsOf(const Reply &reply)
{
    if (!reply.has("login"))
        return {{false, QObject::tr("Login"), reply.failure}};
    QList<Finding> findings{{true, QObject::tr("Login"), reply.text("login")}};
    const auto add = [&](const QByteArray &key, const QString &subject, const QString &advice) {
        if (reply.has(key))
            findings << Finding{true, subject, reply.text(key)};
        else if (reply.has(key + "-failed"))
            findings << Finding{false, subject,
                                (advice + '\n' + reply.text(key + "-failed")).trimmed()};
    };
    add("folder", QObject::tr("Folder"), QObject::tr("Choose a folder that you may write in."));
    add("preamble", QObject::tr("Preamble"),
        QObject::tr("One of its commands failed. Try them in a terminal on the host."));
    add("launcher", QObject::tr("Launcher"),
        QObject::tr("It was not found. Load MPI in the preamble, as with “module load openmpi”, or "
                    "give the launcher's whole path."));
    add("hostfile", QObject::tr("Host file"), QObject::tr("Name a file that is on the host."));
    add("slurm", QObject::tr("Slurm"),
        QObject::tr("It would not take the job. Check the partition, the account and the limits; "
                    "if sbatch is not found, load Slurm in the preamble."));
    if (reply.has("solver"))
        findings << solverFinding(reply.text("solver"));
    else
        add("solver", QObject::tr("Solver"),
            QObject::tr("It does not run. Use “Install the solver there”, or correct its path and "
                        "load its libraries in the preamble."));
    add("mpi", QObject::tr("MPI library"),
        QObject::tr("Several ranks need Open MPI. Load it in the preamble, as with “module load "
                    "openmpi”."));
    if (!reply.failure.isEmpty())
        findings << Finding{false, QObject::tr("Test"), reply.failure};
    return findings;
}

Finding installationFinding(const Host &host, const Reply &reply, bool hasRelocatable)
{
    const QString subject = QObject::tr("Installation");
    if (!reply.has("missing") && reply.failure.isEmpty())
        return {true, subject, host.folder + "/bin/beamheat-solver"};
    QString text = reply.failure;
    if (reply.has("missing"))
        text = QObject::tr("The host lacks these. Load them in the preamble, or ask its "
                           "administrator for them:\n%1")
                   .arg(reply.text("missing"));
    if (!hasRelocatable && (reply.has("missing") || reply.has("output")))
        text.prepend(QObject::tr("It could not be built there. For a solver that needs no build, "
                                 "run packaging/package\non this computer, and install again from "
                                 "the application that it makes.\n"));
    return {false, subject, text};
}

} // namespace

QObject *checkHost(Remotes &remotes, const Host &host, QObject *owner, const Findings &then)
{
    const QStringList words{"check", shellPath(host.solverPath()),
                            shellWord(host.needsLauncher() ? host.launcher : ""),
                            shellPath(host.hostFile),
                            shellWord(host.usesSlurm ? jobScript(host, {"--version"}, 1) : "")};
    return remotes.connection(host)->call({host, words.join(' ')}, owner,
                                          [then](const Reply &reply) { then(findingsOf(reply)); });
}

QObject *installSolver(Remotes &remotes, const Host &host, QObject *owner,
                       const std::function<void(const QString &)> &output, const Findings &then)
{
    constexpr int longestCompilation = 1800;
    QStringList archives{remotes.sourceArchive()};
    const bool hasRelocatable = QFileInfo::exists(remotes.solverArchive());
    if (hasRelocatable)
        archives << remotes.solverArchive();
    output(hasRelocatable ? QObject::tr("Sending the solver with its libraries.")
                          : QObject::tr("There is no relocatable solver here to send, so the "
                                        "source is sent. The build takes a few minutes."));
    QString command = "install";
    for (const QString &archive : archives)
        command += ' ' + QString::number(QFileInfo(archive).size());
    const Request request{host, command, archives, false, longestCompilation};
    Call *call = remotes.connection(host)->call(request, owner, [=](const Reply &reply) {
        then({installationFinding(host, reply, hasRelocatable)});
    });
    QObject::connect(call, &Call::answered, owner,
                     [output](const QByteArray &key, const QByteArray &line) {
                         if (key == "output")
                             output(QString::fromUtf8(line));
                     });
    return call;
}

} // namespace beamheat
