#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Power against time. Most cases are solved twice: as they are, and with a trace of
/// radiation, which changes no figure but makes the solver take steps.
class PulseTest : public QObject
{
    Q_OBJECT

private slots:
    void startAndStop_data() { bothMethods(); }
    void startAndStop()
    {
        Case heatCase = target(0.1);
        heatCase.beams[0].start = 0.03;
        heatCase.beams[0].stop = 0.06;
        const SolvedRun run(asAsked(heatCase));
        VERIFY_NO_FAULT(disagreement(run, heatCase, slabSolution(heatCase)));
        VERIFY_NEAR(run.result().peakTime, 0.06, 1e-9);
        VERIFY_NEAR(run.result().energy.incident, 0.03, 1e-9);
    }

    void aShortPulseLongBeforeTheFirstFrame_data() { bothMethods(); }
    void aShortPulseLongBeforeTheFirstFrame()
    {
        Case heatCase = target(1e-3);
        heatCase.beams[0].start = 1e-4;
        heatCase.beams[0].pulse = Pulse{.duration = 10e-9, .count = 1, .energy = 1e-4};
        const SolvedRun run(asAsked(heatCase));
        VERIFY_NO_FAULT(disagreement(run, heatCase, slabSolution(heatCase)));
        VERIFY_NEAR(run.result().peakTime, 1e-4 + 10e-9, 1e-12);
    }

    void aGaussianPulsePeaksAfterItsMiddle_data() { bothMethods(); }
    void aGaussianPulsePeaksAfterItsMiddle()
    {
        Case heatCase = target(1e-6);
        heatCase.beams[0].pulse = Pulse{PulseShape::Gaussian, 10e-9, 0, 1, 1e-4};
        const SolvedRun run(asAsked(heatCase));
        VERIFY_NO_FAULT(disagreement(run, heatCase, slabSolution(heatCase)));
        // On a half-space the surface is hottest 0.325 FWHM after the light is brightest.
        VERIFY_NEAR(run.result().peakTime, 23.25e-9, 0.4e-9);
        VERIFY_NEAR(run.result().energy.incident, 1e-4, 1e-10);
    }

    void aCountedBurstOfSquarePulses_data() { bothMethods(); }
    void aCountedBurstOfSquarePulses()
    {
        Case heatCase = target(0.01);
        heatCase.beams[0].pulse = Pulse{PulseShape::Square, 50e-6, 1e3, 5, 2e-3};
        const SolvedRun run(asAsked(heatCase));
        VERIFY_NO_FAULT(disagreement(run, heatCase, slabSolution(heatCase)));
        VERIFY_NEAR(run.result().peakTime, 4.05e-3, 1e-9);
        VERIFY_NEAR(run.result().energy.incident, 0.01, 1e-10);
        if (isSpectral(asAsked(heatCase))) // Meshes too.
            VERIFY_NO_FAULT(
                disagreement(withHalvedBeams(asAsked(heatCase)), slabSolution(heatCase)));
    }

    void gaussianPulsesCutShortByStop_data() { bothMethods(); }
    void gaussianPulsesCutShortByStop()
    {
        Case heatCase = target(5e-3);
        heatCase.beams[0].pulse = Pulse{PulseShape::Gaussian, 1e-4, 1e3, {}, 2e-3};
        heatCase.beams[0].stop = 3.2e-3;
        const SolvedRun run(asAsked(heatCase));
        VERIFY_NO_FAULT(disagreement(run, heatCase, slabSolution(heatCase)));
        VERIFY_NEAR(run.result().energy.incident, 3.5 * 2e-3, 1e-8);
        if (isSpectral(asAsked(heatCase))) // Meshes too.
            VERIFY_NO_FAULT(
                disagreement(withHalvedBeams(asAsked(heatCase)), slabSolution(heatCase)));
    }

