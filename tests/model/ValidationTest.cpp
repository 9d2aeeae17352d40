#include "Drafts.h"

#include "text/Limits.h"

class ValidationTest : public QObject
{
    Q_OBJECT

private slots:
    void namesTheKeyAndTheMend()
    {
        const std::vector<std::array<const char *, 3>> rows{
            {"format=", "format", "format = 1"},
            {"sampel.radius=1 mm", "sampel", "Did you mean sample?"},
            {"beam.0.reflectence=0.1", "beam.0.reflectence", "Did you mean reflectance?"},
            {"beam.0.power=; beam.0.pwoer=1 W", "beam.0.pwoer", "Did you mean power?"},
            {"beam.0.emissivity=0.5", "beam.0.emissivity", "belongs in [[boundary]]"},
            {"beam.0.profile=gausian", "beam.0.profile", "Did you mean \"gaussian\"?"},
            {"beam.0.profile=image", "beam.0.image", "This is missing"},
            {"beam.0.image={file = a.png, pixel_size = 5 um}", "beam.0.image",
             "only when profile is image"},
            {"beam.0.power=", "beam.0.power", "or give pulse.energy or pulse.fluence"},
            {"beam.0.power=2", "beam.0.power", "\"2 W\""},
            {"beam.0.power=true", "beam.0.power", "must be a power"},
            {"beam.0.radius=-1 mm", "beam.0.radius", "1 nm to 100 m"},
            {"beam.0.reflectance=nan", "beam.0.reflectance", "finite"},
            {"beam.0.reflectance=55", "beam.0.reflectance", "\"55 %\""},
            {"beam.0.reflectance=0.6", "beam.0.surface_absorptance", "at most 0.4"},
            {"beam.0.position=[1 mm]", "beam.0.position", "a list of x and y"},
            {"beam.0.order=4", "beam.0.order", "only when profile is super-gaussian"},
            {"beam.0.profile=super-gaussian", "beam.0.order", "missing"},
            {"beam.0.profile=super-gaussian; beam.0.order=101", "beam.0.order", "1 to 100"},
            {"beam.0.profile=ring; beam.0.ring_radius=2 mm; beam.0.radius=[1 mm, 2 mm]",
             "beam.0.radius", "round"},
            {"beam.0.start=2 s; beam.0.stop=2 s", "beam.0.stop", "after 2 s"},
            {"beam.0.pulse={duration = 2 ms, rate = 1 kHz}", "beam.0.pulse.duration",
             "at most 1 ms"},
            {"beam.0.pulse={duration = 0.3 ms, rate = 1 kHz, shape = gaussian}",
             "beam.0.pulse.duration", "at most 250 us"},
            {"beam.0.pulse={duration = 1 ms, count = 1}", "beam.0.pulse.rate", "missing"},
            {"beam.0.pulse={duration = 1 ms, rate = 1 Hz, count = 2.5}", "beam.0.pulse.count",
             "whole"},
            {"beam.0.pulse={duration = 1 ms, rate = 1 Hz, energy = 1 J}", "beam.0.power",
             "exclude each other"},
            {"beam.0.pulse={duration = 1 fs, rate = 1 THz}; run.duration=1e6 s",
             "beam.0.pulse.rate", "average power"},
            {"beam.0.path={kind = line, period = 1 s}", "beam.0.path.to", "missing"},
            {"beam={power = 1 W}", "beam", "[[beam]]"},
            {"sample={radius = 1 cm, diameter = 2 cm}", "sample.diameter", "exclude each other"},
            {"sample.bore_radius=10 mm", "sample.bore_radius", "less than"},
            {"sample.initial_temperature=-300 degC", "sample.initial_temperature", "out of range"},
            {"layer=", "layer", "[[layer]]"},
            {"layer.0.contact_conductance=1 W/m2K", "layer.0.contact_conductance",
             "No layer follows"},
            {"layer.0.material=saphire", "layer.0.material", "Did you mean \"Sapphire\"?"},
            {"layer.0.material=glas", "layer.0.material", "Did you mean \"glass\"?"},
            {"material.glass.density=", "material.glass.density", "based_on"},
            {"material.glass.latent_heat=1 J/g", "material.glass.latent_heat", "melting_point"},
            {"material.glass.conductivity=[[1 K, 1 W/mK], [1 K, 2 W/mK]]",
             "material.glass.conductivity", "Row 2"},
            {"material.glass.based_on=other; material.other.based_on=glass",
             "material.other.based_on", "leads back"},
            {"material.glass.based_on=glass", "material.glass.based_on", "leads back"},
            {"boundary.0.faces=bore", "boundary.0.faces", "no bore"},
            {"boundary.0.convection=1e-300 W/m2K", "boundary.0.convection", "too small"},
            {"boundary.0={faces = rim, temperature = 300 K, emissivity = 1}",
             "boundary.0.emissivity", "exclude each other"},
            {"boundary.0.r=[5 mm, 11 mm]", "boundary.0.r", "between 0 m and 10 mm"},
            {"boundary.0.r=[5 mm, 4 mm]", "boundary.0.r", "empty"},
            {"boundary.0.z=[0 mm, 1 mm]", "boundary.0.z", "only the rim and bore"},
            {"boundary.0.angle=[10 deg, 10 deg]", "boundary.0.angle", "more than nothing"},
            {"boundary.0.angle=[0 deg, 400 deg]", "boundary.0.angle", "at most one turn"},
            {"run.duration=", "run.duration", "steady = true"},
            {"run.tolerance=1e-9", "run.tolerance", "1e-8 to 0.5"},
            {"run.frames=10001", "run.frames", "1 to 10000"},
            {"run.frame_times=[11 s]", "run.frame_times", "after the end"},
            {"run.time_step=1 ms", "run.time_step", "only when method is explicit"},
            {"run.steady=true; run.frames=3", "run.frames", "only when steady is false"},
            {"run.steady=true; run.method=explicit", "run.method", "steady"},
            {"run.steady=true; beam.0.stop=1 s", "beam.0.stop", "never changes"},
            {"run.steady=true; beam.0.start=1 s", "beam.0.start", "never changes"},
            {"run.steady=true; beam.0.pulse={duration = 1 ms, rate = 1 Hz, count = 3}",
             "beam.0.pulse.count", "for ever"},
            {"beam.0.path={kind = line, to = [0 mm, 0 mm], speed = 1 m/s}", "beam.0.path.to",
             "ends where"},
            {"run.steady=true; beam.0.path={kind = circle, rate = 1 Hz}", "beam.0.path",
             "never changes"},
            {"run.steady=true; sample.spin=1 Hz; beam.0.position.0=1 mm", "sample.spin",
             "no steady state"},
            {"mesh.cells=[8, 8, 4097]", "mesh.cells", "at most 4096"},
            {"mesh.cells=[1048577, 8, 8]", "mesh.cells", "1048576"},
            {"layer.1={thickness = 1 mm, material = gold}; mesh.cells=[8, 8, 1]", "mesh.cells",
             "at least 2"},
            {"mesh.radial_faces=[0 mm, 10 mm]", "mesh.axial_faces", "missing"},
            {"mesh={radial_faces = [0 mm, 9 mm], axial_faces = [0 mm, 2 mm]}", "mesh.radial_faces",
             "end at 10 mm"},
            {"mesh={radial_faces = [0 mm, 1 cm], axial_faces = [0 m, 1 mm, 1 mm, 2 mm]}",
             "mesh.axial_faces", "larger than"},
            {"layer.1={thickness = 1 mm, material = gold}; mesh={radial_faces = [0 mm, 1 cm], "
             "axial_faces = [0 m, 3 mm]}",
             "mesh.axial_faces", "a face at 2 mm"},
            {"probe.0={name = a, position = [8 mm, 8 mm, 0 mm]}", "probe.0.position",
             "outside the sample"},
            {"probe.0={name = a, position = [0 mm, 0 mm, -1 nm]}", "probe.0.position", "0 to 2 mm"},
            {"sample.bore_radius=1 mm; probe.0={name = a, position = [0 m, 0 m, 0 m]}",
             "probe.0.position", "between 1 mm and"},
            {"probe=[{name = a, position = [0 m, 0 m, 0 m]}, {name = a, position = [0 m, 0 m, 0 "
             "m]}]",
             "probe.1.name", "its own name"},
        };
        for (const auto &[overrides, path, mend] : rows) {
            const CaseCheck check = checkWith(overrides);
            QVERIFY2(!check.heatCase && check.errors.size() == 1,
                     (overrides + ('\n' + describe(check.errors))).c_str());
            QCOMPARE(check.errors[0].path, path);
            VERIFY_HOLDS(check.errors[0].message, mend);
        }
    }

