#include "document/CaseEdits.h"
#include "editor/FieldForm.h"
#include "import/ImagePreview.h"
#include "measured/Waveform.h"
#include "plots/XyPlot.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QTimer>

using namespace beamheat;

class MeasuredTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    CaseDocument m_document{m_folder.filePath("materials")};
    std::unique_ptr<FieldForm> m_form;

    const Case &edited() const { return m_document.check().heatCase.value(); }

    void showForm(std::string_view table, const std::string &path)
    {
        m_form = std::make_unique<FieldForm>(&m_document, *findFieldTable(table), path, false);
        connect(&m_document, &CaseDocument::changed, m_form.get(), &FieldForm::refresh);
        m_form->refresh();
        m_form->show();
        QCoreApplication::processEvents();
    }

    void click(const QString &name) const
    {
        auto *button = m_form->findChild<QAbstractButton *>(name);
        QVERIFY2(button && button->isVisible(), qPrintable(name));
        button->click();
    }

    void type(const QString &key, const QString &text) const
    {
        auto *line = m_form->findChild<QWidget *>(key)->findChild<QLineEdit *>();
        QVERIFY2(line->isVisible(), qPrintable(key));
        QTest::keyClicks(line, text);
        QTest::keyClick(line, Qt::Key_Return);
    }

    void chooseProfile(Qt::Key key) const
    {
        QTest::keyClick(m_form->findChild<QWidget *>("beam.0.profile")->findChild<QComboBox *>(),
                        key);
    }

    QString shownText() const
    {
        QString text;
        for (const QLabel *label : m_form->findChildren<QLabel *>())
            text += label->isVisible() ? label->text() : QString();
        return text;
    }

    static QByteArray saved(const QString &name)
    {
        return testing::readFile(BEAMHEAT_SOURCE_DIR "/tests/measured/" + name);
    }

    static QComboBox *choice(QDialog *dialog, const QString &key)
    {
        return dialog->findChild<QComboBox *>("import " + key);
    }
    static QPushButton *acceptButton(QDialog *dialog)
    {
        return dialog->findChild<QDialogButtonBox *>()->button(QDialogButtonBox::Ok);
    }

    /// `choose` returns with the dialog ready to accept.
    void import(const QString &key, const QByteArray &text,
                const std::function<void(QDialog *)> &choose)
    {
        const QString file = m_folder.filePath("table.csv");
        testing::writeFile(file, text);
        QTimer watch;
        connect(&watch, &QTimer::timeout, this, [&] {
            auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
            if (qobject_cast<QFileDialog *>(dialog)) {
                dialog->findChild<QLineEdit *>("fileNameEdit")->setText(file);
                dialog->accept();
            } else if (dialog) {
                watch.stop();
                choose(dialog);
                acceptButton(dialog)->click();
                if (dialog->isVisible())
                    dialog->reject();
            }
        });
        watch.start(20);
        click(key + " import");
    }

