#include "parallel/Communicator.h"

#include "parallel/Chunks.h"
#include "parallel/Mpi.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <stdexcept>

namespace beamheat {

namespace {

/// mpirun sets the first; srun sets one of the others when it is told to serve MPI.
bool startedByLauncher()
{
    return std::getenv("OMPI_COMM_WORLD_SIZE") || std::getenv("PMIX_RANK") ||
           std::getenv("PMI_RANK");
}

/// MPI_MAX may drop a NaN, which would hide a failed solve.
void maxKeepingNan(void *from, void *into, int *count, MPI_Datatype *)
{
    const auto *offered = static_cast<const double *>(from);
    auto *kept = static_cast<double *>(into);
    for (int i = 0; i < *count; ++i) {
        if (offered[i] > kept[i] || std::isnan(offered[i]))
            kept[i] = offered[i];
    }
}

/// MPI_Allreduce may round differently on each rank, and ranks that then branch differently hang.
void reduceAlike(std::span<double> values, MPI_Op operation, int rank)
{
    forEachChunk(values, [&](double *chunk, int count) {
        MPI_Reduce(rank == 0 ? MPI_IN_PLACE : chunk, rank == 0 ? chunk : nullptr, count, MPI_DOUBLE,
                   operation, 0, MPI_COMM_WORLD);
        MPI_Bcast(chunk, count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    });
}

void copyToSelf(const std::vector<Communicator::Outgoing> &sends,
                const std::vector<Communicator::Incoming> &receives, int rank)
{
    const auto nextReceive = [&](auto from) {
        return std::find_if(from, receives.end(), [&](const Communicator::Incoming &receive) {
            return receive.from == rank && !receive.bytes.empty();
        });
    };
    auto receive = nextReceive(receives.begin());
    for (const Communicator::Outgoing &send : sends) {
        if (send.to != rank || send.bytes.empty())
            continue;
        if (receive == receives.end() || receive->bytes.size() != send.bytes.size())
            throw std::logic_error("a rank's message to itself has no receive of its size");
        std::memmove(receive->bytes.data(), send.bytes.data(), send.bytes.size());
        receive = nextReceive(receive + 1);
    }
    if (receive != receives.end())
        throw std::logic_error("a rank waits for a message that it does not send itself");
}

} // namespace

/// Exists only while MPI runs. MPI's default handler ends the job on any error, with its cause.
struct Communicator::State {
    int rank = 0;
    int size = 1;
    int localRank = 0;
    int localSize = 1;
    MPI_Op maximum = MPI_OP_NULL;
    Traffic traffic;
    std::vector<MPI_Request> requests;
};

Communicator::Communicator() = default;

Communicator::Communicator(Communicator &&) noexcept = default;

Communicator Communicator::world()
{
    Communicator job;
    if (std::getenv("BEAMHEAT_RANKS")) // So a host can be tested without its launcher.
        loadMpi();
    if (!startedByLauncher())
        return job;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    job.m_state = std::make_unique<State>();
    State &state = *job.m_state;
    MPI_Comm_rank(MPI_COMM_WORLD, &state.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &state.size);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, state.rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &state.localRank);
    MPI_Comm_size(node, &state.localSize);
    MPI_Comm_free(&node);
    MPI_Op_create(maxKeepingNan, 1, &state.maximum);
    return job;
}

Communicator::~Communicator()
{
    if (!m_state || std::uncaught_exceptions() > 0)
        return;
    MPI_Op_free(&m_state->maximum);
    MPI_Finalize();
}

int Communicator::rank() const
{
    return m_state ? m_state->rank : 0;
}

int Communicator::size() const
{
    return m_state ? m_state->size : 1;
}

Communicator::Traffic Communicator::traffic() const
{
    return m_state ? m_state->traffic : Traffic{};
}

int Communicator::localRank() const
{
    return m_state ? m_state->localRank : 0;
}

int Communicator::localSize() const
{
    return m_state ? m_state->localSize : 1;
}

bool Communicator::usesMpi() const
{
    return m_state != nullptr;
}

void Communicator::sum(std::span<double> values) const
{
    if (size() > 1)
        reduceAlike(values, MPI_SUM, rank());
}

void Communicator::max(std::span<double> values) const
{
    if (size() > 1)
        reduceAlike(values, m_state->maximum, rank());
}

double Communicator::sum(double value) const
{
    sum(std::span(&value, 1));
    return value;
}

double Communicator::max(double value) const
{
    max(std::span(&value, 1));
    return value;
}

void Communicator::broadcast(std::string &bytes, int root) const
{
    if (size() == 1)
        return;
    std::uint64_t length = bytes.size();
    MPI_Bcast(&length, 1, MPI_UINT64_T, root, MPI_COMM_WORLD);
    bytes.resize(length);
    forEachChunk(std::span(bytes), [&](char *chunk, int count) {
        MPI_Bcast(chunk, count, MPI_BYTE, root, MPI_COMM_WORLD);
    });
}

std::string Communicator::firstFailure(std::string message) const
{
    if (size() == 1)
        return message;
    int first = message.empty() ? size() : rank();
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first < size())
        broadcast(message, first);
    return message;
}

void Communicator::exchange(const std::vector<Outgoing> &sends,
                            const std::vector<Incoming> &receives) const
{
    const auto outside = [&](int peer) { return peer < 0 || peer >= size(); };
    if (std::ranges::any_of(sends, [&](auto &s) { return !s.bytes.empty() && outside(s.to); }) ||
        std::ranges::any_of(receives, [&](auto &r) { return !r.bytes.empty() && outside(r.from); }))
        throw std::logic_error("a message names a rank outside the job");
    if (size() == 1) {
        copyToSelf(sends, receives, 0);
        return;
    }
    std::vector<MPI_Request> &requests = m_state->requests;
    requests.clear();
    for (const Incoming &receive : receives) {
        if (receive.from == rank())
            continue;
        forEachChunk(receive.bytes, [&](std::byte *chunk, int count) {
            MPI_Irecv(chunk, count, MPI_BYTE, receive.from, 0, MPI_COMM_WORLD,
                      &requests.emplace_back());
        });
    }
    for (const Outgoing &send : sends) {
        if (send.to == rank())
            continue;
        forEachChunk(send.bytes, [&](const std::byte *chunk, int count) {
            MPI_Isend(chunk, count, MPI_BYTE, send.to, 0, MPI_COMM_WORLD, &requests.emplace_back());
            ++m_state->traffic.messages;
            m_state->traffic.bytes += count;
        });
    }
    copyToSelf(sends, receives, rank());
    MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

void Communicator::abort(int status) const
{
    std::fflush(nullptr);
    if (m_state)
        MPI_Abort(MPI_COMM_WORLD, status);
    std::_Exit(status);
}

} // namespace beamheat
