#include "cli/FftCommand.h"

#include "cli/Options.h"
#include "cli/Terminal.h"
#include "driver/Streaming.h"
#include "fft/DistributedFft.h"
#include "parallel/Redistribute.h"
#include "parallel/SharedFile.h"
#include "platform/File.h"
#include "store/SignalFile.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <chrono>
#include <numeric>
#include <random>

namespace beamheat {

namespace {

/// Thrown on every rank alike.
class SignalNotWritten : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// Collective. Runs a step that sends nothing. If it fails on any rank, all ranks throw Error.
template <typename Error, typename Step>
void failTogether(const Communicator &communicator, const std::string &file, Step step)
{
    std::string message;
    try {
        step();
    } catch (const InputError &error) {
        message = error.what();
    } catch (const std::runtime_error &error) {
        message = fmt::format("{}: {}", printable(file), printable(error.what()));
    }
    message = communicator.firstFailure(message);
    if (!message.empty())
        throw Error(message);
}

/// The output while it is written, beside its final place. Removed unless it is finished.
class PartialSignal
{
public:
    explicit PartialSignal(const std::string &output) : m_target(resolve(output)) {}
    PartialSignal(const PartialSignal &) = delete;
    PartialSignal &operator=(const PartialSignal &) = delete;

    ~PartialSignal()
    {
        std::error_code ignored;
        std::filesystem::remove(m_path, ignored);
    }

    std::string begin(const std::string &header)
    {
        const std::string name = fmt::format("fft-{:08x}.part", std::random_device()());
        File file(m_target.parent_path() / name, File::Mode::CreateNew);
        m_path = file.path();
        file.append(header);
        if (exists(m_target))
            permissions(m_path, status(m_target).permissions());
        return m_path.string();
    }

    void finish() const { std::filesystem::rename(m_path, m_target); }

private:
    /// A rename would replace a link or a device itself.
    static std::filesystem::path resolve(const std::string &output)
    {
        std::filesystem::path target = weakly_canonical(std::filesystem::absolute(output));
        if (exists(target) && !is_regular_file(target))
            throw std::runtime_error("the output must be an ordinary file");
        if (!is_directory(target.parent_path()))
            throw std::runtime_error("the output's folder does not exist");
        return target;
    }

    std::filesystem::path m_target;
    std::filesystem::path m_path;
};

class FftJob
{
public:
    FftJob(const FftOptions &options, const Communicator &communicator)
        : m_options(options), m_communicator(communicator), m_isFirst(communicator.rank() == 0)
    {
    }

    void run()
    {
        failTogether<InputError>(m_communicator, m_options.output, [&] {
            if (m_isFirst)
                m_output.emplace(m_options.output);
        });
        if (isCsvSignal(m_options.input))
            readCsv();
        else
            readBinary();
        const double seconds = transform();
        write();
        if (m_isFirst)
            report(seconds);
    }

private:
    void plan(std::int64_t lengthOnFirstRank)
    {
        m_length = static_cast<std::int64_t>(m_communicator.max(lengthOnFirstRank));
        m_fft =
            m_options.inverse
                ? DistributedFft::plan(m_length, -m_options.sign, 1.0 / m_length, m_communicator)
                : DistributedFft::plan(m_length, m_options.sign, 1, m_communicator);
    }

    /// Text has no place for each sample, so the first rank reads it and deals it out.
    void readCsv()
    {
        Signal whole;
        failTogether<InputError>(m_communicator, m_options.input, [&] {
            if (m_isFirst)
                whole = readSignal(m_options.input);
        });
        plan(std::ssize(whole));
        redistribute<std::complex<double>>(
            whole, [&](int rank) { return Slab{0, rank == 0 ? m_length : 0}; }, m_fft->input(),
            [&](int rank) { return m_fft->inputSlab(rank); }, m_communicator);
    }

    void readBinary()
    {
        std::int64_t length = 0;
        failTogether<InputError>(m_communicator, m_options.input, [&] {
            if (m_isFirst)
                length = binarySignalLength(m_options.input);
        });
        plan(length);
        failTogether<InputError>(m_communicator, m_options.input, [&] {
            const std::int64_t first = m_fft->inputSlab(m_communicator.rank()).first;
            SharedFile(m_options.input, SharedFile::Access::Read, m_communicator)
                .read(binarySignalHeaderBytes + first * std::int64_t{sizeof(std::complex<double>)},
                      std::as_writable_bytes(m_fft->input()));
            requireFiniteSignal(m_options.input, m_fft->input(), first);
        });
    }

    /// Gives the slowest rank's time in seconds.
    double transform()
    {
        const auto start = std::chrono::steady_clock::now();
        m_fft->execute();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        failTogether<InputError>(m_communicator, m_options.input, [&] {
            if (firstNonFiniteSample(m_fft->output()))
                throw std::runtime_error("the transform overflows; scale the samples down");
        });
        return m_communicator.max(taken.count());
    }

    void write()
    {
        const bool asText = isCsvSignal(m_options.output);
        const std::string text = asText ? signalCsvRows(m_fft->output()) : std::string();
        const std::span<const std::byte> share =
            asText ? std::as_bytes(std::span(text)) : std::as_bytes(m_fft->output());
        const std::string header = signalHeader(m_options.output, m_length);
        const std::int64_t offset = std::ssize(header) + bytesOnEarlierRanks(std::ssize(share));

        std::string partial;
        failTogether<SignalNotWritten>(m_communicator, m_options.output, [&] {
            if (m_isFirst)
                partial = m_output->begin(header);
        });
        m_communicator.broadcast(partial);
        failTogether<SignalNotWritten>(m_communicator, m_options.output, [&] {
            SharedFile file(partial, SharedFile::Access::Write, m_communicator);
            file.write(offset, share);
            file.sync(); // The output may replace the only copy of the input.
        });
        failTogether<SignalNotWritten>(m_communicator, m_options.output, [&] {
            if (m_isFirst)
                m_output->finish();
        });
    }

    std::int64_t bytesOnEarlierRanks(std::int64_t ownBytes) const
    {
        const std::vector<std::int64_t> bytes = valueOfEachRank(m_communicator, ownBytes);
        return std::accumulate(bytes.begin(), bytes.begin() + m_communicator.rank(),
                               std::int64_t{0});
    }

    void report(double seconds) const
    {
        const int ranks = m_communicator.size();
        if (m_options.json) {
            printResult(fmt::format("{{\"n\": {}, \"ranks\": {}, \"transform_s\": {}}}\n", m_length,
                                    ranks, seconds));
        } else {
            printResult(
                fmt::format("Wrote {}: the {} transform of length {}, in {:.3g} s on {} {}.\n",
                            printable(m_options.output), m_options.inverse ? "inverse" : "forward",
                            m_length, seconds, ranks, ranks == 1 ? "rank" : "ranks"));
        }
    }

    const FftOptions &m_options;
    const Communicator &m_communicator;
    const bool m_isFirst;
    std::optional<PartialSignal> m_output; ///< On the first rank.
    std::int64_t m_length = 0;
    std::unique_ptr<DistributedFft> m_fft;
};

} // namespace

int runFft(const FftOptions &options, const Communicator &communicator)
{
    try {
        FftJob(options, communicator).run();
    } catch (const SignalNotWritten &error) {
        if (communicator.rank() == 0)
            printMessage(fmt::format("error: cannot write {}", error.what()));
        return ExitFailure;
    }
    return ExitDone;
}

} // namespace beamheat
