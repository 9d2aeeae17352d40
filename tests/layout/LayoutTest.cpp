#include "support/Process.h"
#include "support/Testing.h"

#include <QDir>
#include <QTemporaryDir>

using namespace beamheat::testing;

class LayoutTest : public QObject
{
    Q_OBJECT

private slots:
    void refusesWhatTheLayoutForbids_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("refusal");
        QTest::newRow("down") << "solver/heat/accuracy/B.cpp" << "\"heat/time/A.h\"" << "";
        QTest::newRow("up") << "solver/heat/time/B.cpp" << "\"heat/accuracy/A.h\""
                            << "may not include solver/heat/accuracy";
        QTest::newRow("to the entry")
            << "solver/heat/time/B.cpp" << "\"heat/A.h\"" << "may not include solver/heat";
        QTest::newRow("among widgets")
            << "ui/widgets/B.cpp" << "\"editor/A.h\"" << "may not include ui/editor";
        QTest::newRow("the solver in the window")
            << "ui/editor/B.cpp" << "\"heat/A.h\"" << "as a process";
        QTest::newRow("an old path") << "ui/editor/B.cpp" << "\"model/Units.h\"" << "no header";
        QTest::newRow("Qt in the solver") << "solver/cli/B.cpp" << "<QString>" << "may not use";
        QTest::newRow("not portable") << "app/jobs/B.cpp" << "<unistd.h>" << "not portable";
        QTest::newRow("in its place") << "solver/platform/B.cpp" << "<unistd.h>" << "";
        QTest::newRow("a new folder") << "solver/new/B.cpp" << "<vector>" << "not in the layout";
    }

    void refusesWhatTheLayoutForbids()
    {
        QFETCH(QString, file);
        QFETCH(QString, header);
        QFETCH(QString, refusal);
        const QTemporaryDir tree;
        const auto write = [&](const QString &name, const QString &text) {
            QDir().mkpath(QFileInfo(tree.filePath(name)).path());
            writeFile(tree.filePath(name), text.toUtf8());
        };
        for (const QString folder :
             {"solver/heat", "solver/heat/time", "solver/heat/accuracy", "ui/editor", "app/jobs"})
            write(folder + "/A.h", "#pragma once\n");
        write(file, "#include " + header + '\n');
        const Finished check = runProgram(sourcePath(".ci/layout"), {tree.path()});
        QCOMPARE(check.status == 0, refusal.isEmpty());
        QVERIFY2(check.out.contains(refusal), qPrintable(check.out + check.err));
    }
};

BEAMHEAT_TEST(LayoutTest)
#include "LayoutTest.moc"
