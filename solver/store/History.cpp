#include "store/History.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace beamheat {

namespace {

struct EnergyColumn {
    const char *name;
    double Energy::*value;
};

constexpr std::array<EnergyColumn, 8> energyColumns{{{"incident", &Energy::incident},
                                                     {"reflected", &Energy::reflected},
                                                     {"transmitted", &Energy::transmitted},
                                                     {"missed", &Energy::missed},
                                                     {"not_heat", &Energy::notHeat},
                                                     {"absorbed", &Energy::absorbed},
                                                     {"stored", &Energy::stored},
                                                     {"lost", &Energy::lost}}};

std::optional<std::vector<double>> numbersOfLine(std::string_view line)
{
    std::vector<double> numbers;
    const char *const end = line.data() + line.size();
    for (const char *next = line.data();;) {
        const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
        if (error != std::errc())
            return std::nullopt;
        if (stop == end || *stop == '\r' || *stop == '\n')
            return numbers;
        if (*stop != ',')
            return std::nullopt;
        next = stop + 1;
    }
}

} // namespace

std::string csvText(std::string_view text)
{
    std::string cell;
    for (const char c : text) {
        const bool control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
        // A spreadsheet that splits at semicolons begins a cell after each, quoted or not.
        const std::size_t last = cell.find_last_not_of(" \"");
        const bool beginsCell = last == std::string::npos || cell[last] == ';';
        if (beginsCell && std::string_view("=+-@").find(c) != std::string_view::npos)
            cell += '\'';
        cell.append(c == '"' ? 2 : 1, control ? ' ' : c);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string historyHeader(const RunDescription &run)
{
    std::string line = "time_s,peak_K,mean_K,minimum_K";
    for (const std::string &probe : run.probes)
        line += ',' + csvText("probe_" + probe + "_K");
    const char *unit = run.steady ? "W" : "J";
    for (const EnergyColumn &column : energyColumns)
        line += fmt::format(",{}_{}", column.name, unit);
    return line + fmt::format(",residual_{}\n", unit);
}

std::string historyLine(const HistoryRow &row, const RunDescription &run)
{
    std::vector<double> values{row.time};
    for (const double rise : {row.peak, row.mean, row.minimum})
        values.push_back(run.initialTemperature + rise);
    for (const double rise : row.probes)
        values.push_back(run.initialTemperature + rise);
    for (const EnergyColumn &column : energyColumns)
        values.push_back(row.energy.*column.value);
    values.push_back(row.energy.residual());
    return fmt::format("{}\n", fmt::join(values, ","));
}

std::optional<HistoryRow> parseHistoryLine(std::string_view line, const RunDescription &run)
{
    const auto numbers = numbersOfLine(line);
    if (!numbers || numbers->size() < 4 + run.probes.size() + energyColumns.size() + 1)
        return std::nullopt;
    auto next = numbers->begin();
    const auto nextRise = [&] { return *next++ - run.initialTemperature; };
    HistoryRow row{*next++, nextRise(), nextRise(), nextRise()};
    row.probes.resize(run.probes.size());
    std::ranges::generate(row.probes, nextRise);
    for (const EnergyColumn &column : energyColumns)
        row.energy.*column.value = *next++;
    return row;
}

} // namespace beamheat
