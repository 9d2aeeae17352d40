#include "scene/SceneView.h"
#include "display/ResultModel.h"
#include "store/ScalarField.h"
#include "support/FormulaRun.h"
#include "support/GuiTesting.h"
#include "support/Process.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QSignalSpy>
#include <QSlider>

using namespace beamheat;
using testing::FormulaRun;

namespace {

/// The place on the colour map whose colour a pixel has; -1 if there is none.
double placeOnMap(const QColor &pixel, ColourMap map = ColourMap::Plasma)
{
    double best = -1;
    double least = 4;
    for (int step = 0; step <= 255; ++step) {
        const QColor colour = colourAt(map, step / 255.0);
        const double distance =
            std::hypot(pixel.red() - colour.red(), pixel.green() - colour.green(),
                       pixel.blue() - colour.blue());
        if (distance < least) {
            least = distance;
            best = step / 255.0;
        }
    }
    return best;
}

} // namespace

class SceneViewTest : public QObject
{
    Q_OBJECT

    template <class T>
    T *control(const char *name)
    {
        return m_view->findChild<T *>(name);
    }
    void settle()
    {
        QVERIFY(QTest::qWaitFor([this] { return !m_results->isLoading(); }, 30'000));
        m_view->canvas()->repaint();
        QCoreApplication::processEvents();
    }
    void open(const FormulaRun &run)
    {
        m_results->showRun(run.folder(), run.solved());
        settle();
    }
    QColor pixelAt(Point2 position, double depth)
    {
        m_view->canvas()->repaint();
        const QPointF point = m_view->canvasPosition(position, depth) * m_view->devicePixelRatio();
        return m_view->picture().pixelColor(int(point.x()), int(point.y()));
    }
    void hideOverlays()
    {
        for (const char *name : {"showBeams", "showProbes", "showLayers", "showAxes"})
            control<QAction>(name)->setChecked(false);
    }
    void choose(const char *cut) { control<QComboBox>("cut")->setCurrentText(cut); }

    FormulaRun m_run;
    std::unique_ptr<ResultModel> m_results;
    std::unique_ptr<SceneView> m_view;

private slots:
    void init()
    {
        m_view.reset();
        m_results = std::make_unique<ResultModel>();
        m_view = std::make_unique<SceneView>(m_results.get());
        m_view->resize(900, 600);
        m_view->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_view.get()));
    }
    void cleanupTestCase() { m_view.reset(); }

    void pixelsAreTheTemperatures()
    {
        QSignalSpy drawn(m_view.get(), &SceneView::pictureDrawn);
        open(m_run);
        QVERIFY(!drawn.isEmpty());
        hideOverlays();
        const auto check = [&](Point2 at, double depth) {
            VERIFY_NEAR(placeOnMap(pixelAt(at, depth)), m_run.rise(at, depth, 4) / 40, 0.03);
        };
        for (const double x : {2e-3, 4e-3, 5e-3, 6.5e-3, 9e-3}) {
            check({x, 5e-4}, 0); // The front face,
            check({x, 0}, 4e-4); // and the cut through the spot.
        }
        QCOMPARE(pixelAt({5e-3, -7e-3}, FormulaRun::thickness), QColor(Qt::white)); // The wedge.

        choose("Whole");
        for (int step = -10; step <= 10; ++step) { // No seam at θ = 0, and no hole at the axis.
            check({5e-3, step * 3e-5}, 0);
            check({step * 3e-5, 0}, 0);
        }
        choose("z slice");
        control<QSlider>("cutPosition")->setValue(200);
        check({5e-3, 0}, FormulaRun::thickness);
        choose("θ slice");
        control<QSlider>("cutPosition")->setValue(20);
        check({5e-3 * std::cos(M_PI / 9), 5e-3 * std::sin(M_PI / 9)}, 2e-4);

        choose("Whole");
        control<QAction>("mapViridis")->trigger();
        VERIFY_NEAR(placeOnMap(pixelAt({5e-3, 0}, 0), ColourMap::Viridis), 1, 0.03);
    }

