#include "Cases.h"
#include "ClosedForms.h"
#include "Examples.h"
#include "Numerics.h"
#include "schema/CaseBundle.h"
#include "support/Process.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// The references against the published answers, against closed forms and against each other.
class ReferenceTest : public QObject
{
    Q_OBJECT

private slots:
    void giveTheExpectedAnswers_data()
    {
        QTest::addColumn<QString>("example");
        for (const char *name :
             {"silica-disc", "offset-window", "test-mass", "pumped-rod", "film-on-silicon",
              "pulse-train", "nafems-billet", "melting-front"})
            QTest::newRow(name) << name;
    }

    void giveTheExpectedAnswers()
    {
        QFETCH(QString, example);
        const Case heatCase = loadCase(testing::examplePath(example).toStdString()).heatCase;
        const Exact exact = example == "nafems-billet"   ? quenchSolution(heatCase)
                            : example == "melting-front" ? meltingSolution(heatCase)
                                                         : seriesSolution(heatCase);
        const Expected expected = expectedOf(example);
        for (const Probe &probe : heatCase.probes) {
            const Expected::Rise rise = expected.rises[QString::fromStdString(probe.name)];
            VERIFY_NEAR(exact.rise(probe.position, probe.depth, heatCase.run.duration), rise.value,
                        rise.uncertainty + 2e-6 * expected.scale);
        }
    }

    void seriesEqualsTheSlabIntegral_data()
    {
        QTest::addColumn<double>("offset");
        QTest::addColumn<double>("time");
        QTest::newRow("centred, early") << 0.0 << 1e-9;
        QTest::newRow("centred, late") << 0.0 << 0.1;
        QTest::newRow("30 radii off") << 0.3 * mm << 1e-3;
        QTest::newRow("3000 radii off") << 30 * mm << 0.5;
    }

    void seriesEqualsTheSlabIntegral()
    {
        QFETCH(double, offset);
        QFETCH(double, time);
        Case heatCase = disc(50 * mm, 0.1 * mm, steel(), time);
        heatCase.layers[0].material.conductivityInPlane = constantCurve(40);
        heatCase.beams = {surfaceBeam(1, 10 * um, turned({offset, 0}, 2))};
        heatCase.beams.push_back(heatCase.beams[0]);
        heatCase.beams[1].face = Face::Back;
        heatCase.beams[1].pulse =
            Pulse{.duration = time / 500, .rate = 50 / time, .energy = time / 50};
        const Exact series = seriesSolution(heatCase);
        const Exact slab = slabSolution(heatCase);
        const Point2 centre = heatCase.beams[0].position;
        const double scale = slab.rise(centre, 0, time);
        for (const double aside : {0.0, 7 * um, 40 * um, 1 * mm}) {
            for (const double depth : {0.0, 0.03 * um, 20 * um, 0.1 * mm}) {
                const Point2 point{centre.x + aside, centre.y};
                VERIFY_NEAR(series.rise(point, depth, time), slab.rise(point, depth, time),
                            3e-6 * scale);
            }
        }
        VERIFY_NEAR(series.mean(time), slab.mean(time), 1e-7 * scale);
    }

    // At its centre, T = 2q√(κt)/k · (1/√π − ierfc(w / 2√(κt))). At its edge, early, half of that.
    void seriesGivesATopHatOnAHalfSpace()
    {
        Case heatCase = disc(20 * mm, 20 * mm, steel(), 1);
        heatCase.beams = {surfaceBeam(pi, 1 * mm, {3 * mm, 0})};
        heatCase.beams[0].profile = Profile::TopHat;
        const Exact exact = seriesSolution(heatCase);
        const auto centre = [](double time) {
            const double length = 2 * std::sqrt(15 / (7900.0 * 477) * time);
            const double x = 1 * mm / length;
            return 1e6 * length / 15 * (-std::expm1(-x * x) / std::sqrt(pi) + x * std::erfc(x));
        };
        for (const double time : {1e-6, 1e-2, 1.0})
            VERIFY_NEAR(exact.rise({3 * mm, 0}, 0, time), centre(time), 2e-6 * centre(time));
        VERIFY_NEAR(exact.rise({4 * mm, 0}, 0, 1e-6), centre(1e-6) / 2, 1e-3 * centre(1e-6));
    }

    // Before heat has moved, the rise is the heat laid down at each point.
    void seriesKeepsEachProfile()
    {
        for (const Profile profile : {Profile::Gaussian, Profile::SuperGaussian, Profile::Ring}) {
            const bool clipped = profile == Profile::Gaussian;
            Case heatCase = disc(clipped ? 1.2 * mm : 10 * mm, 1 * mm, silica(), 1e-9);
            heatCase.layers[0].absorptionCoefficient = 100;
            heatCase.beams = {{.power = 1, .profile = profile, .radius = {1 * mm, 1 * mm}}};
            heatCase.beams[0].order = 4;
            heatCase.beams[0].ringRadius = profile == Profile::Ring ? 3 * mm : 0;
            const double area = clipped                    ? pi / 2
                                : profile == Profile::Ring ? 6 * pi * std::sqrt(pi / 2)
                                                           : pi * std::sqrt(pi / 8);
            const double peak = 1e-9 * 100 * std::exp(-0.05) / (area * mm * mm * 2202 * 772);
            const double r = heatCase.beams[0].ringRadius + 1 * mm;
            VERIFY_NEAR(seriesSolution(heatCase).rise({0, r}, 0.5 * mm, 1e-9), peak * std::exp(-2),
                        2e-6 * peak);
        }
    }
};

} // namespace beamheat::verification

using beamheat::verification::ReferenceTest;
BEAMHEAT_TEST(ReferenceTest)
#include "ReferenceTest.moc"
