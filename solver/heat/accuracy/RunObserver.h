#pragma once

#include "heat/time/ResumePoint.h"

#include <limits>
namespace beamheat {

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
    /// What the rest of the run should take.
    struct Outlook {
        double passSeconds = 0; ///< For all of this pass, were it as dear as what is left of it.
        double laterPasses = 0; ///< Their time, over this one's.
        double stretch = 1;     ///< Over 1 while still more may follow.
        /// Later passes that would take longer than this are not begun, s.
        double timeLimit = std::numeric_limits<double>::infinity();

        /// In the time of this pass, when `rest` of it is left.
        double passesLeft(double rest) const { return stretch * (rest + laterPasses); }
        /// The same in seconds, if all of this pass takes `ofPass`.
        double secondsLeft(double rest, double ofPass) const
        {
            return ofPass * (laterPasses * ofPass > timeLimit ? rest : passesLeft(rest));
        }
    };
    /// Before each pass, and within it as its error shows whether more will be needed.
    virtual void expect(const Outlook & /*outlook*/) {}
    virtual void warning(const std::string &text) = 0;
    /// A warning as data. Unless this is overridden, `warning` gets its sentence.
    virtual void noticed(const Notice &what) { warning(sentenceOf(what)); }
    virtual void historyRow(const HistoryRow &row) = 0;
    virtual void frame(const FrameSlab &slab) = 0;

    /// Asked often; must answer alike on every rank. After Stop the run saves a checkpoint if it
    /// has anything new to save, and throws Cancelled. Checkpoint may be ignored: keep asking.
    virtual Request poll() = 0;
    virtual void checkpoint(const CheckpointState &state,
                            const std::vector<CheckpointField> &fields) = 0;
};

} // namespace beamheat
