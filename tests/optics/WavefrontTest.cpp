#include "Answers.h"
#include "optics/LensTables.h"
#include "text/Errors.h"

#include <complex>

using namespace beamheat;

namespace {

constexpr double pi = std::numbers::pi;

Case discWithBeam(const Beam &beam)
{
    return {.sample = {.radius = 0.01},
            .layers = {{.thickness = 1, .material = {.thermoOptic = 1}}},
            .beams = {beam}};
}

/// A known path, sampled on a graded mesh.
OpticalPath sampledPath(const std::function<double(double, double)> &path, double time = 0,
                        double bore = 0)
{
    Mesh mesh{.sectors = 192};
    for (int face = 0; face <= 48; ++face)
        mesh.radialFaces.push_back(std::lerp(bore, 0.01, std::sinh(face / 24.0) / std::sinh(2)));
    std::vector<double> paths;
    for (int ring = 0; ring < mesh.rings(); ++ring) {
        for (int sector = 0; sector < mesh.sectors; ++sector) {
            const auto at = std::polar((mesh.radialFaces[ring] + mesh.radialFaces[ring + 1]) / 2,
                                       2 * pi * (sector + 0.5) / mesh.sectors);
            paths.push_back(path(at.real(), at.imag()));
        }
    }
    return {mesh, time, paths};
}

ThermalLens lensOf(const Case &heatCase, const OpticalPath &path, const LensSettings &settings = {})
{
    return analyseLens(heatCase, Wavefront(heatCase, path, settings.probeRadius), settings);
}

} // namespace

class WavefrontTest : public QObject
{
    Q_OBJECT
private slots:
    void termsFollowNoll()
    {
        const std::vector<std::pair<int, int>> published{
            {0, 0}, {1, 1}, {1, -1}, {2, 0},  {2, -2}, {2, 2},  {3, -1}, {3, 1},  {3, -3},
            {3, 3}, {4, 0}, {4, 2},  {4, -2}, {4, 4},  {4, -4}, {5, 1},  {5, -1}, {5, 3}};
        for (int noll = 1; noll <= std::ssize(published); ++noll)
            QCOMPARE(std::pair(ZernikeTerm(noll).n, ZernikeTerm(noll).m), published[noll - 1]);
        QCOMPARE(ZernikeTerm(22).name(), "secondary spherical");
    }

    void eachLayerIsIntegratedWithItsOwnCoefficient()
    {
        Case stack;
        for (const std::optional<double> dndT : {std::optional(2.0), {}, std::optional(-1.0)})
            stack.layers.push_back({.thickness = 1, .material = {.thermoOptic = dndT}});
        Mesh mesh{.radialFaces = {0, 1}, .axialFaces = {0}, .contacts = {12, 24}};
        std::vector<double> cells;
        for (int face = 1; face <= 36; ++face) {
            const int layer = (face - 1) / 12;
            const double z = layer + std::expm1((face - 12 * layer) / 8.0) / std::expm1(1.5);
            cells.push_back((layer + 1) * std::exp(-(z + mesh.axialFaces.back()) / 2));
            mesh.axialFaces.push_back(z);
        }
        VERIFY_WITHIN(pathsThrough(stack, mesh, cells).at(0),
                      (2 - 3 * std::exp(-2)) * (1 - std::exp(-1)), 1e-6);
    }

