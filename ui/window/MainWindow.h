#pragma once

#include "document/Session.h"
#include "widgets/Icons.h"

#include <QMainWindow>

class QStackedWidget;

namespace beamheat {

class FileActions;
class RunBar;
class StartPage;
class Workbench;

/// The start page or the workbench, under the menus.
class MainWindow : public QMainWindow
{
    Q_OBJECT
public:
    explicit MainWindow(const Places &places);
    ~MainWindow() override;

    /// Opens `path` unless it is empty, then brings up what the last start left behind.
    void start(const QString &path = {});

    Session &session() { return m_session; }
    Workbench *workbench() const { return m_workbench; }

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    // In Menus.cpp.
    void addMenus();
    void addFileMenu(QToolBar *tools);
    void addExportMenu(QMenu *file);
    void addEditMenu(QToolBar *tools);
    void addViewMenu();
    void addHelpMenu();
    void listRecent();

    void connectStartPage();
    void connectSession();
    void showPage(QWidget *page);
    void showTitle();
    void showMessage(const QString &text);
    bool mayStopJobs();
    void saveSettings();

    Session m_session;
    QStackedWidget *m_pages;
    StartPage *m_start;
    Workbench *m_workbench;
    RunBar *m_runBar;
    FileActions *m_files;
    QMenu *m_recentMenu = nullptr;
    QList<QAction *> m_caseActions; ///< Those that need the workbench to be on show.
};

} // namespace beamheat
