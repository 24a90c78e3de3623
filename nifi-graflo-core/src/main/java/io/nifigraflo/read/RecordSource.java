package io.nifigraflo.read;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of one file, read as a stream. */
public interface RecordSource extends Closeable {

    /**
     * The next record, or null after the last.
     *
     * @throws IOException if the rest of the file cannot be read; the message names the place and the cause
     */
    @Nullable
    SourceRecord next() throws IOException;
}
