#include "store/SignalFile.h"

#include "Signals.h"
#include "support/Process.h"
#include "support/Testing.h"
#include "text/Errors.h"

#include <QTemporaryDir>

using namespace beamheat;

class SignalFileTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Signal readText(const QByteArray &text) const
    {
        testing::writeFile(m_folder.filePath("signal.csv"), text);
        return readSignal(m_folder.filePath("signal.csv").toStdString());
    }

    QString refusalOf(const QByteArray &text) const
    {
        try {
            readText(text);
        } catch (const InputError &error) {
            return error.what();
        }
        return {};
    }

private slots:
    void bothFormatsKeepEveryBit()
    {
        Signal signal = testing::randomSignal(50);
        signal.insert(signal.end(), {{1e-300, -1.7e308}, {1, 234}});
        for (const char *name : {"signal", "signal.csv"}) {
            const std::string file = m_folder.filePath(name).toStdString();
            writeSignal(file, signal);
            QVERIFY(readSignal(file) == signal);
        }
    }

    void readsTextAsItIsSaved()
    {
        QVERIFY(readText("1.5\n-2\n") == Signal({1.5, -2}));
        QVERIFY(readText("rise (K)\r\n1.5\r\n-2") == Signal({1.5, -2}));
        for (const char *text :
             {"1.5,3\n-2,4\n", "\xEF\xBB\xBFRe;Im\r\n1,5;3\r\n-2;4\r\n",
              "Channel 1\n\nreal\timaginary\n1.5\t3\n\n-2\t4\n", "imaginary,real\n3,1.5\n4,-2\n"})
            QVERIFY2(readText(text) == Signal({{1.5, 3}, {-2, 4}}), text);
    }

    void refusesTablesThatAreNoSignal()
    {
        QVERIFY(refusalOf("Time (s),volts\n0,1\n1,2\n").contains("Time (s)"));
        QVERIFY(refusalOf("X,CH1,Start,Increment\nSequence,Volt,0,0.5\n0,1\n1,2\n")
                    .contains("Sequence"));
        QVERIFY(refusalOf("x-axis,1\nsecond,Volt\n0,1\n1,2\n").contains("second"));
        QVERIFY(refusalOf("7\n1,2\n3,4\n").contains("Line 1"));
        QVERIFY(refusalOf("0,1,2\n1,2,3\n").contains("3 columns"));
        QVERIFY(refusalOf("1,2\n3\n5,6\n").contains("line 2", Qt::CaseInsensitive));
        QVERIFY(refusalOf("1\n2\nnan\n4\n").contains("line 3", Qt::CaseInsensitive));
        QVERIFY(refusalOf("1\n2\n\n4\n").contains("Line 3 holds no sample"));
        QVERIFY(refusalOf("").contains("signal.csv"));
    }
};

BEAMHEAT_TEST(SignalFileTest)
#include "SignalFileTest.moc"
