#pragma once

#include "model/Case.h"
#include "model/Results.h"
#include "parallel/Slab.h"

#include <functional>

// The heat solver's entry points.
namespace beamheat {

class Backend;
class Communicator;

/// What the first pass of a run will take.
struct RunPlan {
    std::array<int, 3> cells{};
    std::string method;      ///< In words.
    std::int64_t memory = 0; ///< Bytes, over all ranks, in double precision.
    double solves = 0;       ///< About how many direct solves or explicit steps.
    std::vector<std::string> warnings;
};

/// Throws InputError when the run needs more than `memoryLimit` bytes over all ranks, or its
/// `time_step` is unstable. Quick and not collective.
RunPlan planRun(const Case &heatCase, std::int64_t memoryLimit);

/// One rank's part of a field in a checkpoint.
struct CheckpointField {
    std::int64_t size = 0;  ///< Values over all ranks.
    std::int64_t first = 0; ///< Where `values` begins. Ranks hold consecutive parts in order.
    std::vector<double> values;
};

struct ResumePoint {
    CheckpointState state;
    /// Collective: gives each rank the part that it asks for of a saved field.
    std::function<std::vector<double>(int field, Slab part)> readField;
    std::vector<HistoryRow> history; ///< Up to the checkpoint.
};

/// Hears of a run as it goes. Every rank gets the same calls in the same order.
class RunObserver
{
public:
    enum class Request { Continue, Checkpoint, Stop };

    virtual ~RunObserver() = default;

    /// A pass solves the whole case on one mesh; a later pass supersedes its history and frames.
    /// It is `resumed` when it goes on from a checkpoint: the history up to there stands.
    virtual void passStarted(int pass, const Mesh &mesh, bool resumed) = 0;
    virtual void passFinished(const HeatResult &result) = 0;
    virtual void progress(double fractionOfPass) = 0; ///< Called often.
    virtual void warning(const std::string &text) = 0;
    virtual void historyRow(const HistoryRow &row) = 0;
    virtual void frame(const FrameSlab &slab) = 0;

    /// Asked often; must answer alike on every rank. After Stop the run saves a checkpoint if it
    /// has anything new to save, and throws Cancelled. Checkpoint may be ignored: keep asking.
    virtual Request poll() = 0;
    virtual void checkpoint(const CheckpointState &state,
                            const std::vector<CheckpointField> &fields) = 0;
};

/// Solves the case to its tolerance, or as near as memory and time allow. Collective.
/// `memoryLimit` is in bytes over all ranks, and the same on each. `resume` may be null.
HeatResult runHeat(const Case &heatCase, Backend &backend, const Communicator &ranks,
                   std::int64_t memoryLimit, RunObserver &observer,
                   const ResumePoint *resume = nullptr);

} // namespace beamheat
