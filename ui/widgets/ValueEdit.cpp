#include "widgets/ValueEdit.h"

#include "document/CaseEdits.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace beamheat {

ValueEdit::ValueEdit(bool needsUnit, QWidget *parent) : QLineEdit(parent), m_needsUnit(needsUnit)
{
    setMaxLength(1 << 22);
    setAcceptDrops(false); // A dropped file is for the window to open.
    m_pause.setSingleShot(true);
    m_pause.setInterval(450);
    connect(&m_pause, &QTimer::timeout, this, &ValueEdit::offer);
    connect(this, &QLineEdit::textEdited, this, [this] {
        m_isTyping = true;
        m_pause.start();
    });
}

void ValueEdit::setValue(const QString &value)
{
    const bool hasChanged = std::exchange(m_value, value) != value;
    if (!m_isEntering && (hasChanged || !m_isTyping))
        showValue();
}

QString ValueEdit::input() const
{
    QString typed = text().trimmed();
    const TypedQuantity quantity = splitQuantity(typed);
    if (!m_needsUnit || !m_isTyping || quantity.number.isEmpty() || !quantity.unit.isEmpty())
        return typed;
    const TypedQuantity hint = splitQuantity(placeholderText());
    if (!m_unit.isEmpty())
        return typed + m_unit;
    return typed + (hint.number.isEmpty() ? m_spareUnit : hint.unit);
}

void ValueEdit::commit()
{
    if (!m_isTyping)
        return;
    {
        const QScopedValueRollback entering(m_isEntering, true);
        emit entered(true);
    }
    showValue();
}

void ValueEdit::commitFocused()
{
    if (auto *edit = qobject_cast<ValueEdit *>(QApplication::focusWidget()))
        edit->commit();
}

void ValueEdit::offer()
{
    const QScopedValueRollback entering(m_isEntering, true);
    if (!text().trimmed().isEmpty())
        emit entered(false);
}

void ValueEdit::showValue()
{
    m_pause.stop();
    m_isTyping = false;
    const TypedQuantity quantity = splitQuantity(m_value);
    if (quantity.number.isEmpty() || quantity.unit.isEmpty())
        m_unit.clear();
    else if (quantity.unit !=
                 m_unit && // Every edit comes here for every line, and parsing is slow.
             (!m_dimension || isUnitOf(quantity.unit.toStdString(), *m_dimension)))
        m_unit = quantity.unit;
    if (text() == m_value)
        return;
    setText(m_value);
    if (!hasFocus())
        setCursorPosition(0);
}

bool ValueEdit::event(QEvent *event)
{
    // Undo and redo are the document's, of which the typing so far becomes a step.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            commit();
            return false;
        }
    }
    return QLineEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        commit();
        selectAll();
    } else if (key == Qt::Key_Escape && m_isTyping) {
        showValue();
    } else if ((key == Qt::Key_Up || key == Qt::Key_Down) && !isReadOnly()) {
        const QString from = text().isEmpty() ? placeholderText() : text();
        if (splitQuantity(from).number.isEmpty())
            return;
        setText(stepQuantity(from, key == Qt::Key_Up ? 1 : -1));
        m_isTyping = true;
        offer();
    } else if (!event->matches(QKeySequence::Undo) && !event->matches(QKeySequence::Redo)) {
        QLineEdit::keyPressEvent(event);
    }
}

void ValueEdit::focusOutEvent(QFocusEvent *event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() == Qt::PopupFocusReason)
        return;
    commit();
    setCursorPosition(0);
}

} // namespace beamheat
