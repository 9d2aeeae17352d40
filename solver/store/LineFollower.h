#pragma once

#include "platform/File.h"

#include <functional>

namespace beamheat {

/// Reads the whole lines of a file that grows, and that may be replaced.
class LineFollower
{
public:
    explicit LineFollower(std::filesystem::path path) : m_path(std::move(path)) {}

    /// Whether the lines given so far no longer stand. The next read then starts over.
    bool wasReplaced();
    /// Gives each new line, without its end. A line that `take` throws on comes again.
    void read(const std::function<void(std::string_view)> &take);
    std::int64_t offset() const { return m_offset; } ///< The end of the last whole line.

private:
    std::filesystem::path m_path;
    std::optional<File> m_file; ///< While it is open, no new file can get its inode number.
    std::int64_t m_offset = 0;
};

} // namespace beamheat
