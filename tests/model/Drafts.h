#pragma once

#include "schema/CaseBundle.h"
#include "schema/CaseCheck.h"
#include "support/Testing.h"
#include "text/Errors.h"
#include "text/Text.h"

#include <QTemporaryDir>

#include <fstream>
#include <numbers>

using namespace beamheat;

constexpr double pi = std::numbers::pi;

/// Fails unless the text holds `part`, and shows the text.
#define VERIFY_HOLDS(text, part)                                                                   \
    do {                                                                                           \
        const std::string whole = (text);                                                          \
        QVERIFY2(whole.find(part) != std::string::npos, ("got: " + whole).c_str());                \
    } while (false)

inline constexpr std::string_view plainCase = R"toml(format = 1
[sample]
radius = "10 mm"
[[layer]]
thickness = "2 mm"
material = "glass"
[material.glass]
conductivity = "1.5 W/(m K)"
density = "2 g/cm^3"
specific_heat = "800 J/(kg K)"
[[beam]]
power = "2 W"
radius = "1 mm"
surface_absorptance = 0.5
[[boundary]]
faces = ["front"]
convection = "10 W/(m^2 K)"
[run]
duration = "10 s"
)toml";

/// The plain case with overrides, which are separated by "; ".
inline CaseDraft draftWith(const QString &overrides)
{
    CaseDraft draft = CaseDraft::fromText(plainCase);
    for (const QString &assignment : overrides.split("; ", Qt::SkipEmptyParts))
        draft.applyOverride(assignment.toStdString());
    return draft;
}

inline const MaterialLibrary &builtInLibrary()
{
    static const MaterialLibrary library;
    return library;
}

inline CaseCheck checkWith(const QString &overrides, const std::filesystem::path &folder = {})
{
    return checkCase(draftWith(overrides), folder, builtInLibrary());
}

/// Throws if it is invalid, which fails the test with the messages.
inline Case caseWith(const QString &overrides, const std::filesystem::path &folder = {})
{
    return loadCase(draftWith(overrides), folder, builtInLibrary()).heatCase;
}

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusalOf(Action action)
{
    try {
        action();
    } catch (const InputError &error) {
        return error.what();
    }
    return "(nothing was refused)";
}

class ScratchFolder
{
public:
    std::filesystem::path path() const { return m_folder.path().toStdString(); }

    std::filesystem::path write(const std::string &name, std::string_view bytes) const
    {
        std::filesystem::path file = path() / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

private:
    QTemporaryDir m_folder;
};
