#pragma once

#include "heat/time/BasisReader.h"
#include "heat/time/ReducedModel.h"
#include "heat/time/Solution.h"

#include <list>

namespace beamheat {

/// A linear case with its beams at rest, exact in time: any instant costs the same to read.
class ReducedSolution : public Solution
{
public:
    /// Collective.
    ReducedSolution(const HeatProblem &problem, const Grid &grid, Backend &backend,
                    const std::vector<double> &shifts, const Heartbeat &heartbeat);

    static FieldCount fieldCount(const HeatProblem &problem, bool isExact, std::size_t shifts);

    void seek(Instant time);
    /// Stands at the part along the phase `angle` of the response to sources that go as exp(iωt).
    /// `totals` means nothing then.
    void seekWave(double omega, double angle);

    const std::vector<ReducedModel> &models() const { return m_models; }
    /// A weighted sum of nodes that this rank owns: for a unit of a model's power, then for a unit
    /// of each of its modes' responses.
    std::vector<double> modeRises(std::size_t model, std::span<const Node> nodes,
                                  std::span<const double> weights);

    std::vector<double> gather(std::span<const Node> nodes) override;
    void readNodes(std::span<double> field) override;
    /// Looks only at a lattice of nodes that runs through every face and beam.
    std::array<Extreme, 2> extremes() override;
    std::vector<Extreme> layerMaxima() override;
    Totals totals() override;

private:
    /// Each model's vectors at some nodes.
    struct Samples {
        std::vector<Node> nodes;
        std::vector<Basis> vectors;
    };

    Samples sample(std::vector<Node> nodes);
    std::vector<double> risesAt(const Samples &samples) const;
    void chooseLattice();
    const std::vector<double> &latticeRises();

    const HeatProblem &m_problem;
    const Grid &m_grid;
    std::unique_ptr<AngularModes> m_modes; ///< Where the case allows, the models are in these.
    std::vector<ReducedModel> m_models;
    std::vector<BasisReader> m_readers; ///< Of each model's vectors.
    Instant m_time;
    std::vector<std::vector<double>> m_weights; ///< Of each model's vectors, now.
    Samples m_lattice;
    std::vector<double> m_latticeRises; ///< Now; empty until asked for.
    std::list<Samples> m_recent; ///< Row after row reads the same nodes. The latest come first.
};

} // namespace beamheat
