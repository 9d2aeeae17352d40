#include "results/SpectrumPanel.h"

#include "display/ResultModel.h"
#include "display/Saving.h"
#include "jobs/Files.h"
#include "plots/XyPlot.h"
#include "text/Errors.h"
#include "text/Units.h"
#include "widgets/JobWords.h"
#include "widgets/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <QVBoxLayout>
#include <QtConcurrentRun>

namespace beamheat {
namespace {

constexpr int fileSource = -1; ///< Other sources are the indices of probes.
constexpr qint64 mostPlottedBins = 1 << 16;

double sampleIntervalOf(const QString &rate)
{
    if (rate.trimmed().isEmpty())
        return 0;
    const double hertz = parseQuantity(rate.toStdString(), Dimension::Frequency);
    if (!(hertz > 0))
        throw InputError(SpectrumPanel::tr("The sample rate must be above zero.").toStdString());
    return 1 / hertz;
}

} // namespace

SpectrumPanel::SpectrumPanel(JobList *jobs, const ResultModel *results,
                             std::function<Target()> target, QWidget *parent)
    : QWidget(parent), m_jobs(jobs), m_results(results), m_target(std::move(target)),
      m_source(formComboBox()), m_samples(new QSpinBox), m_rate(new QLineEdit),
      m_transform(new QPushButton(tr("Transform"))), m_logarithmic(new QCheckBox(tr("Log"))),
      m_caption(wrappedLabel({}, "note")), m_magnitude(new XyPlot), m_phase(new XyPlot)
{
    m_caption->setObjectName("spectrum caption");
    m_caption->hide();
    m_magnitude->setObjectName("magnitude");
    m_phase->setObjectName("phase");
    m_magnitude->setPlaceholder(tr("Choose a probe or a signal file."));
    m_phase->setPlaceholder(tr("Then press Transform."));
    auto *plots = new QHBoxLayout;
    plots->addWidget(m_magnitude, 1);
    plots->addWidget(m_phase, 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 2);
    column->addLayout(controls());
    column->addLayout(plots, 1);
    column->addWidget(m_caption);
    addExports();

    connect(results, &ResultModel::runChanged, this, &SpectrumPanel::listSources);
    connect(&m_loading, &QFutureWatcherBase::finished, this, &SpectrumPanel::showCurves);
    listSources();
}

QHBoxLayout *SpectrumPanel::controls()
{
    m_source->setObjectName("signal source");
    m_source->setAccessibleName(tr("Signal"));
    m_source->setPlaceholderText(tr("No probe or file"));
    QToolButton *browse = iconButton(Symbol::Open, tr("Choose a signal file"));
    browse->setObjectName("choose signal");
    m_samples->setObjectName("samples");
    m_samples->setRange(2, 1 << 22);
    m_samples->setValue(1024);
    m_samples->setSuffix(tr(" samples"));
    m_samples->setToolTip(tr("The history is resampled evenly at this many times."));
    m_rate->setObjectName("sample rate");
    m_rate->setPlaceholderText(tr("Sample rate"));
    m_rate->setToolTip(tr("Such as 10 kHz. Without it, frequencies are in cycles a sample."));
    m_transform->setObjectName("transform");
    m_transform->setToolTip(tr("Runs as a job, on the MPI ranks or the host chosen beside Run."));
    m_logarithmic->setToolTip(tr("A logarithmic scale of magnitude"));
    m_logarithmic->setChecked(true);
    m_magnitude->setLogarithmic(false, true);

    auto *row = new QHBoxLayout;
    row->addWidget(m_source, 2);
    row->addWidget(browse);
    row->addWidget(m_samples, 1);
    row->addWidget(m_rate, 1);
    row->addWidget(m_transform);
    row->addWidget(m_logarithmic);
    connect(m_source, &QComboBox::activated, this, &SpectrumPanel::refreshControls);
    connect(browse, &QToolButton::clicked, this, &SpectrumPanel::chooseFile);
    connect(m_transform, &QPushButton::clicked, this, [this] {
        attempt(this, tr("The transform could not be started."), [this] { transform(); });
    });
    connect(m_logarithmic, &QCheckBox::toggled, this,
            [this](bool isOn) { m_magnitude->setLogarithmic(false, isOn); });
    return row;
}

void SpectrumPanel::addExports()
{
    const auto add = [this](const char *name, const QString &text,
                            const std::function<void()> &write) {
        auto *action = new QAction(text, this);
        action->setObjectName(name);
        action->setEnabled(false);
        connect(action, &QAction::triggered, this,
                [this, write] { attempt(this, tr("The spectrum could not be exported."), write); });
        m_exports << action;
    };
    const auto plotSaver = [this](XyPlot *plot) {
        return [this, plot] {
            const QString file = askForFile(this, tr("Export Plot"), plot->objectName(), "png");
            if (!file.isEmpty())
                plot->save(file);
        };
    };
    add("export magnitude", tr("Spectrum Magnitude as Image…"), plotSaver(m_magnitude));
    add("export phase", tr("Spectrum Phase as Image…"), plotSaver(m_phase));
    add("export spectrum", tr("Spectrum as CSV…"), [this] { exportTable(); });
}

void SpectrumPanel::listSources()
{
    const QString before = m_source->currentText();
    m_source->clear();
    if (const auto run = m_results->run(); run && !run->solved.run.steady)
        for (const Probe &probe : run->solved.probes)
            m_source->addItem(tr("Probe %1").arg(textOf(probe.name)), m_source->count());
    if (!m_file.isEmpty())
        m_source->addItem(QFileInfo(m_file).fileName(), fileSource);
    m_source->setCurrentIndex(std::max(0, m_source->findText(before)));
    refreshControls();
}

void SpectrumPanel::chooseFile()
{
    const QString file = QFileDialog::getOpenFileName(this, tr("Choose a Signal"), m_file);
    if (file.isEmpty())
        return;
    m_file = file;
    listSources();
    m_source->setCurrentIndex(m_source->findData(fileSource));
    refreshControls();
}

void SpectrumPanel::refreshControls()
{
    const bool isFile = m_source->currentData() == fileSource;
    m_samples->setVisible(!isFile);
    m_rate->setVisible(isFile);
    m_transform->setEnabled(m_source->currentIndex() >= 0);
}

void SpectrumPanel::transform()
{
    const int source = m_source->currentData().toInt();
    const EvenSamples samples =
        source == fileSource ? EvenSamples{{}, sampleIntervalOf(m_rate->text())}
                             : resampleProbe(m_results->run()->history, source, m_samples->value());
    JobRecord record = m_jobs->prepare(
        JobRecord::Kind::Fft, tr("Spectrum: %1").arg(m_source->currentText()),
        {.engine = Target::Engine::Cpu, .ranks = m_target().ranks, .host = m_target().host});
    record.sampleInterval = samples.interval;
    record.signal = m_file;
    if (source != fileSource) {
        record.signal = "signal.bin";
        record.signalUnit = "K";
        writeSignal(pathOf(QDir(record.folder).filePath(record.signal)), samples.values);
    }
    follow(m_jobs->start(record));
}

void SpectrumPanel::follow(Job *job)
{
    if (m_job)
        m_job->disconnect(this);
    m_job = job;
    connect(job, &Job::changed, this, &SpectrumPanel::load);
    load();
}

void SpectrumPanel::load()
{
    m_shown = m_job->record();
    m_loading.setFuture({});
    m_magnitude->setSeries({});
    m_phase->setSeries({});
    for (QAction *action : m_exports)
        action->setEnabled(false);
    showIfAny(m_caption, m_job->state() == JobState::Done ? tr("Loading") : stateInWords(*m_job));
    if (m_job->state() != JobState::Done)
        return;
    m_loading.setFuture(QtConcurrent::run([record = m_shown]() -> Loaded {
        try {
            return {spectrumCurves(readSignal(pathOf(record.spectrumFile())), record.sampleInterval,
                                   mostPlottedBins)};
        } catch (const std::exception &error) {
            return {{}, error.what()};
        }
    }));
}

void SpectrumPanel::showCurves()
{
    if (m_loading.isCanceled())
        return;
    const auto [curves, failure] = m_loading.result();
    const QString x =
        m_shown.sampleInterval > 0 ? tr("Frequency (Hz)") : tr("Frequency (cycles a sample)");
    m_magnitude->setAxisTitles(x, m_shown.signalUnit.isEmpty()
                                      ? tr("|X| / n")
                                      : tr("|X| / n (%1)").arg(m_shown.signalUnit));
    m_phase->setAxisTitles(x, tr("Phase (°)"));
    m_magnitude->setSeries({{.x = curves.frequency, .y = curves.magnitude}});
    m_phase->setSeries({{.x = curves.frequency, .y = curves.phase, .colour = 1}});
    m_magnitude->showAll();
    m_phase->showAll();
    QString caption = tr("%1, %2 samples.").arg(m_shown.title).arg(curves.length);
    if (!m_shown.signalUnit.isEmpty())
        caption += ' ' + tr("Of its rise, linear between the history's rows.");
    if (!curves.isReal)
        caption += ' ' + tr("The signal is complex: two columns are its real and imaginary parts, "
                            "never time and value.");
    if (curves.isThinned)
        caption += ' ' + tr("The strongest of each few bins is drawn.");
    m_caption->setText(failure.isEmpty() ? caption : failure);
    for (QAction *action : m_exports)
        action->setEnabled(failure.isEmpty());
}

void SpectrumPanel::exportTable()
{
    const QString file = askForFile(this, tr("Export Spectrum"), "spectrum", "csv");
    if (file.isEmpty())
        return;
    const auto write = [file, record = m_shown](const ExportProgress &) {
        writeSpectrumCsv(file, readSignal(pathOf(record.spectrumFile())), record.sampleInterval,
                         record.signalUnit);
    };
    exportInBackground(this, write, [this, file] { emit message(tr("Saved %1").arg(file)); });
}

} // namespace beamheat
