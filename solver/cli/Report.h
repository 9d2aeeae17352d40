#pragma once

#include "heat/Simulation.h"
#include "store/Summary.h"
#include "text/Units.h"

// Results in words.
namespace beamheat {

std::string titleLines(const std::string &title);
std::string reportRow(std::string_view label, std::string_view text);

std::string cellsText(const std::array<int, 3> &cells); ///< "48 x 192 x 24"

std::string resultReport(const Summary &summary);
std::string planReport(const Case &heatCase, const RunPlan &plan, std::int64_t memoryLimit);
std::string warningsReport(const std::vector<std::string> &warnings);

} // namespace beamheat
