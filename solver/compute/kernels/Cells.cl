// Where a cell is in a field, and in the records of its ring, sector and slice.

INLINE Index rowCount(Shape shape)
{
    return (Index)shape.rings * shape.sectors;
}

/// Where a row begins in a field.
INLINE Index rowStart(Shape shape, Index row)
{
    return (row + shape.sectors) * shape.slices;
}

/// The size of a field without its planes.
INLINE Index ringsSize(Shape shape)
{
    return rowStart(shape, rowCount(shape) + shape.sectors);
}

/// GPUs and older processors divide 32 bits several times faster than 64.
INLINE Index quotient(Index number, int divisor)
{
    return number >> 32 ? number / divisor : (unsigned)number / (unsigned)divisor;
}

INLINE Index ringNumber(Shape shape, Index row)
{
    return quotient(row, shape.sectors);
}

INLINE Index sectorOfRow(Shape shape, Index row)
{
    return row - ringNumber(shape, row) * shape.sectors;
}

/// Consecutive rows of one ring, for which FOR_SPANS looks the ring up once.
typedef struct {
    Index ring;
    Index firstRow; ///< Of the ring.
    int first;      ///< These two are sectors.
    int end;
    Index limit; ///< The row at which this work item's spans end.
} RowSpan;

/// Empty at the `limit`.
INLINE RowSpan spanFrom(Shape shape, Index row, Index limit)
{
    const Index ring = ringNumber(shape, row);
    const Index firstRow = ring * shape.sectors;
    const RowSpan span = {
        ring, firstRow, (int)(row - firstRow),
        limit - firstRow < shape.sectors ? (int)(limit - firstRow) : shape.sectors, limit};
    return span;
}

INLINE Input ringOfRow(Shape shape, Input rings, Index row)
{
    return rings + ringNumber(shape, row) * RingRecord;
}

INLINE Input sectorArray(Shape shape, Input rings, int array)
{
    return rings + shape.rings * RingRecord + array * (shape.sectors + (Index)1);
}

/// Of its sector, over the mean width.
INLINE real widthOfRow(Shape shape, Input rings, Index row)
{
    return sectorArray(shape, rings, SectorWidth)[sectorOfRow(shape, row)];
}

/// Seen along the axis, m².
INLINE real areaOfRow(Shape shape, Input rings, Index row)
{
    return ringOfRow(shape, rings, row)[RingArea] * widthOfRow(shape, rings, row);
}

/// How often a sector counts in a sum over the sample. Of θ modes, only the mean adds up.
INLINE real timesCounted(Shape shape, Index sector)
{
    return (real)(!shape.inModes ? 1 : sector == 0 ? shape.sectors : 0);
}

INLINE Input sliceArray(Shape shape, Input slices, int array)
{
    return slices + array * (shape.slices + 1);
}

INLINE Input mediumOf(Shape shape, Input slices, Input media, int slice)
{
    return media + (int)sliceArray(shape, slices, SliceLayer)[slice] * MediumRecord;
}

/// Consecutive cells of one layer, for vector loops that a thin sample's rows are too short for.
/// They are of one row or, in a sample of one layer, of several rows of a ring.
typedef struct {
    Index first;
    int count;
    Index before; ///< From a cell to its neighbour in the sector before.
    Input medium;
} CellRun;

INLINE CellRun cellRun(Shape shape, Input media, Index number, int layer)
{
    const Index ring = quotient(number, runsInRing(shape));
    const int within = (int)(number - ring * runsInRing(shape));
    const int sector = within == 0 ? 0 : 1 + (within - 1) * rowsInRun(shape);
    const int left = shape.sectors - sector;
    const int rows = within == 0 ? 1 : left < rowsInRun(shape) ? left : rowsInRun(shape);
    Input medium = media + layer * MediumRecord;
    const int slice = (int)medium[MediumFirstSlice];
    const int end = layer + 1 < shape.layers ? (int)medium[MediumRecord + MediumFirstSlice]
                                             : rows * shape.slices;
    const CellRun run = {rowStart(shape, ring * shape.sectors + sector) + slice, end - slice,
                         (within == 0 ? shape.sectors - (Index)1 : -1) * shape.slices, medium};
    return run;
}
