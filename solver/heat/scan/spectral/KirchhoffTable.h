#pragma once

#include "model/Case.h"

#include <algorithm>
#include <span>

namespace beamheat {

/// A solid's rise and heat against Kirchhoff's potential Φ = ∫ k dT, in W/m, in which conduction
/// is linear.
class KirchhoffTable
{
public:
    KirchhoffTable(const Material &material, double initial);

    struct Reading {
        double value = 0;
        double slope = 0; ///< Against the potential.
    };
    Reading rise(double potential) const
    {
        return read(m_rises.data(), potential * m_perPotential, m_perPotential);
    }
    Reading heat(double potential) const
    {
        return read(m_heats.data(), potential * m_perPotential, m_perPotential);
    } ///< J/m³
    /// The potential at a rise, with its slope against that.
    Reading potentialAt(double rise) const
    {
        return read(m_ofRises.pieces.data(), rise * m_ofRises.perUnit, m_ofRises.perUnit);
    }
    /// The heat for many at once, which is quicker.
    void heats(std::span<const double> potentials, std::span<double> values,
               std::span<double> slopes) const;
    /// Moves each of `potentials` to where it has that heat. Returns the largest move.
    double findPotentials(std::span<const double> heats, std::span<double> potentials) const;

private:
    /// A corner of a table is rounded over one step, which is then about a tenth of a kelvin.
    static constexpr int steps = 8192;

    /// A parabola over one step of the potential. The last goes on as a line, and so does the first
    /// below zero.
    struct Piece {
        double first = 0;
        double gain = 0;
        double bend = 0;
    };

    static Piece pieceOf(double first, double gain, double changeOfSlope);
    /// The potential, over steps of something else.
    struct Inverse {
        double perUnit = 0;
        std::vector<Piece> pieces;
    };
    Inverse inverseOf(const std::vector<Piece> &pieces) const;

    static Reading read(const Piece *pieces, double inSteps, double perPotential)
    {
        const double positive = inSteps > 0 ? inSteps : 0;
        const auto index = static_cast<int>(positive < steps ? positive : steps);
        const double share = inSteps - index;
        const double bent = (positive - index) * pieces[index].bend;
        const double gain = pieces[index].gain + bent;
        return {pieces[index].first + share * gain, (gain + bent) * perPotential};
    }

    double m_perPotential = 0;
    std::vector<Piece> m_rises;
    std::vector<Piece> m_heats;
    Inverse m_ofRises;
    Inverse m_ofHeats;
};

} // namespace beamheat
