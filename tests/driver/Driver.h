#pragma once

#include "window/MainWindow.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <deque>

/// QTRY_VERIFY and QTRY_COMPARE, whose own five seconds are too few on a busy machine.
#define AWAIT(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, beamheat::testing::Driver::patience)
#define AWAIT_EQUAL(actual, expected)                                                              \
    QTRY_COMPARE_WITH_TIMEOUT(actual, expected, beamheat::testing::Driver::patience)

class QLineEdit;

namespace beamheat {
class ResultModel;
class SceneView;
} // namespace beamheat

namespace beamheat::testing {

/// Works the real window by mouse and keyboard, with settings and jobs in a folder of its own.
/// What it cannot find or do, it throws.
class Driver
{
public:
    static constexpr int patience = 300'000; ///< Milliseconds before a wait counts as a hang.

    /// `prepare` may change the places, and fill them, before the window is made.
    explicit Driver(const std::function<void(Places &)> &prepare = {});
    ~Driver();

    /// Ends the application without a question, and starts it again.
    void restart();

    MainWindow &window() const { return *m_window; }
    Session &session() const { return m_window->session(); }
    SceneView &scene() const;
    ResultModel &results() const;
    const Places &places() const { return m_places; }
    QString path(const QString &name) const { return m_folder.filePath(name); }

    /// Opens a copy of an example as a file, with KEY=VALUE changes, and returns its path.
    QString open(const QString &example, const QStringList &changes = {});
    void setLive(bool live) const;

    template <class Widget = QWidget>
    Widget *find(const QString &name) const
    {
        return &dynamic_cast<Widget &>(*findObject(name));
    }
    QLineEdit *line(const QString &key, int part = 0) const;
    QString text(const QString &name) const;  ///< Of a label, or all the labels that it holds.
    QString beside(const QString &key) const; ///< The text in the key's row of the form.
    QString input(const QString &key) const;  ///< What the document holds.

    void page(const QString &title) const;
    void click(const QString &name) const;
    static void click(QWidget *widget);
    void press(const QKeySequence &keys) const;
    void trigger(const QString &action) const;
    void type(const QString &key, const QString &text, int part = 0) const; ///< And Enter.
    /// The first item of a combo box that begins with `text`.
    void choose(const QString &name, const QString &text) const;

    /// What to do with each next dialog, in turn, once it has the keyboard. Any other is closed,
    /// and its text kept.
    void onDialog(const std::function<void(QDialog *)> &answer);
    void answer(QMessageBox::StandardButton button);
    void answerWithFile(const QString &file);
    QString takeMessage(); ///< Waits for the text of such another dialog.

    static void waitFor(const std::function<bool()> &condition, const char *what);
    /// Until the open case's final result is on screen.
    const Summary &settle() const;

private:
    void launch();
    void serveDialog();
    QObject *findObject(const QString &name) const;
    void activate() const;

    QTemporaryDir m_folder;
    Places m_places;
    std::unique_ptr<MainWindow> m_window;
    std::deque<std::function<void(QDialog *)>> m_answers;
    QStringList m_messages;
    QTimer m_dialogWatch;
};

} // namespace beamheat::testing
