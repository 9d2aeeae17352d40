#pragma once

#include "heat/accuracy/Extrapolation.h"
#include "heat/accuracy/Transfer.h"
#include "platform/HostMemory.h"

#include <deque>
#include <map>

namespace beamheat {

/// The meshes of one pass and their solutions, read together as one extrapolated solution.
/// Differences between meshes are formed at the coarser one's nodes and only then interpolated,
/// so a coarse mesh's poor interpolation touches nothing but a small correction.
/// All reading is collective.
class Hierarchy
{
public:
    /// A number, and what the meshes say of its error.
    struct Estimate {
        double value = 0;
        double finest = 0; ///< Before correction.
        double discrepancy = 0;
        double step = 0;
    };

    Hierarchy(const HeatProblem &problem, const MeshFamily &family, const Communicator &ranks,
              double resolution, int threads);

    /// On each grid: the frame, and on the coarser ones a little more for the zones and the
    /// potentials' slopes.
    static double fieldCount(bool isFinest)
    {
        return isFinest ? 1 : 1.0 + 1.0 * (sizeof(Zone) + sizeof(float)) / sizeof(double);
    }

    int size() const { return static_cast<int>(m_grids.size()); }
    int multiple(int level) const { return m_scheme.multiples[level]; }
    const Grid &grid(int level) const { return m_grids[level]; }
    const Grid &finestGrid() const { return m_grids.back(); }
    Solution &finest() const { return *solutions.back(); }
    int points() const { return size() > 1 ? 8 : 4; } ///< Of interpolation on the finest mesh.

    double shareBefore(int level) const; ///< Of all cells, those of the meshes before it.

    void stopCorrecting();
    bool corrects() const { return m_corrects; }

    std::vector<Estimate> read(const std::vector<Place> &places);
    /// The meshes that have a part in a value, from the finest.
    std::vector<int> levelsRead() const;
    /// The value that `read` gives, as a weighted sum of each mesh's nodes. Not collective.
    std::vector<WeightedNodes> nodesOf(const Place &place) const;
    std::vector<WeightedNodes> nodesOfDiscrepancy(const Place &place) const;
    /// A number that each mesh has found. Not collective.
    Estimate extrapolate(std::span<const double> values) const;
    /// The ledger, and the mean.
    std::pair<Energy, Estimate> totals();
    using ZoneMarker =
        std::function<void(const Grid &, std::span<const double>, std::vector<Zone> &)>;
    /// Returns the corrected field on the finest grid; `worst` gets the largest discrepancy and
    /// step in the Smooth and in the Sharp zone. `mark` may add to those, from the values of each
    /// coarser mesh.
    std::span<double> field(double time, std::array<Estimate, 2> &worst,
                            const ZoneMarker &mark = {});

    std::vector<std::unique_ptr<Solution>> solutions; ///< One for each grid.

private:
    void addLevel(Estimate &estimate, int level, double difference) const;
    /// Of the differences from the finest mesh, each times its level's share.
    std::vector<WeightedNodes> differences(const Place &place,
                                           const std::vector<double> &shares) const;
    /// On each mesh. They are dear, and so are kept.
    const std::vector<Stencil> &spotStencils(const Place &place) const;
    std::vector<Estimate> readPoints(const std::vector<Place> &places);
    Estimate readSpot(const Place &place);
    /// Calls `visit(its layer's potential, index)` for each node of a level, if there are any.
    template <typename Visit>
    void withPotentials(int level, const Visit &visit) const;
    void markZones(double time);
    /// Of a level's field, in the Smooth and in the Sharp zone.
    std::array<double, 2> largest(int level) const;

    const HeatProblem &m_problem;
    int m_threads;
    Scheme m_scheme;
    bool m_corrects = true;
    std::deque<Grid> m_grids;
    std::vector<Transfer> m_down;       ///< From the finest grid to each other.
    std::vector<Transfer> m_up;         ///< From each to the finest.
    std::vector<Transfer> m_toCoarsest; ///< From each.
    mutable std::map<std::array<double, 4>, std::vector<Stencil>> m_spots;
    std::vector<HostArray> m_fields;
    std::vector<std::vector<Zone>> m_zones;  ///< Of each coarser grid's nodes.
    std::vector<std::int64_t> m_uncorrected; ///< The finest grid's nodes beside a top hat's edge.
};

} // namespace beamheat
