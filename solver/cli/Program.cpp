#include "cli/Program.h"

#include "cli/Arguments.h"
#include "cli/Commands.h"
#include "cli/Standby.h"
#include "cli/Terminal.h"
#include "compute/Devices.h"
#include "driver/SolverJob.h"
#include "parallel/Communicator.h"
#include "platform/Process.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <thread>

#include <fmt/format.h>

namespace beamheat {

namespace {

struct Dispatch {
    const Communicator &ranks;

    int operator()(const ShowText &show) const
    {
        if (ranks.rank() == 0)
            printResult(show.text);
        return ExitDone;
    }
    int operator()(const RunOptions &options) const { return runCase(options, ranks); }
    int operator()(const ResumeOptions &options) const { return resumeRun(options, ranks); }
    int operator()(const SweepOptions &options) const { return runSweep(options, ranks); }
    int operator()(const SafePowerOptions &options) const { return findSafePower(options, ranks); }
    int operator()(const FitOptions &options) const { return runFit(options, ranks); }
    int operator()(const LensOptions &options) const { return printLens(options, ranks); }
    int operator()(const CheckOptions &options) const { return printCheck(options, ranks); }
    int operator()(const DevicesOptions &options) const { return printDevices(options, ranks); }
    int operator()(const SelfTestOptions &options) const { return runSelfTest(options, ranks); }
    int operator()(const FftOptions &options) const { return runFft(options, ranks); }
};

int standBy(char *program, const Communicator &ranks)
{
    if (ranks.size() > 1)
        throw InputError("--standby is for one process. Start it without mpirun.");
    stopBlasThreads();
    std::vector<std::string> arguments = awaitCall();
    if (arguments.empty())
        return ExitDone;
    std::vector<char *> words{program};
    for (std::string &argument : arguments)
        words.push_back(argument.data());
    return std::visit(Dispatch{ranks},
                      parseArguments(static_cast<int>(words.size()), words.data()));
}

/// The other ranks may be waiting for this one, so the job is ended from here.
int endAfterFailure(const std::string &cause, const Communicator &ranks)
{
    if (ranks.rank() > 0) {
        // If rank 0 fails too, it records the cause and ends the job first: the user reads it once.
        std::this_thread::sleep_for(std::chrono::seconds(2));
        printMessage("error: on rank " + std::to_string(ranks.rank()) + ": " + cause);
    } else {
        printMessage("error: " + cause);
    }
    if (ranks.size() > 1)
        ranks.abort(ExitFailure);
    return ExitFailure;
}

/// A launcher that does not serve this MPI starts copies that know nothing of each other.
void requireExpectedRanks(const Communicator &ranks)
{
    for (const char *name : {"BEAMHEAT_RANKS", "OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        const char *expected = std::getenv(name);
        if (expected && expected != std::to_string(ranks.size()))
            throw InputError(fmt::format(
                "The job was to have {} MPI ranks, and has {}. Start it with the mpirun of "
                "the solver's Open MPI, or with srun --mpi=pmix.",
                printable(expected), ranks.size()));
    }
}

int runOnRanks(int argc, char **argv, const Communicator &ranks)
{
    try {
        if (argc == 2 && argv[1] == std::string_view("--standby"))
            return standBy(argv[0], ranks);
        requireExpectedRanks(ranks);
        return std::visit(Dispatch{ranks}, parseArguments(argc, argv));
    } catch (const InputError &error) {
        if (ranks.rank() == 0)
            printMessage(error.what());
        return ExitBadInput;
    } catch (const Cancelled &) {
        return ExitCancelled;
    } catch (const std::exception &error) {
        return endAfterFailure(causeOf(error), ranks);
    }
}

} // namespace

int runSolverProgram(int argc, char **argv) noexcept
{
    turnWriteSignalsIntoErrors();
    try {
        return runOnRanks(argc, argv, Communicator::world());
    } catch (const std::exception &error) {
        return endAfterFailure(causeOf(error), Communicator());
    }
}

} // namespace beamheat
