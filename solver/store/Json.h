#pragma once

#include "store/Events.h"

#include <nlohmann/json.hpp>

// Shared by the sources of this folder alone: the library's header is slow to compile.
namespace beamheat::storejson {

using Json = nlohmann::ordered_json;

template <class T>
Json orNull(const std::optional<T> &value)
{
    return value ? Json(*value) : Json();
}

template <class T>
std::optional<T> optionalAt(const Json &object, const char *key)
{
    const Json &value = object.at(key);
    return value.is_null() ? std::nullopt : std::optional<T>(value.get<T>());
}

/// A discarded value for what is not JSON. Drops what is nested deeper than in any of our files.
Json parse(std::string_view text);

/// Bytes that are not UTF-8, as a path may hold, become U+FFFD.
std::string dump(const Json &value, int indent = -1);

void putSetup(Json &object, const SolverSetup &setup);
SolverSetup setupOf(const Json &object);

Json fieldsOf(const Notice &what);
Notice noticeOf(const Json &fields);
/// As "warnings", the sentences, and "notices", their data.
void putWarnings(Json &object, const Warnings &warnings);
Warnings warningsOf(const Json &object);

/// Throws InputError when `format` is above the `newest` that this version reads.
void requireFormat(int format, std::string_view what, int newest = runFormat);

/// What is wrong with a file, in the user's words.
std::string faultOf(const Json::exception &error);

} // namespace beamheat::storejson
