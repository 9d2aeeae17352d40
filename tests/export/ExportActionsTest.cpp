#include "ReadBack.h"
#include "display/ResultModel.h"
#include "display/Saving.h"
#include "plots/PlotsView.h"
#include "scene/SceneView.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QAbstractButton>
#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QSpinBox>
#include <QSplitter>
#include <QThread>
#include <QTimer>

using namespace beamheat;
using namespace beamheat::testing;

class ExportActionsTest : public QObject
{
    Q_OBJECT

    /// Triggers an action, answers its dialogs, and waits for its message.
    bool exportTo(const char *action, const QString &name)
    {
        QTimer answering;
        connect(&answering, &QTimer::timeout, [&] {
            auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
            if (qobject_cast<QFileDialog *>(dialog)) {
                // Until this line has the focus, a file selected in the list wins over its text.
                auto *line = dialog->findChild<QLineEdit *>("fileNameEdit");
                line->setFocus();
                if (!line->hasFocus())
                    return dialog->activateWindow();
                line->setText(path(name));
                dialog->accept();
            } else if (dialog && dialog->objectName() == "pictureSize") {
                dialog->findChild<QSpinBox *>("width")->setValue(800);
                dialog->findChild<QSpinBox *>("height")->setValue(450);
                dialog->accept();
            } else if (const auto *box = qobject_cast<QMessageBox *>(dialog)) {
                box->button(QMessageBox::Yes)->click(); // To replace an earlier series.
            }
        });
        answering.start(10);
        m_message.clear();
        m_window->findChild<QAction *>(action)->trigger();
        return QTest::qWaitFor([this] { return !m_message.isEmpty(); }, 60'000);
    }
    QString path(const QString &name) const { return m_scratch.filePath(name); }

    FormulaRun m_run{{.cells = {30, 72, 8}, .frames = 3, .probe = "=1+1;=A1"}};
    QTemporaryDir m_scratch;
    ResultModel m_results;
    std::unique_ptr<QSplitter> m_window;
    PlotsView *m_plots = nullptr;
    QString m_message;

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale::German); // Its decimal sign is the comma.
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        m_window = std::make_unique<QSplitter>(Qt::Vertical);
        auto *scene = new SceneView(&m_results, m_window.get());
        m_plots = new PlotsView(&m_results, m_window.get());
        const auto note = [this](const QString &text) { m_message = text; };
        connect(scene, &SceneView::message, note);
        connect(m_plots, &PlotsView::message, note);
        QPalette dark(QColor(0x303030));
        dark.setColor(QPalette::Base, QColor(0x101010));
        m_window->setPalette(dark);
        m_window->show();
        for (const QAction *action : scene->exportActions() + m_plots->exportActions())
            QVERIFY(!action->isEnabled());
        m_results.showRun(m_run.folder(), m_run.solved());
        QTRY_VERIFY_WITH_TIMEOUT(m_results.field(), 30'000);
        m_results.setFrameIndex(1);
        QTRY_COMPARE(m_results.shownFrameIndex(), 1);
    }
    void cleanupTestCase() { m_window.reset(); }

    void imageAndClipboard()
    {
        QVERIFY(exportTo("exportImage", "view"));
        const QImage saved(path("view.png"));
        QCOMPARE(saved.size(), QSize(800, 450));
        QCOMPARE(saved.pixelColor(1, 200), QColor(Qt::white));
        QVERIFY(shareOfColour(saved, colourAt(ColourMap::Plasma, 0.9)) > 5e-4);
        QVERIFY(exportTo("copyImage", {}));
        QVERIFY(shareOfColour(QGuiApplication::clipboard()->image(),
                              colourAt(ColourMap::Plasma, 0)) > 0.05);
    }

    void animationWarmsFrameByFrame()
    {
        m_results.setRangeMode(RangeMode::Run);
        QVERIFY(QDir().mkdir(path("film")));
        writeFile(path("film/frame_0007.png"), "of a longer film");
        QVERIFY(exportTo("exportAnimation", "film"));
        const QDir film(path("film"));
        const QStringList names = film.entryList(QDir::Files);
        QCOMPARE(names, QStringList({"frame_0000.png", "frame_0001.png", "frame_0002.png"}));
        double coldBefore = 1;
        for (const QString &name : names) {
            const double cold =
                shareOfColour(QImage(film.filePath(name)), colourAt(ColourMap::Plasma, 0));
            QVERIFY(cold > 0.1 && cold < coldBefore);
            coldBefore = cold;
        }
    }

