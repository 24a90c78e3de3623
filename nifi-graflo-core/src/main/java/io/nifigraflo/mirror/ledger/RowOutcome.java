package io.nifigraflo.mirror.ledger;

import io.nifigraflo.fault.Fault;

/** What became of one version of a row. */
public sealed interface RowOutcome {

    /** An older or repeated version, or one that gives what the row gave before. */
    record Stale() implements RowOutcome {}

    record Written() implements RowOutcome {}

    /**
     * Some or all of it was not written. The same version may come again.
     *
     * @param mayPass whether it lacks only an end, which may still come
     */
    record Faulty(Fault fault, boolean mayPass) implements RowOutcome {}
}
