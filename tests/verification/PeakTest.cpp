#include "Cases.h"
#include "Comparison.h"
#include "ExactPeaks.h"
#include "Numerics.h"
#include "RandomMix.h"
#include "heat/Simulation.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// The peak over all time, of the sample, of each layer and of each probe.
class PeakTest : public QObject
{
    Q_OBJECT

private slots:
    void fallsBetweenRows_data()
    {
        QTest::addColumn<double>("rise");
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("timeError");
        // By the centre of a Gaussian on a half space, which warms as atan(√(8 κ t) / w).
        QTest::newRow("train-and-log") << 298.98 << 0.302001 << 1e-9;
        QTest::newRow("two-rates") << 399.768 << 0.0670006012 << 1e-9;
        QTest::newRow("hop") << 31.543 << 0.2 << 1e-5;
        QTest::newRow("ramp") << 255.15 << 0.11117 << 2e-4;
    }

    void fallsBetweenRows()
    {
        QFETCH(double, rise);
        QFETCH(double, time);
        QFETCH(double, timeError);
        const QTemporaryDir folder;
        RunReader reader(solveFault("run", QTest::currentDataTag(), folder));
        reader.poll();
        const Summary &summary = reader.summary().value();
        const HeatResult &result = summary.result;
        QCOMPARE(result.converged, true);
        for (const auto &[seen, when] :
             {ProbePeak{result.peak, result.peakTime}, result.probePeaks.at(0)}) {
            VERIFY_NEAR(seen, rise, *result.errorEstimate);
            VERIFY_NEAR(when, time, timeError);
        }
    }

    void aBuriedLayerSetsTheSafePower()
    {
        const QTemporaryDir folder;
        RunState state;
        replayEvents(solveFault("safe-power", "buried-limit", folder), state);
        const SafePower &safe = state.safePower.value();
        QCOMPARE(safe.layer, 1);
        VERIFY_NEAR(safe.power.value(), 71.1e-3, 0.05e-3);
    }

    // The substrate crests a nanosecond after the light stops, when the film's face is not
    // resolved.
    void aCrestTooBriefToMatterCostsNoFinerMesh()
    {
        const SolvedRun plain = SolvedRun::example("film-on-silicon");
        const SolvedRun stopped = SolvedRun::example(
            "film-on-silicon", usualBackend() + QStringList{"--set", "beam.0.stop=20 us"});
        VERIFY_DONE(stopped);
        QCOMPARE(stopped.result().cells, plain.result().cells);
    }

