#include "Drafts.h"

#include "measured/TextTable.h"
#include "schema/Fields.h"

#include <random>

class DraftTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsUnitsOrderAndComments()
    {
        const std::string text = "# Heading\nformat = 1\ntitle = \"No # comment\"\n\n"
                                 "[sample]  # the disc\nspin = \"3 rpm\"\n# Measured.\ndiameter = "
                                 "\"2 inch\"  # nominal\n\n"
                                 "# Ours\n[material.\"Ti-6.5Al\"]\ndensity = \"4.4 g/cm³\"\n\n"
                                 "[[beam]]\npulse = { rate = \"1 kHz\", duration = \"10 ns\" }\n\n"
                                 "# Second\n[[beam]]\nreflectance = 0.5\n\n# The end\n";
        const std::string untidy = replaced(text, " = ", "=");
        CaseDraft draft = CaseDraft::fromText(untidy);
        QCOMPARE(draft.toText(), untidy);
        QCOMPARE(draft.input(childPath("material", "Ti-6.5Al") + ".density"), "4.4 g/cm³");
        draft.setInput("sample.diameter", "3 inch");
        QCOMPARE(draft.toText(), replaced(text, "2 inch", "3 inch"));
        draft.setInput("sample.diameter", "2 inch");
        QCOMPARE(draft.toText(), untidy);
    }

    void savesATableThatHoldsOnlyTables()
    {
        const CaseDraft draft = draftWith("run={inner = {a = 1}}; beam.0={pulse = {count = 1}}");
        QVERIFY(CaseDraft::fromText(draft.toText()) == draft);
    }

    void editsLists()
    {
        const CaseDraft original = draftWith("");
        CaseDraft draft = original;
        QCOMPARE(draft.append("probe"), "probe.0");
        draft.setInput("probe.0.name", "first");
        draft.setInput(draft.append("probe") + ".name", "second");
        draft.setInput(draft.append("probe") + ".name", "third");
        draft.move("probe", 0, 2);
        QCOMPARE(draft.input("probe.0.name") + draft.input("probe.2.name"), "secondfirst");
        QVERIFY(draft != original);
        QCOMPARE(original.count("probe"), 0U);
        for (int i = 0; i < 3; ++i)
            draft.remove("probe.0");
        QVERIFY(draft == original);
    }

    void readsOverridesWithOrWithoutQuotes()
    {
        QVERIFY(draftWith("beam.0.power=3 W") == draftWith("beam.0.power = \"3 W\""));
        QVERIFY(draftWith("beam.0.position=[6 mm,0 mm]") == draftWith("beam.0.position.0=6 mm"));
        const Case read = caseWith("run.tolerance=1e-4; mesh.cells=[48,192,24]; title=2024; "
                                   "layer.0.material=304; beam.0.diameter=5 mm");
        QCOMPARE(read.run.tolerance, 1e-4);
        QVERIFY((read.mesh->cells == std::array{48, 192, 24}));
        QCOMPARE(read.title, "2024");
        QCOMPARE(read.layers[0].material.name, "304");
        QCOMPARE(read.beams[0].radius.x, 2.5e-3);
        QCOMPARE(caseWith("title=a=b # c").title, "a=b # c");
        QVERIFY(!caseWith("mesh.cells=[4,4,4]; mesh.cells=").mesh);
    }

    void aBadOverrideChangesNothing()
    {
        const std::vector<std::array<const char *, 2>> rows{
            {"beam.0.power", "KEY=VALUE"},          {"=1", "KEY=VALUE"},
            {"beam..power=1 W", "not a key"},       {"beam.power=1 W", "as in beam.0"},
            {"beam.2.power=1 W", "no entry \"2\""}, {"probe.3.name=a", "no entry \"3\""},
            {"beam.0.power.x=1", "single value"},   {"beam.0.powr=", "does not have"},
        };
        for (const auto &row : rows) {
            CaseDraft draft = draftWith("");
            VERIFY_HOLDS(refusalOf([&] { draft.applyOverride(row[0]); }), row[1]);
            QVERIFY(draft == draftWith(""));
        }
    }

    void knowsWhichFieldsApply()
    {
        CaseDraft draft = draftWith("beam.0.profile=Super Gaussian; beam.0.order=4");
        QVERIFY(fieldApplies(draft, "beam.0.order"));
        QVERIFY(!fieldApplies(draft, "beam.0.ring_radius"));
        QVERIFY(!fieldApplies(draft, "beam.0.path.period"));
        draft.setInput("beam.0.profile", "ring");
        draft.removeInapplicable();
        QVERIFY(!draft.find("beam.0.order"));
        QCOMPARE(fieldAt("beam.3.pulse.rate"), findField("beam.pulse", "rate"));
        QCOMPARE(fieldAt("probe.0.position.2"), findField("probe", "position"));
        QVERIFY(!fieldAt("beam.0"));
        QVERIFY((rivalPaths("beam.1.pulse.energy") ==
                 std::vector<std::string>{"beam.1.power", "beam.1.pulse.fluence"}));
        QVERIFY(rivalPaths("boundary.0.convection") ==
                std::vector<std::string>{"boundary.0.temperature"});
    }

    /// Whatever parses survives saving, and is either a case or has problems to show.
    void survivesSlipsOfTheKeyboard()
    {
        const std::string clean =
            readFile(BEAMHEAT_SOURCE_DIR "/resources/examples/spinning-wafer.toml", 1 << 20);
        constexpr std::string_view keys = "[]{}\"'#=,.\n\\ -+e019";
        std::mt19937 random(7);
        int parsed = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            std::string text = clean;
            const std::size_t at = random() % text.size();
            const std::size_t removed = random() % 3;
            text.replace(at, removed, 1, keys[random() % keys.size()]);
            std::optional<CaseDraft> draft;
            refusalOf([&] { draft = CaseDraft::fromText(text); });
            if (!draft)
                continue;
            ++parsed;
            draft->set("title", Value::ofText("a \"b\"\n\\"));
            QVERIFY2(CaseDraft::fromText(draft->toText()) == *draft, text.c_str());
            const CaseCheck check = checkCase(*draft, {}, builtInLibrary());
            QCOMPARE(check.heatCase.has_value(), check.errors.empty());
        }
        QVERIFY(parsed > 300);
    }
};

BEAMHEAT_TEST(DraftTest)
#include "DraftTest.moc"
