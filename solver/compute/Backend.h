#pragma once

#include "compute/Devices.h"
#include "compute/kernels/Layout.h"

#include <span>
#include <variant>
#include <vector>

namespace beamheat {

/// The kernels in kernels/*.cl, which both backends compile.
#define BEAMHEAT_KERNELS(X)                                                                        \
    X(Combine, combine)                                                                            \
    X(DotProduct, dotProduct)                                                                      \
    X(FindExtremes, findExtremes)                                                                  \
    X(FindLayerMaximum, findLayerMaximum)                                                          \
    X(Gather, gather)                                                                              \
    X(FreezeProperties, freezeProperties)                                                          \
    X(RiseFromEnthalpy, riseFromEnthalpy)                                                          \
    X(ApplyEnthalpyStep, applyEnthalpyStep)                                                        \
    X(MaskMelting, maskMelting)                                                                    \
    X(StepForward, stepForward)                                                                    \
    X(IntegrateVolume, integrateVolume)                                                            \
    X(BalanceFaces, balanceFaces)                                                                  \
    X(HeatResidual, heatResidual)                                                                  \
    X(ApplyOperator, applyOperator)                                                                \
    X(EliminateRings, eliminateRings)                                                              \
    X(SolveRings, solveRings)                                                                      \
    X(SolveRow, solveRow)                                                                          \
    X(TakeUpLeftOver, takeUpLeftOver)                                                              \
    X(AddTurned, addTurned)                                                                        \
    X(RescaleChange, rescaleChange)                                                                \
    X(FindSpreads, findSpreads)                                                                    \
    X(JudgeGradients, judgeGradients)                                                              \
    X(TurnDirection, turnDirection)                                                                \
    X(StepAlongDirection, stepAlongDirection)                                                      \
    X(AddAtNodes, addAtNodes)

#define BEAMHEAT_KERNEL_ENUMERATOR(enumerator, function) enumerator,
enum class Kernel { BEAMHEAT_KERNELS(BEAMHEAT_KERNEL_ENUMERATOR) };

/// Reals on a backend's device, in its precision.
class Storage
{
public:
    virtual ~Storage() = default;
};
using Buffer = std::unique_ptr<Storage>;

/// A kernel's argument. An empty Buffer arrives as a null pointer.
struct Argument {
    Argument(const Buffer &buffer) : value(buffer.get()) {}
    Argument(std::int64_t index) : value(index) {}
    Argument(double real) : value(real) {}
    Argument(const kernels::Shape &shape) : value(shape) {}

    std::variant<Storage *, std::int64_t, double, kernels::Shape> value;
};
using Arguments = std::initializer_list<Argument>;

/// The extent of a launch: the rows that are shared out, and about how many values all of them
/// touch.
struct Work {
    std::int64_t rows = 0;
    std::int64_t values = 0;
    std::int64_t lanes = 0; ///< The length of a row, unless that is `values` over `rows`.

    static Work flat(std::int64_t count)
    {
        return {(count + kernels::FlatRow - 1) / kernels::FlatRow, count,
                count < kernels::FlatRow ? count : std::int64_t{kernels::FlatRow}};
    }
};

/// What a reducing kernel left: a record for each thread, or one for all of a GPU.
struct Partials {
    std::span<const double> records;

    double sum(int slot) const;
    double max(int slot) const; ///< Zero at least.
};

/// Takes the cells of a field to [ring][θ mode][z mode] and back. The z step is a matrix product;
/// the θ step is the unscaled Hartley transform, which is real and its own inverse, or on graded
/// sectors another product. A field that is in θ modes already takes the z step alone.
class ModeTransform
{
public:
    /// Rows of modes are padded to an even length, so that two z modes can share a complex FFT.
    static std::int64_t width(int slices) { return slices + slices % 2; }

    virtual ~ModeTransform() = default;

    /// `matrix` is [slice][width]. `scratch` is as large as `modes`.
    virtual void forward(const Buffer &field, const Buffer &matrix, const Buffer &modes,
                         const Buffer &scratch) = 0;
    /// `matrix` is [width][slice]. Spoils `modes`.
    virtual void backward(const Buffer &modes, const Buffer &matrix, const Buffer &field,
                          const Buffer &scratch) = 0;
};

/// The θ step on graded sectors.
struct SectorMatrices {
    std::vector<double> forward;  ///< [mode][sector]
    std::vector<double> backward; ///< [sector][mode]
};

/// All that the heat solver asks of a device. Calls take effect in order.
class Backend
{
public:
    virtual ~Backend() = default;

    virtual Precision precision() const = 0;
    virtual int hostThreads() const = 0;          ///< For the work that stays on the host.
    virtual bool isHost() const { return false; } ///< Whether all of its work does.

    virtual Buffer allocate(std::int64_t size) = 0; ///< Zeroed.
    virtual void write(const Buffer &to, std::int64_t first, std::span<const double> values) = 0;
    virtual void read(const Buffer &from, std::int64_t first, std::span<double> values) = 0;

    virtual void launch(Kernel kernel, Work work, Arguments arguments) = 0;
    /// Supplies the kernel's last argument, `partials`. The result lasts until the next call.
    virtual Partials reduce(Kernel kernel, Work work, Arguments arguments) = 0;
    /// Leaves the sum of the first slot in `to[at]`, and may spoil the rest of a record there.
    virtual void sumInto(Kernel kernel, Work work, Arguments arguments, const Buffer &to,
                         std::int64_t at);
    /// Whether the device stands idle while `read` and `reduce` wait for it, as a GPU does.
    virtual bool stallsOnReading() const { return false; }

    virtual std::unique_ptr<ModeTransform> planTransform(const kernels::Shape &shape) = 0;
    /// Throws unless overridden, as in a backend written for version 0.1.
    virtual std::unique_ptr<ModeTransform> planGradedTransform(const kernels::Shape &shape,
                                                               const SectorMatrices &around);

    Buffer upload(std::span<const double> values);
    double epsilon() const; ///< The rounding of one operation.
};

} // namespace beamheat
