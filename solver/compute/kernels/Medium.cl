// Properties against temperature, and the relation between enthalpy and temperature.

/// A piece of the specific heat, to be inverted. It is counted from the end nearer zero, which is
/// a knot, so that a tiny rise keeps its digits.
typedef struct {
    real from; ///< These two in sensible heat.
    real to;
    real heat; ///< These three at that end.
    real rise;
    real value;
    real slope;
    real perHeatBelow; ///< The rise for each unit of heat beyond the piece.
    real perHeatAbove;
} HeatPiece;

INLINE HeatPiece heatPieceFrom(Input knot)
{
    Input next = knot + KnotRecord;
    Input near = next[KnotIntegral] <= 0 ? next : knot;
    const HeatPiece piece = {knot[KnotIntegral],  next[KnotIntegral], near[KnotIntegral],
                             near[KnotRise],      near[KnotValue],    knot[KnotSlope],
                             1 / knot[KnotValue], 1 / next[KnotValue]};
    return piece;
}

INLINE real riseOn(HeatPiece piece, real sensible)
{
    const real within = larger(piece.from, smaller(sensible, piece.to));
    const real heat = within - piece.heat;
    const real reached = sqrt(larger(0, piece.value * piece.value + 2 * piece.slope * heat));
    return piece.rise + 2 * heat / (piece.value + reached) +
           (sensible - within) * (sensible < within ? piece.perHeatBelow : piece.perHeatAbove);
}

/// Inverts enthalpy = ∫ c dT + latent heat. Any `spreads` need a field for `scratch`.
INLINE void findRises(Shape shape, CellRun run, Input knots, Input spreads, Input enthalpy,
                      Output scratch, Output rises)
{
    const int isSpread = spreads && run.medium[MediumLiquidus] > run.medium[MediumSolidus];
    if (isSpread)
        takeOutLatentHeat(run, spreads, ringsSize(shape), enthalpy, scratch);
    Input heat = (isSpread ? scratch : enthalpy) + run.first;
    Output rise = rises + run.first;
    real lowest = REAL_MAX;
    real highest = -REAL_MAX;
    FOR_LANES_REDUCING (k, run.count, reduction(min : lowest) reduction(max : highest)) {
        lowest = smaller(heat[k], lowest);
        highest = larger(heat[k], highest);
    }
    const Melting none = {0, 0, 0};
    const Melting melting = isSpread ? none : meltingOf(run.medium);
    Input curve = run.medium + MediumHeat;
    const Pieces pieces = piecesBetween(curve, knots, KnotIntegral, sensibleHeat(melting, lowest),
                                        sensibleHeat(melting, highest));
    if (pieces.areMany) {
        FOR_LANES_IN_ORDER (k, run.count) {
            const real sensible = sensibleHeat(melting, heat[k]);
            rise[k] =
                riseOn(heatPieceFrom(pieceOf(curve, knots, KnotIntegral, sensible)), sensible);
        }
        return;
    }
    for (Input knot = pieces.first; knot <= pieces.last; knot += KnotRecord) {
        const HeatPiece piece = heatPieceFrom(knot);
        const real from = knot == pieces.first ? -REAL_MAX : piece.from;
        FOR_LANES (k, run.count) {
            const real sensible = sensibleHeat(melting, heat[k]);
            const real value = riseOn(piece, sensible);
            const real known = rise[k];
            rise[k] = sensible < from ? known : value;
        }
    }
}

/// Freezes the properties at `rise`, each over its initial value. `planar` is two fields without
/// planes, holding the conductance towards the ring inside and towards the sector before; `axial`
/// holds that towards the slice in front. `capacity` is negative in a melting cell, and a steady
/// run has none.
KERNEL(freezeProperties,
       (Shape shape, Input slices, Input media, Input knots, Input rise, Input enthalpy,
        Input spreads, Output planar, Output axial, Output capacity))
{
    const Index ringSize = (Index)shape.sectors * shape.slices;
    FOR_ROWS (number, (shape.rings + (Index)1) * runsInRing(shape)) { // The extra ring outside too.
        for (int layer = 0; layer < shape.layers; ++layer) {
            const CellRun run = cellRun(shape, media, number, layer);
            const Index at = run.first;
            Input here = rise + at;
            real lowest = REAL_MAX;
            real highest = -REAL_MAX;
            FOR_LANES_REDUCING (k, run.count, reduction(min : lowest) reduction(max : highest)) {
                lowest = smaller(smaller(smaller(here[k], here[k - 1]),
                                         smaller(here[k - ringSize], here[k + run.before])),
                                 lowest);
                highest = larger(larger(larger(here[k], here[k - 1]),
                                        larger(here[k - ringSize], here[k + run.before])),
                                 highest);
            }
            if (capacity)
                curveAtEach(run.medium + MediumHeat, knots, lowest, highest, run.count, here,
                            capacity + at);
            if (spreads && run.medium[MediumLiquidus] > run.medium[MediumSolidus])
                addLatentCapacity(run, spreads, ringsSize(shape), enthalpy, capacity);
            if (!shape.varies)
                continue;
            curveMeanOfEach(run.medium + MediumPlanar, knots, lowest, highest, run.count, here,
                            here - ringSize, planar + at);
            if (shape.sectors > 1)
                curveMeanOfEach(run.medium + MediumPlanar, knots, lowest, highest, run.count, here,
                                here + run.before, planar + ringsSize(shape) + at);
            curveMeanOfEach(run.medium + MediumAxial, knots, lowest, highest, run.count, here,
                            here - 1, axial + at);
            if (layer == 0 || !OWNS_LANE(0))
                continue;
            const int k = (int)run.medium[MediumFirstSlice];
            const HalfResistances halves =
                halvesAtContact(shape, slices, media, knots, k, here[-1], here[0]);
            axial[at] = 1 / sliceArray(shape, slices, SliceAxial)[k] /
                        (halves.front + halves.back + sliceArray(shape, slices, SliceContact)[k]);
        }
    }
}

