#include "hosts/HostsDialog.h"

#include "hosts/HostForm.h"
#include "jobs/JobRecord.h"
#include "remote/Scripts.h"
#include "widgets/Theme.h"
#include "widgets/Widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace beamheat {

HostsDialog::HostsDialog(Remotes *remotes, QWidget *parent)
    : QDialog(parent), m_remotes(remotes), m_hosts(remotes->hosts()), m_list(new QListWidget),
      m_form(new HostForm), m_problems(wrappedLabel({}, "error")), m_report(new QPlainTextEdit)
{
    setObjectName("hosts dialog");
    setWindowTitle(tr("Remote Hosts"));
    m_problems->setObjectName("host problems");
    m_report->setObjectName("host report");
    m_report->setAccessibleName(tr("Report"));
    m_report->setReadOnly(true);
    m_report->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_report->setPlaceholderText(tr("Test the connection to learn what the host still needs."));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setObjectName("save hosts");

    auto *column = new QVBoxLayout;
    column->addWidget(m_form);
    column->addWidget(m_problems);
    column->addLayout(actionRow());
    column->addWidget(m_report, 1);
    column->addWidget(buttons);
    auto *row = new QHBoxLayout(this);
    row->addLayout(listColumn());
    row->addLayout(column, 1);
    resize(980, 720);

    connect(buttons, &QDialogButtonBox::accepted, this, &HostsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &HostsDialog::reject);
    connect(m_list, &QListWidget::currentRowChanged, this, &HostsDialog::showHost);
    connect(m_form, &HostForm::edited, this, &HostsDialog::takeEdit);
    for (const Host &host : m_hosts)
        m_list->addItem(host.name);
    if (m_hosts.isEmpty())
        addHost();
    m_list->setCurrentRow(0);
}

QPushButton *HostsDialog::addButton(QLayout *row, const char *name, const QString &text,
                                    const std::function<void()> &act)
{
    auto *button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, act);
    return button;
}

QLayout *HostsDialog::listColumn()
{
    m_list->setAccessibleName(tr("Hosts"));
    m_list->setFixedWidth(170);
    auto *row = new QHBoxLayout;
    m_add = addButton(row, "add host", tr("&Add"), [this] { addHost(); });
    m_remove = addButton(row, "remove host", tr("&Remove"), [this] { removeHost(); });
    auto *column = new QVBoxLayout;
    column->addWidget(m_list);
    column->addLayout(row);
    return column;
}

QLayout *HostsDialog::actionRow()
{
    auto *row = new QHBoxLayout;
    m_actions << addButton(row, "test host", tr("&Test connection"), [this] {
        test();
    }) << addButton(row, "install solver", tr("&Install the solver there"), [this] {
        install();
    }) << addButton(row, "show script", tr("Show the s&cript"), [this] {
        m_report->setPlainText(jobScript(m_form->host(), JobRecord().startArguments(), 1));
    });
    row->addStretch();
    m_stop = addButton(row, "stop host work", tr("Stop"), [this] {
        delete m_work;
        m_report->appendPlainText(tr("Stopped."));
    });
    return row;
}

void HostsDialog::addHost()
{
    m_hosts << Host{.name = tr("Host %1").arg(m_hosts.size() + 1)};
    m_list->addItem(m_hosts.last().name);
    m_list->setCurrentRow(m_list->count() - 1);
}

void HostsDialog::removeHost()
{
    {
        const QSignalBlocker quiet(m_list);
        m_hosts.removeAt(m_list->currentRow());
        delete m_list->currentItem();
    }
    showHost(m_list->currentRow());
}

void HostsDialog::showHost(int row)
{
    m_form->setHost(m_hosts.value(row));
    m_report->clear();
    refresh();
}

void HostsDialog::takeEdit()
{
    m_hosts[m_list->currentRow()] = m_form->host();
    m_list->currentItem()->setText(m_form->host().name);
    refresh();
}

QStringList HostsDialog::problemsOf(int row) const
{
    QStringList problems = m_hosts[row].problems();
    if (std::ranges::count(m_hosts, m_hosts[row].name, &Host::name) > 1)
        problems << tr("Another host has this name.");
    return problems;
}

void HostsDialog::refresh()
{
    const bool hasHost = m_list->currentRow() >= 0;
    const QStringList problems = hasHost ? problemsOf(m_list->currentRow()) : QStringList();
    setRole(m_problems, m_form->host().destination.isEmpty() ? "note" : "error");
    showIfAny(m_problems, problems.join('\n'));
    m_form->setEnabled(hasHost && !m_work);
    m_list->setEnabled(!m_work);
    m_add->setEnabled(!m_work);
    m_remove->setEnabled(hasHost && !m_work);
    m_stop->setVisible(!m_work.isNull());
    for (QPushButton *button : m_actions)
        button->setEnabled(hasHost && problems.isEmpty() && !m_work);
}

void HostsDialog::test()
{
    m_report->setPlainText(tr("Testing %1…").arg(m_form->host().destination));
    watch(checkHost(*m_remotes, m_form->host(), this, [this](const QList<Finding> &findings) {
        m_report->clear();
        showFindings(findings);
    }));
}

void HostsDialog::install()
{
    m_report->clear();
    const auto show = [this](const QString &line) { m_report->appendPlainText(line); };
    watch(installSolver(*m_remotes, m_form->host(), this, show, [this](const auto &findings) {
        showFindings(findings);
        if (!findings.first().isGood)
            return;
        Host host = m_form->host();
        host.solver.clear();
        m_form->setHost(host);
        takeEdit();
    }));
}

void HostsDialog::watch(QObject *work)
{
    m_work = work;
    connect(work, &QObject::destroyed, this, &HostsDialog::refresh, Qt::QueuedConnection);
    refresh();
}

void HostsDialog::showFindings(const QList<Finding> &findings)
{
    for (const Finding &finding : findings) {
        QTextCharFormat look;
        if (!finding.isGood)
            look.setForeground(errorColour(palette()));
        m_report->moveCursor(QTextCursor::End);
        m_report->setCurrentCharFormat(look);
        m_report->appendPlainText(
            (finding.isGood ? "✓ " : "✗ ") + finding.subject +
            (finding.text.isEmpty() ? "" : ": " + QString(finding.text).replace("\n", "\n  ")));
    }
    m_report->setCurrentCharFormat({});
}

bool HostsDialog::mayInterrupt()
{
    return !m_work || QMessageBox::question(this, windowTitle(),
                                            tr("The host is still at work. Close all the same?")) ==
                          QMessageBox::Yes;
}

void HostsDialog::accept()
{
    for (int row = 0; row < m_hosts.size(); ++row) {
        if (!problemsOf(row).isEmpty()) {
            m_list->setCurrentRow(row);
            setRole(m_problems, "error");
            return;
        }
    }
    if (mayInterrupt() && attempt(this, tr("The hosts could not be saved."),
                                  [this] { m_remotes->setHosts(m_hosts); }))
        QDialog::accept();
}

void HostsDialog::reject()
{
    if (mayInterrupt())
        QDialog::reject();
}

} // namespace beamheat
