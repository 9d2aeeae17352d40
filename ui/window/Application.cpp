#include "window/Application.h"

#include "text/Text.h"
#include "window/MainWindow.h"

#include <QException>
#include <QMessageBox>
#include <QSemaphore>
#include <QThread>

#include <clocale>
#include <cstdio>

namespace beamheat {
namespace {

QString causeOfException(const std::exception_ptr &exception)
{
    try {
        if (exception)
            std::rethrow_exception(exception);
    } catch (const QUnhandledException &wrapper) { // From a QFuture's thread.
        return causeOfException(wrapper.exception());
    } catch (const std::bad_alloc &) {
        return Application::tr("There is not enough memory.");
    } catch (const std::exception &error) {
        return QString::fromUtf8(error.what());
    } catch (...) {
        return Application::tr("A library failed without giving a cause.");
    }
    return Application::tr("The cause is not known.");
}

/// Of the exception that is being handled.
QString printCause()
{
    QString cause = causeOfException(std::current_exception());
    std::fprintf(stderr, "beamheat: error: %s\n", printable(cause.toStdString()).c_str());
    return cause;
}

/// False when some could not be written.
bool copyUnsavedChanges()
{
    bool copied = true;
    for (QWidget *widget : QApplication::topLevelWidgets()) {
        if (auto *window = qobject_cast<MainWindow *>(widget))
            copied &= window->session().recovery.writeCopy();
    }
    return copied;
}

QMessageBox *makeFailureBox(const QString &what, const QString &cause)
{
    auto *box = new QMessageBox(QMessageBox::Critical, Application::tr("Beamheat"),
                                what + "\n\n" + cause, QMessageBox::Ok);
    box->setObjectName("failure");
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

/// Without destructors: they would remove the copy of unsaved changes.
[[noreturn]] void showFailureAndExit(const QString &cause)
{
    const QString what = copyUnsavedChanges()
                             ? Application::tr("Beamheat cannot go on. Any unsaved changes will "
                                               "be offered back when it next starts.")
                             : Application::tr("Beamheat cannot go on.");
    makeFailureBox(what, cause)->exec();
    std::_Exit(1);
}

} // namespace

void useDecimalPoint()
{
    std::setlocale(LC_NUMERIC, "C");
}

Application::Application(int &argc, char **argv)
    : QApplication(argc, argv), m_usualHandler(std::set_terminate(endAfterException))
{
    useDecimalPoint();
}

Application::~Application()
{
    std::set_terminate(m_usualHandler);
}

bool Application::notify(QObject *receiver, QEvent *event)
{
    try {
        return QApplication::notify(receiver, event);
    } catch (...) {
        // Later, and on the main thread: this may be another, or the middle of a painting.
        QMetaObject::invokeMethod(
            this, [this, cause = printCause()] { showSurvivedFailure(cause); },
            Qt::QueuedConnection);
        return true;
    }
}

void Application::showSurvivedFailure(const QString &cause)
{
    copyUnsavedChanges();
    // One box, and not a modal one, so that a failure that repeats does not keep the user from
    // saving.
    if (m_box)
        return;
    m_box = makeFailureBox(tr("Something failed unexpectedly. Save your work, and start Beamheat "
                              "again."),
                           cause);
    m_box->setWindowModality(Qt::NonModal);
    m_box->show();
}

void Application::endAfterException()
{
    const QString cause = printCause();
    std::set_terminate([] { std::_Exit(1); });
    if (QThread::currentThread() == instance()->thread())
        showFailureAndExit(cause);

    QSemaphore taken;
    QMetaObject::invokeMethod(instance(), [&] {
        taken.release();
        showFailureAndExit(cause);
    });
    // The main thread may be waiting for this one, and then never takes the call.
    constexpr int longestWaitMilliseconds = 10'000;
    if (taken.tryAcquire(1, longestWaitMilliseconds))
        taken.acquire(); // Until it ends the process.
    std::_Exit(1);
}

} // namespace beamheat
