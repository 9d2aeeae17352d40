#pragma once

// MPI, for the sources of this folder alone. Each function that is called needs a line in
// MpiLibrary.cpp.
#include "platform/OnDemand.h"

#include <mpi.h>

namespace beamheat {

/// Does not start it. Throws MissingLibrary.
void loadMpi();

} // namespace beamheat

// Open MPI's constants are the addresses of variables in its library, and so not known before.
#if defined(MPI_LIBRARY) && defined(OMPI_PREDEFINED_GLOBAL)
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, variable)                                                     \
    ([] {                                                                                          \
        static void *const address = (beamheat::loadMpi(), beamheat::loadedSymbol(#variable));     \
        return static_cast<type>(address);                                                         \
    }())
#endif
