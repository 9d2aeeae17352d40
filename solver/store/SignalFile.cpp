#include "store/SignalFile.h"

#include "measured/TextTable.h"
#include "platform/File.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <limits>

namespace beamheat {

namespace {

static_assert(std::endian::native == std::endian::little, "signals are read as they lie");

constexpr std::int64_t bytesPerSample = sizeof(std::complex<double>);
constexpr std::size_t mostSignalCsvBytes = std::size_t{1} << 30;

[[noreturn]] void refuseSignal(const std::filesystem::path &file, const std::string &cause)
{
    throw InputError(fmt::format("{}: {}", printable(file.string()), cause));
}

/// Taken for the real part, a column of times would give a wrong spectrum in silence.
bool namesSampleTimes(const std::string &name)
{
    const std::string lower = lowerCased(name);
    const std::string word = lower.substr(0, lower.find_first_of(" _([/"));
    return word == "t" || word == "time" || word == "index" || word == "seconds" ||
           namesTime(name) || namesCounter(name);
}

std::vector<TableColumn> signalColumns(const std::vector<std::string> &names)
{
    const std::string wanted = "a signal has a real column, or a real and an imaginary one";
    if (names.size() > 2)
        throw InputError(fmt::format("it has {} columns, but {}", names.size(), wanted));
    if (names.size() < 2)
        return {{"1"}};
    for (const std::string &name : names) {
        if (namesSampleTimes(name))
            throw InputError(fmt::format("remove the column {}: {}", inQuotes(name), wanted));
    }
    if (lowerCased(names[0]).starts_with("im") && lowerCased(names[1]).starts_with("re"))
        return {{"2"}, {"1"}};
    return {{"1"}, {"2"}};
}

Signal readCsvSignal(const std::filesystem::path &file)
{
    const std::string text = readFile(file, mostSignalCsvBytes);
    Signal samples;
    try {
        const TextTable table(text);
        if (table.looseLine() > 0)
            throw InputError(fmt::format("Line {} is unlike the rows below. Mend it, or remove it.",
                                         table.looseLine()));
        std::size_t lastLine = 0;
        const auto take = [&](std::span<const double> row, std::size_t line) {
            // In a lone column an empty cell looks like an empty row, and would shift all the rest.
            if (row.size() == 1 && lastLine > 0 && line > lastLine + 1) {
                throw InputError(fmt::format(
                    "Line {} holds no sample. Fill it in, or remove the row.", lastLine + 1));
            }
            lastLine = line;
            samples.emplace_back(row[0], row.size() > 1 ? row[1] : 0.0);
        };
        table.forEachRow(signalColumns(table.columnNames()), take);
    } catch (const InputError &error) {
        refuseSignal(file, error.what());
    }
    if (samples.empty())
        refuseSignal(file, "it holds no samples");
    return samples;
}

Signal readBinarySignal(const std::filesystem::path &file)
{
    Signal samples(binarySignalLength(file));
    std::ifstream stream(file, std::ios::binary);
    stream.seekg(binarySignalHeaderBytes);
    if (!stream.read(reinterpret_cast<char *>(samples.data()),
                     std::ssize(samples) * bytesPerSample))
        refuseSignal(file, "it cannot be read to its end");
    return samples;
}

std::string faultOfSignalHeader(std::int64_t numbers, std::int64_t fileBytes)
{
    if (numbers < 0)
        return fmt::format("the header is negative ({}), but should be twice the length", numbers);
    if (numbers == 0)
        return "the header is zero: it holds no samples";
    if (numbers % 2 != 0)
        return fmt::format("the header is odd ({}), but should be twice the length", numbers);
    const std::int64_t expected = binarySignalHeaderBytes + numbers / 2 * bytesPerSample;
    if (fileBytes == expected)
        return {};
    return fmt::format("the file is {}: the header gives {} samples, which take {} bytes, and it "
                       "has {}",
                       fileBytes < expected ? "truncated" : "longer than its header says",
                       numbers / 2, expected, fileBytes);
}

} // namespace

Signal readSignal(const std::filesystem::path &file)
{
    Signal samples = isCsvSignal(file) ? readCsvSignal(file) : readBinarySignal(file);
    requireFiniteSignal(file, samples, 0);
    return samples;
}

void writeSignal(const std::filesystem::path &file, SignalView samples)
{
    std::string bytes = signalHeader(file, std::ssize(samples));
    if (isCsvSignal(file))
        bytes += signalCsvRows(samples);
    else
        bytes.append(reinterpret_cast<const char *>(samples.data()), samples.size_bytes());
    replaceFile(file, bytes);
}

bool isCsvSignal(const std::filesystem::path &file)
{
    return lowerCased(file.filename().string()).ends_with(".csv");
}

std::int64_t binarySignalLength(const std::filesystem::path &file)
{
    std::error_code error;
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(file, error));
    if (error)
        refuseSignal(file, "it cannot be read as a file: " + error.message());
    if (bytes < binarySignalHeaderBytes)
        refuseSignal(file, fmt::format("the file is truncated: {} bytes hold no header", bytes));
    std::int32_t numbers = 0;
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(reinterpret_cast<char *>(&numbers), sizeof numbers))
        refuseSignal(file, "it cannot be read: " + std::generic_category().message(errno));
    if (const std::string fault = faultOfSignalHeader(numbers, bytes); !fault.empty())
        refuseSignal(file, fault + " (a signal in text needs a name that ends in .csv)");
    return numbers / 2;
}

void requireFiniteSignal(const std::filesystem::path &file, SignalView samples, std::int64_t first)
{
    if (const std::optional<std::int64_t> index = firstNonFiniteSample(samples)) {
        refuseSignal(file,
                     fmt::format("sample {} (counting from 0) is not finite: ({}, {})",
                                 first + *index, samples[*index].real(), samples[*index].imag()));
    }
}

std::optional<std::int64_t> firstNonFiniteSample(SignalView samples)
{
    const auto found = std::ranges::find_if(samples, [](std::complex<double> sample) {
        return !std::isfinite(sample.real()) || !std::isfinite(sample.imag());
    });
    return found == samples.end() ? std::nullopt : std::optional(found - samples.begin());
}

std::string signalHeader(const std::filesystem::path &file, std::int64_t length)
{
    if (isCsvSignal(file))
        return "real,imaginary\n";
    if (2 * length > std::numeric_limits<std::int32_t>::max())
        refuseSignal(file, fmt::format("a binary signal cannot hold {} samples", length));
    const auto numbers = static_cast<std::int32_t>(2 * length);
    return {reinterpret_cast<const char *>(&numbers), sizeof numbers};
}

std::string signalCsvRows(SignalView samples)
{
    std::string text;
    for (const std::complex<double> sample : samples)
        fmt::format_to(std::back_inserter(text), "{},{}\n", sample.real(), sample.imag());
    return text;
}

} // namespace beamheat