    void reportsEveryProblemWithItsLine()
    {
        std::string text = replaced(plainCase, "\"10 mm\"", "10");
        text = replaced(replaced(text, "density = \"2 g/cm^3\"", ""), "\"10 s\"", "\"10 m\"");
        const CaseCheck check = checkCase(CaseDraft::fromText(text), {}, builtInLibrary());
        std::string places;
        for (const Problem &error : check.errors)
            places += error.path + ':' + std::to_string(error.line) + ' ';
        QCOMPARE(places, "sample.radius:3 material.glass.density:7 run.duration:19 ");
        QCOMPARE(check.beams[0]->power, 2.0);
        const ScratchFolder folder;
        VERIFY_HOLDS(refusalOf([&] { loadCase(folder.write("bad.toml", text)); }),
                     "bad.toml:19: run.duration: \"m\" is a unit of a length");
    }

    void aSteadyCaseNeedsAWayToLoseHeat()
    {
        const auto isSteady = [](const QString &overrides) {
            const std::string errors = describe(checkWith("run.steady=true; " + overrides).errors);
            return errors.empty()                                            ? "yes"
                   : errors.find("no way to lose heat") != std::string::npos ? "no"
                                                                             : "other";
        };
        QCOMPARE(isSteady("sample.spin=1 Hz"), "yes");
        QCOMPARE(isSteady("boundary="), "no");
        QCOMPARE(isSteady("boundary.0.convection=0 W/m2K"), "no");
        QCOMPARE(isSteady("boundary.0={faces = back, emissivity = 0.1}"), "yes");
        QCOMPARE(isSteady("boundary.1={faces = front, heat_flux = -1 W/m2}"), "no");
        const QString halves = "boundary.1={faces = front, angle = [300 deg, 120 deg]}; "
                               "boundary.2={faces = front, angle = [120 deg, 300 deg]}; ";
        QCOMPARE(isSteady(halves), "no");
        QCOMPARE(isSteady(halves + "boundary.2.angle.1=299 deg"), "yes");
        QCOMPARE(isSteady(halves + "boundary.2.r=[0 mm, 9 mm]"), "yes");
        QCOMPARE(isSteady(halves + "boundary.2.r=[0 mm, 9 mm]; boundary.0.r=[1 mm, 9 mm]"), "no");
    }

