#pragma once

#include "driver/SolveOptions.h"
#include "model/Case.h"
#include "platform/StopSignal.h"

#include <optional>

// What the command line asks for.
namespace beamheat {

enum ExitStatus {
    ExitDone = 0,
    ExitFailure = 1,
    ExitBadInput = 2,
    ExitShortOfTolerance = 3,
    ExitCancelled = stoppedStatus,
};

struct SweepOptions {
    RunOptions run;
    std::vector<std::string> varied; ///< KEY=VALUES.
};

struct SafePowerOptions {
    RunOptions run;
    std::optional<double> limit;
};

struct FitOptions {
    RunOptions run;
    std::vector<std::string> free;
};

struct LensOptions {
    std::string folder;
    std::optional<double> time;
    std::optional<double> probeRadius;
    std::optional<double> apertureRadius;
    std::optional<double> wavelength;
    std::optional<int> terms;
    std::string mapFile;
    std::string profileFile;
    std::string zernikeFile;
    bool json = false;
    std::optional<LensMode> mode;
    std::vector<int> layers;
    std::optional<double> opticFocalLength;
    std::optional<double> polarisation;
    std::array<std::string, 3> zemaxFiles; ///< By ZemaxGrid.
};

struct ResumeOptions {
    std::string folder;
    SolveOptions solve;
};

struct CheckOptions {
    std::string caseFile;
    std::vector<std::string> overrides;
    std::optional<std::int64_t> memory;
    bool json = false;
};

struct SelfTestOptions {
    std::optional<int> device;
    std::optional<Precision> precision;
    std::optional<int> threads;
    std::optional<std::int64_t> memory;
    std::optional<int> seconds; ///< For each device.
};

struct DevicesOptions {
    bool json = false;
};

} // namespace beamheat
