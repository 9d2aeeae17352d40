#include "measured/TextTable.h"
#include "schema/CaseReader.h"
#include "text/Errors.h"
#include "text/Text.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <cmath>

namespace beamheat {
namespace {

std::vector<Path::Waypoint> readWaypoints(Section &section, const TextTable &table)
{
    const TimeSeries series =
        readTimedRows(section, table, {*section.text("x_column"), *section.text("y_column")});
    const std::vector<double> &offset = section.numbers("offset");
    const double metre = unitScale(*section.text("length_unit"), Dimension::Length);
    for (const std::string_view key : {"x_column", "y_column"})
        compareHeaderUnit(section, table, key, "length_unit", Dimension::Length);

    const double farthest = findField("beam", "position")->range.most;
    std::vector<Path::Waypoint> waypoints;
    waypoints.reserve(series.times.size());
    for (std::size_t i = 0; i < series.times.size(); ++i) {
        const Point2 position{(series.columns[0][i] - offset[0]) * metre,
                              (series.columns[1][i] - offset[1]) * metre};
        if (std::max(std::abs(position.x), std::abs(position.y)) > farthest)
            throw InputError(fmt::format(
                "The row at time {} is beyond {}. Check the columns and units.",
                formatQuantity(series.times[i], Dimension::Time, 10), lengthText(farthest)));
        waypoints.push_back({series.times[i], position});
    }
    return waypoints;
}

} // namespace

std::optional<Path> readPath(Section &section, const RunSettings &run, InputFiles &files)
{
    if (!section.isSound())
        return std::nullopt;
    Path path{.kind = section.choice<PathKind>("kind"),
              .rate = section.number("rate").value_or(0),
              .period = section.number("period").value_or(0)};
    if (path.kind == PathKind::Line)
        path.to = {section.numbers("to")[0], section.numbers("to")[1]};
    if (path.kind != PathKind::Table)
        return path;

    readNamedFile(section, files, [&](const std::string &bytes) {
        path.waypoints = readWaypoints(section, TextTable(bytes));
    });
    if (!section.isSound())
        return std::nullopt;
    const Interval times{path.waypoints.front().time, path.waypoints.back().time};
    if (run.duration > 0 && (times.from >= run.duration || times.to <= 0))
        section.warn("file", notice("path_outside_run", times.from, times.to));
    return path;
}

} // namespace beamheat
