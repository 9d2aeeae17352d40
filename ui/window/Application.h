#pragma once

#include <QApplication>
#include <QPointer>

class QMessageBox;

namespace beamheat {

/// Qt gives the C library the user's locale, in which other libraries would read and write numbers
/// with a decimal comma. Call this after making any application object.
void useDecimalPoint();

/// The last resort for an exception that nothing else catches. Unsaved changes are copied for
/// recovery and the cause is shown. After one from a slot or an event handler the application goes
/// on; after one that ends a thread it exits with status 1.
class Application : public QApplication
{
    Q_OBJECT
public:
    Application(int &argc, char **argv);
    ~Application() override;

    bool notify(QObject *receiver, QEvent *event) override;

    /// Reports the exception that is being handled, waits for the user to read it, and exits.
    [[noreturn]] static void endAfterException();

private:
    void showSurvivedFailure(const QString &cause);

    std::terminate_handler m_usualHandler;
    QPointer<QMessageBox> m_box;
};

} // namespace beamheat
