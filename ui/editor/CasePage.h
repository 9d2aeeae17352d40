#pragma once

#include "document/CaseDocument.h"

#include <QScrollArea>

namespace beamheat {

/// A page of the case editor. It follows the document only while it can be seen.
class CasePage : public QScrollArea
{
    Q_OBJECT
public:
    explicit CasePage(CaseDocument *document);

    /// Whether a problem at `path` is shown on this page.
    virtual bool holds(const std::string &path) const = 0;
    /// Puts the cursor where the problem can be mended.
    virtual void reveal(const Problem &problem) = 0;

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent *event) override;

    CaseDocument *m_document;
};

} // namespace beamheat
