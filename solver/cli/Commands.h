#pragma once

#include "cli/Options.h"

// Each is collective and gives the exit status. InputError and Cancelled are thrown on all ranks
// alike; anything else may be one rank's alone.
namespace beamheat {

class Communicator;

int runCase(const RunOptions &options, const Communicator &ranks);
int resumeRun(const ResumeOptions &options, const Communicator &ranks);
int runSweep(const SweepOptions &options, const Communicator &ranks);
int findSafePower(const SafePowerOptions &options, const Communicator &ranks);
int runFit(const FitOptions &options, const Communicator &ranks);

int printLens(const LensOptions &options, const Communicator &ranks);

/// As JSON: {format, title, cells, method, memory_bytes, memory_limit_bytes, solves, warnings,
/// notices, beams: [{average_power_W, peak_power_W, peak_irradiance_W_m2, pulse_energy_J,
/// peak_fluence_J_m2, fwhm_m, d4sigma_m}]}.
int printCheck(const CheckOptions &options, const Communicator &ranks);

/// As JSON: {format, devices: [{index, name, platform, gpu, double, memory_bytes}]}.
int printDevices(const DevicesOptions &options, const Communicator &ranks);

/// Checks and times the CPU and each OpenCL device, and keeps what it found for `--backend auto`.
int runSelfTest(const SelfTestOptions &options, const Communicator &ranks);

} // namespace beamheat
