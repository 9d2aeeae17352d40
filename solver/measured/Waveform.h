#pragma once

#include <cstddef>
#include <vector>

namespace beamheat {

/// A logged power as straight pieces, in shares of the beam's `power`. It is cut to the time that
/// the beam is on within the run, and is zero outside.
struct Waveform {
    struct Piece {
        double first = 0; ///< At its start; it may jump there.
        double last = 0;
    };
    std::vector<double> times; ///< Strictly rising: one more than there are pieces.
    std::vector<Piece> pieces; ///< At least one.
    std::size_t pulses = 0;    ///< Of a log of pulse energies.

    double length(std::size_t piece) const { return times[piece + 1] - times[piece]; }

    /// The integral over time, in seconds.
    double integral() const
    {
        double sum = 0;
        for (std::size_t n = 0; n < pieces.size(); ++n)
            sum += (pieces[n].first + pieces[n].last) / 2 * length(n);
        return sum;
    }
    double mean() const { return integral() / (times.back() - times.front()); }
};

} // namespace beamheat
