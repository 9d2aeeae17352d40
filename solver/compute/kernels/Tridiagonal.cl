// Tridiagonal solves by star-mesh reduction. A node with the conductances e to ground, f to the
// node before and g to the next has the pivot e + f + g. Taken out, it leaves the next node
// g e / pivot to ground, and g f / pivot to the one before. Nothing is subtracted, so no digits are
// lost however graded the mesh.

/// Consecutive rings of one mode, reduced to their first node and the one after their last.
typedef struct {
    real nearGround;
    real nearLoad;
    real link;
    real farGround;
    real farLoad;
} Chain;

/// Takes out the node that the two share. The order of several joins does not matter.
INLINE Chain joinChains(Chain inner, Chain outer)
{
    const real ground = inner.farGround + outer.nearGround;
    const real load = inner.farLoad + outer.nearLoad;
    const real inverse = 1 / (ground + inner.link + outer.link);
    const real inward = inner.link * inverse;
    const real outward = outer.link * inverse;
    const Chain chain = {inner.nearGround + inward * ground, inner.nearLoad + inward * load,
                         inner.link * outward, outer.farGround + outward * ground,
                         outer.farLoad + outward * load};
    return chain;
}

/// What the radial systems of all (θ mode, z mode) share. Modes are numbered [sector][width].
typedef struct {
    Shape shape;
    int width;
    Input rings;
    Input rates; ///< The z eigenvalues, then their growth with σ.
    real shift;
    real bore; ///< These two are conductances to ground, in the units of a ring's record.
    real rim;
} Radial;

typedef struct {
    real turn;
    real rate;
} Eigenvalues;

INLINE Eigenvalues eigenvaluesOf(Radial radial, Index mode)
{
    const Index sector = quotient(mode, radial.width);
    Input rate = radial.rates + (mode - sector * radial.width);
    const Eigenvalues values = {sectorArray(radial.shape, radial.rings, SectorTurn)[sector],
                                rate[0] + radial.shift * rate[radial.width]};
    return values;
}

typedef struct {
    real around;
    real area;
    real walls;
    real outward; ///< Zero for the slab's last ring.
} RingTerms;

INLINE RingTerms termsOfRing(Radial radial, int i)
{
    Input ring = radial.rings + i * RingRecord;
    const int isLast = i == radial.shape.rings - 1;
    const RingTerms terms = {ring[RingAround], ring[RingArea],
                             (i == 0 ? radial.bore : 0) + (isLast ? radial.rim : 0),
                             isLast ? 0 : ring[RingOutward]};
    return terms;
}

INLINE Chain chainOfRing(RingTerms ring, real turn, real rate, real load)
{
    const Chain chain = {ring.walls + ring.around * turn + ring.area * rate, load, ring.outward, 0,
                         0};
    return chain;
}

/// A ring's value is `load` plus `passed` times the next ring's.
typedef struct {
    real load;
    real passed;
    real ground; ///< Of the ring, through all before it too.
} Eliminated;

/// The rings before have left this one `ground` and `load`.
INLINE Eliminated eliminate(real ground, real load, Chain ring)
{
    const real inverse = 1 / (ground + ring.nearGround + ring.link);
    const Eliminated result = {(load + ring.nearLoad) * inverse, ring.link * inverse,
                               ground + ring.nearGround};
    return result;
}

/// `inner` runs from the previous rank's last ring to this one's, which is `last`.
INLINE void keepEnds(Chain inner, Chain last, Index plane, Output ends)
{
    ends[0] = inner.farGround + last.nearGround;
    ends[plane] = inner.link;
    ends[2 * plane] = inner.farLoad + last.nearLoad;
    ends[3 * plane] = inner.nearGround;
    ends[4 * plane] = inner.nearLoad;
}

#ifndef WIDE // Which has these two kernels in opencl/RingScan.cl.

