#pragma once

#include "text/Notice.h"

#include <string>
#include <string_view>
#include <vector>

namespace beamheat {

/// Something wrong or doubtful in a file that a user wrote. All of it is plain text.
struct Problem {
    std::string path;    ///< beam.0.power; a table's, or empty, when no one key is at fault.
    int line = 0;        ///< Zero when the value did not come from the file.
    std::string message; ///< The cause, then the mend, in sentences.
    Notice notice;       ///< The same as data.
};

Problem problemOf(std::string path, int line, Notice what);

/// "case.toml:12: beam.0.power: ...", or "line 12: beam.0.power: ..." without a file name.
std::string describe(const Problem &problem, std::string_view fileName = {});
/// One to a line.
std::string describe(const std::vector<Problem> &problems, std::string_view fileName = {});

} // namespace beamheat
