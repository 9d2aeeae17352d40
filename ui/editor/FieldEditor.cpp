#include "editor/FieldEditor.h"

#include "document/CaseEdits.h"
#include "jobs/Files.h"
#include "text/Limits.h"
#include "widgets/ValueEdit.h"
#include "widgets/Widgets.h"

#include <QHBoxLayout>

namespace beamheat {

FieldEditor::FieldEditor(CaseDocument *document, const Field &field, std::string path)
    : m_document(document), m_field(field), m_path(std::move(path)),
      m_layout(new QHBoxLayout(this)), m_gesture(document->newGesture())
{
    setObjectName(textOf(m_path));
    setToolTip(fieldToolTip(field));
    m_layout->setContentsMargins({});
    m_layout->setSpacing(4);
}

ValueEdit *FieldEditor::addLine(const CaseDocument::Change &apply)
{
    const bool needsUnit =
        m_field.dimension != Dimension::Number && m_field.kind != FieldKind::Unit;
    auto *line = new ValueEdit(needsUnit);
    line->setDimension(m_field.dimension);
    if (m_field.dimension == Dimension::Angle)
        line->setSpareUnit(" deg");
    addWidget(line, 1);
    connect(line, &ValueEdit::entered, this, [this, apply](bool isFinal) {
        // Half-typed text is not worth an error.
        if (isFinal || m_document->accepts(apply, m_path))
            change(apply, m_gesture);
        if (isFinal)
            m_gesture = m_document->newGesture();
    });
    return line;
}

void FieldEditor::addWidget(QWidget *widget, int stretch)
{
    if (m_layout->isEmpty())
        setFocusProxy(widget);
    if (widget->accessibleName().isEmpty())
        widget->setAccessibleName(fieldText(m_field.label));
    m_layout->addWidget(widget, stretch);
}

void FieldEditor::change(const CaseDocument::Change &apply, int gesture)
{
    m_document->edit(fieldText(m_field.label), apply, gesture);
}

void FieldEditor::setInput(const QString &input)
{
    change([&](CaseDraft &draft) { setField(draft, m_path, input.toStdString()); });
}

std::optional<Value> FieldEditor::fallback() const
{
    if (m_field.table == "material")
        if (const Value *inherited =
                materialProperty(*m_document, splitPath(m_path).at(1), m_field.key))
            return *inherited;
    if (m_field.defaultValue.empty())
        return std::nullopt;
    return Value::fromInput(m_field.defaultValue);
}

QString FieldEditor::placeholder() const
{
    if (const std::optional<Value> absent = fallback())
        return absent->type == Value::Type::List
                   ? tr("table of %1").arg(absent->items.size())
                   : textOf(absent->type == Value::Type::Real ? m_field.defaultValue
                                                              : absent->toInput());
    if (m_field.required)
        return tr("such as %1").arg(textOf(m_field.example));
    return m_field.whenAbsent.empty() ? tr("none") : fieldText(m_field.whenAbsent);
}

const Value *materialProperty(const CaseDocument &document, std::string_view material,
                              std::string_view key)
{
    const Value *materials = document.draft().find("material");
    const Value *previous = nullptr;
    for (std::size_t step = 0; step <= limits::materials; ++step) { // The chain may be a loop.
        const Value *own = materials ? materials->find(material) : nullptr;
        if (!own || own == previous) {
            const LibraryMaterial *listed = document.library().find(material);
            return listed ? listed->properties.find(key) : nullptr;
        }
        const Value *base = own->find("based_on");
        if (own->find(key) || !base)
            return own->find(key);
        previous = own;
        material = base->text;
    }
    return nullptr;
}

} // namespace beamheat
