// Conduction between cells, in conservative form: each term is a conductance times a difference.

/// What gives the conductances of all cells.
typedef struct {
    Shape shape;
    Input rings;
    Input slices;
    Input planar; ///< These two as freezeProperties leaves them, where the conductivity varies.
    Input axial;
} Network;

/// Of one ring, for a sector of the mean width. Conductances are in the units of its record.
typedef struct {
    Index at;
    real area;
    real inward;
    real outward;
    real around;
    real fading; ///< Takes the place of `around` for θ modes.
} RingLinks;

INLINE RingLinks linksOfRing(Network network, RowSpan span)
{
    const int inModes = network.shape.inModes;
    Input ring = network.rings + span.ring * RingRecord;
    const RingLinks links = {rowStart(network.shape, span.firstRow),
                             ring[RingArea],
                             ring[RingInward],
                             ring[RingOutward],
                             inModes ? 0 : ring[RingAround],
                             inModes ? ring[RingAround] : 0};
    return links;
}

typedef struct {
    RingLinks ring;
    Index at;
    Index before; ///< Where the rows of the sectors on either side begin.
    Index after;
    real width; ///< These four from the Sector arrays.
    real backward;
    real onward;
    real turn;
} RowLinks;

INLINE RowLinks linksOfRow(Network network, RingLinks ring, Index sector)
{
    const Shape shape = network.shape;
    Input links = sectorArray(shape, network.rings, SectorLink);
    const RowLinks row = {ring,
                          ring.at + sector * shape.slices,
                          ring.at + ((sector == 0 ? shape.sectors : sector) - 1) * shape.slices,
                          ring.at + (sector + 1 == shape.sectors ? 0 : sector + 1) * shape.slices,
                          sectorArray(shape, network.rings, SectorWidth)[sector],
                          links[sector],
                          links[sector + 1],
                          sectorArray(shape, network.rings, SectorTurn)[sector]};
    return row;
}

/// The heat that conduction brings to cell k of a row, in W. `varies` is the shape's, as a
/// constant.
INLINE real conducted(Network network, RowLinks row, int varies, Input x, int k)
{
    const Shape shape = network.shape;
    const Index ringSize = (Index)shape.sectors * shape.slices;
    const Index n = row.at + k;
    const real sheet = sliceArray(shape, network.slices, SlicePlanar)[k];
    // The neighbours past a face are some other cell's value, and their conductance is zero.
    Input links = sliceArray(shape, network.slices, SliceAxial);
    real inner = x[n - ringSize] - x[n];
    real outer = x[n + ringSize] - x[n];
    real before = x[row.before + k] - x[n];
    real after = x[row.after + k] - x[n];
    real front = x[n - 1] - x[n];
    real back = x[n + 1] - x[n];
    if (varies) {
        Input angular = network.planar + ringsSize(shape);
        inner *= network.planar[n];
        outer *= network.planar[n + ringSize];
        before *= angular[n];
        after *= angular[row.after + k];
        front *= network.axial[n];
        back *= network.axial[n + 1];
    }
    const RingLinks ring = row.ring;
    return row.width * (sheet * (ring.inward * inner + ring.outward * outer) +
                        ring.area * (links[k] * front + links[k + 1] * back)) +
           sheet * (ring.around * (row.backward * before + row.onward * after) -
                    ring.fading * row.turn * x[n]);
}

INLINE void addAtFaces(Shape shape, real front, real back, Output row)
{
    if (OWNS_LANE(0))
        row[0] += front;
    if (OWNS_LANE(shape.slices - 1))
        row[shape.slices - 1] += back;
}

/// The arguments of `heatResidual` besides its network and light.
typedef struct {
    Input flux;
    Input rise;
    Input enthalpy;
    Input base;
    real sigma;
} Stage;

INLINE void residualOfSpan(Network network, FaceLight light, Stage stage, int varies, RowSpan span,
                           Output out)
{
    const Shape shape = network.shape;
    Input capacity = sliceArray(shape, network.slices, SliceCapacity);
    const RingLinks ring = linksOfRing(network, span);
    const real sigma = stage.sigma * ring.area;
    // Without a beam, other arrays of the right length stand in for its own.
    const int isLit = shape.beams > 0;
    const real firstPower = isLit ? light.powers[0] : 0;
    Input footprint =
        isLit ? light.footprints + span.firstRow : sectorArray(shape, network.rings, SectorWidth);
    Input shares =
        isLit ? depositOf(shape, light.deposits, 0, span.firstRow + span.first) + 2 : capacity;
    const Index sharesStep = isLit && shape.depositsByRow ? shape.slices + 2 : 0;
    Input front = stage.flux + span.firstRow;
    Input back = front + rowCount(shape);
    for (Index sector = span.first; sector < span.end; ++sector, shares += sharesStep) {
        const RowLinks links = linksOfRow(network, ring, sector);
        const real storage = sigma * links.width;
        const real power = firstPower * footprint[sector];
        FOR_LANES (k, shape.slices) {
            const Index n = links.at + k;
            out[n] = conducted(network, links, varies, stage.rise, k) -
                     storage * capacity[k] * (stage.enthalpy[n] - stage.base[n]) +
                     power * shares[k];
        }
        addAtFaces(shape, front[sector], back[sector], out + links.at);
    }
}

