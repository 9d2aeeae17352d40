#include "editor/CasePage.h"

namespace beamheat {

CasePage::CasePage(CaseDocument *document) : m_document(document)
{
    connect(document, &CaseDocument::changed, this, [this] {
        if (isVisible())
            refresh();
    });
}

void CasePage::showEvent(QShowEvent *event)
{
    refresh();
    QScrollArea::showEvent(event);
}

} // namespace beamheat
