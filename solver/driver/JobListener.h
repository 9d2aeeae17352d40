#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace beamheat {

/// Hears what a person who watches a job would want to know. Only rank 0 calls it.
class JobListener
{
public:
    virtual ~JobListener() = default;

    virtual void passProgress(const std::array<int, 3> &cells, double fraction,
                              std::optional<double> secondsLeft) = 0;
    /// `points` is none in a search, and `fraction` is then of the one solve.
    virtual void sweepProgress(int index, std::optional<int> points, double fraction,
                               std::optional<double> secondsLeft) = 0;
    virtual void warning(const std::string &text) = 0;
    virtual void message(const std::string &text) = 0;
    /// The job can be resumed from `folder`. If it `wasCutShort`, it saved no new checkpoint, and
    /// this call comes from another thread.
    virtual void cancelled(const std::filesystem::path &folder, bool wasCutShort) = 0;
};

} // namespace beamheat
