#include "Frames.h"

#include "measured/TextTable.h"
#include "measured/Waveform.h"

class LogTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_folder;

    CaseCheck check(const std::string &text, const QString &more = {}) const
    {
        m_folder.write("log", text);
        return checkWith(withLog + more, m_folder.path());
    }

    static double energyOf(const CaseCheck &found)
    {
        const Beam &beam = found.beams.at(0).value();
        return beam.power * beam.waveform->integral();
    }

    static std::string saved(const std::string &name)
    {
        return readFile(BEAMHEAT_SOURCE_DIR "/tests/measured/logs/" + name, 1 << 20);
    }

    static inline const QString everySecond = "; beam.0.waveform.interval=1 s";

private slots:
    void instrumentsLogsGiveTheirEnergy()
    {
        const std::vector<std::tuple<const char *, QString, double, const char *>> rows{
            {"dated-log.txt", "", 3.5, ""},
            {"number-above.dat", "", 3.5, "Line 1 is unlike the rows"},
            {"no-time-column.lvm", everySecond + "; beam.0.waveform.value_column=Power", 3.5, ""},
            {"scope-with-offset.csv", "; beam.0.waveform.offset=-0.5", 3.500001, ""},
            {"scope-with-offset.csv", "; beam.0.waveform.offset=-0.5; beam.0.waveform.scale=2",
             7.000002, ""},
            {"scope-by-index.csv",
             "; beam.0.waveform.interval=0.5 s; beam.0.waveform.value_column=CH1", 1.75, ""},
            {"scope-by-index.csv", everySecond, 3.5, "though line 1 says 500 ms"},
        };
        for (const auto &[name, more, energy, warning] : rows) {
            const CaseCheck found = check(saved(name), more);
            QVERIFY2(found.errors.empty(), describe(found.errors).c_str());
            VERIFY_NEAR(energyOf(found), energy, 1e-12);
            QCOMPARE(found.warnings.empty(), *warning == 0);
            VERIFY_HOLDS(describe(found.warnings), warning);
        }
        VERIFY_HOLDS(describe(check(saved("no-time-column.lvm")).errors),
                     "interval = \"1 s\", as line 8 says");
        VERIFY_HOLDS(describe(check(saved("scope-with-offset.csv")).errors), "set offset");
    }

    void sampleNumbersAreNeverTimesInSilence()
    {
        VERIFY_HOLDS(describe(check(saved("scope-by-index.csv")).errors), "interval = \"500 ms\"");
        const std::string rows = "0,1\n1,2\n2,2\n";
        for (const std::string &text :
             {rows, "Index,P\n" + rows, "X,P\n" + rows, "Sample Interval,0.5\nTime,P\n" + rows,
              std::string("Sample no.,P\n4,1\n5,2\n6,2\n")}) {
            VERIFY_HOLDS(describe(check(text).warnings), "If these are sample numbers");
            VERIFY_NEAR(energyOf(check(text)), 3.5, 1e-14);
        }
        for (const char *header : {"t,P\n", "Time,P\n", "Sample (s),P\n", "dt,1\nIndex,P\n"}) {
            QCOMPARE(describe(check(header + rows).warnings), "");
            VERIFY_NEAR(energyOf(check(header + rows)), 3.5, 1e-14);
        }
    }

    void rowsAtAnIntervalKeepTheirPlaces()
    {
        const QString alone = everySecond + "; beam.0.waveform.value_column=1";
        VERIFY_NEAR(energyOf(check("P\n1\n2\n2\n", alone)), 3.5, 1e-14);
        VERIFY_NEAR(energyOf(check("1\r\r\n2\r\r\n2\r\r\n", alone)), 3.5, 1e-14);
        VERIFY_NEAR(energyOf(check("A,B,C\n1,5,5\n,5,5\n3,5,5\n", alone)), 4, 1e-14);
        const CaseCheck pulses =
            check("3\n2\n4\n", alone + "; beam.0.waveform.value_unit=mJ; beam.0.waveform.offset=1; "
                                       "beam.0.waveform.pulse_duration=0.25 s");
        VERIFY_NEAR(energyOf(pulses), 6e-3, 1e-17);
        QCOMPARE(pulses.beams[0]->waveform->times.back(), 2.25);
        VERIFY_HOLDS(describe(check("1\n2\n\n2\n", alone).errors), "Line 3 holds no reading");
        VERIFY_HOLDS(describe(check("1\n\n2\n2\n", alone).errors), "Line 2 holds no reading");
        VERIFY_HOLDS(describe(check("P\n\n2\n2\n", alone).warnings), "Line 2 is empty");
        VERIFY_NEAR(energyOf(check("Index,P\n0,1\n\n1,2\n2,2\n", everySecond)), 3.5, 1e-14);
        VERIFY_HOLDS(describe(check("1,5\n2,25\n", alone).warnings), "commas are decimal");
        VERIFY_HOLDS(describe(check("Index,P\n0,1\n1,2\n3,2\n", everySecond).errors),
                     "Line 4: sample 3 follows sample 1");
    }

    void aPathTakesAnIntervalAndAnOffset()
    {
        m_folder.write("track", "x,y\n10,20\n11,18\n");
        const auto last = [&](const QString &offset) {
            return caseWith(
                       "beam.0.path={kind = table, file = track, interval = 250 ms, x_column = "
                       "x, y_column = y, length_unit = mm}; beam.0.path.offset=" +
                           offset,
                       m_folder.path())
                .beams[0]
                .path->waypoints.at(1);
        };
        QCOMPARE(last("[10, 20]").time, 0.25);
        QCOMPARE(last("[10, 20]").position.x, 1e-3);
        QCOMPARE(last("[10, 20]").position.y, -2e-3);
        QCOMPARE(last("10").position.y, 8e-3);
    }

    void theCaseMayGiveTheOrderOfDates()
    {
        const std::string text = "01/02/2024,23:59:59,1\n02/02/2024,00:00:01,2\n";
        const QString more = "; beam.0.waveform.value_column=3";
        VERIFY_HOLDS(describe(check(text, more).errors), "Set date_order");
        VERIFY_NEAR(energyOf(check(text, more + "; beam.0.waveform.date_order=day-first")), 3,
                    1e-14);
    }

    void aLogGivesItsEnergyHoweverItWasSaved()
    {
        for (const char *text : {
                 "0,1\n1,2.5\n3,0.5\n",
                 "\uFEFFMeter 7\r\nRange;10\r\n\r\nTime;Power\r\n3;0,5\r\n0;1\r\n1;2,5\r\n",
                 "Clock\tP\n12:59:59\t1\n13:00:00\t2.5\n13:00:02\t0.5\n",
             }) {
            VERIFY_NEAR(energyOf(check(text)), 4.75, 1e-14);
            VERIFY_NEAR(energyOf(check(text, "; beam.0.waveform.scale=2")), 9.5, 1e-14);
            VERIFY_NEAR(energyOf(check(text, "; beam.0.waveform.interpolation=step")), 6, 1e-14);
            VERIFY_NEAR(energyOf(check(text, "; beam.0.start=1 s; beam.0.stop=2 s")), 2, 1e-14);
            VERIFY_NEAR(energyOf(check(text, "; beam.0.waveform.time_shift=9 s")), 1.75, 1e-14);
        }
    }

    void pulseEnergiesOfTwoChannelsAreReadAsPulses()
    {
        const std::string text =
            ";Meter:two heads\r\n;Units:J\r\n\r\n;First Pulse : 01/02/2024 at 10:00:00\r\n"
            "  Timestamp \t Channel A \t Channel B \t\r\n"
            "  1.000\t 2e-06 \t 5e-06 \t\r\n"
            "  1.020\t       \t 6e-06 \t\r\n"
            "  1.021\t 3e-06 \t       \t\r\n"
            "  1.040\t Over  \t 7e-06 \t\r\n";
        QString more = "; beam.0.waveform.value_unit=J; beam.0.waveform.value_column=Channel A";
        VERIFY_HOLDS(describe(check(text, more).errors), "energy of one pulse");
        more += "; beam.0.waveform.pulse_duration=10 ns";
        VERIFY_HOLDS(describe(check(text, more).errors), "Line 9, column 2: \"Over\"");
        const CaseCheck bounded = check(text, more + "; beam.0.waveform.over_range=4e-6");
        VERIFY_NEAR(energyOf(bounded), 9e-6, 1e-18);
        QCOMPARE(bounded.beams[0]->waveform->pulses, 3U);
        VERIFY_HOLDS(describe(bounded.warnings), "from line 9, are over");
        VERIFY_HOLDS(describe(bounded.warnings), "from line 7, are empty");
        VERIFY_NEAR(energyOf(check(text, more + "; beam.0.waveform.value_column=3")), 18e-6, 1e-18);
    }

    void doubtfulLogsAreRefusedOrWarnedOf()
    {
        const std::string plain = "0,1\n1,2\n";
        const std::vector<std::tuple<std::string, QString, const char *>> rows{
            {"0,1\n1,\n2,3\n", "", "Line 2, column 2 is empty"},
            {"t,P\n0,1\n", "", "two rows"},
            {"20,1\n21,2\n", "", "none of it falls in the run"},
            {"0,-30\n1,-20\n", "", "more than a meter's noise"},
            {"0,-0.01\n1,2\n", "", "taken as zero"},
            {"-1,1\n1,2\n", "", "before zero is left out"},
            {"t (ms),P (W)\n0,1\n1,2\n", "", "header says ms"},
            {"t (s),E (mJ)\n0,1\n1,2\n", "", "header says mJ"},
            {plain, "; beam.0.waveform.time_unit=", "time_unit: This is missing"},
            {plain, "; beam.0.waveform.value_unit=V", "not a unit of power or of energy"},
            {plain, "; beam.0.power=1 W", "exclude each other"},
            {plain, "; beam.0.pulse={duration = 1 ms, rate = 1 Hz}", "exclude each other"},
            {plain, "; run.steady=true", "A steady run"},
            {plain, "; beam.0.waveform.value_unit=J; beam.0.waveform.pulse_duration=2 s",
             "overlap"},
        };
        for (const auto &[text, more, cause] : rows) {
            const CaseCheck found = check(text, more);
            VERIFY_HOLDS(describe(found.errors) + describe(found.warnings), cause);
        }
    }

    void aGarbledFirstSampleIsNoHeader()
    {
        for (const char *text : {"O.25\n1\n2\n", "?1.5\n1\n2\n", "Over\n1\n2\n"})
            VERIFY_HOLDS(refusalOf([&] { TextTable(text).forEachRow({{"1"}}, [](auto, auto) {}); }),
                         "Line 1, column 1");
        QCOMPARE(TextTable("CH1\n1\n2\n").columnNames()[0], "CH1");
    }

    void propertiesComeFromFilesAndTravelWithTheCase()
    {
        m_folder.write(
            "data/k.csv",
            "Supplier's sheet\r\nT (°C);k;cp\r\n100;0,02;0,9\r\n50;;0,85\r\n0;0,01;0,7\r\n");
        const QString keys = "file = data/k.csv, temperature_column = T, temperature_unit = degC";
        const QString tables = "material.glass.conductivity={" + keys +
                               ", value_column = k, value_unit = \"W/(cm K)\"}; "
                               "material.glass.specific_heat={" +
                               keys + ", value_column = 3, value_unit = \"J/(g K)\"}";
        const LoadedCase loaded = loadCase(draftWith(tables), m_folder.path(), builtInLibrary());
        for (const Case &heatCase : {loaded.heatCase, loadBundle(loaded.bundle).heatCase}) {
            VERIFY_NEAR(heatCase.layers[0].material.conductivity.at(298.15), 1.25, 1e-12);
            VERIFY_NEAR(heatCase.layers[0].material.specificHeat.at(323.15), 850, 1e-9);
        }
        const auto problems = [&](const QString &change) {
            const CaseCheck found =
                checkWith(tables + "; material.glass.conductivity." + change, m_folder.path());
            return describe(found.errors) + describe(found.warnings);
        };
        VERIFY_HOLDS(problems("temperature_unit=K"), "header says °C");
        VERIFY_HOLDS(problems("value_unit=W"), "conductivity.value_unit");
        m_folder.write("data/k.csv", "T,k,cp\n0,1,1\n50,Over,1\n");
        VERIFY_HOLDS(problems("value_column=2"), "Line 3, column 2");
    }
};

BEAMHEAT_TEST(LogTest)
#include "LogTest.moc"
