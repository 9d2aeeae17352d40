#include "window/RunBar.h"

#include "editor/CaseEditor.h"
#include "hosts/HostChooser.h"
#include "hosts/TargetChooser.h"
#include "widgets/JobWords.h"
#include "widgets/Theme.h"
#include "widgets/Widgets.h"

#include <QAction>
#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace beamheat {
namespace {

QString liveActivity(LiveSolver::Stage stage)
{
    switch (stage) {
    case LiveSolver::Stage::Estimating:
    case LiveSolver::Stage::Previewing:
        return RunBar::tr("Solving a preview");
    case LiveSolver::Stage::Refining:
        return RunBar::tr("Refining");
    case LiveSolver::Stage::TooCostly:
        return RunBar::tr("Waiting for Run");
    case LiveSolver::Stage::Failed:
        return RunBar::tr("The solver failed: see Results");
    case LiveSolver::Stage::Idle:
        break;
    }
    return {};
}

} // namespace

RunBar::RunBar(Session *session, CaseEditor *editor, QWidget *parent)
    : QWidget(parent), m_session(session), m_editor(editor), m_run(new QAction(tr("&Run"), this)),
      m_cancel(new QAction(iconOf(Symbol::Stop), tr("&Cancel"), this)),
      m_live(new QAction(tr("Solve as I &Type"), this)), m_progress(new QProgressBar),
      m_activity(plainLabel({}, "note"))
{
    m_run->setObjectName("run");
    m_run->setShortcuts({Qt::Key_F5, Qt::CTRL | Qt::Key_R});
    m_run->setToolTip(tr("Solve the case as a job that is kept (F5)"));
    m_cancel->setObjectName("cancel");
    m_cancel->setShortcut(Qt::SHIFT | Qt::Key_F5);
    m_cancel->setToolTip(tr("Stop solving (Shift+F5)"));
    m_live->setObjectName("live");
    m_live->setCheckable(true);
    m_live->setChecked(session->runs.isLive());
    addControls();

    connect(m_run, &QAction::triggered, this, &RunBar::run);
    connect(m_cancel, &QAction::triggered, &session->runs, &CaseRuns::cancel);
    connect(m_live, &QAction::toggled, this, [session](bool isOn) {
        session->settings.live = isOn;
        session->runs.setLive(isOn);
    });
    connect(&session->document, &CaseDocument::changed, this, [this] { m_runsIfCostly = false; });
    connect(&session->runs, &CaseRuns::changed, this, &RunBar::refresh);
    refresh();
}

void RunBar::addControls()
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(4, 0, 4, 0);
    const auto addButton = [row](QAction *action, Qt::ToolButtonStyle style) {
        auto *button = new QToolButton;
        button->setObjectName(action->objectName() + " button");
        button->setDefaultAction(action);
        button->setToolButtonStyle(style);
        button->setAutoRaise(true);
        row->addWidget(button);
        return button;
    };
    setRole(addButton(m_run, Qt::ToolButtonTextOnly), "primary");

    addChoosers(row);

    auto *live = new QCheckBox(tr("Live"));
    live->setToolTip(tr("Solve after every edit, when that is quick"));
    live->setChecked(m_live->isChecked());
    row->addWidget(live);
    connect(live, &QCheckBox::toggled, m_live, &QAction::setChecked);
    connect(m_live, &QAction::toggled, live, &QCheckBox::setChecked);

    addButton(m_cancel, Qt::ToolButtonTextBesideIcon);
    m_progress->setObjectName("progress");
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(110, 10);
    row->addWidget(m_progress);
    m_activity->setObjectName("activity");
    m_activity->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(m_activity, 1);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void RunBar::addChoosers(QHBoxLayout *row)
{
    Target local = m_session->settings.target;
    const QString host = std::exchange(local.host, {});
    auto *machine = new HostChooser(&m_session->remotes);
    auto *chooser = new TargetChooser(m_session->places.solver, local);
    row->addWidget(machine);
    row->addWidget(chooser);
    m_target = [machine, chooser] {
        return machine->host().isEmpty() ? chooser->target() : Target{.host = machine->host()};
    };
    machine->setHost(host);
    chooser->setHidden(!machine->host().isEmpty());
    m_session->settings.target = machine->host().isEmpty() ? local : m_target();
    const auto keep = [this, machine, chooser] {
        chooser->setHidden(!machine->host().isEmpty());
        m_session->settings.target = m_target();
    };
    connect(machine, &HostChooser::changed, this, keep);
    connect(chooser, &TargetChooser::changed, this, keep);
}

void RunBar::solveAnyhow()
{
    m_runsIfCostly = true;
    refresh();
}

void RunBar::run()
{
    if (!m_editor->commit())
        return;
    if (!m_session->document.check().errors.empty()) {
        m_editor->revealProblem();
        return;
    }
    attempt(this, tr("The run could not be started."), [this] { m_session->runs.run(m_target()); });
}

void RunBar::refresh()
{
    const CaseRuns &runs = m_session->runs;
    const bool waits = !runs.isLive() || runs.live().stage() == LiveSolver::Stage::TooCostly;
    // Only the user's own Run spends time on a host.
    if (waits && std::exchange(m_runsIfCostly, false) && m_target().host.isEmpty())
        QMetaObject::invokeMethod(this, &RunBar::run, Qt::QueuedConnection);

    const Job *job = runs.followed();
    const bool isRunning = job && job->isActive();
    m_cancel->setEnabled(runs.canCancel());
    m_progress->setVisible(isRunning);
    if (!isRunning) {
        m_activity->setText(liveActivity(runs.live().stage()));
        return;
    }
    const ProgressEvent &progress = job->run().progress;
    m_progress->setValue(progress.pass == job->run().pass.pass ? qRound(100 * progress.fraction)
                                                               : 0);
    const QString left = timeLeftInWords(*job);
    m_activity->setText(stateInWords(*job) + (left.isEmpty() ? "" : ", " + left));
}

} // namespace beamheat
