#pragma once

#include "store/Names.h"
#include "text/Errors.h"

#include <string>

namespace beamheat {

/// events.jsonl is not as the solver wrote it, so what the folder holds is not known.
class DamagedEvents : public InputError
{
public:
    explicit DamagedEvents(const std::string &fault)
        : InputError(std::string(names::events) + " is damaged: " + fault +
                     ". Put back a good copy, or solve the run's case.toml again.")
    {
    }
};

} // namespace beamheat
