#pragma once

#include "heat/scan/spectral/WallCuts.h"

namespace beamheat {

/// The parts of the conduction K on a LatentGrid that differ from node to node, in W for each
/// potential. K also holds what faces lose more, and what contacts pass more, for what latent heat
/// adds. Those follow the temperature, and are taken by their secants.
class LatentLinks
{
public:
    LatentLinks(const HeatProblem &problem, const LayerTables &tables, const LatentGrid &grid);

    static constexpr int fieldCount = 6;

    std::vector<double> volumes;
    std::vector<double> own; ///< K's diagonal.
    /// By these a node's potential warms the node before it in depth, and the one after.
    std::vector<double> toFront;
    std::vector<double> toBack;
    /// What holds a node when the rest of its column may follow it, at the initial temperature.
    /// That is far less than `own` at a contact, or in a film.
    std::vector<double> hold;

    /// By these, times a node's thickness, its column's neighbours warm it: as WallCut's `sides`.
    std::vector<std::array<double, 4>> pulls;

    /// A column that a wall cuts stands for what is left of it, at its whole size. Those beyond
    /// feel the sample, and the sample does not feel them.
    void cutBy(const WallCuts &walls);
    /// For these potentials of the spectral field, and what is added to them.
    void renew(std::span<const double> solid, std::span<const double> added);
    bool hasHeldNode() const;
    /// Calls visit(node, its part of `own`) for each wall that cuts a node.
    template <typename Visit>
    void forEachWall(const Visit &visit) const
    {
        for (const Surface &surface : std::span(m_surfaces).subspan(m_fixedSurfaces))
            visit(surface.node, surface.rate);
    }
    /// By boundary, W. `shares` are those of WallCuts.
    /// A held node's huge rate magnifies what an iteration leaves, so its loss also takes what is
    /// `unbalanced` there.
    std::vector<double> lossRates(std::span<const double> added, std::span<const double> shares,
                                  std::span<double> unbalanced) const;

private:
    /// A node's share of a face or a contact.
    struct Surface {
        int node = 0;
        int layer = 0;
        double area = 0;
        const FaceMap *face = nullptr; ///< Null for a contact.
        /// For each area: of a held face against the potential, and of a contact against the rise.
        double transfer = 0;
        bool isBehind = false; ///< Its layer lies behind that contact.
        double rate = 0;       ///< Its part of `own`.
    };

    /// `sides` scale its pulls.
    void linkColumn(int column, const std::array<double, 4> &sides);
    void addSurface(Face face, int node, double area);
    void addWall(const WallCut &cut, double share);
    void addFace(Face face, int index);
    void addContact(int depth);
    void findHolds();

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    const LatentGrid &m_grid;
    std::vector<double> m_within; ///< `own` without the surfaces.
    std::vector<Surface> m_surfaces;
    std::size_t m_fixedSurfaces = 0; ///< The rest are of WallCuts.
    std::vector<int> m_cutColumns;
};

} // namespace beamheat
