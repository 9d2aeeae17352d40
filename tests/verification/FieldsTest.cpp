#include "SolvedRun.h"
#include "schema/CaseBundle.h"
#include "store/FrameFields.h"
#include "store/ScalarField.h"
#include "support/Testing.h"

#include <complex>

using namespace beamheat;
using namespace beamheat::verification;

/// Heat flux and absorbed power density against closed forms.
class FieldsTest : public QObject
{
    Q_OBJECT

    static ScalarField fieldOf(const SolvedRun &run, const QString &text, const char *name,
                               int frame = 0)
    {
        const FrameFile file = run.frames().at(frame);
        return {file, loadBundle({text.toStdString()}).heatCase,
                findQuantity(fieldsOf(file), name).value()};
    }

    /// At all nodes.
    static double largestError(const ScalarField &field,
                               const std::function<double(const FieldPoint &)> &exact)
    {
        double largest = 0;
        for (const Station &r : field.stations(FieldAxis::Radius))
            for (const Station &theta : field.stations(FieldAxis::Angle))
                for (const Station &z : field.stations(FieldAxis::Depth))
                    if (const double error =
                            std::abs(field.value(r, theta, z) -
                                     exact({r.position, theta.position, z.position}));
                        !(error <= largest))
                        largest = error;
        return largest;
    }

    /// It takes up 1 W of 1 MW, evenly in depth.
    const QString m_disc = R"toml(format = 1
sample = { radius = "10 mm" }
layer = [{ thickness = "1 mm", material = "m", absorption_coefficient = "0.001 /m" }]
material.m = { conductivity = "3 W/(m K)", conductivity_in_plane = "7 W/(m K)", density = "2 g/cm^3", specific_heat = "1 J/(g K)" }
boundary = [{ faces = ["rim"], temperature = "20 degC" }]
beam = [{ power = "1 MW", radius = "1.5 mm", position = ["2 mm", "3 mm"] }]
[run]
steady = true
)toml";

