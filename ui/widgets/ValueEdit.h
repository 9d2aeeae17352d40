#pragma once

#include "text/Units.h"

#include <QLineEdit>
#include <QTimer>

#include <optional>

namespace beamheat {

/// A line for a value that lives in a document. It offers its text when typing pauses, and gives it
/// on Enter or on leaving. Up and Down step the last digit; Escape takes the typing back.
class ValueEdit : public QLineEdit
{
    Q_OBJECT
public:
    /// With `needsUnit`, a bare number takes the unit that the line last showed.
    explicit ValueEdit(bool needsUnit = false, QWidget *parent = nullptr);

    /// The document's value. It does not disturb typing unless it has changed.
    void setValue(const QString &value);
    /// The unit for a bare number while the line has shown none of its own.
    void setSpareUnit(const QString &unit) { m_spareUnit = unit; }
    /// Keeps a unit of any other kind from being taken up by bare numbers.
    void setDimension(Dimension dimension) { m_dimension = dimension; }
    QString input() const;
    void commit();

    /// Commits the line that has the focus, before a command that reads the document.
    static void commitFocused();

    QSize sizeHint() const override { return minimumSizeHint(); }

signals:
    void entered(bool isFinal);

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    void offer();
    void showValue();

    bool m_needsUnit;
    std::optional<Dimension> m_dimension;
    QString m_value;
    QString m_unit;
    QString m_spareUnit;
    bool m_isTyping = false;
    bool m_isEntering = false;
    QTimer m_pause;
};

} // namespace beamheat
