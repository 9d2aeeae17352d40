#include "cli/Terminal.h"

#include "cli/Report.h"
#include "platform/Process.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <system_error>

namespace beamheat {

namespace {

std::string printableLines(std::string_view text)
{
    std::string shown;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
        shown += printable(text.substr(0, end)) + '\n';
        text.remove_prefix(end + 1);
    }
    return shown + printable(text);
}

} // namespace

void printResult(std::string_view text)
{
    if (std::fputs(printableLines(text).c_str(), stdout) < 0 || std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void printMessage(std::string_view text)
{
    std::fputs((printableLines(text) + (text.ends_with('\n') ? "" : "\n")).c_str(), stderr);
}

bool isInteractive()
{
    return outputIsTerminal() && terminalColumns();
}

void ProgressBar::show(const std::string &label, double fraction, std::optional<double> secondsLeft)
{
    const std::optional<std::size_t> columns = terminalColumns();
    if (!columns)
        return;
    constexpr int width = 20;
    const int filled = std::clamp(static_cast<int>(fraction * width), 0, width);
    std::string line = fmt::format("[{}{}] {:3.0f} %  {}", std::string(filled, '#'),
                                   std::string(width - filled, '.'), 100 * fraction, label);
    if (secondsLeft)
        line += ", " + formatDuration(*secondsLeft) + " left";
    // A line that wraps cannot be drawn over.
    std::fputs(("\r" + line.substr(0, *columns - 1) + "\x1b[K").c_str(), stderr);
    m_shown = true;
}

void ProgressBar::clear()
{
    if (m_shown)
        std::fputs("\r\x1b[K", stderr);
    m_shown = false;
}

void TerminalListener::passProgress(const std::array<int, 3> &cells, double fraction,
                                    std::optional<double> secondsLeft)
{
    m_bar.show(cellsText(cells) + " cells", fraction, secondsLeft);
}

void TerminalListener::sweepProgress(int index, std::optional<int> points, double fraction,
                                     std::optional<double> secondsLeft)
{
    m_bar.show(points ? fmt::format("point {} of {}", index + 1, *points)
                      : fmt::format("solve {}", index + 1),
               fraction, secondsLeft);
}

void TerminalListener::warning(const std::string &text)
{
    message(warningsReport({text}));
}

void TerminalListener::message(const std::string &text)
{
    m_bar.clear();
    printMessage(text);
}

void TerminalListener::cancelled(const std::filesystem::path &folder, bool wasCutShort)
{
    message(fmt::format("Cancelled{}. `beamheat-solver resume` goes on with {}",
                        wasCutShort ? ", with no new checkpoint" : "", printable(folder.string())));
}

} // namespace beamheat
