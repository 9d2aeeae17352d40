#pragma once

#include "heat/accuracy/RunObserver.h"

namespace beamheat {

/// For a run of which only the result is wanted.
class SilentObserver : public RunObserver
{
public:
    void passStarted(int, const Mesh &, bool) override {}
    void passFinished(const HeatResult &) override {}
    void progress(double) override {}
    void warning(const std::string &) override {}
    void historyRow(const HistoryRow &) override {}
    void frame(const FrameSlab &) override {}
    Request poll() override { return Request::Continue; }
    void checkpoint(const CheckpointState &, const std::vector<CheckpointField> &) override {}
};

} // namespace beamheat
