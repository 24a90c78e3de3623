package io.nifigraflo.store.embedded;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.database.Database;
import com.arcadedb.index.Index;
import com.arcadedb.index.lsm.LSMTreeIndex;
import com.arcadedb.index.lsm.LSMTreeIndexCompacted;

/**
 * ArcadeDB rewrites an index whole once it has ten sorted runs. But a run holds only some hundred pages, so a large index
 * has ten even then, and would be rewritten without end. So the number grows with the database's largest index.
 */
final class IndexMerges {
    private static final int USUAL_RUNS = 10;
    private static final int PAGES_PER_FURTHER_RUN = 200;

    private IndexMerges() {}

    static void fitToSize(Database database) {
        int pages = 0;
        for (Index index : database.getSchema().getIndexes()) {
            LSMTreeIndexCompacted runs =
                    index instanceof LSMTreeIndex tree ? tree.getMutableIndex().getSubIndex() : null;
            pages = Math.max(pages, runs == null ? 0 : runs.getTotalPages());
        }
        database.getConfiguration()
                .setValue(GlobalConfiguration.INDEX_COMPACTION_FULL_SERIES, USUAL_RUNS + pages / PAGES_PER_FURTHER_RUN);
    }
}
