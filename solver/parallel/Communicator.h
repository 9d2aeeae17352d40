#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace beamheat {

/// The ranks of a job. Without a launcher there is one, and MPI is never started.
/// Sizes may pass 2 GiB. Only the thread that made it may call it.
class Communicator
{
public:
    struct Outgoing {
        int to = 0;
        std::span<const std::byte> bytes;
    };
    struct Incoming {
        int from = 0;
        std::span<std::byte> bytes;
    };
    /// What this rank has sent to other ranks through `exchange`.
    struct Traffic {
        std::int64_t messages = 0;
        std::int64_t bytes = 0;
    };

    Communicator(); ///< One rank, without MPI.
    /// The whole job when a launcher started this process, else one rank. Once in a process.
    /// Throws if MPI is wanted and its library is missing.
    static Communicator world();
    Communicator(Communicator &&) noexcept;
    /// Collective, unless an exception is passing: then the launcher ends the other ranks.
    ~Communicator();

    int rank() const;
    int size() const;
    Traffic traffic() const;
    int localRank() const; ///< Among the ranks on this node.
    int localSize() const;
    bool usesMpi() const;

    /// Collective, in place. Every rank gets bit for bit the same result, and NaN if any gave NaN.
    void sum(std::span<double> values) const;
    void max(std::span<double> values) const;
    double sum(double value) const;
    double max(double value) const;

    void broadcast(std::string &bytes, int root = 0) const; ///< Collective; length first.

    /// Collective. The message of the lowest rank that has one, so that all can fail alike.
    std::string firstFailure(std::string message) const;

    /// Starts all the transfers at once and waits for them. Both ends know each size. Messages
    /// between two ranks match in order, empty ones are dropped, and a rank may name itself.
    void exchange(const std::vector<Outgoing> &sends, const std::vector<Incoming> &receives) const;

    /// Ends every rank. Not collective.
    [[noreturn]] void abort(int status) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace beamheat
