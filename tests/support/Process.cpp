#include "support/Process.h"

#include <QFile>
#include <QProcess>

#include <stdexcept>

namespace beamheat::testing {

QString solverPath()
{
    return BEAMHEAT_BIN_DIR "/beamheat-solver";
}

QString sourcePath(const QString &relative)
{
    return BEAMHEAT_SOURCE_DIR "/" + relative;
}

QString examplePath(const QString &name)
{
    return sourcePath("resources/examples/" + name + ".toml");
}

Environment mpiEnvironment()
{
    return {{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
            {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
            {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
            {"OMPI_MCA_hwloc_base_binding_policy", "none"},
            {"PRTE_MCA_rmaps_default_mapping_policy", "slot:oversubscribe"},
            {"PRTE_MCA_hwloc_default_binding_policy", "none"},
            {"OMPI_MCA_mpi_yield_when_idle", "1"}};
}

Finished runProgram(const QString &program, const QStringList &arguments,
                    const Environment &environment)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const auto &[name, value] : environment.asKeyValueRange())
        variables.insert(name, value);
    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(program, arguments);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(900'000);
    return {ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

Finished runSolver(const QStringList &arguments, const Environment &environment)
{
    return runProgram(solverPath(), arguments, environment);
}

Finished runSolverOnRanks(int ranks, const QStringList &arguments)
{
    return runProgram("mpirun", QStringList{"-n", QString::number(ranks), solverPath()} + arguments,
                      mpiEnvironment());
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("cannot read " + path.toStdString());
    return file.readAll();
}

void writeFile(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        throw std::runtime_error("cannot write " + path.toStdString());
}

} // namespace beamheat::testing
