#include "display/ResultModel.h"
#include "scene/SceneView.h"
#include "schema/CaseBundle.h"
#include "store/ScalarField.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QAction>
#include <QTemporaryDir>

using namespace beamheat;

/// A speck of dirt, 0.25 mm in radius, in a window that a broad beam warms as well.
class HotSpotTest : public QObject
{
    Q_OBJECT
private slots:
    void aSpeckIsFramed_data()
    {
        QTest::addColumn<QStringList>("changes");
        QTest::newRow("as it is") << QStringList();
        QTest::newRow("lower than the warmth under it") << QStringList{"beam.2.power=0.6 W"};
        QTest::newRow("far out") << QStringList{"beam.2.position=[-9 mm, -7 mm]"};
        QTest::newRow("beside the axis") << QStringList{"beam.2.position=[0 mm, 0.4 mm]"};
        QTest::newRow("on the axis") << QStringList{"beam.2.position=[0 mm, 0 mm]"};
        QTest::newRow("on the back") << QStringList{"beam.2.face=back"};
        QTest::newRow("beside a bore") << QStringList{"sample.bore_radius=4.5 mm"};
    }
    void aSpeckIsFramed()
    {
        QFETCH(QStringList, changes);
        const QTemporaryDir scratch;
        const QString folder = scratch.filePath("run");
        QStringList arguments{"run", testing::sourcePath("tests/cases/slow/speck.toml"), "-o",
                              folder};
        for (const QString &change : changes << "run.tolerance=0.2")
            arguments << "--set" << change;
        const testing::Finished solved = testing::runSolver(arguments);
        QVERIFY2(solved.status == 0, qPrintable(solved.err));
        const Case heatCase = loadCase((folder + "/case.toml").toStdString()).heatCase;
        const Beam &speck = heatCase.beams.at(2);
        const double depth = speck.face == Face::Front ? 0 : heatCase.layers[0].thickness;

        ResultModel results;
        SceneView view(&results);
        view.resize(900, 600);
        view.show();
        results.showRun(folder, heatCase);
        QVERIFY(QTest::qWaitFor([&] { return !results.isLoading(); }, 60'000));
        auto *zoom = view.findChild<QAction *>("zoomToHotSpot");
        results.setZoomed(false);
        for (int press = 0; press < 30; ++press) // The user has wandered off.
            QTest::keyClick(view.canvas(), Qt::Key_Left, Qt::ShiftModifier);
        zoom->trigger();
        view.finishPicture();

        const FieldRegion region = hotRegion(*results.field());
        const double radius = std::hypot(speck.position.x, speck.position.y);
        const double size = speck.radius.x;
        QVERIFY(region.radius.from <= std::max(radius - size, 0.0));
        QVERIFY(region.radius.to >= radius + size);
        QVERIFY(region.isFullTurn() || radius * (region.angle.to - region.angle.from) > 2 * size);
        QVERIFY(region.depth.from <= depth && depth <= region.depth.to);
        QVERIFY(region.depth.to - region.depth.from < 10 * size);

        const QPointF centre = view.canvasPosition(speck.position, depth);
        QVERIFY(view.canvas()->rect().contains(centre.toPoint()));
        const auto pixelsTo = [&](double dx, double dy) {
            const Point2 edge{speck.position.x + dx, speck.position.y + dy};
            return QLineF(centre, view.canvasPosition(edge, depth)).length();
        };
        // In the whole window its radius is three pixels.
        const double pixels = std::max(pixelsTo(size, 0), pixelsTo(0, size));
        QVERIFY2(pixels > 25, qPrintable(QString::number(pixels)));
    }
};

BEAMHEAT_GUI_TEST(HotSpotTest)
#include "HotSpotTest.moc"