    void revolvesAnAxisymmetricResultAndShowsTheBore()
    {
        const FormulaRun run(
            {.spot = {}, .width = 6e-3, .bore = 3e-3, .cells = {30, 1, 8}, .frames = 1});
        open(run);
        hideOverlays();
        choose("Whole");
        for (const double angle : {0.0, 1.0, 2.5, 4.0, 5.5}) {
            const Point2 at{5e-3 * std::cos(angle), 5e-3 * std::sin(angle)};
            VERIFY_NEAR(placeOnMap(pixelAt(at, 0)), run.rise(at, 0, 1) / m_results->range().to,
                        0.03);
        }
        for (int press = 0; press < 8; ++press) // To look straight down.
            QTest::keyClick(m_view->canvas(), Qt::Key_Down);
        QCOMPARE(pixelAt({}, 0), QColor(Qt::white));
    }

    void isosurfacesLieAtTheLabels()
    {
        open(m_run);
        choose("Isosurfaces");
        m_results->setManualRange({0, 40});
        control<QComboBox>("temperatureUnit")->setCurrentText("Rise");
        settle();
        QCOMPARE(m_view->colourBar().labels.join(' '), "0.00 10.00 20.00 30.00 40.00");
        QString text;
        connect(m_view.get(), &SceneView::hovered, [&](const QString &now) { text = now; });
        QSet<int> levels;
        for (int step = 0; step < 40; ++step) {
            QTest::mouseMove(m_view->windowHandle(),
                             m_view->canvas()->mapToParent(
                                 m_view->canvasPosition({5e-3, 0}, step * 4e-5).toPoint()));
            if (text.isEmpty() || text.endsWith("z 1 µm")) // Levels also lie within the jump.

                continue;
            const double rise = text.section(' ', 0, 0).toDouble();
            VERIFY_NEAR(std::remainder(rise, 10), 0, 0.4);
            levels << qRound(rise / 10);
        }
        QCOMPARE(levels, QSet({1, 2, 3}));
        m_view->disconnect();
    }

    void colourBarFollowsUnitAndRange()
    {
        QVERIFY(m_view->colourBar().labels.isEmpty());
        open(m_run);
        QCOMPARE(m_view->colourBar().title, "Temperature (°C)");
        VERIFY_NEAR(m_view->colourBar().labels.back().toDouble(), 60, 0.04);
        QCOMPARE(m_view->colourBar().labels.front(), "20.00");
        control<QComboBox>("temperatureUnit")->setCurrentText("K");
        QCOMPARE(m_view->colourBar().labels.front(), "293.15");

        control<QSlider>("timeSlider")->setValue(0);
        settle();
        VERIFY_NEAR(m_view->colourBar().rise.to, 10, 0.01);
        control<QAction>("rangeOfRun")->trigger();
        VERIFY_NEAR(m_view->colourBar().rise.to, 40, 1e-9);

        control<QAction>("rangeByHand")->trigger();
        const auto type = [&](const char *text) {
            control<QLineEdit>("rangeTo")->selectAll();
            QTest::keyClicks(control<QLineEdit>("rangeTo"), text);
            QTest::keyClick(control<QLineEdit>("rangeTo"), Qt::Key_Return);
        };
        for (const char *text : {"313,15", "hot", "200", "nan"}) { // Only the first is taken.
            type(text);
            VERIFY_NEAR(m_view->colourBar().rise.to, 20, 1e-9);
        }
        hideOverlays();
        VERIFY_NEAR(placeOnMap(pixelAt({5e-3, 2e-4}, 0)), 0.5, 0.03);
    }

    void labelsDifferForAMillikelvinRise()
    {
        const FormulaRun run({.amplitude = 2e-3, .frames = 1});
        open(run);
        QVERIFY(m_view->colourBar().labels.contains("20.001000"));
        control<QComboBox>("temperatureUnit")->setCurrentText("Rise");
        QCOMPARE(m_view->colourBar().title, "Temperature rise (mK)");
    }

