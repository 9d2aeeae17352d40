// Times one of the solver's building blocks, checks its answer, and prints seconds.
#include "compute/Threads.h"
#include "driver/SolveTrial.h"
#include "fft/DistributedFft.h"
#include "platform/HostMemory.h"
#include "schema/CaseBundle.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numbers>

namespace {

using namespace beamheat;
using Step = std::function<void()>;

constexpr std::array<int, 3> meshCells{256, 1024, 64};

/// The slowest rank's seconds for each of five runs, sorted, after one to warm up.
std::vector<double> timed(const Communicator &ranks, const Step &prepare, const Step &work,
                          const Step &check)
{
    std::vector<double> seconds;
    for (int run = 0; run <= 5; ++run) {
        prepare();
        ranks.max(0.0);
        const auto began = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        if (run > 0)
            seconds.push_back(ranks.max(took.count()));
        check();
    }
    std::ranges::sort(seconds);
    return seconds;
}

void require(double error, double limit)
{
    if (!(error <= limit))
        throw std::runtime_error("the answer is wrong by " + std::to_string(error / limit) +
                                 " times what is allowed");
}

double copySeconds(const Communicator &ranks, int threads)
{
    const std::int64_t size = std::int64_t{meshCells[0]} * meshCells[1] * meshCells[2];
    const HostArray from(size);
    const HostArray to(size);
    double value = 0;
    return timed(
        ranks, [&] { std::ranges::fill(from.span(), ++value); },
        [&] {
            inParallel(threads, [&](Team team) {
                std::copy(from.data() + team.begin(size), from.data() + team.end(size),
                          to.data() + team.begin(size));
            });
        },
        [&] { require(std::ranges::equal(from.span(), to.span()) ? 0 : 1, 0.5); })[2];
}

double solveSeconds(const Communicator &ranks, Backend &backend)
{
    SolveTrial trial(
        loadCase(BEAMHEAT_SOURCE_DIR "/resources/examples/offset-window.toml",
                 {"mesh.cells=[" + std::to_string(meshCells[0]) + "," +
                  std::to_string(meshCells[1]) + "," + std::to_string(meshCells[2]) + "]"})
            .heatCase,
        backend, ranks);
    return timed(ranks, [] {}, [&] { trial.solve(); }, [&] { require(trial.error(), 1e-8); })[2];
}

/// The best of five, as the peer reports. A geometric signal has a closed form in every bin.
double fftSeconds(const Communicator &ranks, std::int64_t length)
{
    const auto fft = DistributedFft::plan(length, -1, 1, ranks);
    const double n = static_cast<double>(length);
    std::vector<std::complex<double>> signal;
    std::vector<std::complex<double>> spectrum;
    const Slab in = fft->inputSlab(ranks.rank());
    for (std::int64_t j = in.first; j < in.end(); ++j)
        signal.emplace_back(std::exp(-static_cast<double>(j) / n));
    const Slab out = fft->outputSlab(ranks.rank());
    for (std::int64_t k = out.first; k < out.end(); ++k) {
        const double half =
            -std::numbers::pi * static_cast<double>(k < length / 2 ? k : k - length) / n;
        // 1 - exp(-1/n + 2i half), without cancellation.
        const std::complex<double> below =
            -std::expm1(-1 / n) +
            std::exp(-1 / n) * std::complex(2 * std::pow(std::sin(half), 2), -std::sin(2 * half));
        spectrum.push_back(-std::expm1(-1.0) / below);
    }
    return timed(
        ranks, [&] { std::ranges::copy(signal, fft->input().begin()); }, [&] { fft->execute(); },
        [&] {
            std::array<double, 2> sums{};
            const std::span<const std::complex<double>> found = fft->output();
            for (std::size_t k = 0; k < spectrum.size(); ++k) {
                sums[0] += std::norm(found[k] - spectrum[k]);
                sums[1] += std::norm(spectrum[k]);
            }
            ranks.sum(sums);
            require(std::sqrt(sums[0] / sums[1]), 1e-12);
        })[0];
}

double secondsFor(const Communicator &ranks, const std::string &work, int number)
{
    if (work == "copy")
        return copySeconds(ranks, number);
    if (work == "cpu")
        return solveSeconds(ranks, *makeCpuBackend(number));
    if (work == "opencl")
        return solveSeconds(ranks, *makeOpenClBackend(number, Precision::Double));
    if (work == "fft")
        return fftSeconds(ranks, number);
    throw std::invalid_argument(
        "usage: bench-kernels copy THREADS | cpu THREADS | opencl DEVICE | fft POINTS");
}

} // namespace

int main(int argc, char **argv)
{
    try {
        const Communicator ranks = Communicator::world();
        const double seconds =
            argc == 3 ? secondsFor(ranks, argv[1], std::stoi(argv[2])) : secondsFor(ranks, "", 0);
        if (ranks.rank() == 0)
            std::printf("%.6f\n", seconds);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
