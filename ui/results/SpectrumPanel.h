#pragma once

#include "jobs/JobList.h"
#include "jobs/Spectrum.h"

#include <QFutureWatcher>
#include <QPointer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace beamheat {

class ResultModel;
class XyPlot;

/// Transforms a signal file or a probe's history as a job, and plots magnitude and phase.
class SpectrumPanel : public QWidget
{
    Q_OBJECT
public:
    /// `target` gives the MPI ranks or the host when a job starts.
    SpectrumPanel(JobList *jobs, const ResultModel *results, std::function<Target()> target,
                  QWidget *parent = nullptr);

    /// Shows a transform's result, once it has one.
    void follow(Job *job);
    QList<QAction *> exportActions() const { return m_exports; }

signals:
    void message(const QString &text);

private:
    struct Loaded {
        SpectrumCurves curves;
        QString failure;
    };

    QHBoxLayout *controls();
    void addExports();
    void listSources();
    void chooseFile();
    void refreshControls();
    void transform();
    void load();
    void showCurves();
    void exportTable();

    JobList *m_jobs;
    const ResultModel *m_results;
    std::function<Target()> m_target;
    QComboBox *m_source;
    QSpinBox *m_samples;
    QLineEdit *m_rate;
    QPushButton *m_transform;
    QCheckBox *m_logarithmic;
    QLabel *m_caption;
    XyPlot *m_magnitude;
    XyPlot *m_phase;
    QList<QAction *> m_exports;
    QString m_file;
    QPointer<Job> m_job;
    JobRecord m_shown;
    QFutureWatcher<Loaded> m_loading;
};

} // namespace beamheat
