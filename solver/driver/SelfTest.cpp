#include "driver/SelfTest.h"

#include "driver/SolveTrial.h"
#include "heat/Simulation.h"
#include "heat/run/SilentObserver.h"
#include "schema/CaseBundle.h"
#include "text/Errors.h"

#include <chrono>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace beamheat {
namespace {

class TestClock
{
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - m_began).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_began = Clock::now();
};

struct KnownExample {
    std::string name;
    double tolerance;
    double scale;                            ///< The largest rise, K.
    std::vector<double> rises;               ///< Of its probes at the end, K.
    std::optional<std::array<int, 3>> cells; ///< A fixed mesh, where its own would take long.
};

/// Between them they take each kind of mesh and of solve. docs/verification.md has their sources.
std::vector<KnownExample> knownExamples()
{
    return {
        {"offset-window", 1e-3, 26.96, {26.9612, 2.14366}}, // Graded sectors; a series.
        {"film-on-silicon", 1e-3, 38.82, {38.82, 20.6864}}, // Layers; a series.
        {"nafems-pipe", 1e-3, 205.1, {59.8205}},            // Conjugate gradients; a series.
        {"hot-silicon", 1e-3, 517, {517.002}},              // A table; Kirchhoff's transform.
        {"melting-front", 1e-2, 400, {314.206, 96.0452}},   // One row; Neumann's solution.
        {"spinning-wafer",
         1e-2,
         338.2,
         {327, 244.3},
         {{16, 64, 4}}}, // Thin, in time steps; FreeFEM.
    };
}

Case builtInExample(const std::string &name, std::optional<std::array<int, 3>> cells)
{
    static const std::map<std::string, const char *> texts{
#include "selftest-examples.inc"
    };
    std::string text = texts.at(name + ".toml");
    if (cells)
        text += fmt::format("\n[mesh]\ncells = [{}]\n", fmt::join(*cells, ", "));
    return loadBundle({.caseText = text}).heatCase;
}

class Timekeeper : public SilentObserver
{
public:
    explicit Timekeeper(double seconds) : m_seconds(seconds) {}
    Request poll() override
    {
        return m_clock.seconds() > m_seconds ? Request::Stop : Request::Continue;
    }

private:
    TestClock m_clock;
    double m_seconds;
};

ExampleCheck checkExample(const KnownExample &known, Backend &backend, TestLimits limits)
{
    ExampleCheck check{.name = known.name, .tolerance = known.tolerance};
    if (limits.seconds <= 0)
        return check;
    Case heatCase = builtInExample(known.name, known.cells);
    heatCase.run.tolerance = known.tolerance;
    const TestClock clock;
    try {
        Timekeeper observer(limits.seconds);
        const HeatResult result =
            runHeat(heatCase, backend, Communicator(), limits.memory, observer);
        for (std::size_t n = 0; n < known.rises.size(); ++n) {
            const double error = std::abs(result.probes.at(n) - known.rises[n]) / known.scale;
            check.error = error > check.error || std::isnan(error) ? error : check.error;
        }
        check.verdict = check.error <= known.tolerance ? Verdict::Right : Verdict::Wrong;
    } catch (const Cancelled &) {
        check.verdict = Verdict::Unfinished;
    }
    check.seconds = clock.seconds();
    return check;
}

/// Other programs can only add to a time.
double leastSeconds(const std::function<void()> &work)
{
    constexpr int fewestCalls = 3;
    constexpr double warmingSeconds = 0.1; // A GPU at rest slows its clock.
    work();                                // A driver may compile it now.
    double least = std::numeric_limits<double>::infinity();
    const TestClock all;
    for (int call = 0; call < fewestCalls || all.seconds() < warmingSeconds; ++call) {
        const TestClock clock;
        work();
        least = std::min(least, clock.seconds());
    }
    return least;
}

/// Throws if the solve is wrong.
SpeedTrial timeSolve(std::array<int, 3> cells, Backend &backend)
{
    const Communicator alone;
    SolveTrial trial(builtInExample("offset-window", cells), backend, alone);
    const double copySeconds = leastSeconds([&] { trial.copyField(); });
    const double solveSeconds = leastSeconds([&] { trial.solve(); });
    // Rounding costs a digit or three, and a fault nearly all.
    if (const double residual = trial.residual(); !(residual <= std::sqrt(backend.epsilon())))
        throw std::runtime_error(fmt::format("a direct solve on {} cells leaves {:.2g} of its load",
                                             fmt::join(cells, " x "), residual));
    return {cells, solveSeconds, copySeconds};
}

void timeSolves(Backend &backend, TestLimits limits, std::vector<SpeedTrial> &speeds)
{
    constexpr std::array<std::array<int, 3>, 5> meshes{
        {{16, 32, 8}, {32, 64, 16}, {64, 128, 32}, {128, 256, 64}, {256, 1024, 64}}};
    constexpr double shareForASolve = 0.01; // A trial takes about ten times as long as its solve.
    for (const std::array<int, 3> &cells : meshes) {
        const double count = SpeedTrial{cells}.cellCount();
        if (!speeds.empty() &&
            (count * SolveTrial::fieldCount * sizeof(double) > static_cast<double>(limits.memory) ||
             speeds.back().solveSeconds * count / speeds.back().cellCount() >
                 shareForASolve * limits.seconds))
            return;
        try {
            speeds.push_back(timeSolve(cells, backend));
        } catch (const DeviceFailure &) {
            if (speeds.empty())
                throw;
            return; // It may only be short of room. If not, the examples fail too.
        }
    }
}

} // namespace

Verdict BackendTest::verdict() const
{
    Verdict worst = failure.empty() ? Verdict::Right : Verdict::Wrong;
    for (const ExampleCheck &example : examples)
        worst = std::max(worst, example.verdict);
    return worst;
}

std::vector<SolveTime> BackendTest::solveTimes() const
{
    std::vector<SolveTime> times;
    times.reserve(speeds.size());
    for (const SpeedTrial &speed : speeds)
        times.push_back({speed.cellCount(), speed.solveSeconds});
    return times;
}

BackendTest testBackend(const std::function<std::shared_ptr<Backend>()> &start, TestLimits limits)
{
    BackendTest test;
    const TestClock clock;
    try {
        start(); // A driver keeps what it has compiled, so later runs start as the second does.
        const TestClock starting;
        const std::shared_ptr<Backend> backend = start();
        test.startSeconds = starting.seconds();
        timeSolves(*backend, limits, test.speeds);
        for (const KnownExample &known : knownExamples())
            test.examples.push_back(
                checkExample(known, *backend, {limits.memory, limits.seconds - clock.seconds()}));
    } catch (const InputError &) {
        throw; // Too little memory is no fault of the device.
    } catch (const std::runtime_error &error) {
        test.failure = error.what();
    }
    return test;
}

} // namespace beamheat
