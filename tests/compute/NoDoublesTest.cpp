#include "compute/opencl/OpenClProgram.h"
#include "support/Process.h"
#include "support/Testing.h"

#include <QTemporaryDir>

/// Many GPUs have no doubles, and refuse a program with so much as one double constant. Nor need
/// they know any extension of the language.
class NoDoublesTest : public QObject
{
    Q_OBJECT

    static beamheat::testing::Finished compile(const std::string &program,
                                               const QStringList &options)
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("program.cl");
        beamheat::testing::writeFile(file, QByteArray::fromStdString(program));
        return beamheat::testing::runProgram(
            "clang", options + QStringList{"-x", "cl", "-cl-std=CL1.2", "-pedantic", "-Werror",
                                           "-S", "-o", "-", file});
    }

    static beamheat::testing::Finished compileWithoutDoubles(const std::string &program)
    {
        return compile(program,
                       {"--target=spir64", "-Xclang", "-cl-ext=-cl_khr_fp64", "-emit-llvm"});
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

    /// An array that is not in registers gets a "depot" in the slowest memory.
    void kernelsForNvidiaKeepToRegisters()
    {
        const std::string program = beamheat::openClProgram(beamheat::Precision::Double, true);
        const QStringList options{"--target=nvptx64-nvidia-nvcl", "-O3"};
        const auto built = compile(program, options);
        QVERIFY2(built.status == 0, qPrintable(built.err));
        QVERIFY(built.out.contains(".entry multiplyInBlocks"));
        QVERIFY(!built.out.contains("__local_depot"));
        QVERIFY(compile("kernel void spills(global int *x) { int a[64];"
                        "for (int n = 0; n < 64; ++n) a[n] = x[n]; x[0] = a[x[64]]; }\n",
                        options)
                    .out.contains("__local_depot"));
    }

    void aStrayDoubleIsCaught()
    {
        const auto stray =
            compileWithoutDoubles(beamheat::openClProgram(beamheat::Precision::Single, true) +
                                  "KERNEL(stray, (Output x)) { x[0] *= 3.14159; }\n");
        QCOMPARE(stray.status, 1);
        QVERIFY2(stray.err.contains("cl_khr_fp64"), qPrintable(stray.err));
    }
};

BEAMHEAT_TEST(NoDoublesTest)
#include "NoDoublesTest.moc"
