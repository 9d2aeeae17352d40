#pragma once

#include <thread>

namespace beamheat {

class JobListener;
class RunWriter;

/// While it lives, a stop signal that the work does not answer within a few seconds ends the
/// process as cancelled: a library call or a step on a large mesh can take minutes. The run folder
/// is whole at every moment, and its last checkpoint stands.
class StopDeadline
{
public:
    /// `writer` is null on other ranks than 0, and before there is a folder.
    explicit StopDeadline(RunWriter *writer = nullptr, JobListener *listener = nullptr);

private:
    std::jthread m_watch;
};

} // namespace beamheat
