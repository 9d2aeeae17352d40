#pragma once

#include "model/Case.h"

namespace beamheat {

/// Kirchhoff's potential ∫ k du of a material, over its initial k: in kelvin, and equal to the rise
/// u while k is constant. Conduction leaves it smoother than the rise, which bends at every corner
/// of the table.
class Potential
{
public:
    Potential(const Curve &conductivity, double initial);

    double of(double rise) const;
    double riseAt(double potential) const;
    double slopeAt(double rise) const; ///< The relative conductivity.

private:
    /// From a knot up to the next. The first also serves below its knot.
    struct Piece {
        double rise = 0;
        double potential = 0;
        double slope = 0;
        double bend = 0; ///< The slope's own.
    };

    const Piece &pieceHolding(double value, double Piece::*coordinate) const;

    std::vector<Piece> m_pieces;
};

} // namespace beamheat
