#pragma once

#include "editor/CasePage.h"

#include <QTimer>

class QLabel;
class QPlainTextEdit;

namespace beamheat {

/// The case file itself. Text that is TOML goes into the document when typing pauses.
class TextPage : public CasePage
{
    Q_OBJECT
public:
    explicit TextPage(CaseDocument *document);

    bool holds(const std::string &) const override { return true; }
    void reveal(const Problem &problem) override;

    /// Returns why the text cannot be taken, or nothing once it is in the document.
    QString commit();

protected:
    void refresh() override;

private:
    void listProblems();

    QPlainTextEdit *m_text;
    QLabel *m_problems;
    QTimer m_pause;
    std::string m_shown; ///< The document's text, when the two last agreed.
    int m_gesture = 0;
};

} // namespace beamheat
