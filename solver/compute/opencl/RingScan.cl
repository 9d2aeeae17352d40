// The radial solves of kernels/Tridiagonal.cl, for a device that has more work items than a mesh
// has modes. A group's lanes take neighbouring modes, and each tier takes a segment of the rings,
// so there may be no more tiers than rings. Scans in local memory join the segments. Lanes past the
// last mode have no rings, and only keep the barriers.
#ifdef WIDE

INLINE int firstRingOf(Radial radial, int tier)
{
    return (int)((Index)radial.shape.rings * tier / TIERS);
}

INLINE Chain chainAt(Radial radial, Index mode, Eigenvalues values, Input modes, int i)
{
    const Index plane = (Index)radial.shape.sectors * radial.width;
    return chainOfRing(termsOfRing(radial, i), values.turn, values.rate, modes[i * plane + mode]);
}

/// Joins `start` to all rings before this item's segment. The group has then read what it needs of
/// other items' loads.
INLINE Chain chainBefore(__local Chain *chains, Radial radial, int isMode, Index mode,
                         Eigenvalues values, Input modes, Chain start)
{
    const int item = TIER * LANES + LANE;
    Chain chain = start;
    if (isMode && TIER > 0) {
        const int first = firstRingOf(radial, TIER - 1);
        const int end = firstRingOf(radial, TIER);
        chain = chainAt(radial, mode, values, modes, first);
        for (int i = first + 1; i < end; ++i)
            chain = joinChains(chain, chainAt(radial, mode, values, modes, i));
    }
    for (int reach = 1; reach < TIERS; reach *= 2) {
        chains[item] = chain;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (isMode && TIER >= reach)
            chain = joinChains(chains[item - reach * LANES], chain);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    return chain;
}

/// A segment's first ring has `load` plus `passed` times the value after its last.
typedef struct {
    real load;
    real passed;
} Dependence;

/// The value in the ring after this item's segment; zero after the last.
INLINE real valueAfter(__local Dependence *segments, Dependence own)
{
    const int item = TIER * LANES + LANE;
    for (int reach = 1; reach < TIERS; reach *= 2) {
        segments[item] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (TIER + reach < TIERS) {
            const Dependence outer = segments[item + reach * LANES];
            own.load += own.passed * outer.load;
            own.passed *= outer.passed;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    segments[item] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    const real value = TIER + 1 < TIERS ? segments[item + LANES].load : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

KERNEL(eliminateRings, (Shape shape, Index width, Input rings, Input rates, real shift, real bore,
                        real rim, Input modes, Output ends))
{
    __local Chain chains[GROUP];
    const Radial radial = {shape, (int)width, rings, rates, shift, bore, rim};
    const Index plane = shape.sectors * width;
    FOR_GROUPS (run, (plane + LANES - 1) / LANES) {
        const Index mode = run * LANES + LANE;
        const int isMode = mode < plane;
        const Eigenvalues values = eigenvaluesOf(radial, isMode ? mode : 0);
        const Chain start = {0, 0, rings[RingInward], 0, 0};
        Chain chain = chainBefore(chains, radial, isMode, mode, values, modes, start);
        if (isMode && TIER == TIERS - 1) {
            for (int i = firstRingOf(radial, TIER); i < shape.rings - 1; ++i)
                chain = joinChains(chain, chainAt(radial, mode, values, modes, i));
            keepEnds(chain, chainAt(radial, mode, values, modes, shape.rings - 1), plane,
                     ends + mode);
        }
    }
}

KERNEL(solveRings, (Shape shape, Index width, Input rings, Input rates, real shift, real bore,
                    real rim, Input ends, Output scratch, Output modes))
{
    __local Chain chains[GROUP];
    __local Dependence segments[GROUP];
    const Radial radial = {shape, (int)width, rings, rates, shift, bore, rim};
    const Index plane = shape.sectors * width;
    FOR_GROUPS (run, (plane + LANES - 1) / LANES) {
        const Index mode = run * LANES + LANE;
        const int isMode = mode < plane;
        const int first = firstRingOf(radial, TIER);
        const int end = isMode ? firstRingOf(radial, TIER + 1) : first;
        const Eigenvalues values = eigenvaluesOf(radial, isMode ? mode : 0);
        const real inward = rings[RingInward];
        const Chain start = {0, 0, 0, inward, ends && isMode ? inward * ends[plane + mode] : 0};
        const Chain before = chainBefore(chains, radial, isMode, mode, values, modes, start);

        real ground = before.farGround;
        real load = before.farLoad;
        Dependence own = {0, 1};
        for (int i = first; i < end; ++i) {
            const Chain ring = chainAt(radial, mode, values, modes, i);
            Eliminated node = eliminate(ground, load, ring);
            if (ends && i == shape.rings - 1) {
                node.load = ends[mode];
                node.passed = 0;
            }
            modes[i * plane + mode] = node.load;
            scratch[i * plane + mode] = node.passed;
            ground = node.ground * node.passed;
            load = node.load * ring.link;
            own.load += own.passed * node.load;
            own.passed *= node.passed;
        }
        real x = valueAfter(segments, own);
        for (int i = end - 1; i >= first; --i) {
            x = modes[i * plane + mode] + scratch[i * plane + mode] * x;
            modes[i * plane + mode] = x;
        }
    }
}

#endif
