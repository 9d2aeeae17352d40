#pragma once

#include "model/Case.h"
#include "schema/CaseDraft.h"
#include "schema/MaterialLibrary.h"
#include "text/Problem.h"

namespace beamheat {

class ImageCache;

struct CaseCheck {
    std::optional<Case> heatCase; ///< There when `errors` is empty.
    std::vector<Problem> errors;  ///< All of them, in the file's order.
    std::vector<Problem> warnings;
    /// Each beam that is sound in itself, whatever else is wrong: for showing derived values.
    std::vector<std::optional<Beam>> beams;
};

/// Validates a draft whose file names are relative to `folder`. Bad input never makes it throw.
CaseCheck checkCase(const CaseDraft &draft, const std::filesystem::path &folder,
                    const MaterialLibrary &library, ImageCache *images = nullptr);

} // namespace beamheat
