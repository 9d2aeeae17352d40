// The heat balance of all of the sample's faces and contacts.

/// The face cell of slice 0 of a row in a wall: 0 is the bore, 1 the rim.
INLINE Index wallStart(Shape shape, Index row, int wall)
{
    return 2 * rowCount(shape) +
           ((Index)wall * shape.sectors + sectorOfRow(shape, row)) * shape.slices;
}

INLINE int touchesWall(Shape shape, Index row, int wall)
{
    return wall == 0 ? shape.hasBore && row < shape.sectors
                     : shape.hasRim && row >= rowCount(shape) - shape.sectors;
}

/// Writes the rise on both sides of the contact in front of slice k.
INLINE void balanceContact(Shape shape, Input slices, Input media, Input knots, Input cells, int k,
                           Output sides)
{
    const HalfResistances halves =
        halvesAtContact(shape, slices, media, knots, k, cells[k - 1], cells[k]);
    const real flux = (cells[k - 1] - cells[k]) /
                      (halves.front + sliceArray(shape, slices, SliceContact)[k] + halves.back);
    sides[0] = cells[k - 1] - flux * halves.front;
    sides[1] = cells[k] + flux * halves.back;
}

/// A beam's shares of heat at the front, at the back, then in each slice of a row.
INLINE Input depositOf(Shape shape, Input deposits, int beam, Index row)
{
    return deposits +
           (shape.depositsByRow ? beam * rowCount(shape) + row : beam) * (shape.slices + 2);
}

/// The arguments of `balanceFaces` that describe the sample and its surroundings.
typedef struct {
    Shape shape;
    Input rings;
    Input slices;
    Input media;
    Input knots;
    Input conditions;
    Input conditionOfFace;
    real drive;
    real initial;
} FaceSetting;

typedef struct {
    Input footprints;
    Input deposits;
    Input powers;
} FaceLight;

typedef struct {
    Output rise;
    Output flux;
    Output slope;
    Output loss; ///< If wanted.
} FaceFields;

/// Neighbouring sectors of one ring, on the front (side 0) or the back.
typedef struct {
    Index firstRow;
    int firstSector;
    int lanes;
    int side;
} SectorSpan;

INLINE Condition conditionAt(FaceSetting setting, Index face)
{
    Input record = setting.conditions + (int)setting.conditionOfFace[face] * ConditionRecord;
    const Condition condition = {record[ConditionHeldShare], record[ConditionHeldRise],
                                 record[ConditionConvection], record[ConditionInflow],
                                 record[ConditionRadiation]};
    return condition;
}

/// The curve of a slice's conductivity, MediumAxial or MediumPlanar; none if all are constant.
INLINE Input conductivityCurve(FaceSetting setting, int k, int which)
{
    return setting.shape.varies ? mediumOf(setting.shape, setting.slices, setting.media, k) + which
                                : NONE;
}

/// Puts the absorbed light into the run's `flux`.
INLINE void lightFaces(Shape shape, FaceLight light, SectorSpan span, FaceRun run)
{
    FOR_LANES (lane, span.lanes)
        run.flux[lane] = 0;
    for (int beam = 0; beam < shape.beams; ++beam) {
        Input share = depositOf(shape, light.deposits, beam, span.firstRow) + span.side;
        Input footprint = light.footprints + beam * rowCount(shape) + span.firstRow;
        if (shape.depositsByRow) {
            FOR_LANES (lane, span.lanes)
                run.flux[lane] += light.powers[beam] * share[lane * (shape.slices + 2)] / run.area *
                                  footprint[lane] / run.widths[lane];
            continue;
        }
        const real absorbed = light.powers[beam] * share[0] / run.area;
        FOR_LANES (lane, absorbed == 0 ? 0 : span.lanes)
            run.flux[lane] += absorbed * footprint[lane] / run.widths[lane];
    }
}

/// `face` is the number of the run's first face cell.
INLINE FaceLoss balanceOneByOne(FaceSetting setting, SectorSpan span, FaceRun run, Index face,
                                Input curve)
{
    FaceLoss total = {0, 0};
    FOR_LANES_IN_ORDER (lane, span.lanes) {
        const real counted = timesCounted(setting.shape, span.firstSector + lane);
        const real loss = keepBalance(
            run, lane,
            balanceHalfCell(conditionAt(setting, face + lane), run.conductance, curve,
                            setting.knots, run.cells[lane * run.cellStride], run.flux[lane],
                            counted > 0 ? setting.drive : 0, setting.initial));
        if (run.loss)
            run.loss[lane] = counted * loss;
        total.net += counted * loss;
        total.gross += counted * fabs(loss);
    }
    return total;
}

