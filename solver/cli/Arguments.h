#pragma once

#include "cli/FftCommand.h"
#include "cli/Options.h"

#include <variant>

namespace beamheat {

/// The answer to --help or --version.
struct ShowText {
    std::string text;
};

using Command =
    std::variant<ShowText, RunOptions, ResumeOptions, CheckOptions, DevicesOptions, FftOptions,
                 SweepOptions, SafePowerOptions, LensOptions, FitOptions, SelfTestOptions>;

/// Throws InputError for bad usage.
Command parseArguments(int argc, char **argv);

} // namespace beamheat
