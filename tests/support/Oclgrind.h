#pragma once

#include <QStandardPaths>
#include <QTest>

/// Debian 13 has no package of it. Under .ci/run the test goes on, and fails.
#define NEEDS_OCLGRIND()                                                                           \
    do {                                                                                           \
        if (QStandardPaths::findExecutable("oclgrind").isEmpty() &&                                \
            qgetenv("BEAMHEAT_PRESET") != "ci")                                                    \
            QSKIP("Oclgrind is not installed.");                                                   \
    } while (false)
