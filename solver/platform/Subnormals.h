#pragma once

namespace beamheat {

/// While it lives, this thread takes subnormal numbers for zero, where the processor can.
class FlushSubnormals
{
public:
    FlushSubnormals();
    FlushSubnormals(const FlushSubnormals &) = delete;
    ~FlushSubnormals();

private:
    [[maybe_unused]] unsigned m_before = 0;
};

} // namespace beamheat