    void warnsOfWhatIsProbablyAMistake()
    {
        const std::vector<std::array<const char *, 2>> rows{
            {"beam.0.position.0=14 mm", "misses the face"},
            {"sample.bore_radius=4 mm", "misses the face"},
            {"beam.0.profile=ring; beam.0.ring_radius=20 mm", "misses the face"},
            {"beam.0.surface_absorptance=", "Nothing absorbs"},
            {"beam.0.start=10 s", "ends before"},
            {"layer.0.material=silicon; material.si.density=1 g/cc", "not the case's own \"si\""},
            {"beam.0.path={kind = circle, rate = 1 Hz}", "no size"},
            {"boundary.0.faces=front, rim; boundary.0.r=[9 mm, 10 mm]", "whole depth"},
            {"boundary.0={faces = back, ambient = 300 K}", "no effect"},
            {"boundary.0={faces = rim, convection = 9 W/(m^2 K)}; "
             "boundary.1={faces = rim, heat_flux = 1 W/m^2, angle = [300 deg, 100 deg]}; "
             "boundary.2={faces = rim, heat_flux = 1 W/m^2, angle = [90 deg, 300 deg]}",
             "cover all of this one"},
            {"boundary.0={faces = front, temperature = 300 K}", "held at a temperature"},
            {"mesh.cells=[8, 1, 8]; beam.0.position.1=1 mm", "averaged around the axis"},
        };
        for (const auto &[overrides, warning] : rows) {
            const CaseCheck check = checkWith(overrides);
            QVERIFY2(check.heatCase && check.warnings.size() == 1, overrides);
            VERIFY_HOLDS(check.warnings[0].message, warning);
        }
        QVERIFY(checkWith("boundary.0={faces = front, temperature = 300 K}; "
                          "boundary.1={faces = front, emissivity = 0.1, r = [0 mm, 9 mm]}")
                    .warnings.empty());
        QVERIFY(checkWith("beam.0.position.0=10.5 mm").warnings.empty());
        QVERIFY(checkWith("beam.0.position.0=-50 mm; beam.0.path={kind = line, to = [50 mm, 0 mm], "
                          "period = 1 s}")
                    .warnings.empty());
    }

