#pragma once

#include "driver/DeviceRecords.h"

#include <array>
#include <functional>

// Whether a backend gives the right answers, and how fast.
namespace beamheat {

/// From the best to the worst.
enum class Verdict { Right, Unfinished, Wrong };

struct ExampleCheck {
    std::string name;
    Verdict verdict = Verdict::Unfinished;
    double error = 0; ///< These two are shares of the case's largest rise.
    double tolerance = 0;
    double seconds = 0;
};

struct SpeedTrial {
    std::array<int, 3> cells{};
    double solveSeconds = 0;
    double copySeconds = 0;

    double cellCount() const { return 1.0 * cells[0] * cells[1] * cells[2]; }
};

struct BackendTest {
    double startSeconds = 0;
    std::vector<SpeedTrial> speeds;
    std::vector<ExampleCheck> examples;
    std::string failure; ///< What ended the test early.

    Verdict verdict() const;
    std::vector<SolveTime> solveTimes() const;
};

struct TestLimits {
    std::int64_t memory = 0; ///< Bytes.
    double seconds = 0;      ///< Examples that have not ended by then are left unfinished.
};

/// Times direct solves on ever larger meshes, then solves the built-in examples. What `start` or
/// its backend throws becomes the `failure`.
BackendTest testBackend(const std::function<std::shared_ptr<Backend>()> &start, TestLimits limits);

} // namespace beamheat
