#pragma once

#include "heat/scan/spectral/Eigenpairs.h"

namespace beamheat {

/// The modes in depth of layers, in the beam's frame. Layers spread heat differently, so a mode of
/// the plane with the rate λ has those of K_z + λ D against C. Rates that are near each other
/// share the vectors of one among them, as a "band". Values are [radial][axial], for one order.
class StackModes
{
public:
    /// `axialFactor` is as GridModes's. `capacities` and `conductions` are C and D.
    StackModes(const std::vector<double> &axialFactor, std::vector<double> capacities,
               std::vector<double> conductions, std::span<const Eigenpairs> ringModes);

    /// About the most by which a mode's rate is off, as a share of it.
    static constexpr double misjudgedShare = 0.02;

    /// From C times a field.
    void toModes(int order, const double *load, double *modes) const;
    void fromModes(int order, const double *modes, double *field) const;
    /// The diagonal of K.
    void findRates(int order, std::span<double> rates) const;

    /// The parts of a field that a diffusivity times its heat does not explain, times C and with
    /// their depths as nodes.
    struct Excess {
        const double *joined = nullptr; ///< Of the potential that is conducted along z.
        const double *planar = nullptr;
    };
    /// Takes from `forcing` what is conducted beyond that diagonal's share of the `heat`, which
    /// is in modes.
    void subtractConduction(int order, Excess excess, const double *heat, double diffusivity,
                            double *forcing) const;

private:
    struct Band {
        double rate = 0;
        Eigenpairs modes;
        std::vector<double> spreading; ///< The diagonal of D, in those.
        // These three are [from][mode].
        std::vector<double> ofJoined;
        std::vector<double> ofPlanar;
        std::vector<double> ofHeat; ///< The rest of D.
    };
    /// Consecutive radial modes in one band.
    struct Run {
        std::size_t band = 0;
        int first = 0;
        int count = 0;
    };

    Band bandAt(std::vector<double> factor, double rate) const;

    std::vector<double> m_capacities;
    std::vector<double> m_conductions;
    int m_depths;
    std::vector<Band> m_bands;
    std::vector<std::vector<Run>> m_runs; ///< These two for each order.
    std::vector<std::vector<double>> m_ringRates;
};

} // namespace beamheat
