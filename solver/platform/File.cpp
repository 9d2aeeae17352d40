#include "platform/File.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <utility>

namespace beamheat {

namespace {

int openFlags(File::Mode mode)
{
    // Without O_NONBLOCK, a pipe in a file's place would hang the reader.
    const int always = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    if (mode == File::Mode::Read)
        return always | O_RDONLY;
    return always | O_RDWR | (mode == File::Mode::CreateNew ? O_CREAT | O_EXCL : 0);
}

uLong extendCrc(uLong crc, std::string_view bytes)
{
    return crc32_z(crc, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size());
}

std::string crcText(uLong crc)
{
    return fmt::format("crc32:{:08x}", crc);
}

struct flock wholeFileLock()
{
    struct flock lock{};
    lock.l_type = F_WRLCK;
    lock.l_whence = SEEK_SET;
    return lock;
}

} // namespace

File::File(std::filesystem::path path, Mode mode)
    : m_path(std::move(path)), m_descriptor(::open(m_path.c_str(), openFlags(mode), 0666))
{
    if (m_descriptor < 0 && errno == ELOOP)
        fail("follow the link");
    if (m_descriptor < 0)
        fail(mode == Mode::Read ? "read" : "write");
}

std::optional<File> File::openIfThere(const std::filesystem::path &path)
{
    try {
        return File(path, Mode::Read);
    } catch (const std::system_error &error) {
        if (error.code() == std::errc::no_such_file_or_directory)
            return std::nullopt;
        throw;
    }
}

File::File(File &&other) noexcept
    : m_path(std::move(other.m_path)), m_descriptor(std::exchange(other.m_descriptor, -1))
{
}

File &File::operator=(File &&other) noexcept
{
    std::swap(m_path, other.m_path);
    std::swap(m_descriptor, other.m_descriptor);
    return *this;
}

File::~File()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

void File::fail(const char *action) const
{
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            fmt::format("cannot {} {}", action, m_path.string()));
}

std::int64_t File::size() const
{
    struct stat status{};
    if (::fstat(m_descriptor, &status) != 0)
        fail("read");
    return status.st_size;
}

bool File::isStillAtPath() const
{
    struct stat opened{};
    struct stat named{};
    return ::fstat(m_descriptor, &opened) == 0 && ::lstat(m_path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void File::read(std::int64_t offset, std::span<std::byte> bytes) const
{
    while (!bytes.empty()) {
        const ssize_t got = ::pread(m_descriptor, bytes.data(), bytes.size(), offset);
        if (got == 0)
            errno = ENODATA;
        if (got <= 0)
            fail("read");
        offset += got;
        bytes = bytes.subspan(got);
    }
}

std::string File::text(std::int64_t offset, std::int64_t most) const
{
    std::string bytes(std::clamp<std::int64_t>(size() - offset, 0, most), '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t got =
            ::pread(m_descriptor, bytes.data() + filled, bytes.size() - filled, offset + filled);
        if (got < 0)
            fail("read");
        if (got == 0)
            bytes.resize(filled); // The writer has taken back a line that was cut short.
        filled += got;
    }
    return bytes;
}

std::string File::checksum(std::int64_t bytes) const
{
    std::string piece(std::min<std::int64_t>(bytes, 1 << 18), '\0');
    uLong crc = 0;
    for (std::int64_t offset = 0; offset < bytes; offset += std::ssize(piece)) {
        piece.resize(std::min<std::int64_t>(std::ssize(piece), bytes - offset));
        read(offset, std::as_writable_bytes(std::span(piece)));
        crc = extendCrc(crc, piece);
    }
    return crcText(crc);
}

void File::write(std::int64_t offset, std::span<const std::byte> bytes)
{
    while (!bytes.empty()) {
        const ssize_t put = ::pwrite(m_descriptor, bytes.data(), bytes.size(), offset);
        if (put < 0)
            fail("write");
        offset += put;
        bytes = bytes.subspan(put);
    }
}

void File::append(std::string_view text)
{
    const std::int64_t end = size();
    try {
        write(end, std::as_bytes(std::span(text)));
    } catch (const std::system_error &) {
        [[maybe_unused]] const int ignored = ::ftruncate(m_descriptor, end);
        throw;
    }
}

void File::truncate(std::int64_t size)
{
    if (::ftruncate(m_descriptor, size) != 0)
        fail("write");
}

void File::sync()
{
    if (::fdatasync(m_descriptor) != 0)
        fail("write");
}

void File::flush()
{
    if (::close(::fcntl(m_descriptor, F_DUPFD_CLOEXEC, 0)) != 0)
        fail("write");
}

void File::rename(const std::filesystem::path &to)
{
    if (::rename(m_path.c_str(), to.c_str()) != 0)
        fail("rename");
    m_path = to;
}

bool File::tryLock()
{
    struct flock lock = wholeFileLock();
    // Any other failure is that of a file system without locks, as some clusters mount theirs.
    return ::fcntl(m_descriptor, F_OFD_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool File::isLocked() const
{
    struct flock lock = wholeFileLock();
    return ::fcntl(m_descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

PendingFile::PendingFile(std::filesystem::path finalPath) : m_finalPath(std::move(finalPath))
{
    const std::filesystem::path path = m_finalPath.string() + PendingFile::suffix;
    ::unlink(path.c_str()); // A killed solver may have left one.
    m_file.emplace(path, File::Mode::CreateNew);
}

PendingFile::PendingFile(PendingFile &&other) noexcept
    : m_finalPath(std::move(other.m_finalPath)), m_file(std::exchange(other.m_file, std::nullopt))
{
}

PendingFile::~PendingFile()
{
    if (m_file)
        ::unlink(m_file->path().c_str());
}

File PendingFile::commit()
{
    m_file->flush();
    m_file->rename(m_finalPath);
    return *std::exchange(m_file, std::nullopt);
}

File replaceFile(const std::filesystem::path &path, std::string_view text)
{
    PendingFile pending(path);
    pending.file().append(text);
    return pending.commit();
}

std::string checksumOf(std::string_view bytes)
{
    return crcText(extendCrc(0, bytes));
}

} // namespace beamheat
