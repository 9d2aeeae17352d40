#pragma once

#include "document/CaseRuns.h"

// How jobs and results are put to the user.
namespace beamheat {

QString cellsInWords(const std::array<int, 3> &cells); ///< "48 × 192 × 24 cells".
QString stateInWords(const Job &job);                  ///< "Pass 2: 40 %", "Failed".
QString timeLeftInWords(const Job &job);               ///< Empty when it is not known.
QString solverInWords(const Job &job);                 ///< "OpenCL, double precision".
QString standingInWords(Standing standing);            ///< Empty for a final result.

} // namespace beamheat