    void knownAberrationsComeBackAroundAnOffsetBeam()
    {
        constexpr double a = 3e-3;
        const auto path = [](double x, double y) {
            const double u = (x - 2e-3) / a;
            const double v = (y + 1e-3) / a;
            const double s = u * u + v * v;
            return 1e-9 * (500 + 40 * 2 * v - 200 * std::sqrt(3) * (2 * s - 1) +
                           30 * std::sqrt(6) * 2 * u * v + 20 * std::sqrt(8) * (3 * s - 2) * u +
                           10 * std::sqrt(5) * (6 * s * s - 6 * s + 1));
        };
        const ThermalLens lens =
            lensOf(discWithBeam({.radius = {1e-3, 1e-3}, .position = {2e-3, -1e-3}}),
                   sampledPath(path), {.apertureRadius = a, .terms = LensSettings::mostTerms});
        std::map<int, double> nanometres{{1, 500}, {3, 40}, {4, -200}, {5, 30}, {8, 20}, {11, 10}};
        for (int noll = 1; noll <= LensSettings::mostTerms; ++noll)
            VERIFY_NEAR(lens.aperture->zernike.at(noll - 1) * 1e9, nanometres[noll], 1e-3);
        VERIFY_WITHIN(lens.aperture->residual.rms, 1e-9 * std::hypot(30, 20, 10), 1e-5);
    }

    void theStrehlRatioIsExactForALargeError()
    {
        // A sixth of a wave of spherical aberration, where exp(−σ²) is no longer right.
        const auto spherical = [](double s) {
            return 170e-9 * std::sqrt(5) * (6 * s * s - 6 * s + 1);
        };
        std::complex<double> field;
        for (int step = 0; step < 10'000; ++step)
            field += std::polar(1e-4, 2 * pi * spherical((step + 0.5) / 1e4) / 1e-6);
        const ThermalLens lens =
            lensOf(discWithBeam({.profile = Profile::TopHat, .radius = {4e-3, 4e-3}}),
                   sampledPath([&](double x, double y) {
                       return spherical((x * x + y * y) / 16e-6) + 1e-3 * x;
                   }),
                   {.wavelength = 1e-6});
        VERIFY_NEAR(*lens.aperture->residual.coherence, std::norm(field), 1e-5);
        VERIFY_NEAR(*lens.overBeam->coherence, std::norm(field), 1e-5);
    }

    void xAndYAreTheLaboratorysOnASampleThatTurns()
    {
        // After a quarter of a turn the laboratory's x is the sample's −y.
        Case spinning =
            discWithBeam({.radius = {1e-3, 2e-3}, .rotation = 0.4, .position = {7e-3, 0}});
        spinning.sample.spin = 0.25;
        const ThermalLens lens = lensOf(spinning, sampledPath(
                                                      [](double x, double y) {
                                                          return x * x / (2 * 5) -
                                                                 std::pow(y + 7e-3, 2) / (2 * 2) +
                                                                 0.1 * x * (y + 7e-3);
                                                      },
                                                      1));
        for (const FocalLengths &focus : {lens.paraxial, lens.weighted}) {
            VERIFY_WITHIN(*focus.x, 2, 1e-4);
            VERIFY_WITHIN(*focus.y, -5, 1e-4);
        }
        VERIFY_WITHIN(*lens.paraxial.mean, 2 / (0.5 - 0.2), 1e-4);
    }

    void whatIsNotDefinedIsLeftOut()
    {
        const auto bowl = [](double x, double y) { return -(x * x + y * y) / 6; };
        const Case tube = discWithBeam({.radius = {5e-3, 5e-3}});
        const ThermalLens aroundBore = lensOf(tube, sampledPath(bowl, 0, 2e-3));
        QVERIFY(!aroundBore.pathCentre && !aroundBore.paraxial.mean && !aroundBore.aperture);
        VERIFY_WITHIN(*aroundBore.weighted.mean, 3, 1e-6);
        QVERIFY_THROWS_EXCEPTION(InputError, zernikeCsv(aroundBore));

        const ThermalLens flat = lensOf(tube, sampledPath([](double, double) { return 1e-6; }));
        QVERIFY(!flat.paraxial.mean && !flat.weighted.mean && !flat.weighted.x);
        const ThermalLens beside = lensOf(
            discWithBeam({.radius = {1e-3, 1e-3}, .position = {0.05, 0}}), sampledPath(bowl));
        QVERIFY(!beside.pathCentre && !beside.weighted.mean);
        QCOMPARE(beside.notes.size(), 2);
    }
};

BEAMHEAT_TEST(WavefrontTest)
#include "WavefrontTest.moc"
