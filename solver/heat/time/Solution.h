#pragma once

#include "heat/linear/ChosenNodes.h"
#include "heat/linear/HeatOperator.h"

namespace beamheat {

/// The fields that a solution allocates on its grid.
struct FieldCount {
    double kept = 0;          ///< For the whole pass.
    double passing = 0;       ///< For a while, on one grid at a time.
    bool keepsSolver = false; ///< Whether its direct solve is among the first.
};

/// The rise on one grid at one time.
class Solution
{
public:
    struct Extreme {
        double value = 0;
        std::int64_t index = -1; ///< In this rank's field; -1 when it has no nodes.
    };
    struct Totals {
        Energy energy;
        double mean = 0;
    };

    virtual ~Solution() = default;

    /// The values at nodes that this rank owns.
    virtual std::vector<double> gather(std::span<const Node> nodes) = 0;
    virtual void readNodes(std::span<double> field) = 0;
    /// This rank's highest and lowest node, or nodes on the slopes that lead to them.
    virtual std::array<Extreme, 2> extremes() = 0;
    /// The same for the highest node of each layer.
    virtual std::vector<Extreme> layerMaxima() = 0;
    virtual Totals totals() = 0; ///< Collective.
    /// Calls `read`, for which the cells hold their enthalpy in place of their rise.
    virtual void readAsEnthalpy(const std::function<void()> &read) { read(); }
    /// Whether a front between cells has ever held one back.
    virtual bool hasFeltFront() const { return false; }

    /// Of each layer, where values between nodes are read in them; otherwise empty.
    std::span<const Potential> potentials;
};

/// A solution that stays on the backend's device.
class DeviceSolution : public Solution
{
public:
    std::vector<double> gather(std::span<const Node> nodes) override;
    void readNodes(std::span<double> field) override;
    std::array<Extreme, 2> extremes() override;
    std::vector<Extreme> layerMaxima() override;
    /// In size, over all ranks. Collective.
    double largestRise() { return largestIn(rise); }

protected:
    DeviceSolution(const HeatProblem &problem, const Grid &grid, Backend &backend);

    std::array<Extreme, 2> extremesOf(const Buffer &field);
    double largestIn(const Buffer &field);

    /// A field of `heat`, as one of the whole grid; and back.
    void readWhole(const Buffer &field, std::span<double> whole);
    void writeWhole(std::span<const double> whole, const Buffer &field);

    const Grid &wholeGrid;
    HeatOperator heat; ///< On the grid that is `solved`.
    Buffer rise;

private:
    Extreme inWhole(Extreme found) const;

    ChosenNodes m_gathered;
};

} // namespace beamheat