private slots:
    /// The flux is that of the spot, less that of its image in the rim.
    void fluxAroundASpotOffTheAxis()
    {
        const SolvedRun run(m_disc);
        const auto flux = [](const FieldPoint &at) { // Along r, and i times that along θ.
            const std::complex<double> spot(2e-3, 3e-3);
            const std::complex<double> here = std::polar(at.radius, at.angle);
            const std::complex<double> away = here - spot;
            const std::complex<double> fromImage = here - 1e-4 / std::conj(spot);
            return (-std::expm1(-2 * std::norm(away) / 2.25e-6) / std::conj(away) -
                    1.0 / std::conj(fromImage)) /
                   (fullTurn * 1e-3) * std::polar(1.0, -at.angle);
        };
        const ScalarField size = fieldOf(run, m_disc, "heat_flux");
        const double allowed = 0.005 * size.range().to;
        VERIFY_NEAR(largestError(size, [&](const FieldPoint &at) { return std::abs(flux(at)); }), 0,
                    allowed);
        VERIFY_NEAR(largestError(fieldOf(run, m_disc, "heat_flux.r"),
                                 [&](const FieldPoint &at) { return flux(at).real(); }),
                    0, allowed);
        VERIFY_NEAR(largestError(fieldOf(run, m_disc, "heat_flux.theta"),
                                 [&](const FieldPoint &at) { return flux(at).imag(); }),
                    0, allowed);
        VERIFY_NEAR(
            largestError(fieldOf(run, m_disc, "heat_flux.z"), [](const FieldPoint &) { return 0; }),
            0, allowed / 100);
    }

    /// All that is absorbed in front of a depth flows through it, whatever the conductivity.
    void fluxThroughLayersAndAContact()
    {
        const QString text = R"toml(format = 1
sample = { radius = "1 mm", initial_temperature = "300 K" }
layer = [{ thickness = "1 mm", material = "a", absorption_depth = "0.4 mm", heat_fraction = 0.5, contact_conductance = "10 kW/(m^2 K)" },
         { thickness = "2 mm", material = "b" }]
material.a = { conductivity = [["300 K", "9 W/(m K)"], ["900 K", "2 W/(m K)"]], density = "2 g/cm^3", specific_heat = "1 J/(g K)" }
material.b = { conductivity = "40 W/(m K)", conductivity_in_plane = "1 W/(m K)", density = "2 g/cm^3", specific_heat = "1 J/(g K)" }
boundary = [{ faces = ["back"], temperature = "300 K" }]
beam = [{ power = "4 W", profile = "top-hat", radius = "1 mm", surface_absorptance = 0.25 }]
run = { steady = true }
)toml";
        const SolvedRun run(text);
        const double irradiance = 4 / (std::numbers::pi * 1e-6);
        VERIFY_NEAR(largestError(fieldOf(run, text, "heat_flux.z"),
                                 [&](const FieldPoint &at) {
                                     return irradiance *
                                            (0.25 -
                                             0.75 * 0.5 *
                                                 std::expm1(-std::min(at.depth, 1e-3) / 0.4e-3));
                                 }),
                    0, 0.005 * 0.6 * irradiance);
        const ScalarField density = fieldOf(run, text, "absorbed_power");
        const double atFront = irradiance * 0.75 * 0.5 / 0.4e-3;
        VERIFY_NEAR(density.value({0, 0, 0}), atFront, 1e-9 * atFront);
        VERIFY_NEAR(density.value({0, 0, 1e-3}), atFront * std::exp(-2.5), 1e-9 * atFront);
        QCOMPARE(density.value({0, 0, 1.001e-3}), 0.0);
    }

    void densityFollowsTheBeamAndItsPulses()
    {
        const QString text = R"toml(format = 1
sample = { radius = "5 mm" }
layer = [{ thickness = "1 mm", material = "fused silica", absorption_coefficient = "2 /mm" }]
beam = [{ radius = ["1 mm", "2 mm"], rotation = "90 deg", position = ["2 mm", "0 mm"], face = "back", reflectance = 0.1, path = { kind = "circle", rate = "1 Hz" }, pulse = { energy = "1 mJ", duration = "0.25 s", rate = "2 Hz" } }]
run = { duration = "0.4 s", frame_times = ["0.25 s", "0.4 s"] }
mesh = { cells = [10, 24, 5] }
)toml";
        const SolvedRun run(text);
        const double peak = 4e-3 * 0.9 * 2e3 * 2 / (std::numbers::pi * 1e-3 * 2e-3);
        VERIFY_NEAR(
            largestError(fieldOf(run, text, "absorbed_power"),
                         [&](const FieldPoint &at) {
                             const double x = at.radius * std::cos(at.angle) / 2e-3;
                             const double y = (at.radius * std::sin(at.angle) - 2e-3) / 1e-3;
                             return peak * std::exp(-2 * (x * x + y * y) - 2e3 * (1e-3 - at.depth));
                         }),
            0, 1e-9 * peak);
        QCOMPARE(fieldOf(run, text, "absorbed_power", 1).range().to, 0.0);
    }

    void storedFieldsAreThoseThatAreDerived()
    {
        const QString text = m_disc + "extra_fields = ['heat_flux', 'absorbed_power']\n";
        const SolvedRun plain(m_disc);
        const SolvedRun stored(text);
        QCOMPARE(plain.frames().at(0).fields().size(), 1);
        const FrameFile frame = stored.frames().at(0);
        QCOMPARE(frame.fields(),
                 std::vector({temperatureField(), heatFluxField(), absorbedPowerField()}));
        QCOMPARE(frame.read().cells, plain.frames().at(0).read().cells);
        for (const char *name : {"heat_flux", "heat_flux.r", "heat_flux.theta", "absorbed_power"}) {
            const ScalarField derived = fieldOf(plain, m_disc, name);
            // With no case to derive it from. Only where two faces meet is a value not the frame's
            // own.
            VERIFY_NEAR(largestError(ScalarField(frame, {}, derived.quantity()),
                                     [&](const FieldPoint &at) { return derived.value(at); }),
                        0, 1e-5 * derived.range().to);
        }
    }
};

BEAMHEAT_TEST(FieldsTest)
#include "FieldsTest.moc"