    void countsAreLimited()
    {
        for (const auto &[list, limit] : {std::pair{"layer", limits::layers},
                                          {"beam", limits::beams},
                                          {"boundary", limits::boundaries},
                                          {"probe", limits::probes}}) {
            CaseDraft draft = draftWith("probe.0={name = a, position = [0 m, 0 m, 0 m]}");
            Value entries = Value::ofList(std::vector(limit, draft.find(list)->items[0]));
            for (std::size_t i = 0; i < limit && entries.items[i].find("name"); ++i)
                entries.items[i].set("name", Value::ofText(std::to_string(i)));
            draft.set(list, entries);
            QCOMPARE(describe(checkCase(draft, {}, builtInLibrary()).errors), "");
            draft.append(list, entries.items[0]);
            VERIFY_HOLDS(describe(checkCase(draft, {}, builtInLibrary()).errors),
                         "the limit is " + std::to_string(limit));
        }
    }

    void refusesWhatIsNoCaseFile()
    {
        const auto refusal = [](const std::string &text) {
            return refusalOf([&] { CaseDraft::fromText(text); });
        };
        VERIFY_HOLDS(refusal("format = 1\nradius = 5 mm\n"),
                     "line 2: \"radius = 5 mm\" is not valid TOML");
        VERIFY_HOLDS(refusal("[beam]\n[beam]\n"), "[[beam]]");
        VERIFY_HOLDS(refusal("title = \"20 \xB0\""), "Save the file as UTF-8");
        VERIFY_HOLDS(refusal("format = 2"), "newer Beamheat");
        VERIFY_HOLDS(refusal(std::string(limits::caseBytes + 1, ' ')), "larger than 4 MiB");
        VERIFY_HOLDS(refusal("a = " + std::string(100'000, '[')), "nested more than 16");
        VERIFY_HOLDS(refusal(QString("a.").repeated(100'000).toStdString() + "a = 1"),
                     "nested more than 16");
        VERIFY_HOLDS(refusal(QString("[[probe]]\n").repeated(20'001).toStdString()),
                     "more than 20000 keys");
        const ScratchFolder folder;
        VERIFY_HOLDS(refusalOf([&] { loadCase(folder.path()); }), "is a folder");
        VERIFY_HOLDS(refusalOf([&] { loadCase(folder.path() / "none.toml"); }),
                     "none.toml: The file cannot be opened");
        VERIFY_HOLDS(refusalOf([&] {
                         loadCase(
                             folder.write("big.toml", std::string(limits::caseBytes + 1, ' ')));
                     }),
                     "larger than 4 MiB");
    }

    void messagesHoldNoControlCharacters()
    {
        VERIFY_HOLDS(describe(checkWith("beam.0.power=\"1 \\u001B[2J\"").errors), "\\x1B[2J");
    }
};

BEAMHEAT_TEST(ValidationTest)
#include "ValidationTest.moc"
