#include "SolvedRun.h"

#include "Cases.h"
#include "compute/Devices.h"
#include "heat/Simulation.h"
#include "heat/run/SilentObserver.h"
#include "parallel/Communicator.h"

#include <QTest>

namespace beamheat::verification {

QStringList usualBackend()
{
    const QString name = qEnvironmentVariable("BEAMHEAT_BACKEND");
    return name == "opencl" ? onOpenClDouble : name == "opencl-single" ? onOpenClSingle : onCpu;
}

SolvedRun::SolvedRun(const Case &heatCase, const QStringList &arguments)
{
    for (const Beam &beam : heatCase.beams) {
        if (beam.path && beam.path->kind == PathKind::Table)
            testing::writeFile(m_folder.filePath("path.csv"), pathTable(*beam.path).toUtf8());
    }
    solve(caseText(heatCase), arguments);
}

SolvedRun::SolvedRun(const QString &text, const QStringList &arguments)
{
    solve(text, arguments);
}

SolvedRun SolvedRun::example(const QString &name, const QStringList &arguments)
{
    return SolvedRun(QString::fromUtf8(testing::readFile(testing::examplePath(name))), arguments);
}

void SolvedRun::solve(const QString &text, const QStringList &arguments)
{
    if (const QString kept = qEnvironmentVariable("BEAMHEAT_KEEP_CASES"); !kept.isEmpty()) {
        const QString row = QTest::currentDataTag();
        const QString name = QTest::currentTestFunction() + (row.isEmpty() ? "" : '-' + row);
        testing::writeFile(kept + '/' + QString(name).replace(' ', '-') + ".toml", text.toUtf8());
    }
    const QString file = m_folder.filePath("case.toml");
    testing::writeFile(file, text.toUtf8());
    m_finished = testing::runSolver(
        QStringList{"run", file, "-o", m_folder.filePath("run"), "--threads", "1"} + arguments,
        {{"POCL_MAX_PTHREAD_COUNT", "1"}});
    m_reader.poll();
}

const Summary &SolvedRun::summary() const
{
    if (!m_reader.summary()) {
        throw std::runtime_error("the solver ended with status " + std::to_string(status()) + ": " +
                                 errors().toStdString());
    }
    return *m_reader.summary();
}

const std::vector<HistoryRow> &SolvedRun::history() const
{
    summary();
    return m_reader.history();
}

std::vector<FrameFile> SolvedRun::frames() const
{
    summary();
    std::vector<FrameFile> files;
    for (const auto &[index, frame] : m_reader.state().frames)
        files.push_back(openFrame(m_reader.folder(), frame));
    return files;
}

QString SolvedRun::warnings() const
{
    QStringList lines;
    for (const std::string &warning : result().warnings)
        lines << QString::fromStdString(warning);
    return lines.join('\n');
}

int SolvedRun::finishedPasses() const
{
    return static_cast<int>(
        testing::readFile(m_folder.filePath("run/events.jsonl")).count("\"pass_done\""));
}

HeatResult solvedInProcess(const Case &heatCase)
{
    SilentObserver observer;
    return runHeat(heatCase, *makeCpuBackend(1), Communicator(), memoryForTests, observer);
}

} // namespace beamheat::verification
