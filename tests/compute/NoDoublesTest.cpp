#include "compute/opencl/OpenClProgram.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QTemporaryDir>

/// Many GPUs have no doubles, and refuse a program with so much as one double constant.
class NoDoublesTest : public QObject
{
    Q_OBJECT

    static beamheat::testing::Finished compileWithoutDoubles(const std::string &program)
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("program.cl");
        beamheat::testing::writeFile(file, QByteArray::fromStdString(program));
        return beamheat::testing::runProgram(
            "clang", {"-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-Xclang",
                      "-cl-ext=-cl_khr_fp64", "-Werror", "-emit-llvm", "-S", "-o", "-", file});
    }

private slots:
    void singlePrecisionKernelsCompile()
    {
        for (const bool wide : {false, true}) {
            const auto built =
                compileWithoutDoubles(beamheat::openClProgram(beamheat::Precision::Single, wide));
            QVERIFY2(built.status == 0, qPrintable(built.err));
            QVERIFY(built.out.contains("@eliminateRings"));
            QVERIFY(!built.out.contains("double"));
        }
    }

    void aStrayDoubleIsCaught()
    {
        const auto stray =
            compileWithoutDoubles(beamheat::openClProgram(beamheat::Precision::Single, true) +
                                  "KERNEL(stray, Output x) { x[0] *= 3.14159; }\n");
        QCOMPARE(stray.status, 1);
        QVERIFY2(stray.err.contains("cl_khr_fp64"), qPrintable(stray.err));
    }
};

BEAMHEAT_TEST(NoDoublesTest)
#include "NoDoublesTest.moc"
