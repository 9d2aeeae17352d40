#include "cli/Arguments.h"

#include "store/Events.h"
#include "text/Errors.h"
#include "text/Text.h"
#include "text/Units.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace beamheat {

namespace {

std::int64_t parseSize(const std::string &text)
{
    const std::map<std::string, double> units{
        {"b", 1},        {"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9},     {"tb", 1e12},
        {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}, {"k", 0x1p10},
        {"m", 0x1p20},   {"g", 0x1p30},   {"t", 0x1p40}};
    double number = 0;
    const char *rest = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    const auto unit = units.find(lowerCased(trimmed(rest)));
    const double bytes = unit == units.end() ? 0 : number * unit->second;
    if (!(bytes >= 1 && bytes <= 1e18))
        throw CLI::ValidationError(
            "--memory", inQuotes(text) + " is not a size. Write one such as 500MB or 8GiB");
    return static_cast<std::int64_t>(bytes);
}

void addMemory(CLI::App &command, std::optional<std::int64_t> &memory)
{
    command
        .add_option_function<std::string>(
            "--memory", [&](const std::string &text) { memory = parseSize(text); },
            "Memory to use over all ranks, such as 8GiB (80 % of what is free)")
        ->type_name("SIZE");
}

void addCase(CLI::App &command, std::string &caseFile, std::vector<std::string> &overrides)
{
    command.add_option("CASE", caseFile, "The case file")->required()->type_name("");
    command
        .add_option("--set", overrides,
                    "Change a key of the case: beam.0.power=\"2 W\". Repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

template <class Value, class Target>
void addChoice(CLI::App &command, const std::string &name, Target &target,
               const std::map<std::string, Value> &choices, const std::string &help)
{
    command
        .add_option_function<std::string>(
            name, [&target, choices](const std::string &word) { target = choices.at(word); }, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case))
        ->type_name("WORD");
}

void addWhole(CLI::App &command, const std::string &name, std::optional<int> &target, int least,
              const std::string &help)
{
    const auto take = [&target, name, least](const std::string &text) {
        constexpr int most = 4096;
        int number = -1;
        const char *const end = text.data() + text.size();
        if (std::from_chars(text.data(), end, number).ptr != end || number < least || number > most)
            throw CLI::ValidationError(name, inQuotes(text) + " is not a whole number from " +
                                                 std::to_string(least) + " to " +
                                                 std::to_string(most));
        target = number;
    };
    command.add_option_function<std::string>(name, take, help)->type_name("N");
}

template <class Options>
void addMachineOptions(CLI::App &command, Options &options)
{
    addWhole(command, "--device", options.device, 0, "The OpenCL device, as `devices` numbers it");
    addChoice<Precision>(command, "--precision", options.precision,
                         {{"double", Precision::Double}, {"single", Precision::Single}},
                         "Of the fields on an OpenCL device (double where it can)");
    addWhole(command, "--threads", options.threads, 1,
             "CPU threads on each rank (its share of the cores)");
    addMemory(command, options.memory);
}

void addSolveOptions(CLI::App &command, SolveOptions &options)
{
    addChoice<BackendKind>(
        command, "--backend", options.backend,
        {{"auto", BackendKind::Auto}, {"cpu", BackendKind::Cpu}, {"opencl", BackendKind::OpenCl}},
        "Where to solve (auto: by `selftest`, or else a GPU for a large case)");
    addMachineOptions(command, options);
    command
        .add_option("--checkpoint-every", options.checkpointSeconds,
                    "Time between checkpoints (60)")
        ->type_name("SECONDS");
    command.parse_complete_callback([&options] {
        if (!(options.checkpointSeconds >= 0))
            throw CLI::ValidationError("--checkpoint-every", "give seconds, zero or more");
        if (options.backend == BackendKind::Cpu && options.device)
            throw CLI::ValidationError("--device", "it names an OpenCL device, so leave it out or "
                                                   "use --backend opencl");
    });
}

void addRunOptions(CLI::App &command, RunOptions &run)
{
    addCase(command, run.caseFile, run.overrides);
    command.add_option("-o,--output", run.folder, "The folder to write")
        ->required()
        ->type_name("RUN");
    command.add_flag("--force", run.force, "Replace the run that the folder holds");
    addSolveOptions(command, run.solve);
}

void addQuantity(CLI::App &command, const std::string &name, std::optional<double> &target,
                 Dimension dimension, const std::string &help)
{
    const auto take = [&target, name, dimension](const std::string &text) {
        try {
            target = parseQuantity(text, dimension);
        } catch (const InputError &error) {
            throw InputError(name + ": " + error.what());
        }
    };
    command.add_option_function<std::string>(name, take, help)->type_name("QUANTITY");
}

void addLensOptions(CLI::App &command, LensOptions &lens)
{
    command.add_option("RUN", lens.folder, "The run folder")->required()->type_name("");
    addQuantity(command, "--time", lens.time, Dimension::Time, "Of the frame (the last)");
    addQuantity(command, "--aperture-radius", lens.apertureRadius, Dimension::Length,
                "For the Zernike terms and the Strehl ratio (the case's, or the beam's)");
    addQuantity(command, "--wavelength", lens.wavelength, Dimension::Length,
                "For the Strehl ratio, such as 1064nm (the case's)");
    addQuantity(command, "--probe-radius", lens.probeRadius, Dimension::Length,
                "Weigh by a Gaussian beam of this 1/e² radius (the case's, or the first beam)");
    addChoice<LensMode>(command, "--mode", lens.mode,
                        {{"transmission", LensMode::Transmission},
                         {"double-pass", LensMode::DoublePass},
                         {"reflection", LensMode::Reflection}},
                        "The light's way (the case's, or the first beam's)");
    command.add_option("--layers", lens.layers, "Those that it crosses, from 0, such as 0,1")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("N,...");
    addQuantity(command, "--optic-focal-length", lens.opticFocalLength, Dimension::Length,
                "Of an optic behind the sample, for the shift of its focus");
    addQuantity(command, "--polarisation", lens.polarisation, Dimension::Angle,
                "From x, for the depolarisation loss (the case's, or 0 deg)");
    addWhole(command, "--terms", lens.terms, 1, "How many Zernike terms (22)");
    command.add_option("--map", lens.mapFile, "Write the path against x and y")->type_name("F.csv");
    command.add_option("--profile", lens.profileFile, "Write the path along x and along y")
        ->type_name("F.csv");
    command.add_option("--zernike", lens.zernikeFile, "Write the Zernike terms")
        ->type_name("F.csv");
    command.add_option("--grid-phase", lens.zemaxFiles[0], "Write the wavefront for Zemax")
        ->type_name("F.dat");
    command.add_option("--front-sag", lens.zemaxFiles[1], "Write the front's shape for Zemax")
        ->type_name("F.dat");
    command.add_option("--back-sag", lens.zemaxFiles[2], "Write the back's shape for Zemax")
        ->type_name("F.dat");
    command.add_flag("--json", lens.json, "Print one JSON object");
}

template <class Options>
CLI::App &addCommand(CLI::App &program, const std::string &name, const std::string &help,
                     Options &options, Command &chosen)
{
    return *program.add_subcommand(name, help)->final_callback([&] { chosen = options; });
}

struct CommandLine {
    CommandLine();

    CLI::App program{"Solves the laser heating of cylindrical samples.", "beamheat-solver"};
    Command chosen;
    RunOptions run;
    SweepOptions sweep;
    SafePowerOptions safePower;
    FitOptions fit;
    LensOptions lens;
    ResumeOptions resume;
    CheckOptions check;
    DevicesOptions devices;
    SelfTestOptions selfTest;
    FftOptions fft;
};

CommandLine::CommandLine()
{
    program.require_subcommand(0, 1);
    program.set_version_flag("--version", "beamheat-solver " BEAMHEAT_VERSION " (run format " +
                                              std::to_string(runFormat) + ")");
    program.footer("With --standby alone, it starts and then takes a call from standard input.\n"
                   "Exit status: 0 done, 1 failed, 2 bad input, 3 short of the tolerance, "
                   "130 cancelled.");

    addRunOptions(addCommand(program, "run", "Solve a case into a run folder", run, chosen), run);

    CLI::App &sweeps =
        addCommand(program, "sweep", "Solve a case over values of one or two keys", sweep, chosen);
    sweeps
        .add_option(
            "--vary", sweep.varied,
            "A list, beam.0.power=1W,2W,5W, or a range, KEY=FROM:TO:COUNT[:log]. Once or twice")
        ->required()
        ->type_name("KEY=VALUES")
        ->allow_extra_args(false);
    addRunOptions(sweeps, sweep.run);

    CLI::App &searches = addCommand(program, "safe-power",
                                    "Find the power that reaches a temperature", safePower, chosen);
    addQuantity(searches, "--limit", safePower.limit, Dimension::Temperature,
                "The highest temperature allowed, such as 80degC (each material's own)");
    addRunOptions(searches, safePower.run);

    CLI::App &fits =
        addCommand(program, "fit", "Fit keys of a case to its measurements", fit, chosen);
    fits.add_option("--free", fit.free, "A key to fit, from the case's value. Up to six times")
        ->required()
        ->type_name("KEY")
        ->allow_extra_args(false);
    addRunOptions(fits, fit.run);

    addLensOptions(addCommand(program, "lens", "Give the thermal lens of a run", lens, chosen),
                   lens);

    CLI::App &resumes =
        addCommand(program, "resume", "Go on from a run's last checkpoint", resume, chosen);
    resumes.add_option("RUN", resume.folder, "The run folder")->required()->type_name("");
    addSolveOptions(resumes, resume.solve);

    CLI::App &checks =
        addCommand(program, "check", "Validate a case and say what it will take", check, chosen);
    addCase(checks, check.caseFile, check.overrides);
    addMemory(checks, check.memory);
    checks.add_flag("--json", check.json, "Print one JSON object");

    CLI::App &transforms = addCommand(program, "fft", "Transform a signal", fft, chosen);
    transforms.add_option("IN", fft.input, "The signal: *.csv, or binary")
        ->required()
        ->type_name("");
    transforms.add_option("OUT", fft.output, "The file to write")->required()->type_name("");
    transforms.add_flag("--inverse", fft.inverse, "Undo the forward transform of the same sign");
    addChoice<int>(transforms, "--sign", fft.sign, {{"-1", -1}, {"+1", 1}, {"1", 1}},
                   "Of the forward transform's exponent (-1)");
    transforms.add_flag("--json", fft.json, "Print one JSON object");

    addCommand(program, "devices", "List the OpenCL devices", devices, chosen)
        .add_flag("--json", devices.json, "Print one JSON object");

    CLI::App &tests = addCommand(program, "selftest",
                                 "Check and time the CPU and each OpenCL device", selfTest, chosen);
    addMachineOptions(tests, selfTest);
    addWhole(tests, "--seconds", selfTest.seconds, 0,
             "After which a device's test is cut off (50)");
    tests.footer("What it finds is kept, and --backend auto goes by it.\n"
                 "Exit status: 0 all right, 1 one was wrong or failed, 3 one was cut off.");
}

} // namespace

Command parseArguments(int argc, char **argv)
{
    CommandLine line;
    try {
        line.program.parse(argc, argv);
    } catch (const CLI::CallForVersion &version) {
        return ShowText{std::string(version.what()) + '\n'};
    } catch (const CLI::CallForHelp &) {
        return ShowText{line.program.help()};
    } catch (const CLI::ParseError &error) {
        const std::vector<CLI::App *> named = line.program.get_subcommands();
        throw InputError(std::string(error.what()) + ".\nSee `beamheat-solver " +
                         (named.empty() ? "" : named.front()->get_name() + " ") + "--help`.");
    }
    if (line.program.get_subcommands().empty())
        throw InputError("Name a command.\n\n" + line.program.help());
    return line.chosen;
}

} // namespace beamheat
