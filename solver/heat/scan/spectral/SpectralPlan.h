#pragma once

#include "heat/scan/spectral/DepthPlan.h"
#include "heat/scan/spectral/LatentLayout.h"
#include "heat/scan/spectral/RevolvingPlan.h"
#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// How fine a spectral pass is, against the first at the usual tolerance.
struct Fineness {
    double space = 1;
    double time = 1;
    double refinement = 1;               ///< Of the time, over the first pass of this run.
    std::array<double, 3> axes{1, 1, 1}; ///< These scale the nodes in θ, r and z.
    double showsTurnsUntil = 0;          ///< A revolving beam skips none before this time.
    /// The faces heat or cool the sample by more than a FaintDrive, so grids hold all of it.
    bool isDriven = false;
    double latent = 1;        ///< Scales the nodes of a LatentGrid.
    double latentAtUsual = 1; ///< The same at the usual tolerance.
    /// It goes on past the melting point: with latent heat if it has a `pool`, and else without.
    bool passesMelting = false;
    std::optional<PoolReach> pool;
    /// By a revolving beam that draws no history, and so needs no earlier ones.
    std::optional<double> lastTurnsShown;
    bool allowsSkinPatches = true;
    double warmScale = 0; ///< A rise that the run is sure to reach, K. Errors count against it.
    bool dims = false;    ///< A warmer face may leave what lies behind it the cooler.
};

/// Whether the run has more than one pulse.
bool hasTrain(const HeatProblem &problem);
/// Whether that may be taken at its mean power. Under tables of the face, that needs PulseGains.
bool allowsMean(const HeatProblem &problem, const Fineness &fineness);

/// Where a pass stands in time.
struct SpectralClock {
    Instant now;
    std::optional<Instant> meanSince; ///< While the train shines with its mean power.
    bool isInWindowPatch = false;     ///< Its pulses then need no patches of their own.
    double suggested = HUGE_VAL; ///< The longest stride that the error allows in the beam's frame.
    double longest = HUGE_VAL;   ///< The same, since one did not settle.
    double drift = 0; ///< A bound on what strides in that frame have drifted, of the tolerance.
};

/// The grids and strides of a spectral pass. It has two levels, coarse and fine, whose difference
/// gives the error.
class SpectralPlan
{
public:
    SpectralPlan(const HeatProblem &problem, const Timeline &timeline, Fineness fineness);

    static constexpr int coarse = 0;
    static constexpr int fine = 1;
    /// The fine level's error, over their difference. A smooth field leaves a third, or less. The
    /// corners of tables leave a scatter that falls more slowly.
    static constexpr double errorPerDifference = 0.8;
    /// Of a melt's nodes and steps. Its error of second order is then two thirds of the difference.
    static constexpr double fineGainOfPool = 1.6;

    const HeatProblem &problem() const { return m_problem; }
    const Fineness &fineness() const { return m_fineness; }
    /// For the grids that are laid from now on.
    void refineAxes(const std::array<double, 3> &gains);
    /// That of the Timeline.
    double shortest() const { return m_timeline.shortest; }
    /// The least age after an edge that the grids resolve.
    double youngest() const;
    /// After a held face has stepped at the start, nothing is read for this long.
    double unread() const { return m_unread; }
    /// Where the beam is continuous and goes round the axis. Steps are then taken in its frame.
    const std::optional<RevolvingPlan> &revolving() const { return m_revolving; }

    /// Whether a skipped pulse may crest above the last: the beam moves, or a face cools or dims
    /// the sample.
    bool seeksCrests() const
    {
        return m_problem.moves || m_fineness.dims ||
               (m_fineness.isDriven && m_problem.riseBounds.from < 0);
    }

    /// The next stride, which ends at `end` or before.
    Stride strideAfter(const SpectralClock &clock, Instant end) const;
    /// In the beam's frame: what the error allows for one step of a level.
    double longestStep(const SpectralClock &clock, int level) const;
    /// How many are left under a continuous beam, each counted by its share of the usual work.
    double stridesFrom(const SpectralClock &clock) const;
    /// Of what `value` gives for each of those.
    double sumOverStrides(const SpectralClock &clock, const StrideValue &value) const;
    /// Whether latent heat is solved for in it.
    bool followsPoolIn(const Stride &stride) const;
    int stepsIn(const Stride &stride, int level) const;
    /// After how many of those a melt is solved.
    int poolStepsIn(const Stride &stride, int level) const;
    /// Whether a continuous beam moves through grids that stand still.
    bool isContinuousScan() const { return m_problem.moves && !m_train.isPulsed() && !m_revolving; }
    /// The time of the fine level for a stride, as `secondsForStep` counts it.
    double secondsFor(const Stride &stride, const GridSize &grid) const;
    /// The part of that for its melt.
    double secondsForPool(const Stride &stride) const;
    /// Those of the mean power over a window, which leave the knots of its Backdrop.
    int knotSteps(Interval window, int level) const;

