#include "display/ResultModel.h"
#include "driver/Driver.h"
#include "plots/MapPlot.h"
#include "plots/PlotsView.h"
#include "scene/SceneView.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QAction>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace beamheat;
using namespace beamheat::testing;

class FieldsTest : public QObject
{
    Q_OBJECT

private slots:
    /// The example absorbs 1 % a metre of 1 W, within 1 mm of the axis: 3.183 kW/m³.
    void anotherFieldIsDrawnProbedAndExported()
    {
        Driver driver;
        driver.open("silica-disc");
        driver.settle();
        driver.trigger("rangeOfRun");
        driver.trigger("field absorbed_power");
        AWAIT_EQUAL(driver.scene().colourBar().title, "Absorbed power density (kW/m³)");
        QCOMPARE(driver.scene().colourBar().labels.last(), "3.183");
        QVERIFY(!driver.find<QAction>("rangeOfRun")->isEnabled());
        const QString probes = driver.text("probe values");
        QVERIFY2(probes.contains("3.183 kW/m³") && probes.contains("without what a face absorbs"),
                 qPrintable(probes));
        QVERIFY(driver.text("peak").contains("°C"));

        auto *plots = driver.window().findChild<PlotsView *>();
        plots->showPage(PlotsView::Page::Section);
        const PlaneMap &map = dynamic_cast<MapPlot &>(*plots->currentPlot()).map();
        VERIFY_NEAR(map.value(0.5, 0.5), 3.183, 1e-3);
        QCOMPARE(map.value(2, 0.5), 0.0);
        QVERIFY(driver.text("plotCaveat").contains("face absorbs"));

        driver.page("Beams");
        driver.type("beam.0.power", "2 W");
        driver.settle();
        AWAIT_EQUAL(driver.scene().colourBar().labels.last(), "6.366");
        driver.answerWithFile(driver.path("field.csv"));
        driver.trigger("exportField");
        AWAIT(QFile::exists(driver.path("field.csv")));
        const QList<QByteArray> lines = readFile(driver.path("field.csv")).split('\n');
        QVERIFY(lines[0].endsWith("rise_K,absorbed_power_W_m3"));
        VERIFY_NEAR(lines[1].split(',').last().toDouble(), 6366.2, 0.1);

        driver.trigger("field temperature");
        AWAIT_EQUAL(driver.scene().colourBar().title, "Temperature (°C)");
        QVERIFY(driver.find("probe values")->isHidden());
    }

    void warningsKeepAUsersWordsAndReachTheSummaryAsData()
    {
        Driver driver;
        driver.open(
            "silica-disc",
            {R"(material={"my layer.3"={based_on="fused silica", max_temperature="293.151 K"}})",
             "layer.0.material=my layer.3"});
        driver.settle();
        QVERIFY2(driver.text("warnings").contains("Layer 1 (my layer.3) reaches"),
                 qPrintable(driver.text("warnings")));
        const auto summary =
            QJsonDocument::fromJson(readFile(driver.results().run()->folder + "/summary.json"));
        QVERIFY(summary["warnings"][0].toString().startsWith("layer.0 (my layer.3) reaches"));
        const QJsonValue data = summary["notices"][0];
        QCOMPARE(data["code"], "layer_reaches");
        QCOMPARE(data["key"], "layer.0");
        QCOMPARE(data["values"]["reached_K"], summary["peak_K"]);
        QCOMPARE(data["values"]["limit"]["values"]["limit_K"], 293.151);
    }
};

BEAMHEAT_GUI_TEST(FieldsTest)
#include "FieldsTest.moc"
