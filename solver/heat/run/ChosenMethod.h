#pragma once

#include "heat/run/CentredSpot.h"
#include "heat/run/RunPlan.h"
#include "heat/run/ScanPass.h"
#include "heat/run/StraightTrack.h"

#include <variant>

namespace beamheat {

/// A case with the way in which it is solved: as it is, with constant properties, as a scan,
/// centred, or on spectral grids, where a line may be moved.
class ChosenMethod
{
public:
    explicit ChosenMethod(const Case &heatCase);
    ChosenMethod(const ChosenMethod &) = delete;

    const Case &given() const { return m_given; }
    const Study &study() const { return *m_study; }
    /// What `planRun` gives, and throws.
    RunPlan plan(std::int64_t memoryLimit, int cores) const;

    /// Makes the study resolve what `progress` says that it must.
    void prepare(const Progress &progress);
    /// The pass after one that missed the tolerance, or what is in its way.
    std::variant<Progress, Notice> after(const Progress &progress, const PassOutcome &outcome,
                                         double memoryLimit) const;
    /// Collective. `resume` may be null. Nothing if spectral grids have failed, so that the next
    /// pass `needsVolumes`.
    std::optional<PassOutcome> solve(const Progress &progress, Backend &backend,
                                     const Communicator &ranks, RunObserver &observer,
                                     const ResumePoint *resume) const;
    /// Of the pass at `resolution`, in bytes over all ranks.
    double memory(const Resolution &resolution) const;

private:
    /// Whether spectral grids should take over a melt that meshes have found.
    bool followsOnGrids(const Progress &progress, const Pool &pool) const;
    bool mayGoToGrids(const Progress &progress) const;
    /// As `after`. It is on spectral grids if they are quicker than the next meshes.
    std::variant<Progress, Notice> afterMeshes(const Progress &progress, const PassOutcome &outcome,
                                               double memoryLimit) const;
    const Case &solved() const;

    const Case m_given; ///< Without any focus or boundary that makes no difference.
    std::optional<Case> m_linear;
    std::optional<ScanModel> m_scan;
    std::optional<CentredSpot> m_centred;
    std::optional<StraightTrack> m_track;
    std::optional<Study> m_study;
    bool m_isSpectral = false;
};

} // namespace beamheat
