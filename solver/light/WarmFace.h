#pragma once

#include "light/Absorption.h"

namespace beamheat {

/// What the tables of a beam's entry face do to its heat, where the light that goes in keeps its
/// shape in depth.
class WarmFace
{
public:
    WarmFace(const Case &heatCase, const Beam &beam);

    /// Over the heat at the initial temperature, for each unit of light that lands.
    struct Gain {
        double atFace = 0; ///< More heat at the entry face.
        double ofAll = 0;  ///< The share by which all of that first heat grows.

        void add(double factor, Gain other)
        {
            atFace += factor * other.atFace;
            ofAll += factor * other.ofAll;
        }
    };
    Gain at(double rise) const;
    /// The heat with such a gain, over that without.
    double factorOf(Gain gain) const { return 1 + gain.ofAll + gain.atFace / m_heat; }
    /// The most by which the heat changes for each kelvin, as a share of itself, up to that `rise`.
    double steepnessUpTo(double rise) const;
    /// The most by which that changes at a corner among these `rises`.
    double bendWithin(Interval rises) const;
    /// The most by which more heat is multiplied by what it absorbs in turn, up to that `rise`.
    double feedbackUpTo(double rise) const;

    /// Whether that shape is kept, and nothing heats when warm that hardly does at first.
    bool keepsShape() const;
    /// The depth of the heat that a warmer face may lessen behind it; zero if there is none.
    double dimmedDepth() const;
    /// The rises at which the tables have rows.
    const std::vector<double> &corners() const { return m_corners; }

    /// Adds to a ledger that holds the light as the `cold` face takes it. `gain` is summed over
    /// the energy that has landed.
    void record(Gain gain, const DepthDeposit &cold, Energy &ledger) const;

private:
    double absorptanceAt(double rise) const;
    double enteringAt(double rise) const;

    const Beam &m_beam;
    double m_initial;
    int m_entryLayer;
    double m_reflectance; ///< Unless it has a table.
    double m_entering;    ///< These three at the initial temperature.
    double m_heat = 0;
    double m_heatedDepth = 0; ///< From the face, by the light that goes in.
    double m_echo = 0;        ///< The light that the face meets from within, over what lands.
    std::vector<double> m_corners;
};

/// Whether each beam's heat is its footprint times one profile in depth, but for such a gain.
bool keepsDepthProfile(const Case &heatCase);

} // namespace beamheat
