#include "parallel/SharedFile.h"

#include "parallel/Chunks.h"
#include "parallel/Communicator.h"
#include "parallel/Mpi.h"
#include "platform/File.h"

#include <array>
#include <stdexcept>
#include <system_error>

namespace beamheat {

namespace {

constexpr const char *endsEarly = "the file ends early";

void checkMpiIo(int code)
{
    if (code == MPI_SUCCESS)
        return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(code, text.data(), &length);
    throw std::runtime_error(text.data());
}

/// Throws the cause alone, as `checkMpiIo` does: callers name the file.
template <typename Call>
void withoutMpi(const Call &call)
{
    try {
        call();
    } catch (const std::system_error &error) {
        throw std::runtime_error(
            error.code() == std::errc::no_message_available ? endsEarly : error.code().message());
    }
}

std::int64_t bytesMoved(const MPI_Status &status)
{
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    return count;
}

/// Repeats move(offset, pointer, count), which gives the bytes it moved, until all have gone.
/// Open MPI reports a full disk as a successful write of nothing.
template <typename Byte, typename Move>
void moveAll(std::int64_t offset, std::span<Byte> bytes, const char *stalled, Move move)
{
    forEachChunk(bytes, [&](Byte *chunk, int count) {
        while (count > 0) {
            const std::int64_t moved = move(offset, chunk, count);
            if (moved <= 0 || moved > count)
                throw std::runtime_error(stalled);
            offset += moved;
            chunk += moved;
            count -= static_cast<int>(moved);
        }
    });
}

} // namespace

struct SharedFile::Handle {
    MPI_File file{};
    std::optional<File> plain; ///< Used in place of `file` when MPI is not running.
};

SharedFile::SharedFile(const std::string &path, Access access, const Communicator &communicator)
    : m_handle(std::make_unique<Handle>())
{
    const bool reading = access == Access::Read;
    if (communicator.usesMpi()) {
        checkMpiIo(MPI_File_open(MPI_COMM_SELF, path.c_str(),
                                 reading ? MPI_MODE_RDONLY : MPI_MODE_WRONLY, MPI_INFO_NULL,
                                 &m_handle->file));
    } else {
        withoutMpi([&] {
            m_handle->plain.emplace(std::filesystem::canonical(path),
                                    reading ? File::Mode::Read : File::Mode::Update);
        });
    }
}

SharedFile::~SharedFile()
{
    if (!m_handle->plain)
        MPI_File_close(&m_handle->file);
}

void SharedFile::read(std::int64_t offset, std::span<std::byte> bytes)
{
    if (m_handle->plain)
        return withoutMpi([&] { m_handle->plain->read(offset, bytes); });
    moveAll(offset, bytes, endsEarly, [&](std::int64_t at, std::byte *into, int count) {
        MPI_Status status{};
        checkMpiIo(MPI_File_read_at(m_handle->file, at, into, count, MPI_BYTE, &status));
        return bytesMoved(status);
    });
}

void SharedFile::write(std::int64_t offset, std::span<const std::byte> bytes)
{
    if (m_handle->plain)
        return withoutMpi([&] { m_handle->plain->write(offset, bytes); });
    moveAll(offset, bytes, "the write was cut short; the disk or the quota may be full",
            [&](std::int64_t at, const std::byte *from, int count) {
                MPI_Status status{};
                checkMpiIo(MPI_File_write_at(m_handle->file, at, from, count, MPI_BYTE, &status));
                return bytesMoved(status);
            });
}

void SharedFile::sync()
{
    if (m_handle->plain)
        withoutMpi([&] { m_handle->plain->sync(); });
    else
        checkMpiIo(MPI_File_sync(m_handle->file));
}

} // namespace beamheat
