#pragma once

#include "schema/CaseDraft.h"

#include <QString>

namespace beamheat {

struct Example {
    QString name; ///< "offset-window".
    QString title;
    QString picture; ///< A resource's path.
    CaseDraft draft;
};

/// Those built into the application, the most telling first.
std::vector<Example> builtInExamples();

} // namespace beamheat
