// Builds against version 0.1 and every later one. Never change it to suit a change in the library.
#include "compute/Backend.h"
#include "heat/Simulation.h"
#include "model/CaseBundle.h"
#include "model/CaseCheck.h"
#include "model/Errors.h"
#include "model/Units.h"
#include "parallel/Communicator.h"
#include "store/RunReader.h"
#include "store/TemperatureField.h"

#include <cmath>
#include <cstdio>

using namespace beamheat;

namespace {

struct Recorder : RunObserver {
    void passStarted(int, const Mesh &mesh, bool) override { cells = mesh.cells(); }
    void passFinished(const HeatResult &) override {}
    void progress(double) override {}
    void warning(const std::string &text) override { warnings.push_back(text); }
    void historyRow(const HistoryRow &row) override { last = row; }
    void frame(const FrameSlab &slab) override { frameCells = std::ssize(slab.cells); }
    Request poll() override { return Request::Continue; }
    void checkpoint(const CheckpointState &, const std::vector<CheckpointField> &) override {}

    std::int64_t cells = 0;
    std::int64_t frameCells = -1;
    HistoryRow last;
    std::vector<std::string> warnings;
};

void require(bool holds, const char *what)
{
    if (!holds)
        throw std::runtime_error(what);
}

void solve(const char *file)
{
    const LoadedCase loaded = loadCase(file, {"material.silica.max_temperature=293.151 K"});
    const std::int64_t memory = std::int64_t{1} << 30;
    const RunPlan plan = planRun(loaded.heatCase, memory);
    require(plan.memory > 0 && plan.warnings.empty(), "the plan");

    Recorder recorder;
    const HeatResult result =
        runHeat(loaded.heatCase, *makeCpuBackend(1), Communicator(), memory, recorder);
    // From the Fourier-Bessel series.
    require(std::abs(result.probes.at(0) - 2.28034e-3) <= 1e-3 * result.scale, "the centre's rise");
    require(recorder.last.probes == result.probes && recorder.frameCells == recorder.cells,
            "the observer");
    const std::vector<std::string> &warnings = result.warnings;
    require(warnings == recorder.warnings && warnings.at(0).starts_with("layer.0 (silica) reaches"),
            "the warnings");
}

void refuse(const char *file)
{
    CaseDraft draft = CaseDraft::fromFile(file);
    draft.applyOverride("sample.bore_radius=1 m");
    const CaseCheck check = checkCase(draft, ".", MaterialLibrary());
    const Problem &problem = check.errors.at(0);
    require(problem.path == "sample.bore_radius" &&
                problem.message.ends_with(formatQuantity(0.0125, Dimension::Length) + '.'),
            "the problem");
    try {
        loadCase(draft, ".", MaterialLibrary());
    } catch (const InputError &) {
        return;
    }
    require(false, "the refusal");
}

void readRun(const char *folder)
{
    RunReader reader(folder);
    require(reader.poll().any() && reader.state().status == RunStatus::Done, "the run's state");
    const FrameEvent &last = reader.state().frames.rbegin()->second;
    const FrameFile frame = openFrame(reader.folder(), last);
    require(std::ssize(frame.read().cells) == frame.mesh().cells(), "the frame");
    const TemperatureField field(frame);
    const HeatResult &result = reader.summary()->result;
    const FieldPoint probe{1e-3, std::atan(1.0), 0.5e-3};
    require(std::abs(field.rise(probe) - result.probes.at(0)) <= 1e-9 * result.scale, "the field");
    require(reader.history().back().time == frame.time(), "the history");
}

} // namespace

/// Takes the example silica-disc, and tests/cli/format-1.
int main(int argc, char **argv)
{
    try {
        require(argc == 3, "the arguments");
        solve(argv[1]);
        refuse(argv[1]);
        readRun(argv[2]);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "wrong: %s\n", error.what());
        return 1;
    }
}
