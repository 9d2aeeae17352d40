#pragma once

#include "widgets/Icons.h"

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;
class QPushButton;
class QStackedWidget;

namespace beamheat {

class CaseDocument;
class CasePage;
class TextPage;

/// The whole case, in pages of forms and as text.
class CaseEditor : public QWidget
{
    Q_OBJECT
public:
    explicit CaseEditor(CaseDocument *document, QWidget *parent = nullptr);

    /// One for each page, with its shortcut.
    QList<QAction *> pageActions() const { return m_actions; }

    /// Goes to the first error.
    void revealProblem();
    /// Puts what is being typed into the document. If it cannot, says why and returns false.
    bool commit();

    QSize sizeHint() const override;

signals:
    void wanted(); ///< Its dock should come to the front.

private:
    void addPage(Symbol symbol, const QString &title, CasePage *page);
    void showPage(int index);
    int pageOf(const std::string &path) const;
    void flagProblems();

    CaseDocument *m_document;
    QHBoxLayout *m_tabs;
    QButtonGroup *m_buttons;
    QStackedWidget *m_stack;
    QPushButton *m_problems;
    TextPage *m_text;
    QList<CasePage *> m_pages;
    QList<Symbol> m_symbols;
    QList<QAction *> m_actions;
};

} // namespace beamheat