    /// The same for the backdrop of a skin's patch, and their work on the grid of the whole sample.
    int darkKnotSteps(int level) const;
    double secondsForKnots(const GridSize &whole) const;

    /// Until when a grid that is laid for this stride should serve.
    double horizonFor(const Stride &stride, std::optional<Instant> meanSince) const;
    /// For each level, a grid that resolves all the heat there is from `now` until `horizon`.
    std::array<GridLayout, 2> layouts(double now, double horizon,
                                      std::optional<Instant> meanSince) const;
    /// For each level, a patch that holds the ripple of a window. Nothing where the course of the
    /// mean power, which has shone `since` then, is too rough to be its backdrop.
    std::optional<std::array<GridLayout, 2>> patchLayouts(Interval window, double since) const;
    struct Patch {
        Interval window;
        GridLayout layout; ///< Of the fine level.
    };
    /// That of a window of so many `periods` in the middle of the train, if it has one.
    std::optional<Patch> typicalPatch(std::int64_t periods) const;
    /// Whether a pulse's skin, unless in the patch of a window, has a patch of its own. The grids
    /// of the whole sample then hold only older heat.
    bool hasSkinPatches() const { return m_skinTime > 0; }
    /// When the latest pulse before `time` leaves such a patch, if that is after `now`.
    std::optional<Instant> endOfSkin(Instant now, Instant time) const;
    /// For each level, that of the pulse which begins `from` then.
    std::optional<std::array<GridLayout, 2>> skinLayouts(double from) const;
    /// For each level, the even turn of a PastRipple; nothing if that has too many nodes.
    std::optional<std::array<GridLayout, 2>> rippleLayouts() const;
    /// How many pulses that fell about a `time` add up in one place at this `age`.
    double pulsesOverlapping(double time, double age) const;
    /// Whether the pulses that fell about a `time` can no longer be told apart.
    bool hasMerged(double time, double now) const;
    /// Of the fine level.
    GridLayout typicalLayout(bool averages) const;

    /// From the spot's centre: as far as the grids follow heat up to this age.
    double reachAfter(double age) const;
    // These three as DepthPlan's.
    double penetration() const { return m_depths.penetration(); }
    DepthInLayer source() const { return m_depths.source(); }
    double rippleShareAt(double depth) const
    {
        return m_depths.rippleShareAt(depth, m_train.period());
    }
    /// That of the LayerTables in which fields are read.
    double blend() const;
    /// Where the Fineness has a pool.
    LatentLayout latentLayout(int level) const;
    /// That of a top hat's BlurredDisc; zero for any other beam.
    double blur(int level) const;
    /// The time from then on in which the beam moves by so many radii, which for any but a round
    /// Gaussian are its finest detail; the run's length at most.
    double timeToPass(double time, double radii) const;

private:
    /// The most for which a pulse has a patch of its own. That is over before any changeover.
    static constexpr double skinShareOfGap = 0.3;

    /// Heat that was put in at one time.
    struct Deposit {
        Point2 centre;
        double size = 0;  ///< Its 1/e² radius now, or more once it has faded.
        double reach = 0; ///< Until the horizon.
        double flank = 0; ///< It has detail of that size up to this far from its centre.
        double time = 0;
        std::optional<Point2> heading; ///< A unit vector along which it has no detail.

        /// These two are of its detail as seen from the origin.
        double sizeOutward() const { return sizeToward(centre); }
        double sizeAround() const { return sizeToward({-centre.y, centre.x}); }
        double sizeToward(Point2 way) const; ///< `way` is as long as `centre`.
    };

    double spreadAfter(double age) const; ///< The 1/e² radius of the beam's finest detail.
    /// A trail is even along its length, but near the beam, its ends and its corners. This gives
    /// the deposits of a whole track their headings. After `pulsesUntil` the mean power has shone.
    void drawOut(std::vector<Deposit> &deposits, double now, double pulsesUntil) const;

