// The time from Enter in the power field to the first picture of the new power's last frame.
#include "display/ResultModel.h"
#include "driver/Driver.h"
#include "scene/SceneView.h"
#include "store/ScalarField.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QTest>

#include <cstdio>

namespace {

using namespace beamheat;
using testing::Driver;

double millisecondsForEdit(Driver &driver, int watts)
{
    QLineEdit *power = driver.line("beam.0.power");
    power->selectAll();
    QTest::keyClicks(power, QString("%1 W").arg(watts));

    QEventLoop loop;
    bool isLoaded = false;
    QObject::connect(&driver.results(), &ResultModel::fieldChanged, &loop, [&] {
        const auto run = driver.results().run();
        isLoaded = run->solved.beams[0].power == watts &&
                   driver.results().field()->time() == run->solved.run.duration;
    });
    QObject::connect(&driver.scene(), &SceneView::pictureDrawn, &loop, [&] {
        // The signal is queued, so it may be that of an older picture: this draws what is due.
        if (isLoaded) {
            driver.scene().canvas()->repaint();
            loop.quit();
        }
    });
    QTimer::singleShot(60'000, &loop, &QEventLoop::quit);
    QElapsedTimer clock;
    clock.start();
    QTest::keyClick(power, Qt::Key_Return);
    loop.exec();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

bool meetsLimit(const char *example, double limit)
{
    constexpr int edits = 11;
    Driver driver;
    driver.window().resize(1366, 768);
    driver.open(example);
    driver.page("Beams");
    std::vector<double> times;
    for (int i = 0; i < edits; ++i) {
        driver.settle();
        QTest::qWait(200);
        times.push_back(millisecondsForEdit(driver, 2 + i));
    }
    std::ranges::sort(times);
    std::printf("%-14s median %4.0f ms (%.0f to %.0f, %d edits), limit %.0f ms\n", example,
                times[edits / 2], times.front(), times.back(), edits, limit);
    return times[edits / 2] < limit;
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    try {
        const bool disc = meetsLimit("silica-disc", 150);
        const bool window = meetsLimit("offset-window", 300);
        return disc && window ? 0 : 1;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
