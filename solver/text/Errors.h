#pragma once

#include <stdexcept>

namespace beamheat {

/// The input cannot be used as it is; the message names the cause and the mend. In an MPI job
/// every rank throws it alike, so it is reported once and all ranks exit with status 2.
class InputError : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// The user stopped the run. Thrown on every rank alike.
class Cancelled : public std::runtime_error
{
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

} // namespace beamheat
