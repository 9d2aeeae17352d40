#include "compute/Backend.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace beamheat {

double Partials::sum(int slot) const
{
    double total = 0;
    for (std::size_t at = slot; at < records.size(); at += kernels::PartialRecord)
        total += records[at];
    return total;
}

double Partials::max(int slot) const
{
    double largest = 0;
    for (std::size_t at = slot; at < records.size(); at += kernels::PartialRecord)
        largest = std::max(largest, records[at]);
    return largest;
}

void Backend::sumInto(Kernel kernel, Work work, Arguments arguments, const Buffer &to,
                      std::int64_t at)
{
    const double sum = reduce(kernel, work, arguments).sum(0);
    write(to, at, {&sum, 1});
}

std::unique_ptr<ModeTransform> Backend::planGradedTransform(const kernels::Shape &,
                                                            const SectorMatrices &)
{
    throw std::logic_error("this backend has no transform for graded sectors: fix the mesh");
}

Buffer Backend::upload(std::span<const double> values)
{
    Buffer buffer = allocate(std::ssize(values));
    write(buffer, 0, values);
    return buffer;
}

double Backend::epsilon() const
{
    return precision() == Precision::Single ? std::numeric_limits<float>::epsilon()
                                            : std::numeric_limits<double>::epsilon();
}

} // namespace beamheat
