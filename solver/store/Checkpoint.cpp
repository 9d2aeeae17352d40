#include "store/Checkpoint.h"

#include "store/Json.h"
#include "store/Names.h"

#include <numeric>

namespace beamheat {

namespace {

std::int64_t valuesBefore(const std::vector<std::int64_t> &sizes, std::size_t field)
{
    return std::accumulate(sizes.begin(), sizes.begin() + field, std::int64_t{0});
}

std::filesystem::path preparedCheckpointPath(const std::filesystem::path &folder)
{
    std::filesystem::create_directory(folder / names::checkpointFolder);
    return folder / names::checkpoint;
}

std::string firstLineOf(const File &file)
{
    for (std::int64_t most = 1 << 16;; most *= 4) {
        std::string text = file.text(0, most);
        const std::size_t end = text.find('\n');
        if (end != std::string::npos)
            return text.erase(end + 1);
        if (std::ssize(text) < most)
            return text;
    }
}

} // namespace

CheckpointWriter::CheckpointWriter(const std::filesystem::path &folder,
                                   const CheckpointHeader &header)
    : m_pending(preparedCheckpointPath(folder)),
      m_missing(valuesBefore(header.fieldSizes, header.fieldSizes.size()))
{
    std::vector<std::string> frames;
    frames.reserve(header.frames.size());
    for (const FrameEvent &frame : header.frames)
        frames.push_back(eventLine({0, 0, frame}));
    m_pending.file().append(storejson::dump({{"format", checkpointFormat},
                                             {"solver_version", header.solverVersion},
                                             {"state", header.state},
                                             {"field_sizes", header.fieldSizes},
                                             {"history", header.history},
                                             {"frames", frames}}) +
                            '\n');
}

void CheckpointWriter::append(std::span<const double> values)
{
    File &file = m_pending.file();
    file.write(file.size(), std::as_bytes(values));
    m_missing -= std::ssize(values);
}

void CheckpointWriter::commit(bool durable)
{
    if (m_missing != 0)
        throw std::logic_error("a checkpoint's fields do not have the sizes that it states");
    File &file = m_pending.file();
    file.append(file.checksum(file.size()));
    if (durable)
        file.sync();
    m_pending.commit();
}

std::optional<Checkpoint> Checkpoint::open(const std::filesystem::path &folder)
{
    std::optional<File> file = File::openIfThere(folder / names::checkpoint);
    if (!file)
        return std::nullopt;
    try {
        return Checkpoint(std::move(*file));
    } catch (const storejson::Json::exception &) {
        throw Unusable("it is damaged");
    }
}

Checkpoint::Checkpoint(File file) : m_file(std::move(file))
{
    const std::string line = firstLineOf(m_file);
    const storejson::Json fields = storejson::parse(line);
    storejson::requireFormat(fields.at("format"), m_file.path().string(), checkpointFormat);
    m_header = {fields.at("solver_version"), fields.at("state"), fields.at("field_sizes"),
                fields.at("history")};
    m_fieldsAt = std::ssize(line);

    const std::int64_t checksumSize = std::ssize(checksumOf(""));
    const std::int64_t end = m_file.size() - checksumSize;
    if (end < m_fieldsAt || m_file.text(end, checksumSize) != m_file.checksum(end))
        throw Unusable("it is damaged");
    for (const storejson::Json &text : fields.at("frames")) {
        const std::optional<Event> event = parseEvent(text.get<std::string>());
        if (!event || !std::holds_alternative<FrameEvent>(event->body))
            throw Unusable("it is damaged");
        m_header.frames.push_back(std::get<FrameEvent>(event->body));
    }
}

void Checkpoint::requireUsable(const std::filesystem::path &folder) const
{
    for (const FrameEvent &frame : m_header.frames) {
        const std::optional<File> file = File::openIfThere(folder / frame.file);
        if (!file || file->checksum(file->size()) != frame.checksum)
            throw Unusable(frame.file + " is missing or damaged");
    }
}

void Checkpoint::read(int field, std::int64_t first, std::span<double> values) const
{
    if (first < 0 || first + std::ssize(values) > m_header.fieldSizes.at(field))
        throw std::out_of_range("the checkpoint's field is smaller than the run's mesh");
    const std::int64_t position = valuesBefore(m_header.fieldSizes, field) + first;
    m_file.read(m_fieldsAt + position * std::int64_t{sizeof(double)},
                std::as_writable_bytes(values));
}

} // namespace beamheat