private slots:
    void init()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        m_document.reset(starterCase(), {.folder = m_folder.path()});
        showForm("beam", "beam.0");
    }

    void cleanup() { m_form.reset(); }

    void anImageIsPreviewed()
    {
        QByteArray matrix;
        for (int y = 0; y < 100; ++y)
            for (int x = 0; x < 120; ++x)
                matrix += QByteArray::number(500 + 3000 * std::exp(-std::pow(x - 70, 2) / 72 -
                                                                   std::pow(y - 40, 2) / 50)) +
                          (x < 119 ? ";" : "\r\n");
        testing::writeFile(m_folder.filePath("beam.csv"), matrix);
        chooseProfile(Qt::Key_End);
        type("beam.0.image.file", "beam.csv");
        QVERIFY(!m_document.check().heatCase && shownText().contains("This is missing"));
        QCOMPARE(m_document.check().errors.at(0).path, "beam.0.image.pixel_size");
        type("beam.0.image.pixel_size", "100 um");
        QCoreApplication::processEvents();
        auto *preview = m_form->findChild<ImagePreview *>();
        QVERIFY(preview->isVisible());
        const QImage shown = preview->grab().toImage();
        QVERIFY(qGray(shown.pixel(preview->widgetPosition({73, 43}).toPoint())) > 180);
        QVERIFY(qGray(shown.pixel(preview->widgetPosition({95, 60}).toPoint())) < 20);
        const QString figures = shownText();
        QVERIFY2(figures.contains("column 70.0, row 40.0") && figures.contains("2.4 mm by 2 mm"),
                 qPrintable(figures));
        chooseProfile(Qt::Key_Home);
        QVERIFY(!edited().beams[0].image && !preview->isVisible());
    }

    void aLogIsImportedWithTheUnitsChosen()
    {
        click("beam.0.waveform");
        import("beam.0.waveform",
               "Meter 7\r\nTime (ms);A;B\r\n0;1;0\r\n500;Over;2,5\r\n1000;1;0\r\n",
               [](QDialog *dialog) {
                   QCOMPARE(dialog->findChild<QTableWidget *>()->item(1, 1)->text(), "Over");
                   QCOMPARE(choice(dialog, "time_unit")->currentText(), "ms");
                   QVERIFY(!acceptButton(dialog)->isEnabled());
                   QTest::keyClicks(choice(dialog, "value_unit"), "kW");
                   QVERIFY(dialog->findChild<QLabel *>("importProblem")->text().contains("Line 4"));
                   QVERIFY(!acceptButton(dialog)->isEnabled());
                   QTest::keyClick(choice(dialog, "value_column"), Qt::Key_Down);
                   QCOMPARE(dialog->findChild<XyPlot *>()->series().at(0).y.at(1), 2500.0);
               });
        VERIFY_NEAR(edited().beams[0].power * edited().beams[0].waveform->integral(), 1250, 1e-9);
        click("beam.0.waveform");
        QVERIFY(!edited().beams[0].waveform);
        QCOMPARE(edited().beams[0].power, 1250.0);
    }

    void theHeadersIntervalIsOffered_data()
    {
        QTest::addColumn<QString>("interval");
        QTest::addColumn<QString>("offset");
        QTest::addColumn<double>("energy");
        QTest::newRow("scope-by-index.csv") << "500 ms" << "" << 1.75;
        QTest::newRow("no-time-column.lvm") << "1 s" << "" << 3.5;
        QTest::newRow("scope-with-offset.csv") << "" << "-0.5" << 3.500001;
        QTest::newRow("dated-log.txt") << "" << "" << 3.5;
    }

    void theHeadersIntervalIsOffered()
    {
        QFETCH(QString, interval);
        QFETCH(QString, offset);
        QFETCH(double, energy);
        click("beam.0.waveform");
        import("beam.0.waveform", saved(QString("logs/") + QTest::currentDataTag()),
               [&](QDialog *dialog) {
                   QCOMPARE(choice(dialog, "interval")->currentText(), interval);
                   QCOMPARE(choice(dialog, "time_column")->isEnabled(), interval.isEmpty());
                   QTest::keyClicks(choice(dialog, "value_unit"), "W");
                   QCOMPARE(acceptButton(dialog)->isEnabled(), offset.isEmpty());
                   QTest::keyClicks(choice(dialog, "offset"), offset);
               });
        VERIFY_NEAR(edited().beams[0].power * edited().beams[0].waveform->integral(), energy,
                    1e-12);
    }

    void anIntervalIsTypedWhereTheFileHasNone()
    {
        click("beam.0.waveform");
        import("beam.0.waveform", "Index,P (W)\n0,1\n1,2\n2,2\n", [](QDialog *dialog) {
            QTest::keyClicks(choice(dialog, "time_unit"), "s");
            const QLabel *problem = dialog->findChild<QLabel *>("importProblem");
            QVERIFY(problem->text().contains("sample numbers"));
            QTest::keyClicks(choice(dialog, "interval"), "2 s");
            QVERIFY(problem->isHidden());
        });
        VERIFY_NEAR(edited().beams[0].power * edited().beams[0].waveform->integral(), 7, 1e-12);
        type("beam.0.waveform.offset", "1");
        VERIFY_NEAR(edited().beams[0].power * edited().beams[0].waveform->integral(), 3, 1e-12);
    }

    void aColumnOfTimesGoesBeforeTheHeadersInterval()
    {
        click("beam.0.waveform");
        import("beam.0.waveform",
               "Interval: 1 s\nDate;Clock;P (W)\n14.03.2024;23:59:59;1\n15.03.2024;00:00:01;2\n",
               [](QDialog *dialog) {
                   QCOMPARE(choice(dialog, "interval")->currentText(), "");
                   QCOMPARE(choice(dialog, "interval")->itemText(1), "1 s");
               });
        VERIFY_NEAR(edited().beams[0].power * edited().beams[0].waveform->integral(), 3, 1e-12);
    }

    void aJpegIsCalledLossyBesideItsPicture()
    {
        testing::writeFile(m_folder.filePath("beam.jpg"), saved("images/grey.jpg"));
        chooseProfile(Qt::Key_End);
        type("beam.0.image.file", "beam.jpg");
        type("beam.0.image.pixel_size", "100 um");
        QCoreApplication::processEvents();
        QVERIFY(m_form->findChild<ImagePreview *>()->isVisible());
        QVERIFY2(shownText().contains("JPEG is lossy") && shownText().contains("from a lossy JPEG"),
                 qPrintable(shownText()));
    }

    void aPathIsImported()
    {
        click("beam.0.path");
        import("beam.0.path", "t [s]\tx [um]\ty [um]\n0\t0\t0\n2\t100\t-50\n", [](QDialog *) {});
        QCOMPARE(edited().beams[0].path.value().waypoints.at(1).position.y, -50e-6);
    }

    void aPropertyIsCopiedIntoTheCase()
    {
        m_document.edit({}, [](CaseDraft &draft) {
            draft.applyOverride("material.mine.based_on=Fused silica");
            draft.applyOverride("layer.0.material=mine");
        });
        showForm("material", "material.mine");
        import("material.mine.conductivity", "T (°C),k (W/mK)\n100,2\n0,1\n", [](QDialog *) {});
        QFile::remove(m_folder.filePath("table.csv"));
        VERIFY_NEAR(m_document.load().heatCase.layers[0].material.conductivity.at(323.15), 1.5,
                    1e-12);
    }
};

BEAMHEAT_GUI_TEST(MeasuredTest)
#include "MeasuredTest.moc"
