#pragma once

namespace beamheat {

/// The exit status after a stop signal: a shell's for Ctrl-C.
constexpr int stoppedStatus = 130;

/// From now on SIGTERM, SIGINT, SIGUSR1 and SIGHUP only ask the run to stop. A second one ends the
/// process.
void catchStopSignals();

/// To be called often. An OpenCL driver that is built on LLVM takes SIGUSR1 for itself, at a time
/// of its own choosing. The others it passes on.
void keepStopSignals();

bool stopWasSignalled();

/// The work has seen the request, and may take its time to save what it has.
void answerStop();
bool stopWasAnswered();

} // namespace beamheat
