#include "decisions/LensPanel.h"

#include "decisions/LensCharts.h"
#include "display/ResultModel.h"
#include "jobs/Files.h"
#include "model/Errors.h"
#include "model/Units.h"
#include "optics/LensTables.h"
#include "panels/CaseWords.h"
#include "panels/JobWords.h"
#include "panels/Widgets.h"
#include "plots/MapPlot.h"
#include "plots/XyPlot.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTreeWidget>
#include <QtConcurrentRun>

namespace beamheat {
namespace {

std::optional<double> typedLength(const QString &text, const QString &what)
{
    if (text.trimmed().isEmpty())
        return std::nullopt;
    try {
        return parseQuantity(text.toStdString(), Dimension::Length);
    } catch (const InputError &error) {
        throw InputError(what.toStdString() + ": " + error.what());
    }
}

} // namespace

LensPanel::LensPanel(const CaseRuns *runs, const ResultModel *results, QWidget *parent)
    : DecisionPanel(parent), m_runs(runs), m_results(results),
      m_wavelength(namedLine("wavelength", tr("Wavelength"),
                             tr("The wavelength for the Strehl ratio, such as 1064 nm"))),
      m_aperture(namedLine("aperture", tr("Aperture radius"),
                           tr("The radius of the aperture for the Zernike terms and the Strehl "
                              "ratio; the beam's if empty"))),
      m_probe(namedLine("probe radius", tr("Probe radius"),
                        tr("The 1/e² radius of a Gaussian beam to weigh by; the first beam if "
                           "empty"))),
      m_view(formComboBox()), m_standing(plainLabel({}, "warning")),
      m_notes(wrappedLabel({}, "note")), m_views(new QStackedWidget), m_map(new MapPlot),
      m_profile(new XyPlot), m_terms(new QTreeWidget)
{
    m_map->setObjectName("path map");
    m_profile->setObjectName("path profile");
    m_terms->setObjectName("zernike terms");
    m_terms->setRootIsDecorated(false);
    m_terms->setHeaderLabels({tr("Noll"), tr("n, m"), tr("Name"), tr("RMS")});
    m_terms->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_views->addWidget(m_map);
    m_views->addWidget(m_profile);
    m_views->addWidget(m_terms);
    addExports();

    auto *body = new QHBoxLayout;
    body->addWidget(figureColumn(), 4);
    body->addWidget(m_views, 5);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 2);
    column->addLayout(controls());
    column->addLayout(body, 1);
    setFocusProxy(m_wavelength);

    connect(results, &ResultModel::fieldChanged, this, &LensPanel::invalidate);
    connect(results, &ResultModel::runChanged, this, &LensPanel::invalidate);
    connect(runs, &CaseRuns::changed, this, &LensPanel::showStanding);
    connect(&m_working, &QFutureWatcherBase::finished, this, &LensPanel::takeAnalysis);
}

QHBoxLayout *LensPanel::controls()
{
    auto *row = new QHBoxLayout;
    for (QLineEdit *line : {m_wavelength, m_aperture, m_probe}) {
        row->addWidget(line, 1);
        connect(line, &QLineEdit::editingFinished, this, &LensPanel::invalidate);
    }
    m_view->setObjectName("lens view");
    m_view->setAccessibleName(tr("View"));
    m_view->addItems({tr("Map"), tr("Profile"), tr("Zernike terms")});
    connect(m_view, &QComboBox::currentIndexChanged, m_views, &QStackedWidget::setCurrentIndex);
    row->addWidget(m_view, 1);
    row->addWidget(exportButton());
    return row;
}

QWidget *LensPanel::figureColumn()
{
    auto *area = new QScrollArea;
    area->setObjectName("lens figures");
    QVBoxLayout *column = scrollingColumn(area);
    column->setContentsMargins(2, 2, 2, 2);
    m_figures = new QFormLayout;
    m_figures->setVerticalSpacing(2);
    column->addWidget(m_standing);
    column->addLayout(m_figures);
    column->addWidget(m_notes);
    column->addStretch();
    return area;
}