KERNEL(riseFromEnthalpy, (Shape shape, Input media, Input knots, Input spreads, Input enthalpy,
                          Output scratch, Output rise))
{
    FOR_ROWS (number, (Index)shape.rings * runsInRing(shape))
        for (int layer = 0; layer < shape.layers; ++layer)
            findRises(shape, cellRun(shape, media, number, layer), knots, spreads, enthalpy,
                      scratch, rise);
}

/// Ends a Newton step whose linear solve gave `change`, and spoils that. Partials, in the third
/// slot: the largest change in enthalpy.
KERNEL(applyEnthalpyStep,
       (Shape shape, Input media, Input knots, Input spreads, Input capacity, Output change,
        real damping, Output enthalpy, Output rise, Output partials))
{
    real largest = 0;
    FOR_ROWS (number, (Index)shape.rings * runsInRing(shape)) {
        for (int layer = 0; layer < shape.layers; ++layer) {
            const CellRun run = cellRun(shape, media, number, layer);
            const Melting melting = meltingOf(run.medium);
            const int mayMelt = spreads && melting.liquidus > melting.solidus;
            FOR_LANES_REDUCING (k, run.count, reduction(max : largest)) {
                const Index n = run.first + k;
                const real step = fabs(capacity[n]) * change[n];
                largest = larger(largest, fabs(step));
                change[n] = enthalpy[n];
                enthalpy[n] += damping * step;
            }
            FOR_LANES (k, mayMelt ? run.count : 0) {
                const Index n = run.first + k;
                enthalpy[n] = limitToNextPhase(melting, spreadsAt(spreads, ringsSize(shape), n),
                                               change[n], enthalpy[n]);
            }
            findRises(shape, run, knots, spreads, enthalpy, change, rise);
        }
    }
    KEEP_RECORD(partials, RecordOfSums, sumsRecord(0, 0, largest));
}

/// Makes a Newton step of the `change` that a solve with the initial properties gave, its
/// capacities multiplied by `storage`. Smooth parts of it want dividing by the cell's capacity
/// over `storage`, and rough parts by its `conductivity`, if there is any: the mean of the two
/// overshoots for neither. A steady state has no `capacity`, and takes the conductivity alone.
/// Partials: each of them, summed with the change squared as weight.
KERNEL(rescaleChange, (Index first, Index count, Input capacity, Input conductivity, Index outward,
                       real storage, Output change, Output partials))
{
    real capacities = 0;
    real conductivities = 0;
    const real perStorage = 1 / storage;
    Input links = conductivity ? conductivity + outward : capacity;
    const real share = conductivity ? 1 : 0;
    Input stores = capacity ? capacity : links;
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        FOR_LANES_REDUCING (k, lanes, reduction(+ : capacities, conductivities)) {
            const real solved = change[at + k];
            const real conducting = share * links[at + k] + (1 - share);
            capacities += solved * solved * stores[at + k];
            conductivities += solved * solved * conducting;
            change[at + k] = 2 * solved / (stores[at + k] * perStorage + conducting);
        }
    }
    KEEP_RECORD(partials, RecordOfSums, sumsRecord(capacities, conductivities, 0));
}

/// out = enthalpy + span · heating / C: a forward Euler step.
KERNEL(stepForward, (Shape shape, Input rings, Input slices, Input enthalpy, Input heating,
                     real span, Output out))
{
    Input capacity = sliceArray(shape, slices, SliceCapacity);
    FOR_ROWS (row, rowCount(shape)) {
        const Index at = rowStart(shape, row);
        const real scale = span / areaOfRow(shape, rings, row);
        FOR_LANES (k, shape.slices)
            out[at + k] = enthalpy[at + k] + scale * heating[at + k] / capacity[k];
    }
}

typedef struct {
    real stored;
    real integral;
} VolumeSums;

INLINE VolumeSums addSpanTo(VolumeSums sums, Shape shape, Input rings, Input slices, Input enthalpy,
                            Input rise, RowSpan span)
{
    Input capacity = sliceArray(shape, slices, SliceCapacity);
    Input thickness = sliceArray(shape, slices, SliceThickness);
    Input widths = sectorArray(shape, rings, SectorWidth);
    const real area = rings[span.ring * RingRecord + RingArea] * timesCounted(shape, 0);
    const int end = shape.inModes ? 1 : span.end;
    for (int sector = span.first; sector < end; ++sector) {
        const Index at = rowStart(shape, span.firstRow + sector);
        real heat = 0;
        real sum = 0;
        UNROLLED
        FOR_LANES_IN_ORDER (k, shape.slices) {
            heat += capacity[k] * enthalpy[at + k];
            sum += thickness[k] * rise[at + k];
        }
        sums.stored += area * widths[sector] * heat;
        sums.integral += area * widths[sector] * sum;
    }
    return sums;
}

/// Partials: the stored heat, ∫ rise dV.
KERNEL(integrateVolume,
       (Shape shape, Input rings, Input slices, Input enthalpy, Input rise, Output partials))
{
    VolumeSums sums = {0, 0};
    UNROLLING_THIN_ROWS(shape, FOR_SPANS (span, shape) sums =
                                   addSpanTo(sums, shape, rings, slices, enthalpy, rise, span));
    KEEP_RECORD(partials, RecordOfSums, sumsRecord(sums.stored, sums.integral, 0));
}
