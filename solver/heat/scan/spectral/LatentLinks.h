#pragma once

#include "heat/scan/spectral/LatentGrid.h"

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

    /// For these potentials of the spectral field, and what is added to them.
    void renew(std::span<const double> solid, std::span<const double> added);
    /// By boundary, W.
    std::vector<double> lossRates(std::span<const double> added) const;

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

    void addFace(Face face, int index);
    void addContact(int depth);
    void findHolds();

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    const LatentGrid &m_grid;
    std::vector<double> m_within; ///< `own` without the surfaces.
    std::vector<Surface> m_surfaces;
};

} // namespace beamheat
