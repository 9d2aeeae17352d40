#include "store/LineFollower.h"

#include "text/Errors.h"

namespace beamheat {

bool LineFollower::wasReplaced()
{
    if (!m_file || (m_file->isStillAtPath() && m_file->size() >= m_offset))
        return false;
    m_file.reset();
    m_offset = 0;
    return true;
}

void LineFollower::read(const std::function<void(std::string_view)> &take)
{
    constexpr std::int64_t longestLine = 16 << 20;
    if (!m_file)
        m_file = File::openIfThere(m_path);
    while (m_file) {
        const std::string piece = m_file->text(m_offset, longestLine);
        std::string_view rest = piece;
        for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;) {
            take(rest.substr(0, end));
            rest.remove_prefix(end + 1);
            m_offset += static_cast<std::int64_t>(end) + 1;
        }
        if (std::ssize(piece) < longestLine)
            return;
        if (std::ssize(rest) == longestLine)
            throw InputError(m_path.string() + " is damaged: it has a line of more than 16 MiB.");
    }
}

} // namespace beamheat
