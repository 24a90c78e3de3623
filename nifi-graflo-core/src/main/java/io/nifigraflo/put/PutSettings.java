package io.nifigraflo.put;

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
}
