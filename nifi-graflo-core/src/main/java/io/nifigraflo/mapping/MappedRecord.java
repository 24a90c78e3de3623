package io.nifigraflo.mapping;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.VertexRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one record gave. The lists are good until the next record is mapped.
 *
 * @param fault why it is unmatched or rejected
 */
record MappedRecord(
        Outcome outcome,
        List<VertexRecord> vertices,
        List<EdgeRecord> edges,
        @Nullable Fault fault) {

    /** Each record has exactly one. */
    enum Outcome {
        MAPPED,
        /** It gave nothing, as the manifest's filters intend. */
        FILTERED,
        /** A part of it, or all, gave nothing. The rest stands. */
        UNMATCHED,
        /** It has a bad value, and gives nothing. */
        REJECTED
    }

    static MappedRecord accounted(Outcome outcome) {
        return new MappedRecord(outcome, List.of(), List.of(), null);
    }

    static MappedRecord rejected(Fault fault) {
        return new MappedRecord(Outcome.REJECTED, List.of(), List.of(), fault);
    }
}
