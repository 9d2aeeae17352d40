#include "platform/OnDemand.h"

#include <CL/opencl.hpp>

#ifdef OPENCL_LIBRARY

namespace {

void loadOpenCl()
{
    beamheat::loadLibrary(OPENCL_LIBRARY, "OpenCL", "Install it (on Debian: ocl-icd-libopencl1).");
}

} // namespace

/// Comes before any other call. A machine without the library is one without a platform.
// NOLINTNEXTLINE(readability-identifier-naming): OpenCL's.
cl_int clGetPlatformIDs(cl_uint most, cl_platform_id *platforms, cl_uint *count)
{
    try {
        loadOpenCl();
    } catch (const beamheat::MissingLibrary &) {
        return CL_PLATFORM_NOT_FOUND_KHR;
    }
    return reinterpret_cast<decltype(&clGetPlatformIDs)>(
        beamheat::loadedSymbol("clGetPlatformIDs"))(most, platforms, count);
}
asm(".hidden clGetPlatformIDs");

BEAMHEAT_ON_DEMAND(loadOpenCl, clBuildProgram);
BEAMHEAT_ON_DEMAND(loadOpenCl, clCreateBuffer);
BEAMHEAT_ON_DEMAND(loadOpenCl, clCreateCommandQueue);
BEAMHEAT_ON_DEMAND(loadOpenCl, clCreateContext);
BEAMHEAT_ON_DEMAND(loadOpenCl, clCreateKernel);
BEAMHEAT_ON_DEMAND(loadOpenCl, clCreateProgramWithSource);
BEAMHEAT_ON_DEMAND(loadOpenCl, clEnqueueCopyBuffer);
BEAMHEAT_ON_DEMAND(loadOpenCl, clEnqueueFillBuffer);
BEAMHEAT_ON_DEMAND(loadOpenCl, clEnqueueNDRangeKernel);
BEAMHEAT_ON_DEMAND(loadOpenCl, clEnqueueReadBuffer);
BEAMHEAT_ON_DEMAND(loadOpenCl, clEnqueueWriteBuffer);
BEAMHEAT_ON_DEMAND(loadOpenCl, clFinish);
BEAMHEAT_ON_DEMAND(loadOpenCl, clFlush);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetContextInfo);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetDeviceIDs);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetDeviceInfo);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetKernelWorkGroupInfo);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetPlatformInfo);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetProgramBuildInfo);
BEAMHEAT_ON_DEMAND(loadOpenCl, clGetProgramInfo);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseCommandQueue);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseContext);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseDevice);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseEvent);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseKernel);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseMemObject);
BEAMHEAT_ON_DEMAND(loadOpenCl, clReleaseProgram);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainCommandQueue);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainContext);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainDevice);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainEvent);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainKernel);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainMemObject);
BEAMHEAT_ON_DEMAND(loadOpenCl, clRetainProgram);
BEAMHEAT_ON_DEMAND(loadOpenCl, clSetKernelArg);
BEAMHEAT_ON_DEMAND(loadOpenCl, clWaitForEvents);

#endif
