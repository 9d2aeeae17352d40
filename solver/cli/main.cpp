#include "cli/Program.h"

#include <cstdlib>

namespace {

/// Waiting threads spin for some tens of microseconds, not milliseconds. Where another program
/// holds a core, longer spinning makes a run ten times slower.
[[gnu::constructor(101)]] void shortenSpinning()
{
    if (!std::getenv("OMP_WAIT_POLICY"))
        setenv("GOMP_SPINCOUNT", "3000", 0);
}

} // namespace

int main(int argc, char **argv)
{
    // Or OpenBLAS, as it is loaded, starts a thread for each core, which spins for 0.1 s.
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    return beamheat::runSolverProgram(argc, argv);
}
