#pragma once

#include "jobs/Target.h"

#include <QWidget>

class QComboBox;
class QJsonArray;
class QSpinBox;

namespace beamheat {

/// Where jobs are solved: the CPU or an OpenCL device, on one rank or several.
class TargetChooser : public QWidget
{
    Q_OBJECT
public:
    /// Asks `solver` for its devices, and takes up `start` if it is among them.
    TargetChooser(const QString &solver, const Target &start, QWidget *parent = nullptr);

    Target target() const;

signals:
    void changed();

private:
    void addEngine(const QString &text, const Target &target, const QString &explanation);
    void addDevices(const QJsonArray &devices, const QString &failure);
    void select(Target target);

    QComboBox *m_engine;
    QSpinBox *m_ranks;
    Target m_wanted;
};

} // namespace beamheat
