#pragma once

#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// The layers' own potentials part ways at a contact as the temperature rises. So each layer but
/// the grid's base is given a "lift", the same at all its depths, which is taken from its
/// potential. That leaves a joined potential which jumps only as the temperature does, and is
/// conducted as in a linear sample. The lifts are conducted only in the plane, and so is what a
/// skewed layer's potential in the plane has over its own.
class JoinedLayers
{
public:
    explicit JoinedLayers(const LayerTables &tables) : m_tables(tables) {}

    // These two find the lifts. `own` and `joined` may be the same.
    void join(const SpectralGrid &grid, std::span<const double> own, std::span<double> joined);
    void part(const SpectralGrid &grid, std::span<const double> joined, std::span<double> own);
    /// The same within an iteration whose direct solve has this shift. A lift moves the joined
    /// potential that it was found from, so it goes only as far as leaves the two in agreement.
    void partAgain(const SpectralGrid &grid, double shift, std::span<const double> joined,
                   std::span<double> own);

    /// Takes what the lifts and the skew conduct away from `heating`.
    void subtractOutflow(const SpectralGrid &grid, std::span<const double> own,
                         std::span<double> heating);

    /// What each node of a field of own potentials conducts away, in W.
    std::vector<double> outflowOf(const SpectralGrid &grid, std::span<const double> own);

private:
    void subtractSkew(const SpectralGrid &grid, std::span<const double> own,
                      std::span<double> heating);
    /// `feedback` is the share of a lift's move by which the joined potential gives way.
    void part(const SpectralGrid &grid, double feedback, std::span<const double> joined,
              std::span<double> own);
    /// Calls visit(part, its node at the contact, the part toward the base, that one's node),
    /// outward from the base.
    template <typename Visit>
    void forEachContact(const SpectralGrid &grid, const Visit &visit);

    const LayerTables &m_tables;
    std::vector<std::vector<double>> m_lifts; ///< [part][column]; the base's is zero.
    std::vector<std::vector<double>> m_gains; ///< The same, of own potential for each joined.
    std::vector<double> m_skew;
    std::vector<double> m_scratch;
    std::vector<double> m_outflow;
};

} // namespace beamheat
