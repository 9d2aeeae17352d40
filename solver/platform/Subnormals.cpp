#include "platform/Subnormals.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace beamheat {

#ifdef __SSE2__
FlushSubnormals::FlushSubnormals() : m_before(_mm_getcsr())
{
    constexpr unsigned flushInputsAndResults = 0x8040;
    _mm_setcsr(m_before | flushInputsAndResults);
}

FlushSubnormals::~FlushSubnormals()
{
    _mm_setcsr(m_before);
}
#else
FlushSubnormals::FlushSubnormals() = default;
FlushSubnormals::~FlushSubnormals() = default;
#endif

} // namespace beamheat
