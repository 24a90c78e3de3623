package io.nifigraflo.put;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.record.Fault;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Learns what became of each graph record of one file, in their order. */
public interface Receipt {

    /** Whether its look-ups are to wait untried, because more vertices are on their way. */
    boolean defersLookups();

    /** Whether it has waited for missing ends long enough. */
    boolean isOutOfPatience();

    void wroteVertex(String type);

    void wroteEdge(@Nullable String relation);

    /** The edge may be written later. The fault record has its {@code _record}. */
    void waiting(long number, Fault fault, Fields faultRecord) throws IOException;

    /** The fault record has its {@code _record} and {@code _reason}. */
    void rejected(long number, Fault fault, Fields faultRecord) throws IOException;

    /** All its records have been accounted for, and what was written is durable. */
    void settled() throws IOException;
}
