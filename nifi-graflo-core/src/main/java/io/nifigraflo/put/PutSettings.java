package io.nifigraflo.put;

import io.nifigraflo.record.End;
import io.nifigraflo.schema.Catalog;

/**
 * How graph records are written.
 *
 * @param batchSize the most records that are merged and written together
 */
public record PutSettings(Catalog catalog, boolean keepsFirstEdge, MissingEndpoint missingEndpoint, int batchSize) {

    boolean createsEndpoints() {
        return missingEndpoint == MissingEndpoint.CREATE;
    }

    /** Whether this end is written if it is not stored, so that there is no need to ask. */
    boolean creates(End end) {
        return end instanceof End.Known known && (known.described() || createsEndpoints());
    }

    boolean waitsForEnds(Receipt receipt) {
        return missingEndpoint != MissingEndpoint.REJECT && !receipt.isOutOfPatience();
    }
}
