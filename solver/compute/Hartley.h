#pragma once

#include "platform/HostMemory.h"

struct fftw_plan_s;

namespace beamheat {

/// The unscaled Hartley transform, on the host, of each column of a ring [sector][width]:
/// H[m] = Σ x[j] (cos + sin)(2π j m / sectors). Construct on one thread, and use one for each.
class Hartley
{
public:
    Hartley(int sectors, int width);

    /// `out` may be `in`.
    void operator()(const double *in, double *out) const;

private:
    /// FFTW is several times faster on a few columns that lie together than on a wide ring's.
    static constexpr int panelWidth = 4;

    double *panel(int number) const { return m_panels.data() + number * m_panelSize; }

    int m_sectors;
    int m_width;
    std::int64_t m_panelSize;
    HostArray m_panels;
    std::unique_ptr<fftw_plan_s, void (*)(fftw_plan_s *)> m_plan;
};

} // namespace beamheat
