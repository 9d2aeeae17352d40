#pragma once

#include "heat/linear/AxialModes.h"
#include "heat/linear/ColumnSolver.h"
#include "heat/linear/SlabCoupling.h"

namespace beamheat {

/// Solves (σ C + K) x = b directly, with the properties of the initial temperature and uniformly
/// cooled faces: eigenvectors in z, a Hartley transform or eigenvectors in θ, a tridiagonal solve
/// in r.
class DirectSolver
{
public:
    /// Layers that differ in diffusivity need other eigenvectors for each σ. With `ManySigmas`
    /// those of a nearby σ are kept and reused, and the solve is only a preconditioner.
    enum class Use { FewSigmas, ManySigmas };

    DirectSolver(HeatOperator &heat, Use use);
    /// With this in place of the faces' own cooling.
    DirectSolver(HeatOperator &heat, Use use, const UniformCooling &cooling);

    /// What it allocates on a mesh of this size, in values.
    static double valueCount(double rings, double sectors, double slices, bool keepsManyModes,
                             bool hasEqualSectors = true);

    /// Whether it inverts the operator of a linear case exactly.
    bool isExact() const;

    /// Collective. `x` may be `load`.
    void solve(double sigma, const Buffer &load, const Buffer &x);
    /// Those that `solve` takes. For `FewSigmas`, on a mesh that suits no ColumnSolver.
    AxialModes axialModes(double sigma);

private:
    struct Modes {
        Buffer forward;
        Buffer backward;
        Buffer rates;
    };
    double anchorFor(double sigma) const; ///< The σ whose modes serve.
    const Modes &modesAt(double sigma);

    HeatOperator &m_heat;
    Use m_use;
    UniformCooling m_cooling;
    bool m_anySigma;
    std::int64_t m_width;
    std::int64_t m_plane; ///< Modes in a ring.
    std::map<double, Modes> m_known;
    AxialModes m_lastFound;
    std::unique_ptr<ModeTransform> m_transform;
    std::optional<ColumnSolver> m_columns; ///< If set, it does all the work.
    std::optional<SlabCoupling> m_coupling;
    Buffer m_modes;
    Buffer m_scratch;
    Buffer m_ends;
};

} // namespace beamheat