/// Returns how many modes the run has.
INLINE int findEigenvalues(Radial radial, Index first, real *turns, real *rates)
{
    const Index left = (Index)radial.shape.sectors * radial.width - first;
    const int lanes = left < ModeRun ? (int)left : ModeRun;
    for (int k = 0; k < lanes; ++k) {
        const Eigenvalues values = eigenvaluesOf(radial, first + k);
        turns[k] = values.turn;
        rates[k] = values.rate;
    }
    return lanes;
}

/// Rings lie too far apart for a processor to guess which it will need.
INLINE void fetchRingAhead(Shape shape, Index plane, int i, Input run, int lanes)
{
    const int ringsAhead = 3;
    const int valuesInLine = 8;
    for (int k = 0; k < lanes && i + ringsAhead < shape.rings; k += valuesInLine)
        PREFETCH(run + (i + ringsAhead) * plane + k);
}

/// The chains of a run of modes, in arrays that vector loops can take.
typedef struct {
    real nearGround[ModeRun];
    real nearLoad[ModeRun];
    real link[ModeRun];
    real farGround[ModeRun];
    real farLoad[ModeRun];
} Chains;

INLINE Chain chainIn(const Chains *chains, int k)
{
    const Chain chain = {chains->nearGround[k], chains->nearLoad[k], chains->link[k],
                         chains->farGround[k], chains->farLoad[k]};
    return chain;
}

INLINE void lengthenChain(Chains *chains, int k, RingTerms ring, real turn, real rate, real load)
{
    const Chain chain = joinChains(chainIn(chains, k), chainOfRing(ring, turn, rate, load));
    chains->nearGround[k] = chain.nearGround;
    chains->nearLoad[k] = chain.nearLoad;
    chains->link[k] = chain.link;
    chains->farGround[k] = chain.farGround;
    chains->farLoad[k] = chain.farLoad;
}

/// Reduces a slab to its last ring, for every mode of `modes`, which is [ring][sector][width].
/// `ends` gets five planes: e, f and the load of that ring, then what the previous rank's last ring
/// gains in e and load.
KERNEL(eliminateRings, (Shape shape, Index width, Input rings, Input rates, real shift, real bore,
                        real rim, Input modes, Output ends))
{
    const Radial radial = {shape, (int)width, rings, rates, shift, bore, rim};
    const Index plane = shape.sectors * width;
    real turn[ModeRun], rate[ModeRun];
    Chains chains;
    FOR_ROWS (run, (plane + ModeRun - 1) / ModeRun) {
        Input loads = modes + run * ModeRun;
        const int lanes = findEigenvalues(radial, run * ModeRun, turn, rate);
        FOR_LANES (k, lanes) {
            chains.nearGround[k] = chains.nearLoad[k] = chains.farGround[k] = chains.farLoad[k] = 0;
            chains.link[k] = rings[RingInward];
        }
        const int last = shape.rings - 1;
        for (int i = 0; i < last; ++i) {
            const RingTerms ring = termsOfRing(radial, i);
            fetchRingAhead(shape, plane, i, loads, lanes);
            FOR_LANES (k, lanes)
                lengthenChain(&chains, k, ring, turn[k], rate[k], loads[i * plane + k]);
        }
        const RingTerms ring = termsOfRing(radial, last);
        for (int k = 0; k < lanes; ++k)
            keepEnds(chainIn(&chains, k),
                     chainOfRing(ring, turn[k], rate[k], loads[last * plane + k]), plane,
                     ends + run * ModeRun + k);
    }
}

