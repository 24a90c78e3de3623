package io.nifigraflo.fault;

/** A value that cannot be used. It rejects one record; a file may have millions, so it carries no stack trace. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadValueException(String reason) {
        super(reason, null, false, false);
    }

    /** The same fault, said of the place where it arose. */
    public BadValueException at(String place) {
        return new BadValueException(place + ": " + getMessage());
    }
}
