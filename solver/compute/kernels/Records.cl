// What a reducing kernel leaves. It ends with KEEP_RECORD, which every work item must reach.

INLINE real larger(real a, real b)
{
    return a > b ? a : b;
}

INLINE real smaller(real a, real b)
{
    return a < b ? a : b;
}

typedef struct {
    real of[PartialRecord];
} Record;

/// The two kinds of record.
enum { RecordOfSums, RecordOfExtremes };

INLINE Record sumsRecord(real first, real second, real largest)
{
    const Record record = {{first, second, largest, 0, 0, 0}};
    return record;
}

/// Each value is followed by the two digits of its index.
INLINE Record extremesRecord(real highest, Index highestAt, real lowest, Index lowestAt)
{
    const Index highestBlock = highestAt / IndexBase;
    const Index lowestBlock = lowestAt / IndexBase;
    const Record record = {{highest, (real)highestBlock, (real)(highestAt % IndexBase), lowest,
                            (real)lowestBlock, (real)(lowestAt % IndexBase)}};
    return record;
}

INLINE void writeRecord(Record record, Output to)
{
    for (int slot = 0; slot < PartialRecord; ++slot)
        to[slot] = record.of[slot];
}
