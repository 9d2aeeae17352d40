#include "store/Events.h"

#include "store/Damage.h"
#include "store/FitJson.h"
#include "store/StressJson.h"
#include "store/SweepJson.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace beamheat {

namespace {

using storejson::Json;

/// Gives each body its type and fields.
struct EventFields {
    Json operator()(const UnknownEvent &) const { return {{"type", "unknown"}}; }
    Json operator()(const StartedEvent &event) const
    {
        Json fields{{"type", "started"},
                    {"format", runFormat},
                    {"solver_version", event.solverVersion},
                    {"title", event.run.title},
                    {"initial_K", event.run.initialTemperature},
                    {"steady", event.run.steady},
                    {"duration_s", event.run.duration},
                    {"frames", event.run.frames},
                    {"probes", event.run.probes},
                    {"files", event.files}};
        storejson::putSetup(fields, event.setup);
        if (event.run.sweep)
            fields["sweep"] = storejson::fieldsOf(*event.run.sweep);
        return fields;
    }
    Json operator()(const PassEvent &event) const
    {
        return {{"type", "pass"},
                {"pass", event.pass},
                {"cells", event.cells},
                {"resumed", event.resumed}};
    }
    Json operator()(const PassDoneEvent &event) const
    {
        return {
            {"type", "pass_done"},    {"pass", event.pass},
            {"cells", event.cells},   {"peak_rise_K", event.peak},
            {"scale_K", event.scale}, {"error_estimate_K", storejson::orNull(event.errorEstimate)}};
    }
    Json operator()(const ProgressEvent &event) const
    {
        return {{"type", "progress"},
                {"pass", event.pass},
                {"fraction", event.fraction},
                {"time_left_s", storejson::orNull(event.secondsLeft)}};
    }
    Json operator()(const FrameEvent &event) const
    {
        return {{"type", "frame"},
                {"index", event.index},
                {"time_s", event.time},
                {"file", event.file},
                {"size", event.size},
                {"checksum", event.checksum},
                {"pass", event.pass},
                {"cells", event.cells},
                {"peak_rise_K", event.peak},
                {"minimum_rise_K", event.minimum},
                {"peak_cell", event.peakCell}};
    }
    Json operator()(const WarningEvent &event) const
    {
        return {{"type", "warning"},
                {"text", event.text},
                {"notice", storejson::fieldsOf(event.notice)}};
    }
    Json operator()(const CheckpointEvent &) const { return {{"type", "checkpoint"}}; }
    Json operator()(const DoneEvent &event) const
    {
        return {{"type", "done"}, {"converged", storejson::orNull(event.converged)}};
    }
    Json operator()(const FailedEvent &event) const
    {
        return {{"type", "failed"}, {"message", event.message}};
    }
    Json operator()(const CancelledEvent &) const { return {{"type", "cancelled"}}; }
    Json operator()(const SweepPoint &point) const
    {
        return {{"type", "point"}, {"point", storejson::fieldsOf(point)}};
    }
    Json operator()(const StressPlan &plan) const
    {
        return {{"type", "stress_plan"}, {"stress_plan", storejson::fieldsOf(plan)}};
    }
    Json operator()(const FitResult &fit) const
    {
        return {{"type", "fit"}, {"fit", storejson::fieldsOf(fit)}};
    }
    Json operator()(const SafePower &safe) const
    {
        return {{"type", "safe_power"}, {"safe_power", storejson::fieldsOf(safe)}};
    }
};

[[noreturn]] void refuseName(const std::string &name)
{
    throw DamagedEvents(
        fmt::format("it names {}, which is not a file of a run folder", storejson::dump(name)));
}

StartedEvent startedEventOf(const Json &record)
{
    storejson::requireFormat(record.at("format"), "The run");
    // Not in nested braces: GCC 12 destroys those twice when a later member throws.
    const RunDescription run{record.at("title"),      record.at("initial_K"), record.at("steady"),
                             record.at("duration_s"), record.at("frames"),    record.at("probes")};
    StartedEvent event{run, storejson::setupOf(record), record.at("solver_version"),
                       record.at("files")};
    if (record.contains("sweep"))
        event.run.sweep = storejson::planOf(record.at("sweep"));
    for (const auto &[name, checksum] : event.files) {
        if (!isInputName(name))
            refuseName(name);
    }
    return event;
}

FrameEvent frameEventOf(const Json &record)
{
    FrameEvent event{record.at("index"),    record.at("time_s"),         record.at("file"),
                     record.at("size"),     record.at("checksum"),       record.at("pass"),
                     record.at("cells"),    record.at("minimum_rise_K"), record.at("peak_rise_K"),
                     record.at("peak_cell")};
    if (!isFrameName(event.file))
        refuseName(event.file);
    return event;
}

EventBody eventBodyOf(const Json &record)
{
    using storejson::optionalAt;
    const std::string type = record.at("type");
    if (type == "started")
        return startedEventOf(record);
    if (type == "pass")
        return PassEvent{record.at("pass"), record.at("cells"), record.at("resumed")};
    if (type == "pass_done")
        return PassDoneEvent{record.at("pass"), record.at("cells"), record.at("peak_rise_K"),
                             record.at("scale_K"), optionalAt<double>(record, "error_estimate_K")};
    if (type == "progress")
        return ProgressEvent{record.at("pass"), record.at("fraction"),
                             optionalAt<double>(record, "time_left_s")};
    if (type == "frame")
        return frameEventOf(record);
    if (type == "warning")
        return WarningEvent{record.at("text"), storejson::noticeOf(record.value("notice", Json()))};
    if (type == "checkpoint")
        return CheckpointEvent{};
    if (type == "done")
        return DoneEvent{optionalAt<bool>(record, "converged")};
    if (type == "failed")
        return FailedEvent{record.at("message")};
    if (type == "cancelled")
        return CancelledEvent{};
    if (type == "point")
        return storejson::pointOf(record.at("point"));
    if (type == "safe_power")
        return storejson::safePowerOf(record.at("safe_power"));
    if (type == "fit")
        return storejson::fitOf(record.at("fit"));
    if (type == "stress_plan")
        return storejson::stressPlanOf(record.at("stress_plan"));
    return UnknownEvent{};
}

} // namespace

