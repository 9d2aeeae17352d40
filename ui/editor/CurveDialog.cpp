#include "editor/CurveDialog.h"

#include "jobs/Files.h"
#include "plots/XyPlot.h"
#include "schema/Fields.h"
#include "text/Errors.h"
#include "widgets/CaseWords.h"
#include "widgets/Widgets.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace beamheat {

CurveDialog::CurveDialog(const Field &field, const Value &start, QWidget *parent)
    : QDialog(parent), m_field(field), m_table(new QTableWidget(0, 2)), m_plot(new XyPlot),
      m_problem(wrappedLabel({}, "error"))
{
    const QString label = fieldText(field.label);
    setWindowTitle(tr("%1 Against Temperature").arg(label));
    m_table->setHorizontalHeaderLabels({tr("Temperature"), label});
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_plot->setAxisTitles(tr("Temperature (K)"),
                          tr("%1 (%2)").arg(label, textOf(siUnit(field.dimension))));
    for (const Value &point : start.items)
        if (point.items.size() == 2)
            addRow(textOf(point.items[0].toInput()), textOf(point.items[1].toInput()));
    if (start.items.empty())
        addRow("300 K", textOf(start.toInput()));

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_accept = buttons->button(QDialogButtonBox::Ok);
    auto *grid = new QGridLayout(this);
    grid->addWidget(wrappedLabel(tr("Linear between points and constant beyond them. Type in the "
                                    "last row to add a point; empty a row to remove it."),
                                 "note"),
                    0, 0, 1, 2);
    grid->addWidget(m_table, 1, 0);
    grid->addWidget(m_plot, 1, 1);
    grid->addWidget(m_problem, 2, 0, 1, 2);
    grid->addWidget(buttons, 3, 0, 1, 2);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    grid->setRowStretch(1, 1);
    resize(780, 420);

    auto *erase = new QAction(this);
    erase->setShortcut(QKeySequence::Delete);
    erase->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(erase);
    connect(erase, &QAction::triggered, this, [this] {
        for (QTableWidgetItem *item : m_table->selectedItems())
            item->setText({});
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_table, &QTableWidget::cellChanged, this, &CurveDialog::readTable);
    readTable();
}

void CurveDialog::addRow(const QString &temperature, const QString &value)
{
    const QSignalBlocker quiet(m_table);
    const int row = m_table->rowCount();
    m_table->insertRow(row);
    m_table->setItem(row, 0, new QTableWidgetItem(temperature));
    m_table->setItem(row, 1, new QTableWidgetItem(value));
}

QString CurveDialog::cell(int row, int column) const
{
    return m_table->item(row, column)->text().trimmed();
}

void CurveDialog::readTable()
{
    const auto isBlank = [this](int row) { return (cell(row, 0) + cell(row, 1)).isEmpty(); };
    if (m_table->rowCount() == 0 || !isBlank(m_table->rowCount() - 1))
        addRow({}, {});
    std::map<double, std::pair<double, Value>> points;
    QString problem;
    for (int row = 0; row < m_table->rowCount() && problem.isEmpty(); ++row) {
        if (isBlank(row))
            continue;
        const std::string temperature = cell(row, 0).toStdString();
        const std::string value = cell(row, 1).toStdString();
        try {
            const std::pair point(
                parseQuantity(value, m_field.dimension),
                Value::ofList({Value::ofText(temperature), Value::ofText(value)}));
            if (!points.emplace(parseQuantity(temperature, Dimension::Temperature), point).second)
                problem = tr("Row %1 repeats a temperature. Change or empty it.").arg(row + 1);
        } catch (const InputError &error) {
            problem = tr("Row %1: %2").arg(row + 1).arg(error.what());
        }
    }
    Series series{.markers = true};
    m_curve = Value::ofList();
    for (const auto &[temperature, point] : points) {
        series.x << temperature;
        series.y << point.first;
        m_curve.items.push_back(point.second);
    }
    if (points.size() == 1)
        m_curve = points.begin()->second.second.items[1];
    m_plot->setSeries({series});
    showIfAny(m_problem, problem);
    m_accept->setEnabled(problem.isEmpty() && !points.empty());
}

} // namespace beamheat
