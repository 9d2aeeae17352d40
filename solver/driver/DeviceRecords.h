#pragma once

#include "compute/Devices.h"

#include <filesystem>
#include <span>

// What `selftest` found of OpenCL devices, kept for each user.
namespace beamheat {

/// Of one direct solve.
struct SolveTime {
    double cells = 0;
    double seconds = 0;
};

/// A finding holds only while all of this stays the same.
struct DeviceKey {
    std::string device;
    std::string platform;
    std::string driver;
    std::string precision;
    std::string processor; ///< A cluster's unlike nodes may share a home folder.
    std::string solver;    ///< Its version.

    /// On this machine, with this solver.
    static DeviceKey of(const DeviceInfo &device, Precision precision);
    bool operator==(const DeviceKey &) const = default;
};

struct DeviceRecord {
    DeviceKey key;
    bool failed = false;
    int threads = 1; ///< Of the CPU backend. A failure holds for any number.
    double startSeconds = 0;
    std::vector<SolveTime> onDevice; ///< These two in rising order of cells.
    std::vector<SolveTime> onCpu;

    /// Whether it says how fast its device is against so many threads of this machine.
    bool comparesWith(int cpuThreads) const;
    /// What the device saves in a run, if `sharers` runs like it take turns there.
    double secondsSaved(double cells, double solves, int sharers) const;
};

/// Between the sizes that were timed, a line; beyond the largest, in proportion.
double secondsAt(std::span<const SolveTime> times, double cells);

/// $XDG_STATE_HOME/beamheat/devices.json, or that below ~/.local/state. Empty without either.
std::filesystem::path deviceRecordsFile();

/// None from a file that is missing, damaged or of a newer format.
std::vector<DeviceRecord> readDeviceRecords(const std::filesystem::path &file);

/// Adds a record, in place of those that it outdates. Throws when the file cannot be written, or is
/// of a newer format.
void keepDeviceRecord(const std::filesystem::path &file, const DeviceRecord &record);

} // namespace beamheat
