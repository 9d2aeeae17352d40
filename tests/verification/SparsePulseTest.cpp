#include "SpectralTrains.h"
#include "heat/scan/spectral/PastRipple.h"
#include "heat/scan/spectral/SpectralMarch.h"
#include "heat/time/PulseWindows.h"

namespace beamheat::verification {

/// Pulses that fall too far apart for a window to have a patch. Each has one for its own skin, and
/// on a ring a lead-in begins with the ripple of all that were skipped.
class SparsePulseTest : public QObject, SpectralTrains
{
    Q_OBJECT

    static constexpr double offset = 4 * w;

    static Case onRing(double pulses, double pulsesInTurn, Pulse pulse)
    {
        Case linear = train(pulses / pulse.rate, {offset, 0}, pulse);
        linear.sample.spin = pulse.rate / pulsesInTurn;
        addProbe(linear, {offset, 0}, 0);
        return linear;
    }

    static bool hasSkinPatches(const Case &heatCase)
    {
        const HeatProblem problem(heatCase);
        const Timeline timeline(problem);
        return SpectralPlan(problem, timeline, {}).hasSkinPatches();
    }

private slots:
    void eachSkinHasAPatch_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char *kind : {"square", "Gaussian", "top hat", "line", "held back"})
            QTest::newRow(kind) << kind;
    }

    /// The run ends in a pulse, so that its last frame is drawn from a patch.
    void eachSkinHasAPatch()
    {
        QFETCH(QString, kind);
        Case linear = onRing(8.004, 7.3, {.duration = 1e-7, .rate = 5e4, .energy = 1e-6});
        Beam &beam = linear.beams[0];
        if (kind == "Gaussian")
            beam.pulse->shape = PulseShape::Gaussian;
        if (kind == "top hat") {
            beam.profile = Profile::TopHat;
            linear.run.tolerance = 3e-3;
        }
        if (kind == "line") {
            linear.sample.spin = 0;
            beam.path = lineTo({offset + 12 * w, 9 * w}, linear);
        }
        if (kind == "held back") {
            linear.layers[0].thickness = 0.3 * w;
            linear.boundaries = {held({Face::Back})};
        }
        QVERIFY(hasSkinPatches(withRisingProperties(linear)));
        verifyWithTables(linear, false);
    }

    void theRippleIsThePulsesLessTheirMean_data()
    {
        QTest::addColumn<bool>("isGaussian");
        QTest::addColumn<double>("pulsesInTurn");
        QTest::newRow("on the same spots") << false << 8.0;
        QTest::newRow("Gaussian in time, backward") << true << -11.4;
    }

    void theRippleIsThePulsesLessTheirMean()
    {
        QFETCH(bool, isGaussian);
        QFETCH(double, pulsesInTurn);
        constexpr std::int64_t pulses = 30;
        Case linear = onRing(pulses, pulsesInTurn, {.duration = 2e-7, .rate = 5e5, .energy = 1e-6});
        linear.beams[0].pulse->shape = isGaussian ? PulseShape::Gaussian : PulseShape::Square;
        const HeatProblem problem(linear);
        const PowerHistory &history = problem.histories.front();
        const Instant now = changeoverBefore(history, pulses);
        Case skipped = linear;
        skipped.beams[0].start = history.period();
        Case mean = linear;
        mean.beams[0].pulse.reset();
        mean.beams[0].start = changeoverBefore(history, 1).seconds();

        const Timeline timeline(problem);
        const SpectralPlan plan(problem, timeline, {});
        const Communicator alone;
        const SpectralMarch march(problem, plan, alone, 1);
        const GridLayout layout = plan.rippleLayouts().value().back();
        SpectralField field{.now = now};
        field.moveTo(std::make_shared<SpectralGrid>(problem, layout), march.medium.tables, 1);
        PastRipple(march.medium, layout, {.pulse = 0}).addTo(field, pulses, 0);

        const std::array exact{slabSolution(skipped), slabSolution(mean)};
        double largest = 0;
        double worst = 0;
        for (int n = 0; n < 24; ++n) {
            const Point2 point = rotated({offset, 0}, 0.27 * n);
            const DepthInLayer depth{n % 2 * 2 * um};
            const double expected = exact[0].rise(point, depth.z, now.seconds()) -
                                    exact[1].rise(point, depth.z, now.seconds());
            const double potential =
                field.grid->sample(field.potential, std::array{point}, std::array{depth}).front();
            largest = std::max(largest, std::abs(expected));
            worst = std::max(worst,
                             std::abs(march.medium.tables.main().rise(potential).value - expected));
        }
        QVERIFY(largest > 10);
        QCOMPARE_LT(worst, 2e-3 * largest);
    }

    /// Seventy-five turns strike the same eight spots before their heat has spread.
    void skippedPulsesPileUpOnTheirSpots()
    {
        Case linear = onRing(600, 8, {.duration = 1e-12, .rate = 8e5, .energy = 2e-9});
        linear.probes.clear();
        verifyWithTables(linear, true);
    }

    void longPulsesAreSkipped_data()
    {
        QTest::addColumn<double>("pulsesInTurn");
        QTest::addColumn<QString>("kind");
        QTest::newRow("on patches") << 50.3 << "square";
        QTest::newRow("Gaussian in time, backward") << -31.0 << "Gaussian";
        QTest::newRow("on a film of the same material") << 50.3 << "film";
    }

    /// Each leaves so much that the mean power is far from it.
    void longPulsesAreSkipped()
    {
        QFETCH(double, pulsesInTurn);
        QFETCH(QString, kind);
        Case linear = onRing(150, pulsesInTurn, {.duration = 2e-7, .rate = 5e5, .energy = 1e-6});
        if (kind == "Gaussian")
            linear.beams[0].pulse->shape = PulseShape::Gaussian;
        if (kind == "film") {
            linear.layers.insert(linear.layers.begin(), Layer{0.1 * um, steel()});
            linear.run.tolerance = 3e-3;
        }
        verifyWithTables(linear, true);
    }

    /// The ripple has one diffusivity, and the sample's falls to a half.
    void aSteepTableAgreesWithFiniteVolumes()
    {
        Case heatCase = train(8e-5, {w, 0}, {.duration = 2e-7, .rate = 5e5, .energy = 1e-6});
        giveCorners(heatCase.layers[0].material);
        heatCase.sample.radius = 8 * w;
        heatCase.sample.spin = 1e5;
        heatCase.run.tolerance = 3e-3;
        setFrames(heatCase, 1);
        addProbe(heatCase, {w, 0}, 0);
        addProbe(heatCase, {-w, 0}, 0);
        QVERIFY(isSpectral(heatCase));
        verifyAgreement(SolvedRun(heatCase), solvedOnMeshes(heatCase));
    }
};

} // namespace beamheat::verification

using beamheat::verification::SparsePulseTest;
BEAMHEAT_TEST(SparsePulseTest)
#include "SparsePulseTest.moc"
