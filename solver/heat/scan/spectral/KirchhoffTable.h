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
    /// It begins at the rise `lowest`, which is zero or less.
    KirchhoffTable(const Material &material, double initial, double lowest);

    struct Reading {
        double value = 0;
        double slope = 0; ///< Against the potential.
    };
    Reading rise(double potential) const { return m_rises.at(potential); }
    Reading heat(double potential) const { return m_heats.at(potential); } ///< J/m³
    /// The potential at a rise, with its slope against that.
    Reading potentialAt(double rise) const { return m_ofRises.at(rise); }
    double diffusivity(double potential) const { return 1 / heat(potential).slope; }
    /// The least and the greatest at any of these `rises`.
    Interval diffusivitiesWithin(Interval rises) const;
    /// The heat for many at once, which is quicker. `slopes` may be empty, and `values` may be
    /// the potentials.
    void heats(std::span<const double> potentials, std::span<double> values,
               std::span<double> slopes) const
    {
        m_heats.readAll(potentials, values, slopes);
    }
    /// The same for the rise.
    void rises(std::span<const double> potentials, std::span<double> values,
               std::span<double> slopes) const
    {
        m_rises.readAll(potentials, values, slopes);
    }
    /// The same for the potential at a rise.
    void potentialsAt(std::span<const double> rises, std::span<double> values) const
    {
        m_ofRises.readAll(rises, values, {});
    }
    /// Moves each of `potentials` to where it has that heat. `slopes` are against that.
    /// Returns the largest move.
    double findPotentials(std::span<const double> heats, std::span<double> potentials,
                          std::span<double> slopes) const;

private:
    /// A corner of a table is rounded over one step, which is then about a tenth of a kelvin.
    static constexpr int steps = 8192;

    /// A parabola over one step. The first and the last go on as lines. It is read as one vector.
    struct alignas(4 * sizeof(double)) Piece {
        double first = 0;
        double gain = 0;
        double bend = 0;
    };

    /// A rising function, over equal steps.
    struct Pieces {
        double from = 0;
        double perUnit = 0;
        std::vector<Piece> pieces;

        Reading at(double x) const { return read(pieces.data(), (x - from) * perUnit, perUnit); }
        void readAll(std::span<const double> places, std::span<double> values,
                     std::span<double> slopes) const;
        Pieces inverse() const;
        /// Moves it along both axes, so that `x` becomes zero, and so does its value.
        void centreOn(double x);
    };

    static Piece pieceOf(double first, double gain, double changeOfSlope);
    static Reading read(const Piece *pieces, double inSteps, double perUnit)
    {
        const double positive = inSteps > 0 ? inSteps : 0;
        const auto index = static_cast<int>(positive < steps ? positive : steps);
        const double share = inSteps - index;
        const double bent = (positive - index) * pieces[index].bend;
        const double gain = pieces[index].gain + bent;
        return {pieces[index].first + share * gain, (gain + bent) * perUnit};
    }

    Pieces m_rises; ///< These two against the potential.
    Pieces m_heats;
    Pieces m_ofRises; ///< These two are their inverses.
    Pieces m_ofHeats;
};

} // namespace beamheat
