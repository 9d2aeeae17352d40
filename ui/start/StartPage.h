#pragma once

#include "start/Examples.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace beamheat {

/// The gallery of examples, and the recent files.
class StartPage : public QWidget
{
    Q_OBJECT
public:
    explicit StartPage(QWidget *parent = nullptr);

    void setRecent(const QStringList &paths);
    /// Offers a way back to the case that is open; an empty title takes it away.
    void setOpenCase(const QString &title);

signals:
    void exampleChosen(const beamheat::Example &example);
    void recentChosen(const QString &path);
    void newRequested();
    void openRequested();
    void backRequested();

private:
    QWidget *sideColumn();
    QListWidget *gallery();

    std::vector<Example> m_examples;
    QListWidget *m_recent;
    QLabel *m_noRecent;
    QWidget *m_back = nullptr;
};

} // namespace beamheat