    /// With `inPulses` they lie only where those fell, if that is far apart.
    std::vector<Deposit> depositsBetween(double from, double now, double horizon,
                                         bool inPulses = false) const;
    /// Of the nodes for heat that is a `share` of the rise. Fewer than the usual `least` say little
    /// of each other's error.
    static double faintGain(double share, double least = 0.65);
    /// Of the nodes in θ, r and z, on grids that hold all the heat.
    std::array<double, 3> gainsAt(double now, bool averages) const;
    std::array<GridLayout, 2> levelsOf(const GridLayout &maps,
                                       const std::array<double, 3> &gains) const;
    /// What `stepsIn` would be without a melt.
    int fieldStepsIn(const Stride &stride, int level) const;
    /// For how long from its start a pulse should have a patch; or zero.
    double chooseSkinTime() const;
    /// The quickest patches for `deposits`, which fall in `lit` and spread until `end`.
    std::optional<std::array<GridLayout, 2>> patchesFor(const std::vector<Deposit> &deposits,
                                                        Interval lit, double end) const;
    std::optional<GridLayout> patchAboutAxis(double from, std::vector<Deposit> deposits) const;
    std::optional<GridLayout> patchAboutBeam(Interval window, std::vector<Deposit> deposits) const;
    /// About the beam's place in the middle of `window`, from which the deposits are then seen.
    /// Nothing if one of them reaches a wall.
    std::optional<GridLayout> discAboutBeam(Interval window, std::vector<Deposit> &deposits) const;
    /// Adds those from before `now` that reach within `radius` of `origin`.
    void addOlder(double now, Point2 origin, double radius, std::vector<Deposit> &deposits) const;
    /// Nothing if they come near the axis, or span half a turn.
    std::optional<AxisMap> sectorMap(const std::vector<Deposit> &deposits) const;
    AxisMap angleMap(const std::vector<Deposit> &deposits) const;
    /// In the beam's frame, where that is at `now`.
    AxisMap turningMap(double now, double horizon) const;
    /// The same levels on even turns in the beam's frame, with a `gain` in their count of angles.
    std::array<GridLayout, 2> onEvenTurns(std::array<GridLayout, 2> levels, double gain) const;
    /// What to resolve under a face that heats or cools the sample; infinite if it does not.
    double drivenSkin(Face face, double now) const;
    /// That of the rings, from the origin of the deposits, whatever walls there are.
    static Interval rangeOf(const std::vector<Deposit> &deposits);
    std::vector<Detail> ringDetails(const std::vector<Deposit> &deposits) const;
    /// `wholeAt` is the time, if the grid must hold the skins of such faces.
    AxisMap ringMap(const std::vector<Deposit> &deposits, std::optional<double> wholeAt = {}) const;
    /// For how long heat has been building up under the beam.
    double accumulatingTime(double now) const;
    /// Whether that heat is a good part of the rise.
    double meanOverRipple(double now) const; ///< Roughly, of a train under the beam.
    /// Of the rise under a moving train, that of its mean power. Its errors count for no more.
    double meanShare() const;
    bool accumulates(double now) const;
    /// Under pulses that go in, a skin that is thinner than this need not be resolved.
    double faintSkin(const DepthPlan::LitLayer &layer, double now) const;
    /// `blurred` is the least age of the sharpest heat, if that is no pulse's own skin.
    double skinDepth(const DepthPlan::LitLayer &layer, double now,
                     std::optional<double> blurred) const;
    /// That skin, unless it is faint.
    double finestDepth(const DepthPlan::LitLayer &layer, double now,
                       std::optional<double> blurred) const;
    /// It reaches as deep as heat that is put in `from` then on.
    DepthPlan::Needs depthNeeds(double from, double now, double horizon,
                                std::optional<double> blurred) const;
    /// A pulse's, or that of all the light of a continuous beam.
    double pulseLength() const;
    /// The time that a pulse's heat takes to leave the depth at which it was made. Zero where there
    /// is more to follow in that time: light at the face, a buried target or a melt.
    double lingeringTime() const;
    bool hasBuriedTarget() const;
    /// For how long from then on a disc about a beam at rest will hold its heat, if that ends.
    double timeClearOfWalls(double time) const;
    /// The longest stride after a held face has stepped at the start.
    double spanAfterStep(Instant now) const;
    bool expectsPoolIn(const Stride &stride) const;
    double spanAfterEdge(Instant now, Instant landing, bool isLit) const;

    const HeatProblem &m_problem;
    const Timeline &m_timeline;
    const Beam &m_beam;
    const PowerHistory &m_train;
    Fineness m_fineness;
    double m_detail;
    DepthPlan m_depths;
    // These three are the main layer's.
    double m_diffusivity;     ///< Along z, at the initial temperature.
    Interval m_diffusivities; ///< At any higher one.
    double m_anisotropy;
    double m_unread = 0;
    double m_roughRise;
    double m_skinTime = 0;
    double m_latentNodes = 0; ///< Of the fine level.
    double m_mostInPlane;     ///< The highest diffusivity of any layer.
    std::optional<RevolvingPlan> m_revolving;
    std::optional<double> m_mirror; ///< The angle of a line through the axis that holds the track.
};

} // namespace beamheat
