// Latent heat, and the place of a melting front between cells.
//
// A cell that takes up all its latent heat at the melting point holds the front at its centre
// until it has melted, and the field then advances in jerks. So a cell's share of melt follows the
// front's distance s from its centre, in cells: 1/2 + s - s|s|/2, which is the melt under a hat
// that reaches to its neighbours. s is the cell's excess over the melting point, divided by the
// difference to its neighbour on that side: its "spread". With no spread the change is sharp.

/// Where a layer melts, in enthalpy: see MediumSolidus.
typedef struct {
    real solidus;
    real liquidus;
    real sensible;
} Melting;

INLINE Melting meltingOf(Input medium)
{
    const Melting melting = {medium[MediumSolidus], medium[MediumLiquidus], medium[MediumSensible]};
    return melting;
}

/// ∫ c dT, of an enthalpy that may hold latent heat too.
INLINE real sensibleHeat(Melting melting, real enthalpy)
{
    return enthalpy +
           (melting.sensible - larger(melting.solidus, smaller(enthalpy, melting.liquidus)));
}

/// A cell's spreads below the melting point and above it, in sensible heat.
typedef struct {
    real below;
    real above;
} Spreads;

/// `spreads` is two fields without planes, `size` apart.
INLINE Spreads spreadsAt(Input spreads, Index size, Index n)
{
    const Spreads own = {spreads[n], spreads[size + n]};
    return own;
}

typedef struct {
    real spread;   ///< On the side that the cell is on, with its sign.
    real distance; ///< |s|; 1 when the front is further.
} FrontPlace;

INLINE FrontPlace frontPlace(Melting melting, Spreads spreads, real enthalpy)
{
    const real latent = melting.liquidus - melting.solidus;
    const real excess = enthalpy - (melting.solidus + melting.liquidus) / 2;
    const real spread = excess > 0 ? spreads.above : spreads.below;
    const real slope = spread + latent;
    const real root = sqrt(larger(0, slope * slope - 2 * latent * fabs(excess)));
    const real distance = 2 * fabs(excess) / (slope + root);
    const FrontPlace place = {excess > 0 ? spread : -spread,
                              fabs(excess) < spread + latent / 2 ? distance : 1};
    return place;
}

/// Writes each cell's sensible heat.
INLINE void takeOutLatentHeat(CellRun run, Input spreads, Index size, Input enthalpy,
                              Output sensible)
{
    const Melting melting = meltingOf(run.medium);
    FOR_LANES (k, run.count) {
        const Index n = run.first + k;
        const FrontPlace front = frontPlace(melting, spreadsAt(spreads, size, n), enthalpy[n]);
        const real sharp = sensibleHeat(melting, enthalpy[n]);
        sensible[n] = front.distance < 1 ? melting.sensible + front.spread * front.distance : sharp;
    }
}

/// Adds the latent heat to each cell's `capacity`, or makes that -1 where the change is sharp.
INLINE void addLatentCapacity(CellRun run, Input spreads, Index size, Input enthalpy,
                              Output capacity)
{
    const Melting melting = meltingOf(run.medium);
    const real latent = melting.liquidus - melting.solidus;
    FOR_LANES (k, run.count) {
        const Index n = run.first + k;
        const FrontPlace front = frontPlace(melting, spreadsAt(spreads, size, n), enthalpy[n]);
        const real spread = fabs(front.spread);
        const real more = capacity[n] * (1 + latent * (1 - front.distance) /
                                                 larger(spread, REAL_EPSILON * latent));
        capacity[n] = ((spread == 0) & (front.distance < 1)) ? -1 : more;
    }
}

/// Stops a Newton step just past the first change of phase, where its linearisation ends.
INLINE real limitToNextPhase(Melting melting, Spreads spreads, real from, real to)
{
    const real solidus = melting.solidus - spreads.below;
    const real liquidus = melting.liquidus + spreads.above;
    const real past = (liquidus - solidus + fabs(solidus)) * 16 * REAL_EPSILON;
    // Where the front is spread, its two sides are as different as two phases.
    const int hasSides = spreads.below + spreads.above > 0;
    const real middle = (melting.solidus + melting.liquidus) / 2;
    const real ofLiquid = hasSides ? middle : solidus;
    const real ofSolid = hasSides ? middle : liquidus;
    const real least = from <= solidus    ? -REAL_MAX
                       : from >= liquidus ? ofLiquid + past
                       : from > middle    ? ofLiquid - past
                                          : solidus - past;
    const real most = from <= solidus    ? ofSolid - past
                      : from >= liquidus ? REAL_MAX
                      : from > middle    ? liquidus + past
                                         : ofSolid + past;
    return larger(least, smaller(most, to));
}

