#include "Cases.h"
#include "Comparison.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// Cases that cannot be solved to their tolerance say so, and say how wrong they are.
class LimitTest : public QObject
{
    Q_OBJECT

private slots:
    void fallsShortHonestly_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        QTest::newRow("memory") << onCpu + QStringList{"--memory", "40 MB"} << "memory";
        QTest::newRow("time") << onCpu +
                                     QStringList{"--set", "run.refinement_time_limit=\"0.01 s\""}
                              << "refinement_time_limit";
    }

    void fallsShortHonestly()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        Case heatCase = disc(12.5 * mm, 3 * mm, silica(), 10);
        heatCase.run.tolerance = 1e-6;
        heatCase.beams = {surfaceBeam(0.1, 1 * mm)};
        heatCase.beams[0].profile = Profile::TopHat;
        addProbe(heatCase, {}, 0);
        const SolvedRun run(heatCase, arguments);
        QVERIFY2(run.status() == 3, qPrintable(run.errors()));
        QCOMPARE(run.result().converged, false);
        QVERIFY2(run.warnings().contains(cause), qPrintable(run.warnings()));
        const Deviation deviation = compare(run, heatCase, seriesSolution(heatCase));
        qInfo().noquote() << describe(run, deviation);
        QVERIFY(isWithinEstimate(run, deviation));
        QVERIFY(run.result().errorEstimate.value() < 0.1 * run.result().scale);
    }

    void singlePrecisionClaimsNoMoreThanItHas()
    {
        Case heatCase = disc(12.5 * mm, 3 * mm, silica(), 10);
        heatCase.run.tolerance = 1e-6;
        heatCase.beams = {surfaceBeam(0.1, 1 * mm)};
        const SolvedRun run(heatCase, onOpenClSingle);
        QVERIFY2(run.status() == 3, qPrintable(run.errors()));
        QVERIFY2(run.warnings().contains("precision"), qPrintable(run.warnings()));
        const Deviation deviation = compare(run, heatCase, seriesSolution(heatCase));
        QVERIFY2(isWithinEstimate(run, deviation), qPrintable(describe(run, deviation)));
    }

    void aSpotThreeThousandRadiiOffTheAxis()
    {
        Case heatCase = disc(25 * mm, 1 * mm, silica(), 0);
        heatCase.beams = {surfaceBeam(1e-3, 5 * um, {15 * mm, 0})};
        heatCase.boundaries = {held({Face::Back})};
        addProbe(heatCase, {15 * mm, 0}, 0);
        const SolvedRun run(heatCase, onCpu + QStringList{"--memory", "500 MB"});
        VERIFY_NO_FAULT(disagreement(run, heatCase, seriesSolution(heatCase)));
    }
};

} // namespace beamheat::verification

using beamheat::verification::LimitTest;
BEAMHEAT_TEST(LimitTest)
#include "LimitTest.moc"
