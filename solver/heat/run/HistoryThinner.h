#pragma once

#include "heat/accuracy/RunObserver.h"

#include <algorithm>

namespace beamheat {

/// Keeps the history of a very long run to the highest and lowest row of each short interval.
class HistoryThinner
{
public:
    HistoryThinner(RunObserver &observer, double strides, double duration)
        : m_observer(observer), m_interval(strides > mostRows ? duration / intervals : 0)
    {
    }

    void add(const HistoryRow &row)
    {
        if (m_interval == 0)
            return m_observer.historyRow(row);
        if (!m_kept.empty() && row.time - m_opened > m_interval)
            flush();
        m_opened = m_kept.empty() ? row.time : m_opened;
        m_kept.push_back(row);
        // The highest, the lowest and the latest stay.
        const auto [lowest, highest] = std::ranges::minmax_element(m_kept, {}, &HistoryRow::peak);
        for (auto other = m_kept.begin(); other + 1 != m_kept.end(); ++other) {
            if (other != lowest && other != highest) {
                m_kept.erase(other);
                break;
            }
        }
    }

    void flush()
    {
        for (const HistoryRow &row : m_kept)
            m_observer.historyRow(row);
        m_kept.clear();
    }

private:
    static constexpr double mostRows = 20000;
    static constexpr double intervals = 5000;

    RunObserver &m_observer;
    double m_interval;
    double m_opened = 0;
    std::vector<HistoryRow> m_kept;
};

} // namespace beamheat