    void powerAndFluenceGiveTheSamePulses_data()
    {
        QTest::addColumn<QString>("inBeam");
        QTest::addColumn<QString>("inPulse");
        QTest::newRow("average power") << "power = \"2 W\"\n"
                                       << "";
        QTest::newRow("peak fluence") << ""
                                      << "fluence = \"0.50929582 J/cm^2\"\n";
    }

    void powerAndFluenceGiveTheSamePulses()
    {
        QFETCH(QString, inBeam);
        QFETCH(QString, inPulse);
        Case heatCase = target(0.01);
        heatCase.beams[0].pulse = Pulse{.duration = 50e-6, .rate = 1e3, .energy = 2e-3};
        QString text = caseText(heatCase).replace("[[beam]]\n", "[[beam]]\n" + inBeam);
        text.replace("energy = \"0.002 J\"\n", inPulse);
        QVERIFY(!text.contains("energy"));
        VERIFY_NO_FAULT(disagreement(SolvedRun(text), heatCase, slabSolution(heatCase)));
    }

    void twoTrainsAtDifferentRates()
    {
        Case heatCase = target(0.02);
        heatCase.beams.push_back(surfaceBeam(1, 0.3 * mm));
        heatCase.beams[0].pulse = Pulse{.duration = 20e-6, .rate = 1e3, .energy = 2e-3};
        heatCase.beams[1].pulse = Pulse{.duration = 30e-6, .rate = 730, .energy = 1e-3};
        heatCase.beams[1].start = 0.4e-3;
        const SolvedRun run(heatCase);
        const Exact exact = slabSolution(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        double highest = 0;
        for (int i = 0; i < 20; ++i) {
            for (const double end : {i / 1e3 + 20e-6, 0.4e-3 + i / 730.0 + 30e-6})
                highest = std::max(highest, exact.rise({}, 0, std::min(end, 0.02)));
        }
        VERIFY_NEAR(run.result().peak, highest, 1e-3 * highest);
    }

    // Frames fall on the starts of pulses, so a history sampled with them would show troughs only.
    void theHistoryOfALongTrainIsItsEnvelope()
    {
        Case heatCase = target(1);
        heatCase.beams[0].pulse = Pulse{.duration = 10e-9, .rate = 1e5, .energy = 2e-5};
        const SolvedRun run(heatCase);
        const Exact exact = seriesSolution(heatCase);
        VERIFY_NO_FAULT(disagreement(run, heatCase, exact));
        QVERIFY(run.history().size() < 20'000);
        const double allowed = 1e-3 * run.result().scale;
        VERIFY_NEAR(run.result().peak, exact.rise({}, 0, 1 - 1e-5 + 10e-9), allowed);
        for (int tenth = 1; tenth < 10; ++tenth) {
            const double from = tenth / 10.0;
            double highest = 0;
            double lowest = HUGE_VAL;
            for (const HistoryRow &row : run.history()) {
                if (row.time >= from && row.time <= from + 0.1) {
                    highest = std::max(highest, row.peak);
                    lowest = std::min(lowest, row.probes[0]);
                }
            }
            QVERIFY(highest >= exact.rise({}, 0, from + 10e-9) - allowed);
            QVERIFY(lowest <= exact.rise({}, 0, from + 0.1) + allowed);
        }
    }

private:
    static void bothMethods()
    {
        QTest::addColumn<bool>("stepped");
        QTest::newRow("linear") << false;
        QTest::newRow("stepped") << true;
    }

    static Case asAsked(Case heatCase)
    {
        QFETCH(bool, stepped);
        return stepped ? inSteps(std::move(heatCase)) : heatCase;
    }

    static Case target(double duration)
    {
        Case heatCase = disc(20 * mm, 2 * mm, steel(), duration);
        heatCase.beams = {surfaceBeam(1, 0.5 * mm)};
        addProbe(heatCase, {}, 0);
        addProbe(heatCase, {0.3 * mm, 0}, 1 * um);
        return heatCase;
    }
};

} // namespace beamheat::verification

using beamheat::verification::PulseTest;
BEAMHEAT_TEST(PulseTest)
#include "PulseTest.moc"
