#pragma once

#include <array>

namespace beamheat {

/// Over the coarse level's. That leaves about a fifth of the error.
constexpr double fineNodes = 1.25;
/// Of the coarse level, in θ, r and z.
constexpr std::array nodesInUnit{3.2, 3.2, 2.2};
/// A disc about the beam has so many times the rings, which would otherwise leave most of its
/// error.
constexpr double ringsOfDisc = 1.12;

/// Those of both levels along an `axis`, if the coarse one is to have at `least` so many.
std::array<int, 2> countsOfLevels(int axis, double least);
/// The same on an even turn: odd, and with small factors for a quick transform.
std::array<int, 2> countsOfEvenTurns(double least);

} // namespace beamheat
