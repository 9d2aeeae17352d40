#include "SpectralTrains.h"

namespace beamheat::verification {

/// Errors that grow after the trials, and are mended within the pass.
class AxisRefinerTest : public QObject, SpectralTrains
{
    Q_OBJECT

    /// The text of a case with a probe on the axis. `rest` goes on in its beam's table.
    static QString scanOf(const QString &diameter, const QString &thickness,
                          const QString &material, const QString &rest)
    {
        return QString(R"(format = 1
sample.diameter = "%1"
layer = [{ thickness = "%2", material = "%3" }]
probe = [{ name = "middle", position = ["0 m", "0 m", "0 m"] }]
[[beam]]
%4)")
            .arg(diameter, thickness, material, rest);
    }

private slots:
    /// The wake outgrows the nodes in depth that were enough for the first two pulses.
    void anErrorThatCreepsUpNeedsNoSecondPass()
    {
        const QString text = scanOf("10 mm", "0.3 mm", "fused-silica", R"(radius = "91.8 um"
surface_absorptance = 1
position = ["-0.3892 mm", "0 mm"]
pulse = { duration = "1 us", rate = "18.9 kHz", energy = "5.5 uJ" }
path = { kind = "line", to = ["0.3892 mm", "0 mm"], speed = "0.449 m/s" }
[run]
duration = "1.73 ms"
)");
        const SolvedRun run(text);
        QCOMPARE(run.passes(), 1);
        verifyAgreement(run, SolvedRun(text, usualBackend() << "--set"
                                                            << "run.tolerance=3e-4"));
    }

    /// The first window's patch has too few nodes, though the trials had enough.
    void aWindowThatMissesIsTakenAgain()
    {
        QString text = scanOf("10 mm", "3 mm", "aluminium", R"(radius = "0.15 mm"
profile = "super-gaussian"
order = 4
power = "7.47 mW"
position = ["-0.54 mm", "0 mm"]
pulse = { duration = "0.23 ns", rate = "3.5 kHz" }
path = { kind = "line", to = ["0.54 mm", "0 mm"], speed = "13.65 mm/s" }
[run]
duration = "0.1582 s"
frames = 2
)");
        text.replace("material =", R"(absorption_depth = "0.35 um", material =)");
        const SolvedRun run(text);
        QCOMPARE(run.passes(), 1);
        verifyAgreement(run, SolvedRun(text, usualBackend() << "--set"
                                                            << "run.tolerance=3e-4"));
    }

    /// The rings that served the trials miss the beam as it nears the axis. The rim is too far off
    /// to be felt.
    void aStrideThatMissesIsTakenAgain()
    {
        const QString rest = R"(radius = "54 um"
surface_absorptance = 1
power = "1.23 W"
position = ["-1.188 mm", "0 mm"]
path = { kind = "line", to = ["1.188 mm", "0 mm"], speed = "5.5 mm/s" }
[[boundary]]
faces = ["back"]
temperature = "20 degC"
[run]
duration = "0.864 s"
)";
        const SolvedRun run(scanOf("25.4 mm", "3 mm", "silicon", rest));
        QCOMPARE(run.passes(), 1);
        verifyAgreement(run, SolvedRun(scanOf("200 mm", "3 mm", "silicon", rest)));
    }
};

} // namespace beamheat::verification

using beamheat::verification::AxisRefinerTest;
BEAMHEAT_TEST(AxisRefinerTest)
#include "AxisRefinerTest.moc"
