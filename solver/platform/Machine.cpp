#include "platform/Machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>
#include <vector>

namespace beamheat {

namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number after `key` at the start of a line, or the file's first without a key.
std::optional<double> numberIn(const std::filesystem::path &file, std::string_view key = {})
{
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        double number = 0;
        if (line.starts_with(key) && std::istringstream(line.substr(key.size())) >> number)
            return number;
    }
    return std::nullopt;
}

/// This process's control groups for one controller, in version 1 or 2, and all above them.
std::vector<std::filesystem::path> controlGroups(const std::filesystem::path &root,
                                                 const std::string &controller)
{
    std::vector<std::filesystem::path> groups;
    std::ifstream stream(root / "proc/self/cgroup");
    std::string id;
    std::string names;
    std::string path;
    while (std::getline(stream, id, ':') && std::getline(stream, names, ':') &&
           std::getline(stream, path)) {
        if (!names.empty() && (',' + names + ',').find(',' + controller + ',') == std::string::npos)
            continue;
        groups.push_back(root / "sys/fs/cgroup" / names);
        for (const auto &step : std::filesystem::path(path).relative_path())
            groups.push_back(groups.back() / step);
    }
    return groups;
}

double roomInGroup(const std::filesystem::path &group)
{
    const auto room = [&](const char *limit, const char *usage, const std::string &prefix) {
        // Cached files count as used, but give way.
        const double cached =
            numberIn(group / "memory.stat", prefix + "inactive_file ").value_or(0) +
            numberIn(group / "memory.stat", prefix + "active_file ").value_or(0);
        const double used = std::max(0.0, numberIn(group / usage).value_or(0) - cached);
        return numberIn(group / limit).value_or(unlimited) - used;
    };
    return std::min(room("memory.max", "memory.current", ""),
                    room("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"));
}

} // namespace

double nodeMemory(const std::filesystem::path &root)
{
    const double physical = static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * ::getpagesize();
    double room = 1024 * numberIn(root / "proc/meminfo", "MemAvailable:").value_or(physical / 1024);
    for (const std::filesystem::path &group : controlGroups(root, "memory"))
        room = std::min(room, roomInGroup(group));
    return std::max(0.0, room);
}

double cpuQuota(const std::filesystem::path &root)
{
    double cores = unlimited;
    for (const std::filesystem::path &group : controlGroups(root, "cpu")) {
        double quota = numberIn(group / "cpu.cfs_quota_us").value_or(0);
        double period = numberIn(group / "cpu.cfs_period_us").value_or(0);
        std::ifstream(group / "cpu.max") >> quota >> period;
        if (quota > 0 && period > 0)
            cores = std::min(cores, quota / period);
    }
    return cores;
}

double roomInProcess(int threads)
{
    const auto room = [](auto resource, const char *used) {
        rlimit limit{};
        if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
            return unlimited;
        return static_cast<double>(limit.rlim_cur) -
               1024 * numberIn("/proc/self/status", used).value_or(0);
    };
    const double left = std::min(room(RLIMIT_AS, "VmSize:"), room(RLIMIT_DATA, "VmData:"));
    // Each thread reserves addresses that it hardly uses: a stack, a heap and a BLAS buffer.
    constexpr double reservedByThread = (8 + 64 + 128) << 20;
    return std::max(left - threads * reservedByThread, left / 4);
}

std::string processorName()
{
    std::ifstream stream("/proc/cpuinfo");
    for (std::string line; std::getline(stream, line);)
        if (const std::size_t colon = line.find(": ");
            line.starts_with("model name") && colon != std::string::npos)
            return line.substr(colon + 2);
    return {};
}

CoreSet usableCores()
{
    cpu_set_t mask{};
    const double count = ::sched_getaffinity(0, sizeof mask, &mask) == 0
                             ? CPU_COUNT(&mask)
                             : static_cast<double>(::sysconf(_SC_NPROCESSORS_ONLN));
    std::string place(256, '\0');
    ::gethostname(place.data(), place.size());
    place.append(reinterpret_cast<const char *>(&mask), sizeof mask);
    return {count, static_cast<std::int64_t>(std::hash<std::string>()(place) >> 12)};
}

} // namespace beamheat
