#include "compute/opencl/OpenClTransform.h"

#include <cmath>
#include <numbers>

namespace beamheat {
namespace {

class OpenClTransform : public ModeTransform
{
public:
    OpenClTransform(OpenClLauncher &device, const kernels::Shape &shape,
                    const SectorMatrices &around)
        : m_device(device), m_shape(shape), m_width(width(shape.slices))
    {
        if (!around.forward.empty()) {
            m_forward = device.upload(around.forward);
            m_backward = device.upload(around.backward);
            return;
        }
        std::int64_t left = shape.inModes ? 1 : shape.sectors;
        for (; left % 4 == 0; left /= 4)
            m_radices.push_back(4);
        for (std::int64_t radix = 2; left > 1; ++radix)
            for (; left % radix == 0; left /= radix)
                m_radices.push_back(radix);
        std::vector<double> circle;
        for (int j = 0; j < shape.sectors; ++j) {
            const double angle = 2 * std::numbers::pi * j / shape.sectors;
            circle.insert(circle.end(), {std::cos(angle), std::sin(angle)});
        }
        m_circle = device.upload(circle);
    }

    void forward(const Buffer &field, const Buffer &matrix, const Buffer &modes,
                 const Buffer &scratch) override
    {
        // Passes go to and fro, and the last must land in `modes`.
        const bool even = !m_forward && m_radices.size() % 2 == 0;
        const Buffer &start = even ? modes : scratch;
        multiply({1, rows(), m_width}, m_shape.slices, {field, ringCells()}, matrix, {start});
        transformAround(m_forward, start, even ? scratch : modes);
    }

    void backward(const Buffer &modes, const Buffer &matrix, const Buffer &field,
                  const Buffer &scratch) override
    {
        multiply({1, rows(), m_shape.slices}, m_width,
                 {transformAround(m_backward, modes, scratch)}, matrix, {field, ringCells()});
    }

private:
    struct Place {
        const Buffer &buffer;
        std::int64_t first = 0;
    };

    std::int64_t rows() const { return std::int64_t{m_shape.rings} * m_shape.sectors; }
    std::int64_t ringCells() const { return std::int64_t{m_shape.sectors} * m_shape.slices; }

    void multiply(ProductSize size, std::int64_t depth, Place in, const Buffer &matrix, Place out)
    {
        const bool inBlocks = paysInBlocks(m_device.limitsOf("multiplyEach"), size);
        const std::string kernel = inBlocks ? "multiplyInBlocks" : "multiplyEach";
        m_device.enqueue(
            kernel, shapeForProduct(m_device.limitsOf(kernel), size, inBlocks ? productBlock : 1),
            {size.batches, size.rows, depth, size.columns, in.buffer, in.first, matrix, out.buffer,
             out.first});
    }

    /// Returns whichever of the two holds the result.
    const Buffer &transformAround(const Buffer &matrix, const Buffer &values, const Buffer &spare)
    {
        const Buffer *from = &values;
        const Buffer *to = &spare;
        if (matrix) {
            multiply({m_shape.rings, m_shape.sectors, m_width}, m_shape.sectors, {matrix}, *from,
                     {*to});
            std::swap(from, to);
        }
        std::int64_t done = 1;
        for (const std::int64_t radix : m_radices) {
            const std::string kernel = "hartleyPass";
            m_device.enqueue(kernel,
                             shapeForRows(m_device.limitsOf(kernel), {rows(), rows() * m_width}),
                             {m_shape, m_width, done, radix, m_circle, *from, *to});
            std::swap(from, to);
            done *= radix;
        }
        return *from;
    }

    OpenClLauncher &m_device;
    kernels::Shape m_shape;
    std::int64_t m_width;
    std::vector<std::int64_t> m_radices;
    Buffer m_circle;
    Buffer m_forward; ///< These two on graded sectors alone.
    Buffer m_backward;
};

} // namespace

std::unique_ptr<ModeTransform> planOpenClTransform(OpenClLauncher &device,
                                                   const kernels::Shape &shape,
                                                   const SectorMatrices &around)
{
    return std::make_unique<OpenClTransform>(device, shape, around);
}

} // namespace beamheat
