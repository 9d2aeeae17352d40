// Reductions in two stages: each work-group folds its items' records into one, in local memory, and
// then one group folds those.
#ifdef WIDE

/// Of equal extremes the one of lower index is kept, as a loop over a field would.
INLINE int liesBefore(real block, real rest, real otherBlock, real otherRest)
{
    return block < otherBlock || (block == otherBlock && rest < otherRest);
}

INLINE Record foldTwo(int kind, Record a, Record b)
{
    if (kind == RecordOfSums)
        return sumsRecord(a.of[0] + b.of[0], a.of[1] + b.of[1], larger(a.of[2], b.of[2]));
    const int higher =
        b.of[0] > a.of[0] || (b.of[0] == a.of[0] && liesBefore(b.of[1], b.of[2], a.of[1], a.of[2]));
    const int lower =
        b.of[3] < a.of[3] || (b.of[3] == a.of[3] && liesBefore(b.of[4], b.of[5], a.of[4], a.of[5]));
    for (int slot = 0; slot < PartialRecord; ++slot)
        a.of[slot] = (slot < PartialRecord / 2 ? higher : lower) ? b.of[slot] : a.of[slot];
    return a;
}

/// For a group of any size, all of which must call it. Its first item gets the result.
INLINE Record foldInGroup(__local Record *records, int kind, Record own)
{
    const int item = TIER * LANES + LANE;
    records[item] = own;
    for (int count = LANES * TIERS; count > 1; count = (count + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int other = item + (count + 1) / 2;
        if (other < count)
            records[item] = foldTwo(kind, records[item], records[other]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return records[item];
}

/// The groups' records are followed by their kind.
INLINE void keepRecordOfGroup(__local Record *records, int kind, Record own, Output partials)
{
    const Record folded = foldInGroup(records, kind, own);
    if (LANE == 0 && TIER == 0)
        writeRecord(folded, partials + get_group_id(1) * PartialRecord);
    if (ITEM == 0)
        partials[get_num_groups(1) * PartialRecord] = (real)kind;
}

INLINE Record readRecord(Input from)
{
    const Record record = {{from[0], from[1], from[2], from[3], from[4], from[5]}};
    return record;
}

/// For one group of one tier, with no more than `count` items.
KERNEL(foldRecords, (Index count, Input partials, Output to, Index at))
{
    __local Record records[GROUP];
    const int kind = (int)partials[count * PartialRecord];
    Record own = readRecord(partials + LANE * PartialRecord);
    for (Index n = LANE + LANES; n < count; n += LANES)
        own = foldTwo(kind, own, readRecord(partials + n * PartialRecord));
    own = foldInGroup(records, kind, own);
    if (LANE == 0)
        writeRecord(own, to + at);
}

#endif
