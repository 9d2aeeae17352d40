#pragma once

#include <string>
#include <vector>

namespace beamheat {

/// Does the part of starting that needs no case, then waits for a call on standard input: a folder,
/// a log file and the arguments, each ended by a zero byte. It moves to that folder, adds all
/// further output to that log, and returns the arguments; none if the input was empty.
/// Throws InputError for any other input.
std::vector<std::string> awaitCall();

} // namespace beamheat
