package io.nifigraflo.mapping.vertex;

/** A record shows that the manifest can be read in two ways for its file. It fails the file, not just the record. */
public final class UnclearFileException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnclearFileException(String message) {
        super(message);
    }
}
