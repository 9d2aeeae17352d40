#include "Cases.h"
#include "Comparison.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Moving beams in finite volumes, against the Green's function of a slab.
class PathTest : public QObject
{
    Q_OBJECT

private slots:
    void aCircle()
    {
        Case heatCase = plate();
        heatCase.beams[0].path = Path{.kind = PathKind::Circle, .rate = 3};
        VERIFY_NO_FAULT(disagreement(withHalvedBeams(heatCase), slabSolution(heatCase)));
    }

    void aLineThroughTheAxisAndBack()
    {
        Case heatCase = plate();
        heatCase.beams[0].path = Path{.kind = PathKind::Line, .to = {-1 * mm, 0}, .period = 0.25};
        VERIFY_NO_FAULT(disagreement(heatCase, slabSolution(heatCase)));
    }

    void aTableWithARestAtEachEnd()
    {
        Case heatCase = plate();
        heatCase.beams[0].path =
            Path{.kind = PathKind::Table,
                 .waypoints = {
                     {0.03, {2 * mm, 0}}, {0.09, {1 * mm, 1.5 * mm}}, {0.16, {-1 * mm, 1 * mm}}}};
        VERIFY_NO_FAULT(disagreement(heatCase, slabSolution(heatCase)));
    }

    // The ellipse keeps its direction in the laboratory, so it turns as the sample sees it.
    void aPulsedEllipseOnASpinningSample()
    {
        Case heatCase = plate();
        heatCase.sample.spin = 2;
        heatCase.beams[0].radius.x = 1.6 * mm;
        heatCase.beams[0].start = 0.02;
        heatCase.beams[0].pulse = Pulse{.duration = 0.02, .rate = 12, .energy = 0.5};
        VERIFY_NO_FAULT(disagreement(withHalvedBeams(heatCase), slabSolution(heatCase)));
    }

    void aSpinningSampleWithTables_data()
    {
        QTest::addColumn<double>("spin");
        QTest::addColumn<double>("slope");
        QTest::newRow("falling") << 12.0 << -0.9e-3;
        QTest::newRow("rising, the other way round") << -12.0 << 5e-3;
    }

    // With k and c both ∝ 1 + βT, the integral U = T + βT²/2 obeys the linear equation.
    void aSpinningSampleWithTables()
    {
        QFETCH(double, spin);
        QFETCH(double, slope);
        Case linear = plate();
        linear.sample.spin = spin;
        linear.run.duration = 0.15;
        setFrames(linear, 3);
        const Exact transformed = slabSolution(linear);
        const auto rise = [&](Point2 point, double depth, double time) {
            return (std::sqrt(1 + 2 * slope * transformed.rise(point, depth, time)) - 1) / slope;
        };
        Case heatCase = linear;
        Material &material = heatCase.layers[0].material;
        for (Curve *curve :
             {&material.conductivity, &material.conductivityInPlane, &material.specificHeat})
            curve->points.push_back(
                {roomTemperature + 1000, curve->points[0].value * (1 + 1000 * slope)});
        VERIFY_NO_FAULT(disagreement(withHalvedBeams(heatCase), {rise}));
    }

private:
    static Case plate()
    {
        Case heatCase = disc(10 * mm, 0.5 * mm, steel(), 0.2);
        heatCase.run.tolerance = 3e-3;
        heatCase.beams = {surfaceBeam(10, 1 * mm, {2 * mm, 0})};
        addProbe(heatCase, {2 * mm, 0}, 0);
        addProbe(heatCase, {0, 0}, 0);
        addProbe(heatCase, {0.5 * mm, 1.5 * mm}, 0.5 * mm);
        return heatCase;
    }
};

} // namespace beamheat::verification

using beamheat::verification::PathTest;
BEAMHEAT_TEST(PathTest)
#include "PathTest.moc"
