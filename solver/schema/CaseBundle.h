#pragma once

#include "model/Case.h"
#include "schema/CaseDraft.h"
#include "schema/MaterialLibrary.h"
#include "text/Notice.h"

#include <map>

namespace beamheat {

/// A case with all that it names. Written into a folder, `caseText` as case.toml, it is a case that
/// can be run anywhere, whatever becomes of the library.
struct CaseBundle {
    /// With overrides applied, library materials written out, and files named as in `inputs`.
    std::string caseText;
    /// Bytes by relative path: "inputs/track.csv", "inputs/materials/silicon.toml". The names hold
    /// only letters, digits and ._- between the slashes.
    std::map<std::string, std::string> inputs;

    bool operator==(const CaseBundle &) const = default;
};

struct LoadedCase {
    Case heatCase;
    CaseBundle bundle;
    Warnings warnings; ///< About the input.
};

/// Reads a case file, applies KEY=VALUE overrides, and validates it against the built-in and the
/// user's materials. Throws InputError with every problem, one to a line.
LoadedCase loadCase(const std::filesystem::path &file,
                    const std::vector<std::string> &overrides = {});

/// The same for a draft whose file names are relative to `folder`. `fileName` is for messages.
LoadedCase loadCase(const CaseDraft &draft, const std::filesystem::path &folder,
                    const MaterialLibrary &library, std::string_view fileName = {});

/// The same for a bundle; reads none of the user's files.
LoadedCase loadBundle(const CaseBundle &bundle);

/// As one string of bytes, for sending to other ranks.
std::string packBundle(const CaseBundle &bundle);
CaseBundle unpackBundle(std::string_view packed);

} // namespace beamheat