INLINE FaceLoss balanceSpan(FaceSetting setting, FaceLight light, FaceFields fields,
                            SectorSpan span)
{
    const Shape shape = setting.shape;
    const int k = span.side * (shape.slices - 1);
    const Index face = span.side * rowCount(shape) + span.firstRow;
    const FaceRun run = {fields.rise + rowStart(shape, span.firstRow) + k,
                         fields.rise + ringsSize(shape) + span.firstRow * 2 * shape.layers +
                             span.side,
                         fields.flux + face,
                         fields.slope + face,
                         fields.loss ? fields.loss + face : NONE,
                         sectorArray(shape, setting.rings, SectorWidth) + span.firstSector,
                         shape.slices,
                         2 * (Index)shape.layers,
                         ringOfRow(shape, setting.rings, span.firstRow)[RingArea],
                         1 / sliceArray(shape, setting.slices, SliceHalf)[k]};
    lightFaces(shape, light, span, run);
    Input curve = conductivityCurve(setting, k, MediumAxial);
#ifndef WIDE
    Input conditions = setting.conditionOfFace + face;
    real mixed = 0;
    FOR_LANES_REDUCING (lane, span.lanes, reduction(+ : mixed))
        mixed += fabs(conditions[lane] - conditions[0]);
    const LaneSetting lanes = {span.lanes,    conditionAt(setting, face),
                               curve,         setting.knots,
                               setting.drive, setting.initial};
    if (mixed == 0 && canBalanceTogether(lanes) && !shape.inModes && span.lanes > 1)
        return balanceTogether(lanes, run);
#endif
    return balanceOneByOne(setting, span, run, face, curve);
}

INLINE void balanceContacts(FaceSetting setting, SectorSpan span, Output rise)
{
    const Shape shape = setting.shape;
    for (int layer = 1; layer < shape.layers; ++layer) {
        const int k = (int)setting.media[layer * MediumRecord + MediumFirstSlice];
        FOR_LANES_IN_ORDER (lane, span.lanes) {
            const Index row = span.firstRow + lane;
            balanceContact(shape, setting.slices, setting.media, setting.knots,
                           rise + rowStart(shape, row), k,
                           rise + ringsSize(shape) + 2 * (row * shape.layers + layer));
        }
    }
}

/// One of the face cells, [sector][slice], of the bore (wall 0) or the rim.
INLINE FaceLoss balanceWall(FaceSetting setting, FaceFields fields, int wall, Index cell)
{
    const Shape shape = setting.shape;
    const Index sector = quotient(cell, shape.slices);
    const int k = (int)(cell - sector * shape.slices);
    const Index row = sector + wall * (rowCount(shape) - shape.sectors);
    const real counted = timesCounted(shape, sector);
    Input ring = ringOfRow(shape, setting.rings, row);
    const real thickness = sliceArray(shape, setting.slices, SliceThickness)[k];
    const real area = ring[RingInnerArc + wall] * widthOfRow(shape, setting.rings, row) * thickness;
    Output cells = fields.rise + rowStart(shape, row);
    const Index face = wallStart(shape, row, wall) + k;
    const FaceBalance balance = balanceHalfCell(
        conditionAt(setting, face),
        sliceArray(shape, setting.slices, SlicePlanar)[k] / thickness / ring[RingHalfWidth],
        conductivityCurve(setting, k, MediumPlanar), setting.knots, cells[k], 0,
        counted > 0 ? setting.drive : 0, setting.initial);
    cells[(2 * wall - 1) * (Index)shape.sectors * shape.slices + k] = balance.rise;
    fields.flux[face] = area * balance.flux;
    fields.slope[face] = area * balance.slope;
    const FaceLoss loss = {counted * area * balance.loss, counted * area * fabs(balance.loss)};
    if (fields.loss)
        fields.loss[face] = loss.net;
    return loss;
}

INLINE FaceLoss addLoss(FaceLoss a, FaceLoss b)
{
    const FaceLoss sum = {a.net + b.net, a.gross + b.gross};
    return sum;
}

/// Finds the rise of every face and contact from the cells' in `rise`, and each face cell's `flux`
/// (W), `slope` (W/K) and any `loss` (W). `footprints` is [beam][row]. Partials: the net and the
/// gross loss. OpenCL cannot pass a kernel a structure of buffers, so they are gathered here.
KERNEL(balanceFaces,
       (Shape shape, Input rings, Input slices, Input media, Input knots, Input conditions,
        Input conditionOfFace, Input footprints, Input deposits, Input powers, real drive,
        real initial, Output rise, Output flux, Output slope, Output loss, Output partials))
{
    const FaceSetting setting = {shape,      rings,           slices, media,  knots,
                                 conditions, conditionOfFace, drive,  initial};
    const FaceLight light = {footprints, deposits, powers};
    const FaceFields fields = {rise, flux, slope, loss};
    FaceLoss total = {0, 0};
    const int runs = (shape.sectors + SectorRun - 1) / SectorRun;
    FOR_ROWS (run, shape.rings * runs) {
        const Index ring = quotient(run, runs);
        const int first = (int)(run - ring * runs) * SectorRun;
        const int left = shape.sectors - first;
        SectorSpan span = {ring * shape.sectors + first, first, left < SectorRun ? left : SectorRun,
                           0};
        for (; span.side < 2; ++span.side)
            total = addLoss(total, balanceSpan(setting, light, fields, span));
        balanceContacts(setting, span, rise);
    }
    const Index wallCells = (Index)shape.sectors * shape.slices;
    for (int wall = 0; wall < 2; ++wall)
        FOR_ITEMS (cell, (wall == 0 ? shape.hasBore : shape.hasRim) ? wallCells : 0)
            total = addLoss(total, balanceWall(setting, fields, wall, cell));
    KEEP_RECORD(partials, RecordOfSums, sumsRecord(total.net, total.gross, 0));
}
