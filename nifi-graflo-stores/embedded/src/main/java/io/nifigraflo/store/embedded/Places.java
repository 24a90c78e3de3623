package io.nifigraflo.store.embedded;

import com.arcadedb.database.RID;

/** A record's id as one positive number, so that many take little room. The numbers sort as the records lie in their files. */
final class Places {
    /** A bucket of 32 TB has this many positions. */
    private static final int POSITION_BITS = 40;

    private Places() {}

    static long of(RID record) {
        return (record.getBucketId() + 1L) << POSITION_BITS | record.getPosition();
    }

    static RID record(long place) {
        return new RID((int) (place >>> POSITION_BITS) - 1, place & ((1L << POSITION_BITS) - 1));
    }
}