/// Adds the squares of a cell's differences to its lower and its higher neighbour along one axis.
INLINE Spreads withNeighbours(Spreads squares, real first, real second)
{
    const real below = smaller(0, smaller(first, second));
    const real above = larger(0, larger(first, second));
    const Spreads sums = {squares.below + below * below, squares.above + above * above};
    return sums;
}

/// Finds the spreads, times `width`, from the gradients of `rise`, whose faces are half a cell
/// away. One that is under `least` of the latent heat would make the solves stiff and gain little,
/// and is zero. That above the melting point is at most `mostAbove` times that below, if this is
/// positive.
KERNEL(findSpreads, (Shape shape, Input rings, Input slices, Input media, Input rise, real width,
                     real least, real mostAbove, Output spreads))
{
    Input layers = sliceArray(shape, slices, SliceLayer);
    const Index ringSize = (Index)shape.sectors * shape.slices;
    FOR_ROWS (row, rowCount(shape)) {
        const Index sector = sectorOfRow(shape, row);
        // Across a mirror plane there is no link, and a cell is its own neighbour.
        const Index acrossSeam =
            sectorArray(shape, rings, SectorLink)[0] > 0 ? ringSize - shape.slices : 0;
        const Index before = sector == 0 ? acrossSeam : -shape.slices;
        const Index after = sector == shape.sectors - 1 ? -acrossSeam : shape.slices;
        Input ring = ringOfRow(shape, rings, row);
        const real inward = (real)(ring[RingInward] > 0 ? 1 : 2 * shape.hasBore);
        const real outward = (real)(ring[RingOutward] > 0 ? 1 : 2);
        Input planes = rise + ringsSize(shape) + row * 2 * shape.layers;
        FOR_LANES_IN_ORDER (k, shape.slices) {
            const Index n = rowStart(shape, row) + k;
            const int layer = (int)layers[k];
            const real here = rise[n];
            const real front = k > 0 && layers[k - 1] == layers[k]
                                   ? rise[n - 1] - here
                                   : 2 * (planes[layer == 0 ? 0 : 2 * layer + 1] - here);
            const real back =
                k + 1 < shape.slices && layers[k + 1] == layers[k]
                    ? rise[n + 1] - here
                    : 2 * (planes[layer + 1 == shape.layers ? 1 : 2 * layer + 2] - here);
            Spreads squares = {0, 0};
            // Melt that comes from a face has only half a cell to go.
            const int isHeatedInFront = k == 0 && front > 0 && back < 0;
            const int isHeatedBehind = k + 1 == shape.slices && back > 0 && front < 0;
            squares = withNeighbours(squares, isHeatedBehind ? front / 2 : front,
                                     isHeatedInFront ? back / 2 : back);
            squares = withNeighbours(squares, inward * (rise[n - ringSize] - here),
                                     outward * (rise[n + ringSize] - here));
            squares = withNeighbours(squares, rise[n + before] - here, rise[n + after] - here);
            Input medium = media + layer * MediumRecord;
            const real smallest = least * (medium[MediumLiquidus] - medium[MediumSolidus]);
            const real below = width * medium[MediumMeltingHeat] * sqrt(squares.below);
            const real seen = width * medium[MediumMeltingHeat] * sqrt(squares.above);
            const real above = mostAbove > 0 ? smaller(seen, mostAbove * below) : seen;
            spreads[n] = below < smallest ? 0 : below;
            spreads[ringsSize(shape) + n] = above < smallest ? 0 : above;
        }
    }
}

/// Melting cells were held at their temperature in a linear solve. Their `change` becomes that in
/// enthalpy which takes up the `residual` left over.
KERNEL(takeUpLeftOver, (Shape shape, Input rings, Input slices, Input capacity, Input residual,
                        real sigma, Output change))
{
    Input initial = sliceArray(shape, slices, SliceCapacity);
    FOR_ROWS (row, rowCount(shape)) {
        const Index at = rowStart(shape, row);
        const real storage = sigma * areaOfRow(shape, rings, row);
        FOR_LANES (k, shape.slices) {
            const real melted = residual[at + k] / (storage * initial[k]);
            const real warmed = change[at + k];
            change[at + k] = capacity[at + k] < 0 ? melted : warmed;
        }
    }
}

/// Copies `x` but for the melting cells, which get zero.
KERNEL(maskMelting, (Index first, Index count, Input capacity, Input x, Output out))
{
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        FOR_LANES (k, lanes) {
            const real value = x[at + k];
            out[at + k] = capacity[at + k] < 0 ? 0 : value;
        }
    }
}
