#pragma once

#include "heat/accuracy/RunObserver.h"

namespace beamheat {

/// Passes a run on to another observer, and keeps the history of its last pass.
class HistoryKeeper : public RunObserver
{
public:
    HistoryKeeper(RunObserver &other, const ResumePoint *resume)
        : rows(resume ? resume->history : std::vector<HistoryRow>()), m_other(other)
    {
    }

    void passStarted(int pass, const Mesh &mesh, bool resumed) override
    {
        if (!resumed)
            rows.clear();
        m_other.passStarted(pass, mesh, resumed);
    }
    void historyRow(const HistoryRow &row) override
    {
        rows.push_back(row);
        m_other.historyRow(row);
    }
    void passFinished(const HeatResult &result) override { m_other.passFinished(result); }
    void progress(double fractionOfPass) override { m_other.progress(fractionOfPass); }
    void expect(const Outlook &outlook) override { m_other.expect(outlook); }
    void warning(const std::string &text) override { m_other.warning(text); }
    void noticed(const Notice &what) override { m_other.noticed(what); }
    void frame(const FrameSlab &slab) override { m_other.frame(slab); }
    Request poll() override { return m_other.poll(); }
    void checkpoint(const CheckpointState &state,
                    const std::vector<CheckpointField> &fields) override
    {
        m_other.checkpoint(state, fields);
    }

    std::vector<HistoryRow> rows;

private:
    RunObserver &m_other;
};

} // namespace beamheat
