#pragma once

#include "platform/File.h"

// What a run folder holds.
namespace beamheat::names {

constexpr const char *caseFile = "case.toml";
constexpr const char *inputs = "inputs";
constexpr const char *events = "events.jsonl";
constexpr const char *history = "history.csv";
constexpr const char *frames = "frames";
constexpr const char *checkpointFolder = "checkpoint";
constexpr const char *checkpoint = "checkpoint/state.bin";
constexpr const char *summary = "summary.json";
constexpr const char *points = "points.csv"; ///< Of a sweep.
constexpr const char *pendingSuffix = PendingFile::suffix;

} // namespace beamheat::names
