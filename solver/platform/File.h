#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace beamheat {

static_assert(std::endian::native == std::endian::little,
              "fields are stored as they lie in memory");

/// An open regular file, never reached through a link of that name. Every failure
/// throws std::system_error with the path and the cause. Reads may come from several threads.
class File
{
public:
    enum class Mode { Read, Update, CreateNew };

    File(std::filesystem::path path, Mode mode);
    static std::optional<File> openIfThere(const std::filesystem::path &path);
    File(File &&other) noexcept;
    File &operator=(File &&other) noexcept;
    ~File();

    const std::filesystem::path &path() const { return m_path; }
    std::int64_t size() const;
    bool isStillAtPath() const; ///< False once it has been removed or replaced.

    void read(std::int64_t offset, std::span<std::byte> bytes) const;
    std::string text(std::int64_t offset, std::int64_t most) const; ///< Less at the file's end.
    std::string text() const { return text(0, size()); }
    std::string checksum(std::int64_t bytes) const; ///< Of the first `bytes`.

    void write(std::int64_t offset, std::span<const std::byte> bytes);
    void append(std::string_view text); ///< All of it or, as far as the system allows, nothing.
    void truncate(std::int64_t size);
    void sync();  ///< To the disk.
    void flush(); ///< Learns of errors that a network file system holds back until a close.
    void rename(const std::filesystem::path &to);

    /// Takes the writer's lock, which ends with this object or the process. False when it is held.
    bool tryLock();
    bool isLocked() const;

private:
    [[noreturn]] void fail(const char *action) const;

    std::filesystem::path m_path;
    int m_descriptor = -1;
};

/// A file that takes its name only when it is whole, and is removed if it never is.
class PendingFile
{
public:
    static constexpr const char *suffix = ".part"; ///< Of its name until then.

    explicit PendingFile(std::filesystem::path finalPath);
    PendingFile(PendingFile &&other) noexcept;
    ~PendingFile();

    File &file() { return *m_file; }
    File commit();

private:
    std::filesystem::path m_finalPath;
    std::optional<File> m_file;
};

File replaceFile(const std::filesystem::path &path, std::string_view text);

/// "crc32:" and eight hexadecimal digits.
std::string checksumOf(std::string_view bytes);

} // namespace beamheat
