package io.nifigraflo.fault;

/** Stops the work on one record. A file may have millions of these, so it carries no stack trace. */
public final class RejectedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Fault fault;

    RejectedException(Fault fault) {
        super(fault.reason(), null, false, false);
        this.fault = fault;
    }

    public Fault fault() {
        return fault;
    }
}
