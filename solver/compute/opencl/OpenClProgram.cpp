#include "compute/opencl/OpenClProgram.h"

#include <fmt/format.h>

namespace beamheat {

std::string openClProgram(Precision precision, bool wide, std::int64_t group)
{
    const std::initializer_list<std::pair<const char *, const char *>> files{
#include "kernels.inc"
    };
    std::string program = precision == Precision::Single ? "#define SINGLE\n" : "";
    if (wide)
        program += fmt::format("#define WIDE\n#define GROUP {}\n#define PRODUCT_BLOCK {}\n", group,
                               productBlock);
    for (const auto &[name, text] : files)
        program.append("#line 1 \"").append(name).append("\"\n").append(text);
    return program;
}

} // namespace beamheat
