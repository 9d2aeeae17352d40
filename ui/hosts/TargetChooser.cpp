#include "hosts/TargetChooser.h"

#include "jobs/SolverQuery.h"
#include "widgets/Widgets.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>
#include <QJsonArray>
#include <QLabel>
#include <QSpinBox>
#include <QStandardItemModel>

namespace beamheat {

TargetChooser::TargetChooser(const QString &solver, const Target &start, QWidget *parent)
    : QWidget(parent), m_engine(formComboBox()), m_ranks(new QSpinBox), m_wanted(start)
{
    m_engine->setObjectName("engine");
    m_engine->setAccessibleName(tr("Solve on"));
    m_engine->setMinimumContentsLength(16);
    m_engine->setToolTip(tr("What Run solves on. Live previews always use the CPU."));
    addEngine(tr("Automatic"), {}, tr("A GPU for a large case, and otherwise the CPU."));
    addEngine(tr("CPU"), {Target::Engine::Cpu}, tr("All of its cores, in double precision."));
    m_ranks->setObjectName("ranks");
    m_ranks->setAccessibleName(tr("MPI ranks"));
    m_ranks->setRange(1, 512);
    m_ranks->setValue(start.ranks);
    m_ranks->setSpecialValueText(tr("No MPI"));
    m_ranks->setSuffix(tr(" ranks"));
    m_ranks->setToolTip(tr("MPI ranks on this machine, for runs and for spectra."));
    select(start);

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 6, 0);
    row->addWidget(plainLabel(tr("on"), "note"));
    row->addWidget(m_engine);
    row->addWidget(m_ranks);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    connect(m_engine, &QComboBox::activated, this, [this] {
        m_wanted = target();
        emit changed();
    });
    connect(m_ranks, &QSpinBox::valueChanged, this, &TargetChooser::changed);
    askSolver(solver, {"devices"}, this, [this](const QJsonObject &answer, const QString &failure) {
        addDevices(answer["devices"].toArray(), failure);
    });
}

Target TargetChooser::target() const
{
    Target chosen = Target::fromJson(m_engine->currentData().toJsonObject());
    chosen.ranks = m_ranks->value();
    return chosen;
}

void TargetChooser::addEngine(const QString &text, const Target &target, const QString &explanation)
{
    m_engine->addItem(text, target.toJson());
    m_engine->setItemData(m_engine->count() - 1, plainToolTip(explanation), Qt::ToolTipRole);
}

void TargetChooser::addDevices(const QJsonArray &devices, const QString &failure)
{
    for (const QJsonValue device : devices) {
        const QString name = device["name"].toString();
        const QString platform = device["platform"].toString();
        const int index = device["index"].toInt();
        if (device["double"].toBool())
            addEngine(tr("OpenCL: %1").arg(name), {Target::Engine::OpenCl, index}, platform);
        addEngine(tr("OpenCL, single precision: %1").arg(name),
                  {Target::Engine::OpenCl, index, true}, platform);
    }
    if (devices.isEmpty()) {
        addEngine(tr("No OpenCL device found"), {},
                  failure.isEmpty() ? tr("Install your GPU's OpenCL driver.") : failure);
        qobject_cast<QStandardItemModel *>(m_engine->model())
            ->item(m_engine->count() - 1)
            ->setEnabled(false);
    }
    m_engine->view()->setMinimumWidth(m_engine->view()->sizeHintForColumn(0) + 40);
    select(m_wanted);
}

void TargetChooser::select(Target target)
{
    target.ranks = 1;
    for (int i = m_engine->count() - 1; i >= 0; --i)
        if (Target::fromJson(m_engine->itemData(i).toJsonObject()) == target)
            m_engine->setCurrentIndex(i);
}

} // namespace beamheat
