#pragma once

#include "elastic/LineMesh.h"

namespace beamheat {

/// The eigenfunctions of d²/dθ² on elements around one turn. Like cos mθ, each has a wave number m
/// and a partner ψ = φ′/m, and so is a problem of its own in r and z. But their count follows the
/// elements', however small the spot.
class AngularWaves
{
public:
    /// With no elements there is the constant alone. Each φ has a mean square of 1.
    explicit AngularWaves(LineMesh mesh);

    int count() const { return static_cast<int>(m_numbers.size()); }
    double number(int wave) const { return m_numbers[wave]; } ///< Rising from 0.
    double height(int wave) const;                            ///< The largest |φ|.

    /// Where a function must be known to find its amplitudes.
    const std::vector<LinePlace> &nodes() const { return m_nodes; }
    /// [node][wave], which takes the values at the nodes to the amplitudes.
    std::vector<double> projection() const;

    /// Both are [wave][angle].
    struct Values {
        std::vector<double> even; ///< φ
        std::vector<double> odd;  ///< ψ
    };
    Values at(const std::vector<LinePlace> &angles, const std::vector<int> &waves) const;

private:
    LineMesh m_mesh;
    std::vector<LinePlace> m_nodes{{}};
    std::vector<double> m_shares{1}; ///< Of a mean, for each node.
    std::vector<double> m_numbers{0};
    std::vector<double> m_values{1}; ///< [wave][node]
};

} // namespace beamheat
