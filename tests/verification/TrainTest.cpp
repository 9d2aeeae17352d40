#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "RisingProperties.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Long trains in time steps, most of whose pulses are taken at their mean power; and the cycle
/// that a train settles into.
class TrainTest : public QObject
{
    Q_OBJECT

    static constexpr double lowestRise = -200;

    static Case train(double duration, Pulse pulse)
    {
        Case heatCase = disc(3 * mm, 0.5 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(pulse.energy * pulse.rate, 0.3 * mm)};
        heatCase.beams[0].pulse = pulse;
        heatCase.boundaries = {held({Face::Back})};
        addProbe(heatCase, {}, 0);
        addProbe(heatCase, {0.2 * mm, 0}, 40 * um);
        return heatCase;
    }

    static bool skipsPulses(const SolvedRun &run, const Case &heatCase)
    {
        return static_cast<double>(run.result().troughs.size()) <
               heatCase.run.duration * heatCase.beams[0].pulse->rate / 2;
    }

private slots:
    void isLinearInKirchhoffsPotential_data()
    {
        QTest::addColumn<double>("duration");
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("rate");
        QTest::addColumn<double>("energy");
        QTest::addColumn<bool>("onGrids");
        for (const bool onGrids : {false, true}) {
            const auto row = [&](const char *name) -> QTestData & {
                return QTest::addRow("%s, on %s", name, onGrids ? "spectral grids" : "meshes");
            };
            row("high crests") << 0.05 << 1e-6 << 1e4 << 1e-4 << onGrids;
            row("chopped") << 0.05 << 50e-6 << 1e4 << 4e-4 << onGrids;
            row("ending within a pulse") << 0.05002 << 50e-6 << 1e4 << 4e-4 << onGrids;
            row("cooling between pulses") << 10.0 << 1e-3 << 20.0 << 5e-3 << onGrids;
            row("ten million") << 1.0 << 20e-9 << 1e7 << 4e-7 << onGrids;
        }
    }

    void isLinearInKirchhoffsPotential()
    {
        QFETCH(double, duration);
        QFETCH(double, length);
        QFETCH(double, rate);
        QFETCH(double, energy);
        const Case linear = train(duration, {.duration = length, .rate = rate, .energy = energy});
        QFETCH(bool, onGrids);
        const Case heatCase =
            withRisingProperties(onGrids ? linear : withHalvedBeams(linear), lowestRise);
        QCOMPARE(isSpectral(heatCase), onGrids);
        const SolvedRun run(heatCase);
        const Exact exact = throughPotential(seriesSolution(linear));
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        QVERIFY(run.result().peak > 100); // The properties change by a quarter.
        QVERIFY(skipsPulses(run, heatCase));

        const double error = run.result().errorEstimate.value();
        const double lastStart = std::floor(duration * rate + 1e-6) / rate;
        const double lastWhole = lastStart + length < duration ? lastStart : lastStart - 1 / rate;
        VERIFY_NEAR(run.result().peak, exact.rise({}, 0, lastWhole + length), error);
        QVERIFY(run.result().accumulation()->rise >= exact.rise({}, 0, lastStart) - error);
        for (const auto &[time, rise] : run.result().troughs)
            VERIFY_NEAR(rise, exact.rise({}, 0, time - 1e-9 / rate), error);
    }

    /// Each pulse leaves a good part of its heat for the next, which two of lead-in would misjudge.
    void foreseesTheLeadInThatItNeeds()
    {
        const Case linear = train(2e-3, {.duration = 2e-6, .rate = 1e5, .energy = 1e-4});
        const Case heatCase = withRisingProperties(withHalvedBeams(linear), lowestRise);
        const SolvedRun run(heatCase, usualBackend() << "--set"
                                                     << "run.tolerance=4e-4");
        VERIFY_NO_FAULT(disagreement(run, heatCase, throughPotential(seriesSolution(linear))));
        QCOMPARE(run.passes(), 1);
    }

