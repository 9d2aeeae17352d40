// Conduction between cells, in conservative form: each term is a conductance times a difference.

/// Writes the heat that conduction brings to each cell of a row, in W.
INLINE void conductRow(Shape shape, Input rings, Input slices, Input planar, Input axial, Input x,
                       Index row, Output out)
{
    const Index at = rowStart(shape, row);
    const Index ringSize = (Index)shape.sectors * shape.slices;
    const Index sector = sectorOfRow(shape, row);
    const Index before = at - shape.slices + (sector == 0 ? ringSize : 0);
    const Index after = at + shape.slices - (sector == shape.sectors - 1 ? ringSize : 0);
    Input ring = ringOfRow(shape, rings, row);
    const real width = widthOfRow(shape, rings, row);
    const real area = ring[RingArea] * width;
    const real inward = ring[RingInward] * width;
    const real outward = ring[RingOutward] * width;
    const real around = shape.inModes ? 0 : ring[RingAround];
    const real backward = around * sectorArray(shape, rings, SectorLink)[sector];
    const real onward = around * sectorArray(shape, rings, SectorLink)[sector + 1];
    const real fading =
        shape.inModes ? ring[RingAround] * sectorArray(shape, rings, SectorTurn)[sector] : 0;
    Input sheet = sliceArray(shape, slices, SlicePlanar);
    // The neighbours past a face are some other cell's value, and their conductance is zero.
    Input links = sliceArray(shape, slices, SliceAxial);
    if (shape.varies) {
        Input angular = planar + ringsSize(shape);
        FOR_LANES (k, shape.slices) {
            const Index n = at + k;
            const real inPlane = inward * planar[n] * (x[n - ringSize] - x[n]) +
                                 outward * planar[n + ringSize] * (x[n + ringSize] - x[n]) +
                                 backward * angular[n] * (x[before + k] - x[n]) +
                                 onward * angular[after + k] * (x[after + k] - x[n]);
            out[n] = sheet[k] * inPlane + area * (links[k] * axial[n] * (x[n - 1] - x[n]) +
                                                  links[k + 1] * axial[n + 1] * (x[n + 1] - x[n]));
        }
    } else {
        FOR_LANES (k, shape.slices) {
            const Index n = at + k;
            const real inPlane =
                inward * (x[n - ringSize] - x[n]) + outward * (x[n + ringSize] - x[n]) +
                backward * (x[before + k] - x[n]) + onward * (x[after + k] - x[n]) - fading * x[n];
            out[n] = sheet[k] * inPlane +
                     area * (links[k] * (x[n - 1] - x[n]) + links[k + 1] * (x[n + 1] - x[n]));
        }
    }
}

INLINE void residualOfRow(Shape shape, Input rings, Input slices, Input planar, Input axial,
                          Input footprints, Input deposits, Input powers, Input flux, Input rise,
                          Input enthalpy, Input base, real sigma, Index row, Output out)
{
    const Index rows = rowCount(shape);
    const int last = shape.slices - 1;
    Input capacity = sliceArray(shape, slices, SliceCapacity);
    const Index at = rowStart(shape, row);
    const real storage = sigma * areaOfRow(shape, rings, row);
    conductRow(shape, rings, slices, planar, axial, rise, row, out);
    FOR_LANES (k, shape.slices)
        out[at + k] -= storage * capacity[k] * (enthalpy[at + k] - base[at + k]);
    for (int beam = 0; beam < shape.beams; ++beam) {
        const real power = powers[beam] * footprints[beam * rows + row];
        if (power == 0)
            continue;
        Input shares = depositOf(shape, deposits, beam, row) + 2;
        FOR_LANES (k, shape.slices)
            out[at + k] += power * shares[k];
    }
    for (int wall = 0; wall < 2; ++wall) {
        if (!touchesWall(shape, row, wall))
            continue;
        Input wallFlux = flux + wallStart(shape, row, wall);
        FOR_LANES (k, shape.slices)
            out[at + k] += wallFlux[k];
    }
    if (OWNS_LANE(0))
        out[at] += flux[row];
    if (OWNS_LANE(last))
        out[at + last] += flux[rows + row];
}

/// out = conduction + light + flux through the faces - σ C (enthalpy - base), in W.
KERNEL(heatResidual, Shape shape, Input rings, Input slices, Input planar, Input axial,
       Input footprints, Input deposits, Input powers, Input flux, Input rise, Input enthalpy,
       Input base, real sigma, Output out)
{
    UNROLLING_THIN_ROWS(shape, FOR_ROWS (row, rowCount(shape)) residualOfRow(
                                   shape, rings, slices, planar, axial, footprints, deposits,
                                   powers, flux, rise, enthalpy, base, sigma, row, out));
}

/// out = (σ C + K) x with frozen properties; without `capacity`, C is the initial one.
KERNEL(applyOperator, Shape shape, Input rings, Input slices, Input planar, Input axial,
       Input capacity, Input slope, real sigma, Input x, Output out)
{
    const int last = shape.slices - 1;
    Input initial = sliceArray(shape, slices, SliceCapacity);
    FOR_ROWS (row, rowCount(shape)) {
        const Index at = rowStart(shape, row);
        const real storage = sigma * areaOfRow(shape, rings, row);
        conductRow(shape, rings, slices, planar, axial, x, row, out);
        if (capacity) {
            FOR_LANES (k, shape.slices)
                out[at + k] = storage * initial[k] * capacity[at + k] * x[at + k] - out[at + k];
        } else {
            FOR_LANES (k, shape.slices)
                out[at + k] = storage * initial[k] * x[at + k] - out[at + k];
        }
        for (int wall = 0; wall < 2; ++wall) {
            if (!touchesWall(shape, row, wall))
                continue;
            Input wallSlope = slope + wallStart(shape, row, wall);
            FOR_LANES (k, shape.slices)
                out[at + k] += wallSlope[k] * x[at + k];
        }
        if (OWNS_LANE(0))
            out[at] += slope[row] * x[at];
        if (OWNS_LANE(last))
            out[at + last] += slope[rowCount(shape) + row] * x[at + last];
    }
}
