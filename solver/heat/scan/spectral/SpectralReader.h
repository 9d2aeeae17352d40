#pragma once

#include "heat/accuracy/GridError.h"
#include "heat/scan/spectral/CrestOutline.h"
#include "heat/scan/spectral/EdgeDoubt.h"
#include "heat/scan/spectral/FaintDrive.h"
#include "heat/scan/spectral/MeltReader.h"
#include "heat/scan/spectral/SpectralMarch.h"
#include "heat/scan/spectral/StrideTrace.h"

namespace beamheat {

struct UnforeseenMelt {
};

/// Takes a state through pulses that are reported, and keeps their rows, peaks and error. All calls
/// that take a state are collective.
class SpectralReader
{
public:
    explicit SpectralReader(SpectralMarch &march);

    /// Of the tolerance: the heat beyond the grids, and the tables' rounded corners.
    static constexpr double neglectedShare = 0.05;

    std::vector<CrestOutline> outlines; ///< Of each target.
    std::vector<HistoryRow> rows;       ///< As they are read, until somebody takes them.

    /// The cold sample, with which the first stretch of strides begins.
    SpectralState start();
    /// Begins another stretch of strides, whose first whole period is that of `pulse`.
    void begin(const SpectralState &state, std::int64_t pulse);
    /// Crosses a stride and reads a row; and one at each crest in it that may be a target's
    /// highest.
    void cross(const Stride &stride, SpectralState &state, int cuts = 0);
    /// Reads a row after a stride that held no peak.
    void read(const SpectralState &state);

    /// After the last stretch. Of the rows that were set aside for the doubt of a top hat's edge,
    /// it keeps those that hold a peak. The others count only as far as they may pass one.
    void end();

    /// Throws UnforeseenMelt if a row has shown one that the plan has no pool for.
    void requireForeseen() const;

    double highest(std::size_t target) const { return m_peaks[target].rise; }
    /// The lowest and the highest so far.
    Interval rises() const { return {m_lowest, highest(0)}; }
    double scale() const { return std::max(highest(0), -m_lowest); }
    double meanRise() const { return m_highestMean; } ///< The highest of any row.
    /// The heat for each volume that the first pulse left at the summit.
    double ripple() const { return m_ripple; }
    /// Of the fine level, K: from its largest difference from the coarse one, at any node or target
    /// of any row; and what the grids leave out, with `edgeDoubt`, the FaintDrive and the melt.
    double error() const;
    /// At most this much of it may go again, as MeltReader's.
    double passingError() const { return m_melt ? m_melt->passingError() : 0; }
    /// The first of those, over what the tolerance allows, or over the edge's doubt if that is
    /// more.
    GridError gridError() const;
    /// That of the targets, K; and of the frames if no band is exempt, as on the axis.
    double edgeDoubt() const;
    /// The same, with what a probe that the edge has yet to meet is likely to add.
    double foreseenEdgeDoubt() const;
    /// Whether that is far more than finer grids could mend.
    bool isEdgeInDoubt() const { return isPastMending(edgeDoubt()); }
    bool willEdgeBeInDoubt() const { return isPastMending(foreseenEdgeDoubt()); }
    /// What the frames may be off by beside a top hat's edge, K.
    double errorBesideEdge() const;
    const std::optional<MeltReader> &melt() const { return m_melt; }
    /// The most by which a crest was seen to pass its target's peak without being read, K.
    double unseen() const;

    /// Without the error, the cells and the warnings.
    HeatResult result() const;

private:
    /// A crest that passes the rows by less than this is neither sought nor `unseen`.
    double noiseOf(std::size_t target) const;
    StrideTrace::Crest crestIn(const Stride &stride, const StrideTrace &trace,
                               std::size_t target) const;
    GridError errorOfLevels() const; ///< K
    bool isPastMending(double doubt) const;
    /// `ofTargets` is the most by which those differ.
    void compare(const SpectralPicture &fine, const SpectralPicture &coarse, Instant time,
                 double ofTargets);
    void readRow(const SpectralState &state, const SpectralPicture &picture,
                 const SpectralSummit &summit);
    bool maySetAside(const HistoryRow &row, std::span<const double> doubts) const;

    const HeatProblem &m_problem;
    const SpectralPlan &m_plan;
    SpectralMarch &m_march;
    const Communicator &m_ranks;
    std::optional<FaintDrive> m_drive;
    std::optional<MeltReader> m_melt;
    std::int64_t m_firstPulse = 0;
    std::vector<double> m_rises; ///< Of each target, now.
    std::vector<double> m_rates; ///< Theirs in the last step, K/s, if that was read.
    std::vector<ProbePeak> m_peaks;
    std::vector<double> m_ceilings;
    SpectralSummit m_hottest;
    HistoryRow m_last; ///< The latest in time.
    std::vector<Trough> m_troughs;
    double m_lowest = 0;
    double m_highestMean = 0;
    double m_ripple = 0;
    GridError m_difference; ///< The largest between the levels, K.
    EdgeDoubt m_edgeDoubt;
    struct DoubtedRow {
        HistoryRow row;
        std::vector<double> doubts; ///< Of each probe.
    };
    std::vector<DoubtedRow> m_setAside;
    double m_differenceBesideEdge = 0;
    double m_differenceAtShares = 0;
};

} // namespace beamheat