    void hoverReadsAndAClickAsksForAProbe()
    {
        open(m_run);
        QSignalSpy hovered(m_view.get(), &SceneView::hovered);
        QSignalSpy asked(m_view.get(), &SceneView::probeRequested);
        const QPoint point = m_view->canvasPosition({5e-3, 3e-4}, 0).toPoint();
        QTest::mouseMove(m_view->windowHandle(), m_view->canvas()->mapToParent(point));
        QVERIFY(!hovered.isEmpty());
        VERIFY_NEAR(hovered.back()[0].toString().section(' ', 0, 0).toDouble(),
                    20 + m_run.rise({5e-3, 3e-4}, 0, 4), 0.4);

        QTest::mouseClick(m_view->canvas(), Qt::LeftButton, {}, point);
        QCOMPARE(asked.size(), 1);
        VERIFY_NEAR(asked[0][0].value<Point2>().x, 5e-3, 1e-4);
        VERIFY_NEAR(asked[0][0].value<Point2>().y, 3e-4, 1e-4);
        QVERIFY(asked[0][1].toDouble() == 0);

        // On the cut, within the enlarged film.
        QTest::mouseClick(m_view->canvas(), Qt::LeftButton, {},
                          m_view->canvasPosition({8e-3, 0}, 5e-7).toPoint());
        VERIFY_NEAR(asked.back()[1].toDouble(), 5e-7, 2e-7);

        QTest::mouseClick(m_view->canvas(), Qt::LeftButton, {}, {5, 200}); // Beside the sample.
        QTest::mousePress(m_view->canvas(), Qt::LeftButton, {}, point);    // A drag.
        QTest::mouseMove(m_view->canvas(), point + QPoint(40, 0));
        QTest::mouseRelease(m_view->canvas(), Qt::LeftButton, {}, point + QPoint(40, 0));
        QCOMPARE(asked.size(), 2);
    }

    void cameraStaysPutAcrossRuns()
    {
        open(m_run);
        const QPointF home = m_view->canvasPosition({1e-2, 0}, 0);
        QTest::keyClick(m_view->canvas(), Qt::Key_Left);
        QTest::keyClick(m_view->canvas(), Qt::Key_Plus);
        const QPointF placed = m_view->canvasPosition({1e-2, 0}, 0);
        QVERIFY(QLineF(home, placed).length() > 20);
        const FormulaRun next({.amplitude = 80, .spot = {-5e-3, 0}, .frames = 1});
        open(next);
        VERIFY_NEAR(m_view->colourBar().rise.to, 80, 0.08);
        QCOMPARE(m_view->canvasPosition({1e-2, 0}, 0), placed);
        open(m_run);
        QTest::keyClick(m_view->canvas(), Qt::Key_Home);
        QCOMPARE(m_view->canvasPosition({1e-2, 0}, 0), home);
    }

    void zoomsToASpotTooSmallToSee()
    {
        const FormulaRun run({.spot = {}, .width = 2e-4, .cells = {400, 1, 8}, .frames = 1});
        open(run);
        const auto widthOnScreen = [&] {
            return QLineF(m_view->canvasPosition({}, 0), m_view->canvasPosition({2e-4, 0}, 0))
                .length();
        };
        QVERIFY(control<QAction>("zoomToHotSpot")->isChecked());
        QVERIFY(widthOnScreen() > 30);
        control<QAction>("zoomToHotSpot")->trigger();
        QVERIFY(widthOnScreen() < 8);

        const auto heightOnScreen = [&] {
            return m_view->canvasPosition({}, FormulaRun::thickness).y() -
                   m_view->canvasPosition({}, 0).y();
        };
        control<QAction>("thickness1")->trigger();
        const double trueShape = heightOnScreen() / widthOnScreen();
        control<QAction>("thickness5")->trigger();
        VERIFY_NEAR(heightOnScreen() / widthOnScreen() / trueShape, 5, 1e-3);
    }

