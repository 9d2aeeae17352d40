#include "scene/SceneExporter.h"

#include "scene/SceneCanvas.h"
#include "scene/SceneFiles.h"

#include <QAction>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QSpinBox>

#include <numeric>

namespace beamheat {

namespace {

QSpinBox *pixelBox(const char *name, int value)
{
    auto *box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(shortestPictureSide, longestPictureSide);
    box->setValue(value);
    box->setSuffix(SceneExporter::tr(" pixels"));
    return box;
}

bool askForSize(QWidget *parent, const QString &title, QSize &size, bool &onWhite)
{
    QDialog dialog(parent);
    dialog.setObjectName("pictureSize");
    dialog.setWindowTitle(title);
    QSpinBox *width = pixelBox("width", size.width());
    QSpinBox *height = pixelBox("height", size.height());
    auto *presets = new QComboBox;
    presets->setPlaceholderText(SceneExporter::tr("Choose a usual size"));
    presets->addItem("HD", QSize(1280, 720));
    presets->addItem("Full HD", QSize(1920, 1080));
    presets->addItem("4K", QSize(3840, 2160));
    presets->addItem("8K", QSize(7680, 4320));
    presets->setCurrentIndex(presets->findData(size));
    QObject::connect(presets, &QComboBox::activated, &dialog, [=] {
        width->setValue(presets->currentData().toSize().width());
        height->setValue(presets->currentData().toSize().height());
    });
    auto *white = new QCheckBox(SceneExporter::tr("White &background"));
    white->setChecked(onWhite);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto *form = new QFormLayout(&dialog);
    form->addRow(SceneExporter::tr("&Size"), presets);
    form->addRow(SceneExporter::tr("&Width"), width);
    form->addRow(SceneExporter::tr("&Height"), height);
    form->addRow(white);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return false;
    size = {width->value(), height->value()};
    onWhite = white->isChecked();
    return true;
}

} // namespace

SceneExporter::SceneExporter(ResultModel *results, SceneCanvas *canvas)
    : QObject(canvas), m_results(results), m_canvas(canvas)
{
    const auto add = [this](const char *name, const QString &text, const auto &slot) {
        auto *action = new QAction(text, this);
        action->setObjectName(name);
        const auto enable = [this, action] { action->setEnabled(m_results->field() != nullptr); };
        enable();
        connect(m_results, &ResultModel::fieldChanged, action, enable);
        connect(action, &QAction::triggered, this, slot);
        m_actions << action;
    };
    add("exportImage", tr("3-D View as &Image…"), &SceneExporter::exportImage);
    add("copyImage", tr("&Copy 3-D View"), &SceneExporter::copyImage);
    add("exportAnimation", tr("&Animation as Numbered Images…"), &SceneExporter::exportAnimation);
    add("exportField", tr("&Field as CSV…"), [this] { exportCsv(false); });
    add("exportSlice", tr("&Slice at the Cut as CSV…"), [this] { exportCsv(true); });
    add("exportParaView", tr("All Frames for Para&View…"), &SceneExporter::exportForParaView);
}

std::optional<SceneContent> SceneExporter::askForPicture(const QString &title)
{
    if (const QString problem = m_canvas->openGlProblem(); !problem.isEmpty()) {
        showExportFailure(m_canvas, problem);
        return {};
    }
    SceneContent content = m_canvas->content();
    if (!askForSize(m_canvas, title, m_size, m_onWhite))
        return {};
    if (m_onWhite) {
        content.paper = Qt::white;
        content.ink = Qt::black;
    }
    return content;
}

void SceneExporter::inBackground(const QString &path,
                                 std::function<void(const ExportProgress &)> work)
{
    if (!path.isEmpty())
        exportInBackground(m_canvas, std::move(work),
                           [this, path] { emit message(tr("Saved %1").arg(path)); });
}

void SceneExporter::exportImage()
{
    const auto content = askForPicture(tr("Export Image"));
    if (!content)
        return;
    const QString path = askForFile(m_canvas, tr("Export Image"), "view", "png");
    inBackground(path, [=, surface = makeRenderSurface(), camera = m_canvas->camera(),
                        size = m_size](const ExportProgress &progress) {
        SceneRenderer renderer(*surface);
        const QImage picture = renderPicture(renderer, *content, camera, size);
        progress(0.6);
        savePng(path, picture);
    });
}

void SceneExporter::copyImage()
{
    if (const QString problem = m_canvas->openGlProblem(); !problem.isEmpty()) {
        showExportFailure(m_canvas, problem);
        return;
    }
    m_canvas->finishPicture();
    QGuiApplication::clipboard()->setImage(m_canvas->picture());
    emit message(tr("Copied the 3-D view"));
}

void SceneExporter::exportAnimation()
{
    const auto content = askForPicture(tr("Export Animation"));
    if (!content)
        return;
    const QString folder =
        askForFolder(m_canvas, tr("Folder for the Animation"), animationSeries());
    if (const auto run = m_results->run()) {
        inBackground(folder, [=, surface = makeRenderSurface(), camera = m_canvas->camera(),
                              size = m_size](const ExportProgress &progress) {
            SceneRenderer renderer(*surface);
            saveAnimation(folder, renderer, *run, *content, camera, size, progress);
        });
    }
}

void SceneExporter::exportCsv(bool sliceOnly)
{
    if (!mayExportMarked(m_canvas, m_results->mark()))
        return;
    const QString path =
        askForFile(m_canvas, tr("Export the Field"), sliceOnly ? "slice" : "field", "csv");
    const auto run = m_results->run();
    if (!run)
        return;
    const Cut cut = m_canvas->content().settings.cut;
    const bool level = cut == Cut::DepthSlice || cut == Cut::Whole;
    const Placement &placement = m_canvas->placement();
    const double position = level ? placement.body().depth.from : placement.cutAngle();
    inBackground(path, [=, frame = m_results->shownFrameIndex(),
                        extra = m_results->quantity().field](const ExportProgress &progress) {
        const ScalarField field = run->wholeFrame(frame);
        const FieldAxis axis = level ? FieldAxis::Depth : FieldAxis::Angle;
        saveFieldCsv(path, field, sliceOnly ? sliceGrid(field, axis, position) : wholeGrid(field),
                     progress, run->besideTemperature(frame, extra));
    });
}

void SceneExporter::exportForParaView()
{
    if (!mayExportMarked(m_canvas, m_results->mark()))
        return;
    const QString folder =
        askForFolder(m_canvas, tr("Folder for ParaView's Files"), paraViewSeries());
    if (const auto run = m_results->run()) {
        inBackground(folder,
                     [=, extra = m_results->quantity().field](const ExportProgress &progress) {
                         std::vector<int> frames(run->frames.size());
                         std::iota(frames.begin(), frames.end(), 0);
                         saveForParaView(folder, *run, frames, progress, extra);
                     });
    }
}

} // namespace beamheat
