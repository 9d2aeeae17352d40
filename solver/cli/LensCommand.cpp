#include "cli/Commands.h"
#include "cli/Report.h"
#include "cli/Terminal.h"
#include "driver/Streaming.h"
#include "optics/LensTables.h"
#include "platform/File.h"
#include "schema/CaseBundle.h"
#include "store/Names.h"
#include "store/RunReader.h"
#include "text/Errors.h"
#include "text/Units.h"

#include <fmt/format.h>

#include <algorithm>

namespace beamheat {

namespace {

const FrameEvent &frameAtTime(const RunState &state, std::optional<double> time)
{
    if (state.frames.empty())
        throw InputError("The run has no frame yet.");
    if (!time)
        return state.frames.rbegin()->second;
    if (state.run.steady)
        throw InputError("The run is steady, so it has no times. Leave out --time.");
    const auto distance = [&](const auto &entry) { return std::abs(entry.second.time - *time); };
    const auto &nearest = *std::ranges::min_element(state.frames, {}, distance);
    if (distance(nearest) > 1e-5 * std::abs(*time))
        throw InputError(fmt::format("The run has no frame at that time. The nearest is at {}.",
                                     formatQuantity(nearest.second.time, Dimension::Time, 7)));
    return nearest.second;
}

/// As the run stored it: an edited case would give another sample's lens.
Case caseOfRun(const std::filesystem::path &folder, const RunState &state)
{
    requireStoredCase(folder, state);
    return loadCase(folder / names::caseFile).heatCase;
}

/// The flags override the case's [lens].
LensSettings settingsFor(const Case &heatCase, const LensOptions &options)
{
    const LensSetup &own = heatCase.lens;
    return {options.probeRadius ? options.probeRadius : own.probeRadius,
            options.apertureRadius ? options.apertureRadius : own.apertureRadius,
            options.wavelength ? options.wavelength : own.wavelength,
            options.terms.value_or(LensSettings().terms),
            options.layers.empty() ? own.layers : options.layers,
            options.mode ? options.mode : own.mode,
            options.opticFocalLength ? options.opticFocalLength : own.opticFocalLength,
            options.polarisation.value_or(own.polarisation)};
}

std::string lensReport(const RunDescription &run, const ThermalLens &lens)
{
    std::string text = titleLines(run.title);
    if (!run.steady)
        text += reportRow("Time", formatQuantity(lens.time, Dimension::Time, 6));
    for (const LensRow &row : describeLens(lens))
        text += reportRow(row.label, row.text);
    text += warningsReport(lens.warnings);
    if (lens.aperture) {
        text += "Zernike terms that are not zero (Noll's order, RMS)\n";
        for (int noll = 1; noll <= std::ssize(lens.aperture->zernike); ++noll)
            if (const double term = lens.aperture->zernike[noll - 1]; term != 0)
                text += fmt::format("{:>4} {:<22}{:12.5g} nm\n", noll, ZernikeTerm(noll).name(),
                                    term * 1e9);
    }
    return text + '\n' + lensCaveatOf(lens) + '\n' + warningsReport(lens.notes);
}

void writeLens(const LensOptions &options)
{
    if (!holdsRun(options.folder))
        throw InputError(fmt::format(
            "{} holds no run. Name the folder that `run` was given after -o.", options.folder));
    RunReader reader(options.folder);
    reader.poll();
    const RunState &state = reader.state();
    const FrameEvent &frame = frameAtTime(state, options.time);
    const Case heatCase = caseOfRun(options.folder, state);
    auto [wavefront, lens] =
        FrameLens(heatCase, openFrame(options.folder, frame, FrameCheck::Checksum),
                  reader.history(), settingsFor(heatCase, options),
                  reader.summary() ? errorsOf(*reader.summary(), {frame.minimum, frame.peak})
                                   : FrameErrors());
    if (!reader.summary())
        lens.notes.emplace_back("The run is not finished, so this frame may be a coarse one.");
    else if (reader.summary()->converged() == false)
        lens.notes.emplace_back("The run fell short of its tolerance.");

    if (!options.zernikeFile.empty())
        replaceFile(options.zernikeFile, withWarningColumn(zernikeCsv(lens), lens));
    if (!options.mapFile.empty())
        replaceFile(options.mapFile, withWarningColumn(pathMapCsv(wavefront, lens), lens));
    if (!options.profileFile.empty())
        replaceFile(options.profileFile, withWarningColumn(pathProfileCsv(wavefront), lens));
    for (const ZemaxGrid what : {ZemaxGrid::Phase, ZemaxGrid::FrontSag, ZemaxGrid::BackSag})
        if (const std::string &file = options.zemaxFiles[static_cast<int>(what)]; !file.empty())
            replaceFile(file, zemaxGrid(wavefront, lens, what));
    printResult(options.json ? lensJson(lens) : lensReport(state.run, lens));
}

} // namespace

int printLens(const LensOptions &options, const Communicator &ranks)
{
    refuseAlike(ranks, [&] {
        if (ranks.rank() == 0)
            writeLens(options);
    });
    return ExitDone;
}

} // namespace beamheat
