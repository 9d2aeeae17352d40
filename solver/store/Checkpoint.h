#pragma once

#include "model/Results.h"
#include "platform/File.h"
#include "store/Events.h"

// checkpoint/state.bin: a line of JSON, the fields as float64, and a checksum of both.
namespace beamheat {

/// Of the file's layout and the meaning of its state, whichever version of the solver wrote it. A
/// change of meshes needs no new number: the state holds their fingerprint. Format 1 has no
/// peaks of the probes.
constexpr int checkpointFormat = 2;

/// All but the fields. It carries the history and the list of frames as they then stood, because a
/// later pass replaces both before it has a checkpoint of its own.
struct CheckpointHeader {
    std::string solverVersion;
    CheckpointState state;
    std::vector<std::int64_t> fieldSizes;
    std::string history;
    std::vector<FrameEvent> frames;
};

class CheckpointWriter
{
public:
    CheckpointWriter(const std::filesystem::path &folder, const CheckpointHeader &header);

    /// The next values of the fields, which follow one another.
    void append(std::span<const double> values);
    /// Replaces the earlier checkpoint with this one; if `durable`, once it is on the disk.
    void commit(bool durable);

private:
    PendingFile m_pending;
    std::int64_t m_missing = 0; ///< Values.
};

class Checkpoint
{
public:
    /// The file is there, but cannot be gone on from.
    class Unusable : public std::runtime_error
    {
    public:
        using std::runtime_error::runtime_error;
    };

    /// None when the folder has none. Throws InputError for a newer format, or Unusable.
    static std::optional<Checkpoint> open(const std::filesystem::path &folder);

    /// Throws Unusable when a frame that it lists is not whole.
    void requireUsable(const std::filesystem::path &folder) const;

    const CheckpointHeader &header() const { return m_header; }
    void read(int field, std::int64_t first, std::span<double> values) const;

private:
    explicit Checkpoint(File file);

    File m_file;
    CheckpointHeader m_header;
    std::int64_t m_fieldsAt = 0;
};

} // namespace beamheat
