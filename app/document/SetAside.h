#pragma once

#include "schema/CaseDraft.h"

namespace beamheat {

/// What a check box took out of a table, kept for when it is clicked again.
class SetAside
{
public:
    SetAside() = default;
    /// The difference between two drafts in the table at `path`.
    SetAside(const CaseDraft &before, const CaseDraft &after, std::string path);

    /// Puts the keys back, and removes those that came in their place, unless these were edited.
    void putBack(CaseDraft &draft) const;

private:
    std::string m_path;
    std::vector<Value> m_gone;
    std::vector<Value> m_came;
};

} // namespace beamheat