/// Solves for every mode of `modes`, in place. `scratch` is as large. With several ranks, `ends`
/// holds the solution in the slab's last ring, and then in the previous rank's.
KERNEL(solveRings, (Shape shape, Index width, Input rings, Input rates, real shift, real bore,
                    real rim, Input ends, Output scratch, Output modes))
{
    const Radial radial = {shape, (int)width, rings, rates, shift, bore, rim};
    const Index plane = shape.sectors * width;
    real turn[ModeRun], rate[ModeRun], ground[ModeRun], load[ModeRun];
    Output passed = NONE; // All of a thread's runs use the room of its first, which stays in cache.
    FOR_ROWS (run, (plane + ModeRun - 1) / ModeRun) {
        const Index first = run * ModeRun;
        Output x = modes + first;
        passed = passed ? passed : scratch + first * shape.rings;
        const int lanes = findEigenvalues(radial, first, turn, rate);
        for (int k = 0; k < lanes; ++k) {
            ground[k] = rings[RingInward];
            load[k] = ends ? ground[k] * ends[plane + first + k] : 0;
        }
        const int last = shape.rings - 1;
        for (int i = 0; i < (ends ? last : shape.rings); ++i) {
            const RingTerms ring = termsOfRing(radial, i);
            fetchRingAhead(shape, plane, i, x, lanes);
            FOR_LANES (k, lanes) {
                const Eliminated node = eliminate(
                    ground[k], load[k], chainOfRing(ring, turn[k], rate[k], x[i * plane + k]));
                x[i * plane + k] = node.load;
                passed[(Index)i * lanes + k] = node.passed;
                ground[k] = node.ground * node.passed;
                load[k] = node.load * ring.outward;
            }
        }
        FOR_LANES (k, ends ? lanes : 0)
            x[last * plane + k] = ends[first + k];
        for (int i = last - 1; i >= 0; --i) {
            FOR_LANES (k, lanes)
                x[i * plane + k] += passed[(Index)i * lanes + k] * x[(i + 1) * plane + k];
        }
    }
}

#endif

/// The conductances of cell k of a row to its neighbours in the plane.
INLINE real linksInPlane(Network network, RowLinks row, int k)
{
    const Shape shape = network.shape;
    const Index n = row.at + k;
    real radial = row.ring.inward + row.ring.outward;
    real around = row.backward + row.onward;
    if (shape.varies) {
        Input angular = network.planar + ringsSize(shape);
        radial = row.ring.inward * network.planar[n] +
                 row.ring.outward * network.planar[n + (Index)shape.sectors * shape.slices];
        around = row.backward * angular[n] + row.onward * angular[row.after + k];
    }
    return sliceArray(shape, network.slices, SlicePlanar)[k] *
           (row.width * radial + row.ring.around * around);
}

/// Solves (σ C + K) x = load, as `applyOperator` defines it, for each row as if the others stayed
/// as they are. On a mesh of one row that is exact. Melting cells get zero, and `x` may be `load`.
KERNEL(solveRow, (Shape shape, Input rings, Input slices, Input planar, Input axial, Input capacity,
                  Input slope, real sigma, Input load, Output scratch, Output x))
{
    const Network network = {shape, rings, slices, planar, axial};
    const int count = shape.slices;
    Input links = sliceArray(shape, slices, SliceAxial);
    Input initial = sliceArray(shape, slices, SliceCapacity);
    FOR_ITEMS (number, rowCount(shape)) {
        const RowSpan span = spanFrom(shape, number, number + 1);
        const RowLinks row = linksOfRow(network, linksOfRing(network, span), span.first);
        const real area = row.ring.area * row.width;
        const Index at = row.at;
        Output passed = scratch + number * count;
        real inherited = slope[number];
        real carried = 0;
        for (int k = 0; k < count; ++k) {
            const real factor = capacity ? capacity[at + k] : 1;
            const real next = area * links[k + 1] * (shape.varies ? axial[at + k + 1] : 1);
            real own = sigma * area * initial[k] * factor + linksInPlane(network, row, k);
            for (int wall = 0; wall < 2; ++wall)
                own += touchesWall(shape, number, wall) ? slope[wallStart(shape, number, wall) + k]
                                                        : 0;
            own += k == count - 1 ? slope[rowCount(shape) + number] : 0;
            const real e = inherited + own;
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
