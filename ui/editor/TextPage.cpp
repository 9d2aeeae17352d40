#include "editor/TextPage.h"

#include "jobs/Files.h"
#include "text/Errors.h"
#include "widgets/Widgets.h"

#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QVBoxLayout>

namespace beamheat {

TextPage::TextPage(CaseDocument *document)
    : CasePage(document), m_text(new QPlainTextEdit), m_problems(wrappedLabel({}, "error"))
{
    m_text->setObjectName("case text");
    m_text->setAccessibleName(tr("The case file"));
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setTabChangesFocus(true);
    m_problems->setObjectName("text problems");
    QVBoxLayout *column = scrollingColumn(this);
    column->addWidget(m_text, 1);
    column->addWidget(m_problems);
    m_pause.setSingleShot(true);
    m_pause.setInterval(600);
    connect(&m_pause, &QTimer::timeout, this, &TextPage::commit);
    connect(m_text, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(document, &CaseDocument::replaced, this, [this] {
        m_shown.clear();
        m_text->document()->setModified(false);
    });
}

void TextPage::reveal(const Problem &problem)
{
    m_text->setFocus();
    if (problem.line > 0)
        m_text->setTextCursor(QTextCursor(m_text->document()->findBlockByNumber(problem.line - 1)));
}

QString TextPage::commit()
{
    m_pause.stop();
    if (!m_text->document()->isModified() || m_shown != m_document->draft().toText())
        return {};
    try {
        const CaseDraft typed = CaseDraft::fromText(m_text->toPlainText().toStdString());
        m_shown = typed.toText();
        m_text->document()->setModified(false);
        m_document->edit(tr("Text"), [&](CaseDraft &draft) { draft = typed; }, m_gesture);
        listProblems();
        return {};
    } catch (const InputError &error) {
        showIfAny(m_problems, error.what());
        return error.what();
    }
}

void TextPage::refresh()
{
    if (const std::string text = m_document->draft().toText(); text != m_shown) {
        m_shown = text;
        m_gesture = m_document->newGesture();
        m_text->setPlainText(textOf(text));
    }
    listProblems();
}

void TextPage::listProblems()
{
    constexpr std::size_t most = 5;
    std::vector<Problem> errors = m_document->check().errors;
    errors.resize(std::min(errors.size(), most));
    showIfAny(m_problems, textOf(describe(errors)).trimmed());
}

} // namespace beamheat
