#pragma once

#include "schema/MaterialLibrary.h"

#include <QDialog>

class QListWidget;
class QPushButton;
class QTextBrowser;

namespace beamheat {

class XyPlot;

/// The library's materials, with their properties, plots and sources.
class MaterialBrowser : public QDialog
{
    Q_OBJECT
public:
    MaterialBrowser(const MaterialLibrary &library, std::string_view selected, QWidget *parent);

    /// Not null once the dialog is accepted.
    const LibraryMaterial *chosen() const;

private:
    void filter(const QString &words);
    void showChosen();

    const MaterialLibrary &m_library;
    QListWidget *m_list;
    QTextBrowser *m_details;
    XyPlot *m_conductivity;
    XyPlot *m_specificHeat;
    QPushButton *m_accept;
};

} // namespace beamheat