    void csvIsOfTheFrameOnShow()
    {
        const auto check = [&](const char *action, int rowCount) {
            QVERIFY(exportTo(action, QString("%1%2.csv").arg(action).arg(rowCount)));
            const auto rows = readFieldRows(m_message.section(' ', 1));
            QCOMPARE(rows.size(), rowCount);
            VERIFY_NEAR(largestRowError(rows, m_run, 2), 0, 0.1);
        };
        check("exportField", 32 * 72 * 12);
        check("exportSlice", 32 * 12);
        m_window->findChild<QComboBox *>("cut")->setCurrentText("z slice");
        check("exportSlice", 32 * 72);
        check("exportProfile", 32);
    }

    void historyKeepsNamesAsText()
    {
        QVERIFY(exportTo("exportHistory", "history.csv"));
        const auto rows = readNumberRows(
            path("history.csv"),
            "time_s,peak_K,mean_K,minimum_K,\"probe_=1+1;'=A1_K\",incident_J,reflected_J,"
            "transmitted_J,missed_J,not_heat_J,absorbed_J,stored_J,lost_J,residual_J");
        QCOMPARE(rows.size(), 7);
        QCOMPARE(rows[3][0], 1.5);
        QCOMPARE(rows[3][4], 293.15 + 5);
    }

    void paraView()
    {
        QVERIFY(QDir().mkdir(path("vtk")));
        QVERIFY(exportTo("exportParaView", "vtk"));
        QCOMPARE(readFile(path("vtk/temperature.pvd")).count(".vts"), 3);
    }

    void plotsAreDarkOnWhite()
    {
        m_plots->showPage(PlotsView::Page::Section);
        QVERIFY(exportTo("exportPlotPng", "plot.png"));
        const QImage saved(path("plot.png"));
        QCOMPARE(saved.pixelColor(2, 2), QColor(Qt::white));
        QVERIFY(shareOfColour(saved, colourAt(ColourMap::Plasma, 0)) > 0.4);
        QVERIFY(exportTo("exportPlotPdf", "plot.pdf"));
        const QByteArray pdf = readFile(path("plot.pdf"));
        QVERIFY(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF"));
        QVERIFY(pdf.contains("/Subtype /Image") && pdf.contains("/FontDescriptor"));
    }

    void aCancelledExportLeavesTheOldFile()
    {
        writeFile(path("kept.csv"), "old");
        const auto endless = [this](const ExportProgress &progress) {
            saveWhole(path("kept.csv"), [&](QIODevice &file) {
                for (file.write("new");; QThread::msleep(5))
                    progress(0.5);
            });
        };
        exportInBackground(m_window.get(), endless, [] { QFAIL("it was cancelled"); });
        const QPointer dialog = m_window->findChildren<QProgressDialog *>().back();
        QTRY_VERIFY(dialog->isVisible()); // So the window's thread is free.
        QTest::keyClick(dialog, Qt::Key_Escape);
        QTRY_VERIFY(!dialog);
        QCOMPARE(readFile(path("kept.csv")), "old");
        QCOMPARE(QDir(path(".")).entryList({"kept*"}).size(), 1);
    }

    void aFailureIsShownAsPlainText()
    {
        exportInBackground(
            m_window.get(), [this](const auto &) { savePng(path("<b>no/a.png"), QImage()); },
            [] { QFAIL("it failed"); });
        QTRY_VERIFY(m_window->findChild<QMessageBox *>());
        const auto *box = m_window->findChild<QMessageBox *>();
        QVERIFY(box->text().contains("<b>no/a.png") && box->textFormat() == Qt::PlainText);
    }
};

BEAMHEAT_GUI_TEST(ExportActionsTest)
#include "ExportActionsTest.moc"
