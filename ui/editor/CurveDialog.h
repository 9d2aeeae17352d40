#pragma once

#include "schema/Fields.h"
#include "text/Value.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QTableWidget;

namespace beamheat {

class XyPlot;

/// A property against temperature, as a table beside its plot.
class CurveDialog : public QDialog
{
    Q_OBJECT
public:
    /// `start` is a quantity, or a list of [temperature, quantity].
    CurveDialog(const Field &field, const Value &start, QWidget *parent);

    /// In rising temperature and the user's units; one row gives a constant.
    const Value &curve() const { return m_curve; }

private:
    void addRow(const QString &temperature, const QString &value);
    QString cell(int row, int column) const;
    void readTable();

    const Field &m_field;
    Value m_curve;
    QTableWidget *m_table;
    XyPlot *m_plot;
    QLabel *m_problem;
    QPushButton *m_accept;
};

} // namespace beamheat
