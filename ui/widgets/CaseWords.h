#pragma once

#include <QString>

// The solver speaks of the case file. These say the same of the forms.
namespace beamheat {

struct Field;

/// Words of the field table, in the user's language.
QString fieldText(std::string_view text);
QString fieldToolTip(const Field &field);

/// Entries as the forms name them: beam.0.position becomes "Beam 1, position".
QString withEntryNames(const QString &message);

/// Advice on what to type in a field, in place of what line to add to the file.
QString withoutFileSyntax(QString message);

} // namespace beamheat
