#include "hosts/RemoteJobBar.h"

#include "widgets/Theme.h"
#include "widgets/Widgets.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace beamheat {

RemoteJobBar::RemoteJobBar(Remotes *remotes, QWidget *parent)
    : QWidget(parent), m_remotes(remotes), m_words(plainLabel())
{
    m_words->setObjectName("remote words");
    m_words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_words, 1);
    m_reconnect = addButton("reconnect", tr("Reconnect"), tr("Try the host again now"));
    m_abandon = addButton("give up", tr("Give up"),
                          tr("Stop looking for the job. It may go on running on the host."));
    m_download = addButton("download all", tr("Download all"), tr("Bring every frame here"));
    connect(m_download, &QPushButton::clicked, this,
            [this] { m_remotes->fetchFrames(m_job, Remotes::framesOnHost(*m_job)); });
    connect(m_reconnect, &QPushButton::clicked, this, [this] {
        if (m_job->detached())
            m_job->detached()->reconnect();
        else
            m_remotes->fetchFrames(m_job, {});
    });
    connect(m_abandon, &QPushButton::clicked, this, [this] { m_job->detached()->abandon(); });
    connect(remotes, &Remotes::framesArrived, this, [this] { showJob(m_job); });
    hide();
}

QPushButton *RemoteJobBar::addButton(const char *name, const QString &text, const QString &purpose)
{
    auto *button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(purpose);
    layout()->addWidget(button);
    return button;
}

void RemoteJobBar::showJob(Job *job)
{
    m_job = job;
    const qsizetype away = job ? Remotes::framesOnHost(*job).size() : 0;
    const Download *download = job ? Remotes::frameDownload(*job) : nullptr;
    const qsizetype coming = download ? download->filesLeft() : 0;
    const DetachedLauncher *launcher = job ? job->detached() : nullptr;
    QString trouble = coming > 0 ? download->trouble() : QString();
    if (launcher)
        trouble = launcher->trouble();
    setVisible(away > 0 || !trouble.isEmpty());
    m_download->setVisible(away > 0);
    m_download->setEnabled(coming < away);
    m_reconnect->setVisible(!trouble.isEmpty());
    m_abandon->setVisible(launcher && !trouble.isEmpty());
    setRole(m_words, trouble.isEmpty() ? "note" : "warning");
    m_words->setToolTip(plainToolTip(trouble));
    if (!trouble.isEmpty())
        m_words->setText(trouble.section('\n', 0, 0));
    else if (coming > 0)
        m_words->setText(tr("Downloading frames: %1 to go").arg(coming));
    else if (job)
        m_words->setText(
            tr("Frames still on the host: %1 of %2").arg(away).arg(job->run().frames.size()));
}

} // namespace beamheat