/// Few cases have more than one beam, and few rings a wall, so they have a pass of their own.
INLINE void addRareHeat(Shape shape, FaceLight light, Input flux, RowSpan span, Output out)
{
    for (int beam = 1; beam < shape.beams; ++beam) {
        for (Index row = span.firstRow + span.first; row < span.firstRow + span.end; ++row) {
            const real power = light.powers[beam] * light.footprints[beam * rowCount(shape) + row];
            Input shares = depositOf(shape, light.deposits, beam, row) + 2;
            FOR_LANES (k, power == 0 ? 0 : shape.slices)
                out[rowStart(shape, row) + k] += power * shares[k];
        }
    }
    for (int wall = 0; wall < 2; ++wall) {
        const int end = touchesWall(shape, span.firstRow, wall) ? span.end : 0;
        for (Index row = span.firstRow + span.first; row < span.firstRow + end; ++row) {
            Input wallFlux = flux + wallStart(shape, row, wall);
            FOR_LANES (k, shape.slices)
                out[rowStart(shape, row) + k] += wallFlux[k];
        }
    }
}

INLINE void findResidual(Shape shape, Network network, FaceLight light, Stage stage, RowSpan span,
                         Output out)
{
    network.shape = shape; // Of which more may be known.
    if (shape.varies)
        residualOfSpan(network, light, stage, 1, span, out);
    else
        residualOfSpan(network, light, stage, 0, span, out);
    addRareHeat(shape, light, stage.flux, span, out);
}

/// out = conduction + light + flux through the faces - σ C (enthalpy - base), in W.
KERNEL(heatResidual, (Shape shape, Input rings, Input slices, Input planar, Input axial,
                      Input footprints, Input deposits, Input powers, Input flux, Input rise,
                      Input enthalpy, Input base, real sigma, Output out))
{
    const Network network = {shape, rings, slices, planar, axial};
    const FaceLight light = {footprints, deposits, powers};
    const Stage stage = {flux, rise, enthalpy, base, sigma};
    UNROLLING_THIN_ROWS(shape, FOR_SPANS (span, shape)
                                   findResidual(shape, network, light, stage, span, out));
}

INLINE void applyToRow(Network network, RowLinks row, int varies, Input capacity, real sigma,
                       Input x, Output out)
{
    const Shape shape = network.shape;
    Input initial = sliceArray(shape, network.slices, SliceCapacity);
    Input factors = capacity ? capacity + row.at : initial;
    const real share = capacity ? 1 : 0;
    FOR_LANES (k, shape.slices) {
        const real storage =
            sigma * row.ring.area * row.width * initial[k] * (share * factors[k] + (1 - share));
        out[row.at + k] = storage * x[row.at + k] - conducted(network, row, varies, x, k);
    }
}

/// out = (σ C + K) x with frozen properties; without `capacity`, C is the initial one.
KERNEL(applyOperator, (Shape shape, Input rings, Input slices, Input planar, Input axial,
                       Input capacity, Input slope, real sigma, Input x, Output out))
{
    const Network network = {shape, rings, slices, planar, axial};
    FOR_SPANS (span, shape) {
        const RingLinks ring = linksOfRing(network, span);
        for (int sector = span.first; sector < span.end; ++sector) {
            const Index row = span.firstRow + sector;
            const RowLinks links = linksOfRow(network, ring, sector);
            if (shape.varies)
                applyToRow(network, links, 1, capacity, sigma, x, out);
            else
                applyToRow(network, links, 0, capacity, sigma, x, out);
            addAtFaces(shape, slope[row] * x[links.at],
                       slope[rowCount(shape) + row] * x[links.at + shape.slices - 1],
                       out + links.at);
            for (int wall = 0; wall < 2; ++wall) {
                if (!touchesWall(shape, row, wall))
                    continue;
                Input wallSlope = slope + wallStart(shape, row, wall);
                FOR_LANES (k, shape.slices)
                    out[links.at + k] += wallSlope[k] * x[links.at + k];
            }
        }
    }
}
