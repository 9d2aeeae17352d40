// Tridiagonal solves by star-mesh reduction. With e a node's conductance to ground, g to the next
// node and f to the previous rank's last ring, the pivot is e + f + g and the next node inherits
// g e / pivot and g f / pivot. Nothing is subtracted, so no digits are lost however graded the
// mesh.

/// Eliminates all but the slab's last ring, for every (θ mode, z mode) of `modes`, which is
/// [ring][sector][width]. `rates` holds the z eigenvalues, then their growth with σ. `bore` and
/// `rim` are conductances to ground, in the units of a ring's record. `ends` gets five planes: e, f
/// and the load of the last ring, then what the previous rank's last ring gains in e and load. The
/// first rank has no `leftShare`, and a lone rank no `ends`.
KERNEL(eliminateRings, Shape shape, Index width, Input rings, Input rates, real shift, real bore,
       real rim, Output modes, Output groundShare, Output leftShare, Output ends)
{
    const Index plane = shape.sectors * width;
    const int lanes = (int)width;
    Input turns = sectorArray(shape, rings, SectorTurn);
    for (int i = 0; i < shape.rings; ++i) {
        Input ring = rings + i * RingRecord;
        const int isLast = i == shape.rings - 1;
        const real area = ring[RingArea];
        const real inward = ring[RingInward];
        const real outward = isLast ? 0 : ring[RingOutward];
        const real link = i == 0 ? 0 : inward;
        FOR_ROWS (j, shape.sectors) {
            const Index at = i * plane + j * width;
            const Index inside = i == 0 ? at : at - plane;
            const real ground =
                ring[RingAround] * turns[j] + (i == 0 ? bore : 0) + (isLast ? rim : 0);
            if (!leftShare && !(isLast && ends)) {
                FOR_LANES (k, lanes) {
                    const real e = ground + area * (rates[k] + shift * rates[width + k]) +
                                   link * groundShare[inside + k];
                    const real inverse = 1 / (e + outward);
                    modes[at + k] = (modes[at + k] + link * modes[inside + k]) * inverse;
                    groundShare[at + k] = e * inverse;
                }
                continue;
            }
            Output end = ends + j * width;
            if (i == 0) {
                FOR_LANES (k, lanes)
                    end[3 * plane + k] = end[4 * plane + k] = 0;
            }
            if (isLast) {
                FOR_LANES_IN_ORDER (k, lanes) {
                    end[k] = ground + area * (rates[k] + shift * rates[width + k]) +
                             link * groundShare[inside + k];
                    end[plane + k] =
                        leftShare && i > 0 ? inward * leftShare[inside + k] : inward - link;
                    end[2 * plane + k] = modes[at + k] + link * modes[inside + k];
                }
                continue;
            }
            FOR_LANES (k, lanes) {
                const real e = ground + area * (rates[k] + shift * rates[width + k]) +
                               link * groundShare[inside + k];
                const real f = (inward - link) + link * leftShare[inside + k];
                const real inverse = 1 / (e + f + outward);
                const real load = (modes[at + k] + link * modes[inside + k]) * inverse;
                modes[at + k] = load;
                groundShare[at + k] = e * inverse;
                leftShare[at + k] = f * inverse;
                end[3 * plane + k] += f * e * inverse;
                end[4 * plane + k] += f * load;
            }
        }
    }
}

/// Substitutes back from the slab's last ring in `modes` and the previous rank's in `left`.
KERNEL(substituteRings, Shape shape, Index width, Input groundShare, Input leftShare, Input left,
       Output modes)
{
    const Index plane = shape.sectors * width;
    const int lanes = (int)width;
    for (int i = shape.rings - 2; i >= 0; --i) {
        FOR_ROWS (j, shape.sectors) {
            const Index at = i * plane + j * width;
            FOR_LANES (k, lanes)
                modes[at + k] += (1 - groundShare[at + k]) * modes[at + plane + k];
            const int coupled = leftShare ? lanes : 0;
            FOR_LANES (k, coupled)
                modes[at + k] += leftShare[at + k] * (left[j * width + k] - modes[at + plane + k]);
        }
    }
}

/// Solves (σ C + K) x = load, as `applyOperator` defines it, on a mesh of one row.
/// Melting cells get zero.
KERNEL(solveRow, Shape shape, Input rings, Input slices, Input axial, Input capacity, Input slope,
       real sigma, Input load, Output passed, Output x)
{
    const real area = rings[RingArea];
    const int count = shape.slices;
    const Index at = rowStart(shape, 0);
    Input links = sliceArray(shape, slices, SliceAxial);
    FOR_ROWS (row, 1) {
        FOR_LANES_IN_ORDER (lane, 1) {
            real inherited = slope[0];
            real carried = 0;
            for (int k = 0; k < count; ++k) {
                const real factor = capacity ? capacity[at + k] : 1;
                const real next = area * links[k + 1] * (shape.varies ? axial[at + k + 1] : 1);
                real e =
                    inherited + sigma * area * sliceArray(shape, slices, SliceCapacity)[k] * factor;
                for (int wall = 0; wall < 2; ++wall)
                    e += touchesWall(shape, 0, wall) ? slope[wallStart(shape, 0, wall) + k] : 0;
                e += k == count - 1 ? slope[1] : 0;
                const real inverse = factor < 0 ? 0 : 1 / (e + next);
                x[at + k] = (load[at + k] + carried) * inverse;
                passed[k] = next * inverse;
                inherited = factor < 0 ? next : e * passed[k];
                carried = next * x[at + k];
            }
            for (int k = count - 2; k >= 0; --k)
                x[at + k] += passed[k] * x[at + k + 1];
        }
    }
}
