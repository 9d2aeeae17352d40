#pragma once

#include "driver/JobListener.h"

#include <atomic>
#include <optional>
#include <string>

// What people read. Control characters other than line ends are shown, never obeyed.
namespace beamheat {

/// To standard output. Throws when that cannot be written.
void printResult(std::string_view text);
/// To standard error, with a line end.
void printMessage(std::string_view text);

/// Whether both standard output and standard error reach a terminal.
bool isInteractive();

/// One line of standard error that is drawn over, when that is a terminal; else nothing.
class ProgressBar
{
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar &) = delete;
    ~ProgressBar() { clear(); }

    void show(const std::string &label, double fraction, std::optional<double> secondsLeft);
    void clear();

private:
    std::atomic<bool> m_shown = false;
};

/// Shows a job on standard error.
class TerminalListener : public JobListener
{
public:
    void passProgress(const std::array<int, 3> &cells, double fraction,
                      std::optional<double> secondsLeft) override;
    void sweepProgress(int index, std::optional<int> points, double fraction,
                       std::optional<double> secondsLeft) override;
    void warning(const std::string &text) override;
    void message(const std::string &text) override;
    void cancelled(const std::filesystem::path &folder, bool wasCutShort) override;

    void clearProgress() { m_bar.clear(); }

private:
    ProgressBar m_bar;
};

} // namespace beamheat
