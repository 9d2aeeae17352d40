#pragma once

#include "model/Case.h"
#include "store/RunReader.h"
#include "support/Process.h"

#include <QTemporaryDir>

namespace beamheat::verification {

inline const QStringList onCpu{"--backend", "cpu"};
inline const QStringList onOpenClDouble{"--backend", "opencl", "--precision", "double"};
inline const QStringList onOpenClSingle{"--backend", "opencl", "--precision", "single"};

/// The CPU, unless BEAMHEAT_BACKEND is `opencl` or `opencl-single`.
QStringList usualBackend();

constexpr std::int64_t memoryForTests = std::int64_t{4} << 30;
/// On the CPU. It has the layers' peaks, which a run folder does not keep.
HeatResult solvedInProcess(const Case &heatCase);

/// Runs the real solver on one thread, and keeps its run folder for as long as it lives.
/// With BEAMHEAT_KEEP_CASES set to a folder, each case is also saved there under its test's name.
class SolvedRun
{
public:
    explicit SolvedRun(const Case &heatCase, const QStringList &arguments = usualBackend());
    explicit SolvedRun(const QString &text, const QStringList &arguments = usualBackend());
    static SolvedRun example(const QString &name, const QStringList &arguments = usualBackend());

    int status() const { return m_finished.status; }
    const QString &errors() const { return m_finished.err; }

    /// These throw, with the solver's own message, when it left no result.
    const Summary &summary() const;
    const HeatResult &result() const { return summary().result; }
    const std::vector<HistoryRow> &history() const;
    std::vector<FrameFile> frames() const;
    QString warnings() const;
    int finishedPasses() const;
    int passes() const { return m_reader.state().pass.pass + 1; }

private:
    void solve(const QString &text, const QStringList &arguments);

    QTemporaryDir m_folder;
    testing::Finished m_finished;
    RunReader m_reader{m_folder.filePath("run").toStdString()};
};

} // namespace beamheat::verification
