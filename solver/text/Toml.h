#pragma once

#include "text/Value.h"

namespace beamheat {

/// Throws InputError, with the line, for what is not TOML or is past a limit.
Value parseToml(std::string_view text, std::string_view fileName = {});

/// `parseToml` for a case or a material; it also refuses a newer `format`.
Value parseVersionedToml(std::string_view text, std::string_view fileName = {});

/// A whole document, with its comments.
std::string writeToml(const Value &root);
/// One value on one line.
std::string writeTomlValue(const Value &value);
/// In quotes, if it needs them.
std::string writeTomlKey(std::string_view key);

} // namespace beamheat