    void randomMixes_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<bool>("stepped");
        const int first = qEnvironmentVariableIntValue("BEAMHEAT_SEED");
        const int count = qEnvironmentVariableIntValue("BEAMHEAT_CASES");
        for (const bool stepped : {false, true})
            for (int seed = first; seed < first + (count > 0 ? count : 10); ++seed)
                QTest::addRow("%s %d", stepped ? "stepped" : "reduced", seed) << seed << stepped;
        QTest::newRow("a summit between the nodes of a coarse mesh") << 2068 << false;
        QTest::newRow("a buried crest that the run's end follows closely") << 2023 << false;
    }

    void randomMixes()
    {
        QFETCH(int, seed);
        QFETCH(bool, stepped);
        const Case heatCase = randomMix(seed, stepped);
        QCOMPARE(planRun(heatCase, memoryForTests).method.starts_with("reduced"), !stepped);
        const HeatResult result = solvedInProcess(heatCase);
        QCOMPARE(result.converged, true);
        const Exact exact = slabSolution(heatCase);
        const double allowed = *result.errorEstimate + referenceAccuracy * result.scale;
        double worst = 0;
        const auto miss = [&](double seen, double right) {
            worst = std::max(worst, std::abs(seen - right));
            return seen - right;
        };

        const auto [x, y, z] = result.peakPosition;
        VERIFY_NEAR(miss(result.peak, exact.rise({x, y}, z, result.peakTime)), 0, allowed);
        QCOMPARE(result.peak, result.layerPeaks.at(0));
        for (const int layer : {0, 1})
            VERIFY_NEAR(miss(result.layerPeaks.at(layer),
                             exactPeakOnPlane(heatCase, exact, layerDepths(heatCase)[layer]).rise),
                        0, allowed);
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
            const Probe &probe = heatCase.probes[n];
            const auto [rise, time] = result.probePeaks.at(n);
            const double then = exact.rise(probe.position, probe.depth, time);
            const double found = exactPeakAt(heatCase, exact, probe.position, probe.depth).rise;
            VERIFY_NEAR(miss(rise, then), 0, allowed);
            VERIFY_NEAR(miss(rise, std::max(then, found)), 0, allowed);
        }
        qInfo("error %.2e, estimate %.2e of the scale", worst / result.scale,
              *result.errorEstimate / result.scale);
    }

    void aProbeUnderAPassingBeam()
    {
        Case heatCase = disc(10 * mm, 0.5 * mm, silica(), 0.02);
        heatCase.run.tolerance = 1e-2;
        heatCase.beams = {surfaceBeam(10, 0.6 * mm, {-1.5 * mm, 0})};
        heatCase.beams[0].path = Path{.kind = PathKind::Line, .to = {1.5 * mm, 0}, .period = 4e-3};
        heatCase.beams[0].stop = 2e-3;
        for (const double x : {-0.7, 0.0, 0.55})
            addProbe(heatCase, {x * mm, 0}, 0);
        const HeatResult result = solvedInProcess(heatCase);
        QCOMPARE(result.converged, true);
        for (std::size_t n = 0; n < heatCase.probes.size(); ++n)
            VERIFY_NEAR(
                result.probePeaks.at(n).rise,
                exactPeakAt(heatCase, slabSolution(heatCase), heatCase.probes[n].position, 0).rise,
                *result.errorEstimate);
    }

    void billionsOfPulses_data()
    {
        QTest::addColumn<double>("otherRate");
        QTest::addColumn<double>("delay");
        QTest::newRow("one rate, never together") << 1e6 << 0.4e-6;
        QTest::newRow("together once in a hundred") << 1.01e6 << 0.0;
        QTest::newRow("together once a second") << 1e6 + 1 << 0.0;
    }

    /// The last pulses stand on the steady rise of the mean power. Each train's ripple about its
    /// own mean is that of a half space: 2 q √(κ / π) / k · Σ [√(age + length) − √age], less the
    /// mean.
    void billionsOfPulses()
    {
        QFETCH(double, otherRate);
        QFETCH(double, delay);
        const double length = 10e-9;
        Case heatCase = disc(2 * mm, 1 * mm, steel(), 1000.5);
        heatCase.boundaries = {held({Face::Back})};
        heatCase.beams = {floodBeam(heatCase, 1), floodBeam(heatCase, 1)};
        const double area = heatCase.beams[0].power;
        const double fluence = 0.1;
        heatCase.beams[0].pulse = Pulse{.duration = length, .rate = 1e6, .energy = fluence * area};
        heatCase.beams[1].pulse =
            Pulse{.duration = length, .rate = otherRate, .energy = fluence * area};
        heatCase.beams[1].start = delay;
        heatCase.run.tolerance = 1e-4;
        const auto ripple = [&](double rate, double sinceEnd) {
            constexpr int pulses = 100'000;
            double sum = -length * rate * std::sqrt(sinceEnd + length / 2 + (pulses - 0.5) / rate);
            for (int n = 0; n < pulses; ++n)
                sum += std::sqrt(sinceEnd + length + n / rate) - std::sqrt(sinceEnd + n / rate);
            return 2 * fluence / length * sum / std::sqrt(pi * 15 * 7900 * 477);
        };
        const double right =
            fluence * (1e6 + otherRate) * 1 * mm / 15 + ripple(otherRate, 0) + ripple(1e6, delay);
        const HeatResult result = solvedInProcess(heatCase);
        QCOMPARE(result.converged, true);
        VERIFY_NEAR(result.peak, right, *result.errorEstimate);
    }

    void aPeakThatCannotBeBoundedIsNotConverged()
    {
        Case heatCase = disc(10 * mm, 1 * mm, silica(), 1000);
        heatCase.boundaries = {held({Face::Back})};
        heatCase.run.refinementTimeLimit = 1;
        double alone = 0;
        for (const double root : {2, 3, 5, 7}) {
            Beam &beam = heatCase.beams.emplace_back(surfaceBeam(1, 0.5 * mm));
            beam.pulse = Pulse{.duration = 1e-9, .rate = 1e3 * std::sqrt(root), .energy = 1e-6};
            beam.start = 1e-4 * root;
            alone = 4 * 1e-6 / (pi * square(0.5 * mm)) / std::sqrt(pi * 1.38 * 2202 * 772 * 1e-9);
        }
        const HeatResult result = solvedInProcess(heatCase);
        QCOMPARE(result.converged, false);
        QVERIFY(QString::fromStdString(result.warnings.back()).contains("higher than was found"));
        // Some two of the trains meet within a few picoseconds.
        QVERIFY(result.peak + *result.errorEstimate > 1.9 * alone);
    }

private:
    static std::string solveFault(const QString &command, const QString &name,
                                  const QTemporaryDir &folder)
    {
        testing::runSolver(QStringList{command,
                                       testing::sourcePath("tests/cases/faults/" + name + ".toml"),
                                       "-o", folder.filePath("run"), "--threads", "1"} +
                           usualBackend());
        return folder.filePath("run").toStdString();
    }
};

} // namespace beamheat::verification

using beamheat::verification::PeakTest;
BEAMHEAT_TEST(PeakTest)
#include "PeakTest.moc"
