#pragma once

#include "heat/run/PassOutcome.h"

#include <variant>

namespace beamheat {

Resolution withLongerLeadIn(const Study &study, Resolution resolution);

/// Whether the mean power has stood badly for pulses, which no finer mesh mends.
bool needsLongerLeadIn(const Study &study, const PassOutcome &outcome);

/// The pass after one that missed the tolerance, or what is in its way.
std::variant<Progress, Notice> nextProgress(const Study &study, const Progress &progress,
                                            const PassOutcome &outcome, double memoryLimit);

/// The pass after `progress`, where that is the first of another study; or what is in its way.
std::variant<Progress, Notice> firstPassOf(const Study &study, const Progress &progress,
                                           double memoryLimit, double timeLimit = HUGE_VAL);

/// The warning for a run that ends short of its tolerance, for that `obstacle`.
Notice shortfall(const Study &study, const PassOutcome &outcome, const Notice &obstacle);

} // namespace beamheat
