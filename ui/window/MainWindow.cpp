#include "window/MainWindow.h"

#include "hosts/HostQuestions.h"
#include "start/StartPage.h"
#include "widgets/Theme.h"
#include "widgets/Widgets.h"
#include "window/FileActions.h"
#include "window/RunBar.h"
#include "window/Workbench.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>

namespace beamheat {
namespace {

QString droppedPath(const QMimeData *dropped)
{
    return dropped->urls().size() == 1 ? dropped->urls().first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(const Places &places) : m_session(places)
{
    applyTheme(m_session.settings.dark.value_or(isDark(QApplication::palette())));
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    m_pages = new QStackedWidget;
    m_start = new StartPage;
    m_workbench = new Workbench(&m_session);
    m_runBar = new RunBar(&m_session, m_workbench->editor());
    m_files = new FileActions(&m_session, m_workbench->editor(), this);
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_workbench);
    setCentralWidget(m_pages);
    statusBar()->addPermanentWidget(m_workbench->makeWarningButton());
    addMenus();
    connectStartPage();
    connectSession();
    serveHostQuestions(&m_session.remotes, this);
    showPage(m_start);
    if (!restoreGeometry(m_session.settings.geometry))
        resize(QSize(1500, 940).boundedTo(screen()->availableSize() - QSize(0, 40)));
}

MainWindow::~MainWindow()
{
    delete statusBar(); // It looks at the workbench.
    delete m_pages;     // Before the session that its widgets look at.
}

void MainWindow::start(const QString &path)
{
    if (!path.isEmpty())
        m_files->open(path);
    if (!m_session.settings.problem().isEmpty())
        showFailure(this, tr("Your settings are not in use, and changes to them will not be kept."),
                    m_session.settings.problem());
    if (!m_session.jobs.unreadable().isEmpty())
        showMessage(tr("A job is not listed. %1").arg(m_session.jobs.unreadable().first()));
    m_files->offerRecovery();
}

void MainWindow::connectStartPage()
{
    connect(m_start, &StartPage::exampleChosen, m_files, &FileActions::openExample);
    // Queued, because opening a file rebuilds the list that was clicked.
    connect(m_start, &StartPage::recentChosen, m_files, &FileActions::open, Qt::QueuedConnection);
    connect(m_start, &StartPage::newRequested, m_files, &FileActions::newCase);
    connect(m_start, &StartPage::openRequested, m_files, &FileActions::chooseCase);
    connect(m_start, &StartPage::backRequested, this, [this] { showPage(m_workbench); });
    connect(m_files, &FileActions::exampleOpened, m_runBar, &RunBar::solveAnyhow);
    connect(m_files, &FileActions::recentChanged, this, [this] {
        listRecent();
        saveSettings();
    });
    listRecent();
}

void MainWindow::connectSession()
{
    const CaseDocument *document = &m_session.document;
    connect(document, &CaseDocument::changed, this, [this] { showPage(m_workbench); });
    connect(document, &CaseDocument::editRefused, this, [this](const QString &cause) {
        showFailure(this, tr("That change cannot be made here. Use the Text page."), cause);
    });
    connect(&m_session.jobs, &JobList::failed, this, [this](const Job *job) {
        showFailure(this, tr("“%1” failed.").arg(job->record().title), job->record().failure);
    });
    connect(&m_session.recovery, &Recovery::failed, this, &MainWindow::showMessage);
    connect(m_workbench, &Workbench::openRequested, m_files, &FileActions::open);
    connect(m_workbench, &Workbench::message, this, &MainWindow::showMessage);
    connect(m_files, &FileActions::message, this, &MainWindow::showMessage);
}

void MainWindow::showPage(QWidget *page)
{
    m_pages->setCurrentWidget(page);
    for (QAction *action : m_caseActions)
        action->setEnabled(page == m_workbench);
    if (page == m_start) {
        m_start->setOpenCase(m_session.document.title());
        m_start->setFocus();
    }
    showTitle();
}

void MainWindow::showTitle()
{
    const CasePlace &place = m_session.document.place();
    const QString name = place.file.isEmpty() ? place.name : place.file.section('/', -1);
    setWindowTitle(name.isEmpty() ? tr("Beamheat[*]") : tr("%1[*] – Beamheat").arg(name));
    setWindowModified(m_session.document.isModified());
}

void MainWindow::showMessage(const QString &text)
{
    constexpr int milliseconds = 15'000;
    statusBar()->showMessage(text, milliseconds);
}

bool MainWindow::mayStopJobs()
{
    return m_session.jobs.running().isEmpty() ||
           QMessageBox::question(this, tr("Beamheat"),
                                 tr("Jobs are still running. Stop them and quit? They can be "
                                    "resumed the next time.")) == QMessageBox::Yes;
}

void MainWindow::saveSettings()
{
    try {
        m_session.settings.save();
    } catch (const std::exception &error) {
        showMessage(tr("Settings are not being kept. %1").arg(error.what()));
    }
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(mayStopJobs() && m_files->mayDiscard());
    if (!event->isAccepted())
        return;
    for (Job *job : m_session.jobs.running())
        job->cancel();
    m_session.settings.geometry = saveGeometry();
    if (!m_session.document.place().name.isEmpty()) // Else the docks have never been laid out.
        m_session.settings.docks = m_workbench->saveState();
    saveSettings();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedPath(event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    // Later, so that the program it came from does not wait for the answer to a question.
    QMetaObject::invokeMethod(
        this, [this, path = droppedPath(event->mimeData())] { m_files->open(path); },
        Qt::QueuedConnection);
    event->acceptProposedAction();
}

} // namespace beamheat
