#include "jobs/JobRecord.h"

#include "jobs/Files.h"
#include "platform/File.h"

#include <QDir>
#include <QJsonArray>

namespace beamheat {
namespace {

constexpr int jobFormat = 1;
constexpr const char *recordName = "job.json";
constexpr const char *stagedCaseName = "input/case.toml";
constexpr const char *spectrumName = "spectrum.bin";

} // namespace

QString JobRecord::runFolder() const
{
    return QDir(folder).filePath(run);
}

QString JobRecord::caseFile() const
{
    return QDir(folder).filePath(stagedCaseName);
}

QString JobRecord::spectrumFile() const
{
    return QDir(folder).filePath(spectrumName);
}

QString JobRecord::logFile() const
{
    return QDir(folder).filePath("log.txt");
}

QStringList JobRecord::startArguments() const
{
    if (kind == Kind::Fft)
        return {"fft", signal, spectrumName};
    QStringList arguments{sweep.value(0, "run"), stagedCaseName, "-o", run, "--force"};
    arguments << sweep.mid(1);
    for (const QString &assignment : overrides)
        arguments << "--set" << assignment;
    return arguments + target.solverOptions();
}

QStringList JobRecord::resumeArguments() const
{
    return QStringList{"resume", run} + target.solverOptions();
}

void JobRecord::stage(const CaseBundle &bundle) const
{
    const std::filesystem::path file = pathOf(caseFile());
    const auto write = [](const std::filesystem::path &path, const std::string &bytes) {
        std::filesystem::create_directories(path.parent_path());
        replaceFile(path, bytes);
    };
    write(file, bundle.caseText);
    for (const auto &[name, bytes] : bundle.inputs)
        write(file.parent_path() / name, bytes);
}

void JobRecord::save() const
{
    saveRecord(QDir(folder).filePath(recordName), jobFormat,
               {{"kind", kind == Kind::Fft ? "fft" : "heat"},
                {"title", title},
                {"created", created.toUTC().toString(Qt::ISODateWithMs)},
                {"target", target.toJson()},
                {"run", run},
                {"overrides", QJsonArray::fromStringList(overrides)},
                {"signal", signal},
                {"sample_interval_s", sampleInterval},
                {"signal_unit", signalUnit},
                {"failure", failure},
                {"sweep", QJsonArray::fromStringList(sweep)}});
}

JobRecord JobRecord::load(const QString &folder)
{
    const QJsonObject object = loadRecord(QDir(folder).filePath(recordName), jobFormat);
    return {folder,
            object["kind"] == "fft" ? Kind::Fft : Kind::Heat,
            object["title"].toString(),
            QDateTime::fromString(object["created"].toString(), Qt::ISODateWithMs).toLocalTime(),
            Target::fromJson(object["target"].toObject()),
            object["run"].toString("run"),
            object["overrides"].toVariant().toStringList(),
            object["signal"].toString(),
            object["sample_interval_s"].toDouble(),
            object["signal_unit"].toString(),
            object["failure"].toString(),
            object["sweep"].toVariant().toStringList()};
}

} // namespace beamheat