    void playsEveryFrameAndHoldsOnlyOne()
    {
        open(m_run);
        QList<double> times;
        QList<std::weak_ptr<const ScalarField>> fields;
        connect(m_results.get(), &ResultModel::fieldChanged, [&] {
            times << m_results->field()->time();
            fields << m_results->field();
        });
        control<QAbstractButton>("play")->click();
        QTRY_COMPARE_WITH_TIMEOUT(times, QList<double>({1, 2, 3, 4}), 30'000);
        QVERIFY(!control<QAbstractButton>("play")->isChecked());
        QTRY_VERIFY_WITH_TIMEOUT(fields[0].expired() && fields[1].expired() && fields[2].expired(),
                                 30'000);
    }

    void eachOverlayDrawsSomething()
    {
        open(m_run);
        for (const char *name : {"showMesh", "showLayers", "showBeams", "showProbes", "showAxes"}) {
            const QImage before = m_view->picture();
            control<QAction>(name)->toggle();
            m_view->canvas()->repaint();
            QVERIFY2(m_view->picture() != before, name);
        }
        const QImage before = m_view->picture();
        m_view->setBadge("Preview");
        m_view->canvas()->repaint();
        QVERIFY(m_view->picture() != before);
    }

    void aPatchIsDrawnWhereItIs()
    {
        open(m_run);
        choose("Whole");
        m_view->finishPicture();
        const QImage bare = m_view->picture();
        const double radius = m_run.solved().sample.radius;
        Case patched = m_run.solved();
        patched.boundaries = {{.faces = {Face::Front},
                               .r = Interval{0.5 * radius, 0.8 * radius},
                               .angle = Interval{5.5, 7}}};
        m_results->showRun(m_run.folder(), patched);
        settle();
        m_results->setZoomed(m_results->isZoomed()); // The same frame is not drawn again unasked.
        m_view->finishPicture();
        const auto isMarked = [&](double share, double angle) {
            const Point2 at{share * radius * std::cos(angle), share * radius * std::sin(angle)};
            const QRect around(m_view->canvasPosition(at, 0).toPoint() - QPoint(2, 2), QSize(5, 5));
            return m_view->picture().copy(around) != bare.copy(around);
        };
        for (const double angle : {5.6, 6.1, 0.2, 0.6}) { // At 0 it gives way to the hot spot.
            QVERIFY(isMarked(0.5, angle) && isMarked(0.8, angle));
            QVERIFY(!isMarked(0.4, angle) && !isMarked(0.9, angle));
        }
        for (const double angle : {5.3, 0.9, 3.0})
            QVERIFY(!isMarked(0.65, angle));
    }

    void showsTheSampleBeforeAResultInBothPalettes()
    {
        m_view->setCase(m_run.solved());
        const QColor sample = pixelAt({-5e-3, 0}, 0);
        QVERIFY(sample != Qt::white && sample.saturation() < 60);
        QPalette dark(QColor(0x303030));
        dark.setColor(QPalette::Base, QColor(0x101010));
        m_view->setPalette(dark);
        m_view->finishPicture();
        QCOMPARE(m_view->picture().pixelColor(2, 200), QColor(0x101010));
    }

    void keepsThePictureWhenAFrameIsDamaged()
    {
        open(m_run);
        const FormulaRun damaged({.cells = {4, 4, 2}, .frames = 1});
        const QDir frames(damaged.folder() + "/frames");
        testing::writeFile(frames.filePath(frames.entryList(QDir::Files).front()), "cut short");
        QSignalSpy failed(m_results.get(), &ResultModel::loadFailed);
        open(damaged);
        QCOMPARE(failed.size(), 1);
        VERIFY_NEAR(m_view->colourBar().rise.to, 40, 0.04);

        m_results->showRun(m_run.folder(), m_run.solved());
        m_results->clear(); // While it reads.
        settle();
        QVERIFY(!m_results->field());
    }

    /// These two run again below, in other surroundings.
    void saysWhetherItCanDraw()
    {
        open(m_run);
        const bool canDraw = !qEnvironmentVariableIsSet("QT_XCB_GL_INTEGRATION");
        QCOMPARE(m_view->openGlProblem().contains("OpenGL 3.2"), !canDraw);
        QCOMPARE(m_view->picture().isNull(), !canDraw);
        QTest::mouseClick(m_view->canvas(), Qt::LeftButton);
        m_view->finishPicture();
    }
    void drawsEveryPixelOfTheScreen()
    {
        open(m_run);
        const int scale = std::max(qEnvironmentVariableIntValue("QT_SCALE_FACTOR"), 1);
        QCOMPARE(m_view->picture().size(), m_view->canvas()->size() * scale);
        hideOverlays();
        VERIFY_NEAR(placeOnMap(pixelAt({5e-3, 2e-4}, 0)), 1, 0.03);
    }
    void worksWithoutOpenGlAndOnHiDpi()
    {
        const auto rerun = [](const char *function, const testing::Environment &environment) {
            const auto child = testing::runProgram(QCoreApplication::applicationFilePath(),
                                                   {"SceneViewTest", function}, environment);
            QVERIFY2(child.status == 0, qPrintable(child.out + child.err));
        };
        rerun("saysWhetherItCanDraw", {{"QT_XCB_GL_INTEGRATION", "none"}});
        rerun("drawsEveryPixelOfTheScreen", {{"QT_SCALE_FACTOR", "2"}});
    }
};

BEAMHEAT_GUI_TEST(SceneViewTest)
#include "SceneViewTest.moc"