bool isInputName(std::string_view name)
{
    const std::filesystem::path path(name);
    return name == names::caseFile ||
           (name.starts_with("inputs/") && name.find('\0') == std::string_view::npos &&
            path.has_filename() && path.lexically_normal().string() == name);
}

bool isFrameName(std::string_view name)
{
    constexpr std::string_view prefix = "frames/";
    constexpr std::string_view suffix = ".h5";
    if (!name.starts_with(prefix) || !name.ends_with(suffix))
        return false;
    name.remove_prefix(prefix.size());
    name.remove_suffix(suffix.size());
    return !name.empty() && std::ranges::all_of(name, [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
               c == '-' || c == '_';
    });
}

std::string eventLine(const Event &event)
{
    Json record{{"seq", event.seq}, {"type", nullptr}, {"attempt", event.attempt}};
    record.update(std::visit(EventFields{}, event.body));
    return storejson::dump(record) + '\n';
}

std::optional<Event> parseEvent(std::string_view line)
{
    const Json record = storejson::parse(line);
    if (record.is_discarded())
        return std::nullopt;
    try {
        return Event{record.at("seq"), record.at("attempt"), eventBodyOf(record)};
    } catch (const Json::exception &error) {
        const bool isNumbered = record.contains("seq") && record["seq"].is_number_integer();
        throw DamagedEvents(fmt::format("in {}, {}",
                                        isNumbered ? "record " + record["seq"].dump() : "a record",
                                        storejson::faultOf(error)));
    }
}

} // namespace beamheat