void LensPanel::addExports()
{
    addTextExport("lens", tr("Lens Figures as JSON…"), "json",
                  [this] { return lensJson(current().lens); });
    addTextExport("lens map", tr("Optical Path Map as CSV…"), "csv",
                  [this] { return pathMapCsv(*current().wavefront, current().lens); });
    addTextExport("lens profile", tr("Optical Path Profile as CSV…"), "csv",
                  [this] { return pathProfileCsv(*current().wavefront); });
    addTextExport("zernike", tr("Zernike Terms as CSV…"), "csv",
                  [this] { return zernikeCsv(current().lens); });
    addExport("lens plot", tr("Lens Plot as Image…"), "png", [this](const QString &file) {
        current();
        (m_views->currentWidget() == m_profile ? static_cast<Plot *>(m_profile) : m_map)
            ->save(file);
    });
}

QString LensPanel::mark() const
{
    return m_results->mark();
}

void LensPanel::showEvent(QShowEvent *event)
{
    DecisionPanel::showEvent(event);
    if (m_isStale && !m_isWorking)
        analyse();
}

void LensPanel::invalidate()
{
    m_isStale = true;
    enableExports(m_results->run() && m_results->field() &&
                  hasThermoOptic(m_results->run()->solved));
    if (isVisible() && !m_isWorking)
        analyse();
}

void LensPanel::analyse()
{
    m_isStale = false;
    m_isWorking = true;
    const auto work = [run = m_results->run(), index = m_results->shownFrameIndex(),
                       probe = m_probe->text(), aperture = m_aperture->text(),
                       wavelength = m_wavelength->text()]() -> Analysis {
        if (!run || index < 0 || index >= std::ssize(run->frames))
            return {.failure = tr("The lens appears when the case has been solved.")};
        try {
            const LensSettings settings{typedLength(probe, tr("Probe radius")),
                                        typedLength(aperture, tr("Aperture radius")),
                                        typedLength(wavelength, tr("Wavelength"))};
            const FrameFile frame = openFrame(pathOf(run->folder), run->frames[index]);
            const Wavefront wavefront(run->solved, OpticalPath(run->solved, frame),
                                      settings.probeRadius);
            return {wavefront, analyseLens(run->solved, wavefront, settings)};
        } catch (const std::exception &error) {
            return {.failure = error.what()};
        }
    };
    m_working.setFuture(QtConcurrent::run(work));
    showStanding();
}

void LensPanel::takeAnalysis()
{
    if (!m_isWorking || !m_working.future().isFinished())
        return;
    m_isWorking = false;
    m_shown = m_working.result();
    display();
    if (m_isStale && isVisible())
        analyse();
}

const LensPanel::Analysis &LensPanel::current()
{
    while (m_isStale || m_isWorking) {
        if (!m_isWorking)
            analyse();
        m_working.waitForFinished();
        takeAnalysis();
    }
    if (!m_shown.wavefront)
        throw std::runtime_error(m_shown.failure.toStdString());
    return m_shown;
}

void LensPanel::showStanding()
{
    showIfAny(m_standing, standingInWords(m_runs->standing()));
}

void LensPanel::display()
{
    while (m_figures->rowCount() > 0)
        m_figures->removeRow(0);
    m_terms->clear();
    if (!m_shown.wavefront) {
        m_notes->setText(m_shown.failure);
        m_map->setMap({});
        m_profile->setSeries({});
        return;
    }
    const ThermalLens &lens = m_shown.lens;
    if (lens.time > 0)
        m_figures->addRow(plainLabel(tr("Time"), "note"),
                          plainLabel(formatPrefixed(lens.time, "s")));
    for (const LensRow &row : describeLens(lens))
        m_figures->addRow(plainLabel(textOf(row.label), "note"),
                          wrappedLabel(textOf(row.text).replace(" um", " µm")));
    QStringList notes;
    for (const std::string &note : lens.notes)
        notes << withEntryNames(textOf(note));
    m_notes->setText((notes << lensCaveat).join('\n'));
    for (int noll = 1; lens.aperture && noll <= std::ssize(lens.aperture->zernike); ++noll) {
        const ZernikeTerm term(noll);
        m_terms->addTopLevelItem(new QTreeWidgetItem(
            {QString::number(noll), QString("%1, %2").arg(term.n).arg(term.m), term.name(),
             formatPrefixed(lens.aperture->zernike[noll - 1], "m")}));
    }
    drawPathMap(*m_map, *m_shown.wavefront, lens);
    drawPathProfile(*m_profile, *m_shown.wavefront, lens);
}

} // namespace beamheat
