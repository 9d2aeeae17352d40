#include "Drafts.h"

#include "text/Units.h"

#include <atomic>
#include <thread>

class UnitsTest : public QObject
{
    Q_OBJECT

private slots:
    void readsQuantitiesExactly()
    {
        using enum Dimension;
        const std::vector<std::tuple<const char *, Dimension, double>> rows{
            {"2 inch", Length, 0.0508},
            {"25µm", Length, 25e-6},
            {"25 μm", Length, 25e-6},
            {"1000 um", Length, 1e-3},
            {" +1.5e1\u00A0mm ", Length, 0.015},
            {"−3 mm", Length, -0.003},
            {"5 thou", Length, 127e-6},
            {"10 nanoseconds", Time, 1e-8},
            {"2 min", Time, 120},
            {"9.99999001 s", Time, 9.99999001},
            {"20 degC", Temperature, 293.15},
            {"20 °C", Temperature, 293.15},
            {"20 deg C", Temperature, 293.15},
            {"68 degF", Temperature, 293.15},
            {"-273.15 degC", Temperature, 0},
            {"2 degC", TemperatureDifference, 2},
            {"100 ppm", Fraction, 1e-4},
            {"5%", Fraction, 0.05},
            {"0.25", Fraction, 0.25},
            {"30 rpm", RotationRate, 0.5},
            {"30 rev/min", RotationRate, 0.5},
            {"2 Hz", RotationRate, 2},
            {"-360 deg/s", RotationRate, -1},
            {"100 kHz", Frequency, 1e5},
            {"1 MW", Power, 1e6},
            {"1 mW", Power, 1e-3},
            {"1 mJ/cm2", Fluence, 10},
            {"1 %/m", InverseLength, 0.01},
            {"10 ppm/cm", InverseLength, 1e-3},
            {"3.5 1/cm", InverseLength, 350},
            {"3.5/cm", InverseLength, 350},
            {"3.5 cm⁻¹", InverseLength, 350},
            {"8e-6 1/degC", InverseTemperature, 8e-6},
            {"9 ppm/degF", InverseTemperature, 16.2e-6},
            {"1.4 W/(m degC)", Conductivity, 1.4},
            {"1.4 W/mK", Conductivity, 1.4},
            {"1.4 W/m·K", Conductivity, 1.4},
            {"1.4 W/cm/K", Conductivity, 140},
            {"2 W/(cm^2 K)", Conductance, 2e4},
            {"10 W/m²K", Conductance, 10},
            {"2.2 g/cm³", Density, 2200},
            {"0.7 J/g-K", SpecificHeat, 700},
            {"59 kJ/kg", SpecificEnergy, 59e3},
            {"3 m/min", Speed, 0.05},
        };
        for (const auto &[text, dimension, expected] : rows)
            QVERIFY2(parseQuantity(text, dimension) == expected, text);
        VERIFY_NEAR(parseQuantity("90 deg", Angle), pi / 2, 1e-15);
        VERIFY_NEAR(parseQuantity("-45°", Angle), -pi / 4, 1e-15);
        VERIFY_NEAR(parseQuantity("1 rad/s", RotationRate), 1 / (2 * pi), 1e-15);
        QCOMPARE(unitScale("ms", Time), 1e-3);
    }

    void refusesWhatIsInDoubt()
    {
        using enum Dimension;
        const std::vector<std::tuple<const char *, Dimension, const char *>> rows{
            {"5", Length, "\"5 mm\""},
            {"mm", Length, "does not begin with a number"},
            {"", Length, "A value is missing"},
            {"1,5 mm", Length, "with a point"},
            {"1 500 W", Power, "one number"},
            {"1/2 inch", Length, "one number"},
            {"1.2.3 mm", Length, "one number"},
            {"3-5 mm", Length, "one number"},
            {"1 mw", Power, "Capitals matter"},
            {"5 W", Length, "this is a length"},
            {"5 Hz", Time, "this is a time"},
            {"1 ms", Frequency, "this is a frequency"},
            {"3 cm", InverseLength, "this is an inverse length"},
            {"20 C", Temperature, "degC"},
            {"5 %", Angle, "this is an angle"},
            {"5", Angle, "no unit"},
            {"5 deg", Fraction, "this is a fraction"},
            {"0.5 rad", Fraction, "this is a fraction"},
            {"5 mm rad", Length, "not a unit of a length"},
            {"60 rpm", Frequency, "this is a frequency"},
            {"4 %", Number, "plain number"},
            {"10 W/mK", Conductance, "not a unit of"},
            {"nan mm", Length, "finite"},
            {"inf mm", Length, "finite"},
            {"1e999 mm", Length, "finite"},
            {"1e308 km", Length, "finite"},
            {"1e-320 fm", Length, "finite"},
        };
        for (const auto &row : rows)
            VERIFY_HOLDS(refusalOf([&] { parseQuantity(std::get<0>(row), std::get<1>(row)); }),
                         std::get<2>(row));
    }

    void choosesAPrefix()
    {
        using enum Dimension;
        QCOMPARE(formatQuantity(0.0125, Length), "12.5 mm");
        QCOMPARE(formatQuantity(1e-6, Length), "1 um");
        QCOMPARE(formatQuantity(0.99996e-3, Length), "1 mm");
        QCOMPARE(formatQuantity(-0.0, Length), "0 m");
        QCOMPARE(formatQuantity(7200, Time), "7200 s");
        QCOMPARE(formatQuantity(-2.5e6, Power), "-2.5 MW");
        QCOMPARE(formatQuantity(636619.8, Irradiance), "63.66 W/cm^2");
        QCOMPARE(formatQuantity(293.15, Temperature), "293.15 K");
        QCOMPARE(formatQuantity(0.00248, TemperatureDifference), "2.48 mK");
        QCOMPARE(formatQuantity(1e-4, Fraction), "100 ppm");
        QCOMPARE(formatQuantity(0.5, RotationRate), "30 rpm");
    }

    void readsWhatItWrites()
    {
        for (int index = 0; index <= static_cast<int>(Dimension::Speed); ++index) {
            const auto dimension = static_cast<Dimension>(index);
            for (int exponent = -22; exponent <= 22; ++exponent) {
                const double value = 1.234567 * std::pow(10, exponent);
                VERIFY_NEAR(parseQuantity(formatQuantity(value, dimension, 12), dimension), value,
                            1e-11 * value);
            }
        }
    }

    void servesSeveralThreads()
    {
        std::atomic<int> right = 0;
        const auto convert = [&](const char *text, double metres) {
            for (int i = 0; i < 2000; ++i)
                right += parseQuantity(text, Dimension::Length) == metres ? 1 : 0;
        };
        std::thread other(convert, "2 inch", 0.0508);
        convert("3 um", 3e-6);
        other.join();
        QCOMPARE(right.load(), 4000);
    }
};

BEAMHEAT_TEST(UnitsTest)
#include "UnitsTest.moc"
