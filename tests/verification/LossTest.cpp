#include "Cases.h"
#include "Comparison.h"
#include "Numerics.h"
#include "support/Testing.h"

namespace beamheat::verification {

/// The heat through each boundary.
class LossTest : public QObject
{
    Q_OBJECT

private slots:
    /// The light on the front parts between the air and the way to the held back.
    void aSteadySlabPartsItByConductance_data()
    {
        QTest::addColumn<QStringList>("backend");
        QTest::newRow("CPU") << onCpu;
        QTest::newRow("OpenCL") << onOpenClDouble;
    }

    void aSteadySlabPartsItByConductance()
    {
        QFETCH(QStringList, backend);
        Case heatCase = disc(20 * mm, 2 * mm, silica(), 0);
        heatCase.beams = {surfaceBeam(0.5, 2 * mm, {5 * mm, 1 * mm})};
        heatCase.boundaries = {cooled({Face::Front}, 300), held({Face::Back})};
        const SolvedRun run(heatCase, backend);
        VERIFY_DONE(run);
        const double toBack = 1.38 / (2 * mm);
        const std::vector<double> &lost = run.result().energy.lostThrough;
        QCOMPARE(lost.size(), 2);
        VERIFY_NEAR(lost[0], 0.5 * 300 / (300 + toBack), 1e-9);
        VERIFY_NEAR(lost[1], 0.5 * toBack / (300 + toBack), 1e-9);
    }

    void aLumpLosesItByArea_data()
    {
        QTest::addColumn<bool>("stepped");
        QTest::addColumn<QString>("mesh");
        QTest::newRow("reduced") << false << "";
        QTest::newRow("stepped") << true << "";
        QTest::newRow("patches that share cells") << false << "mesh.cells=[1,3,1]";
    }

    void aLumpLosesItByArea()
    {
        QFETCH(bool, stepped);
        QFETCH(QString, mesh);
        constexpr double radius = 2 * mm;
        constexpr double thickness = 1 * mm;
        constexpr double duration = 100;
        Case heatCase = disc(radius, thickness, plainMaterial(1e4, 8900, 385), duration);
        heatCase.beams = {surfaceBeam(0.01, 0.4 * mm)};
        heatCase.boundaries = {cooled({Face::Back, Face::Rim}, 10),
                               cooled({Face::Back}, 40),
                               {.faces = {Face::Rim}, .heatFlux = 500}};
        heatCase.boundaries[1].r = {0, 1 * mm};
        heatCase.boundaries[2].angle = {1, 2.5};
        if (stepped)
            heatCase.boundaries[0].emissivity = 1e-12;
        const SolvedRun run(heatCase,
                            usualBackend() +
                                (mesh.isEmpty() ? QStringList() : QStringList{"--set", mesh}));
        VERIFY_DONE(run);

        const double heater = 500 * 1.5 * radius * thickness;
        const double first =
            10 * (pi * (square(radius) - 1e-6) + (2 * pi - 1.5) * radius * thickness);
        const double second = 40 * pi * 1e-6;
        const double time = 8900 * 385 * pi * square(radius) * thickness / (first + second);
        const double out = (0.01 + heater) * (duration + time * std::expm1(-duration / time));
        const std::vector<double> &lost = run.result().energy.lostThrough;
        QCOMPARE(lost.size(), 3);
        VERIFY_NEAR(lost[0], out * first / (first + second), 1e-3 * out);
        VERIFY_NEAR(lost[1], out * second / (first + second), 1e-3 * out);
        VERIFY_NEAR(lost[2], -heater * duration, 1e-9);
        VERIFY_NEAR(lost[0] + lost[1] + lost[2], run.result().energy.lost, 1e-9);
    }
};

} // namespace beamheat::verification

using beamheat::verification::LossTest;
BEAMHEAT_TEST(LossTest)
#include "LossTest.moc"