    /// Tables that part ways, and crests that radiate: the mean power is wrong for both. A second
    /// train, too weak to matter, has every pulse resolved.
    void equalsEveryPulseResolved_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char *kind : {"tables", "radiation"})
            QTest::newRow(kind) << kind;
    }

    void equalsEveryPulseResolved()
    {
        QFETCH(QString, kind);
        Case heatCase = disc(1 * mm, 0.1 * mm, silica(), 0.12);
        heatCase.beams = {floodBeam(heatCase, 2e6)};
        heatCase.beams[0].pulse =
            Pulse{.duration = 1e-4, .rate = 1e3, .energy = heatCase.beams[0].power / 1e3};
        Curve &conductivity = heatCase.layers[0].material.conductivity;
        if (kind == "tables")
            conductivity.points = {{roomTemperature, 1.4}, {2000, 0.4}};
        else
            heatCase.boundaries = {{.faces = {Face::Front}, .emissivity = 1, .ambient = 300}};
        addProbe(heatCase, {}, 20 * um);
        Case resolved = heatCase;
        resolved.run.tolerance = 1e-4;
        resolved.beams.push_back(floodBeam(heatCase, 0));
        resolved.beams[1].pulse = Pulse{.duration = 1e-4, .rate = 500, .energy = 1e-15};

        const SolvedRun run(heatCase);
        const SolvedRun reference(resolved);
        VERIFY_DONE(run);
        VERIFY_DONE(reference);
        QVERIFY(reference.result().troughs.size() > 80);
        const double error = *run.result().errorEstimate + *reference.result().errorEstimate;
        VERIFY_NEAR(run.result().peak, reference.result().peak, error);
        VERIFY_NEAR(run.result().probes[0], reference.result().probes[0], error);
        VERIFY_NEAR(run.result().probePeaks[0].rise, reference.result().probePeaks[0].rise, error);
    }

    /// The mount is colder than the sample, whose face is hottest at a time that no frame has.
    void findsACrestAmongSkippedPulses()
    {
        Case linear = train(0.2, {.duration = 10e-6, .rate = 1e4, .energy = 2e-5});
        linear.beams[0].radius = {0.1 * mm, 0.1 * mm};
        linear.layers[0].thickness = 1 * mm;
        linear.boundaries = {held({Face::Back}, roomTemperature - 30)};
        const SolvedRun reduced(linear);
        const SolvedRun stepped(inSteps(linear));
        VERIFY_DONE(reduced);
        VERIFY_DONE(stepped);
        QVERIFY(reduced.result().peakTime < 0.04);
        QVERIFY(skipsPulses(stepped, linear));
        const double error = *reduced.result().errorEstimate + *stepped.result().errorEstimate;
        VERIFY_NEAR(stepped.result().peak, reduced.result().peak, error);
        VERIFY_NEAR(stepped.result().probePeaks[1].rise, reduced.result().probePeaks[1].rise,
                    error);
    }

    /// Each pulse adds a ten-thousandth of the rise, so the beam heats as a continuous one.
    void aMovingBeamOfFaintPulses()
    {
        Case continuous = disc(6 * mm, 1 * mm, steel(), 0.1);
        continuous.run.tolerance = 5e-3;
        continuous.beams = {surfaceBeam(2, 1 * mm, {-1 * mm, 0})};
        continuous.beams[0].path = Path{.kind = PathKind::Line, .to = {1 * mm, 0}, .period = 0.2};
        addProbe(continuous, {}, 0);
        Case pulsed = continuous;
        pulsed.beams[0].pulse = Pulse{.duration = 5e-9, .rate = 1e8, .energy = 2e-8};
        const SolvedRun run(pulsed);
        VERIFY_DONE(run);
        const Exact exact = slabSolution(continuous);
        double highest = 0;
        for (int n = 1; n <= 100; ++n)
            highest = std::max(highest, exact.rise({}, 0, n * 1e-3));
        VERIFY_NEAR(run.result().probePeaks[0].rise, highest, *run.result().errorEstimate);
        VERIFY_NEAR(run.result().probes[0], exact.rise({}, 0, 0.1), *run.result().errorEstimate);
        VERIFY_NEAR(run.result().energy.incident, 0.2, 1e-7);
    }

    void settlesIntoACycle_data()
    {
        QTest::addColumn<bool>("varies");
        QTest::addColumn<double>("rate");
        QTest::newRow("linear, many pulses in the time to settle") << false << 1e4;
        QTest::newRow("linear, a few") << false << 100.0;
        QTest::newRow("tables") << true << 1e3;
    }

    void settlesIntoACycle()
    {
        QFETCH(bool, varies);
        QFETCH(double, rate);
        constexpr double settled = 1; // Forty times the slowest mode's time.
        const double length = 0.1 / rate;
        const Case linear =
            train(settled + 1 / rate, {.duration = length, .rate = rate, .energy = 2 / rate});
        Case heatCase = varies ? withRisingProperties(linear, lowestRise) : linear;
        heatCase.run.steady = true;
        const SolvedRun run(heatCase);
        VERIFY_DONE(run);
        const Exact exact =
            varies ? throughPotential(seriesSolution(linear)) : seriesSolution(linear);
        const HeatResult &result = run.result();
        const double error = result.errorEstimate.value();
        VERIFY_NEAR(result.peak, exact.rise({}, 0, settled + length), error);
        VERIFY_NEAR(result.peakTime, length, 1e-9 * length);
        VERIFY_NEAR(result.accumulation()->rise, exact.rise({}, 0, settled), error);
        for (std::size_t n = 0; n < linear.probes.size(); ++n) {
            const Probe &probe = linear.probes[n];
            const auto at = [&](double phase) {
                return exact.rise(probe.position, probe.depth, settled + phase);
            };
            // In the root of the time since each edge the rise is smooth.
            constexpr int parts = 100;
            double integral = 0;
            for (const auto &[from, span] : {std::pair{0.0, length}, {length, 9 * length}})
                for (int part = 0; part < parts; ++part)
                    integral += at(from + span * square((part + 0.5) / parts)) * span *
                                (2 * part + 1) / (parts * parts);
            VERIFY_NEAR(result.probes[n], at(0), error);
            VERIFY_NEAR(result.cycle->probes[n], integral * rate, error + 5e-5 * result.peak);
        }
        VERIFY_NEAR(result.cycle->peak, result.cycle->probes[0], error);
        VERIFY_NEAR(result.energy.lost, 2 / rate, 0.01 * 2 / rate);
        QCOMPARE(run.frames().size(), 2);
    }

    void aCycleNeedsOneRateForEver()
    {
        Case heatCase = train(1, {.duration = 1e-4, .rate = 1e3, .count = 5, .energy = 1e-3});
        heatCase.run.steady = true;
        const SolvedRun counted(heatCase);
        QCOMPARE(counted.status(), 2);
        QVERIFY2(counted.errors().contains("Remove count"), qPrintable(counted.errors()));

        heatCase.beams[0].pulse->count.reset();
        heatCase.beams.push_back(heatCase.beams[0]);
        heatCase.beams[1].pulse->rate = 700;
        const SolvedRun two(heatCase);
        QCOMPARE(two.status(), 2);
        QVERIFY2(two.errors().contains("different rates"), qPrintable(two.errors()));
    }
};

} // namespace beamheat::verification

using beamheat::verification::TrainTest;
BEAMHEAT_TEST(TrainTest)
#include "TrainTest.moc"
