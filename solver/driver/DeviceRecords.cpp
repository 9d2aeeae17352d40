#include "driver/DeviceRecords.h"

#include "platform/File.h"
#include "platform/Machine.h"
#include "store/Json.h"

#include <algorithm>

namespace beamheat {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolveTime, cells, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceKey, device, platform, driver, precision, processor,
                                   solver)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceRecord, key, failed, threads, startSeconds, onDevice,
                                   onCpu)

namespace {

constexpr int recordsFormat = 1;
constexpr std::size_t mostRecords = 200; ///< The oldest go, so that the file stays quick to read.

/// An empty object for what cannot be read.
nlohmann::json recordsIn(const std::filesystem::path &file)
{
    constexpr std::int64_t mostBytes = 1 << 20;
    try {
        const nlohmann::json all =
            storejson::parse(File(file, File::Mode::Read).text(0, mostBytes));
        if (all.at("format").is_number_integer())
            return all;
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): it is only advice.
    }
    return {{"format", recordsFormat}};
}

bool areTimes(std::span<const SolveTime> times)
{
    double cells = 0;
    for (const SolveTime &time : times)
        if (!(time.cells > std::exchange(cells, time.cells) && time.seconds > 0))
            return false;
    return !times.empty();
}

} // namespace

DeviceKey DeviceKey::of(const DeviceInfo &device, Precision precision)
{
    // As the file will hold it, should a driver's words not be UTF-8.
    const auto stored = [](const std::string &text) {
        return storejson::parse(storejson::dump(text)).get<std::string>();
    };
    return {stored(device.name),     stored(device.platform),
            stored(device.driver),   precision == Precision::Single ? "single" : "double",
            stored(processorName()), BEAMHEAT_VERSION};
}

bool DeviceRecord::comparesWith(int cpuThreads) const
{
    const DeviceKey here = DeviceKey::of({}, {});
    return !failed && threads == cpuThreads && key.processor == here.processor &&
           key.solver == here.solver && startSeconds >= 0 && areTimes(onDevice) && areTimes(onCpu);
}

double DeviceRecord::secondsSaved(double cells, double solves, int sharers) const
{
    constexpr double runOverSolves = 3;    // The stencils, faces and sums take the rest of a run.
    constexpr double loadingSeconds = 0.5; // Of a driver, which was done before the timing began.
    return runOverSolves * solves *
               (secondsAt(onCpu, cells) - sharers * secondsAt(onDevice, cells)) -
           startSeconds - loadingSeconds;
}

double secondsAt(std::span<const SolveTime> times, double cells)
{
    const auto above = std::ranges::lower_bound(times, cells, {}, &SolveTime::cells);
    if (above == times.begin())
        return above->seconds;
    const SolveTime &below = *std::prev(above);
    if (above == times.end())
        return below.seconds * cells / below.cells;
    return std::lerp(below.seconds, above->seconds,
                     (cells - below.cells) / (above->cells - below.cells));
}

std::filesystem::path deviceRecordsFile()
{
    for (const auto &[variable, below] :
         {std::pair{"XDG_STATE_HOME", ""}, {"HOME", ".local/state"}})
        if (const char *folder = std::getenv(variable); folder && *folder)
            return std::filesystem::path(folder) / below / "beamheat/devices.json";
    return {};
}

std::vector<DeviceRecord> readDeviceRecords(const std::filesystem::path &file)
{
    const nlohmann::json all = recordsIn(file);
    try {
        if (all["format"] == recordsFormat && all.contains("records"))
            return all["records"].get<std::vector<DeviceRecord>>();
    } catch (const nlohmann::json::exception &) { // NOLINT(bugprone-empty-catch): as above.
    }
    return {};
}

void keepDeviceRecord(const std::filesystem::path &file, const DeviceRecord &record)
{
    if (file.empty())
        throw std::runtime_error("neither XDG_STATE_HOME nor HOME is set");
    if (recordsIn(file)["format"] > recordsFormat)
        throw std::runtime_error(file.string() + " is from a newer version, and is left as it is");
    std::vector<DeviceRecord> records = readDeviceRecords(file);
    std::erase_if(records, [&](const DeviceRecord &old) {
        return old.key == record.key &&
               (old.threads == record.threads || old.failed || record.failed);
    });
    records.insert(records.begin(), record);
    records.resize(std::min(records.size(), mostRecords));
    std::filesystem::create_directories(file.parent_path());
    replaceFile(file,
                nlohmann::json{{"format", recordsFormat}, {"records", records}}.dump(1) + '\n');
}

} // namespace beamheat
