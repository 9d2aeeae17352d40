#include "scene/SceneFiles.h"
#include "scene/SceneView.h"
#include "store/RunReader.h"
#include "support/FormulaRun.h"
#include "support/GuiTesting.h"

#include <QAction>

using namespace beamheat;
using testing::FormulaRun;

namespace {

int colourMiss(QRgb first, QRgb second)
{
    return std::max({std::abs(qRed(first) - qRed(second)), std::abs(qGreen(first) - qGreen(second)),
                     std::abs(qBlue(first) - qBlue(second))});
}

/// Whether there is one temperature that has both colours, in the two maps.
bool isOneTemperature(QRgb inPlasma, QRgb inViridis)
{
    static const auto pairs = [] {
        std::vector<std::pair<QRgb, QRgb>> all;
        for (int step = 0; step <= 255; ++step)
            all.emplace_back(colourAt(ColourMap::Plasma, step / 255.0).rgb(),
                             colourAt(ColourMap::Viridis, step / 255.0).rgb());
        return all;
    }();
    return std::ranges::any_of(pairs, [&](const auto &pair) {
        return colourMiss(inPlasma, pair.first) <= 3 && colourMiss(inViridis, pair.second) <= 3;
    });
}

} // namespace

/// Nothing may alter a colour that is read against the colour bar.
class TrueColoursTest : public QObject
{
    Q_OBJECT
private slots:
    void anExportedPixelIsATemperatureOrIsCovered_data()
    {
        QTest::addColumn<int>("cut");
        QTest::addColumn<double>("elevation");
        QTest::addColumn<double>("zoom");
        QTest::newRow("cut-away") << int(Cut::Wedge) << 0.5 << 1.0;
        QTest::newRow("from the side") << int(Cut::AngleSlice) << 0.1 << 1.0;
        QTest::newRow("from below") << int(Cut::Whole) << -0.6 << 1.0;
        QTest::newRow("under the labels") << int(Cut::Whole) << 1.2 << 2.5;
        QTest::newRow("z slice") << int(Cut::DepthSlice) << 0.5 << 1.0;
        QTest::newRow("isosurfaces") << int(Cut::Isosurfaces) << 0.5 << 2.0;
    }
    void anExportedPixelIsATemperatureOrIsCovered()
    {
        QFETCH(int, cut);
        QFETCH(double, elevation);
        QFETCH(double, zoom);
        const FormulaRun run({.frames = 1});
        RunReader reader(run.folder().toStdString());
        reader.poll();
        const auto field =
            std::make_shared<ScalarField>(openFrame(reader.folder(), reader.state().frames.at(0)));
        SceneContent content{field, true, run.solved()};
        content.settings = {.cut = Cut(cut), .mesh = true};
        content.badge = "Preview";
        content.heatCase.boundaries = {{.faces = {Face::Front}, .r = Interval{8e-3, 9e-3}}};
        content.heatCase.beams.push_back({.radius = {7e-3, 7e-3}});
        content.heatCase.beams.push_back({.radius = {3e-3, 3e-3}, .face = Face::Back});
        content.heatCase.beams[0].path = Path{.rate = 1};
        Camera camera = Camera::facing(Placement(content));
        camera.elevation = elevation;
        camera.zoom = zoom;
        const auto surface = makeRenderSurface();
        SceneRenderer renderer(*surface);
        constexpr QSize size(2280, 1440); // Lines are three pixels wide.
        const QImage plasma = renderPicture(renderer, content, camera, size);
        content.style.colourMap = ColourMap::Viridis;
        const QImage viridis = renderPicture(renderer, content, camera, size);

        // What is the same in both hides the sample. Only its smoothed border may be a blend.
        const auto isBesideCover = [&](int x, int y) {
            for (int dy = -3; dy <= 3; ++dy)
                for (int dx = -3; dx <= 3; ++dx)
                    if (plasma.pixel(x + dx, y + dy) == viridis.pixel(x + dx, y + dy))
                        return true;
            return false;
        };
        // Smoothing also blends the one pixel where a surface passes in front of another.
        const auto isOnOutline = [&](int x, int y) {
            return colourMiss(plasma.pixel(x - 1, y), plasma.pixel(x + 1, y)) > 20 ||
                   colourMiss(plasma.pixel(x, y - 1), plasma.pixel(x, y + 1)) > 20;
        };
        int read = 0;
        for (int y = 3; y < size.height() - 3; y += 5) {
            for (int x = 3; x < size.width() - 3; x += 5) {
                if (isBesideCover(x, y) || isOnOutline(x, y))
                    continue;
                ++read;
                QVERIFY2(isOneTemperature(plasma.pixel(x, y), viridis.pixel(x, y)),
                         qPrintable(QString("at %1, %2").arg(x).arg(y)));
            }
        }
        QVERIFY2(read > 3000, qPrintable(QString::number(read)));
    }

    void thePeakHasTheColourOfTheBarsTop_data()
    {
        QTest::addColumn<double>("beamRadius");
        QTest::newRow("a broad beam") << 3e-3;
        QTest::newRow("a beam like a dot") << 5e-5;
    }
    void thePeakHasTheColourOfTheBarsTop()
    {
        QFETCH(double, beamRadius);
        const FormulaRun run({.width = 3e-3, .frames = 1});
        Case shown = run.solved();
        shown.beams[0].radius = {beamRadius, beamRadius};
        shown.beams[0].path = Path{.rate = 1}; // Its track runs through the peak.
        shown.probes = {{"behind", {5e-3, 0}, FormulaRun::thickness}, {"spot", {5e-3, 0}, 0}};
        ResultModel results;
        SceneView view(&results);
        view.resize(900, 600);
        view.show();
        view.findChild<QAction *>("showMesh")->setChecked(true);
        results.showRun(run.folder(), shown);
        QVERIFY(QTest::qWaitFor([&] { return !results.isLoading(); }, 60'000));
        for (int press = 0; press < 8; ++press) { // Until it is seen from straight above.
            view.finishPicture();
            const QPointF peak = view.canvasPosition({5e-3, 0}, 0) - QPointF(0, 1);
            const QRgb seen = view.picture().pixel(int(peak.x()), int(peak.y()));
            QVERIFY2(colourMiss(seen, colourAt(ColourMap::Plasma, 1).rgb()) <= 4,
                     qPrintable(QString("%1 after %2").arg(QColor(seen).name()).arg(press)));
            QTest::keyClick(view.canvas(), Qt::Key_Down);
        }
    }
};

BEAMHEAT_GUI_TEST(TrueColoursTest)
#include "TrueColoursTest.moc"
