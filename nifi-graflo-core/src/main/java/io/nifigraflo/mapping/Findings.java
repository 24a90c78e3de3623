package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.KeyDigest;
import io.nifigraflo.record.ShapeCache;
import io.nifigraflo.schema.VertexKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the steps have found in the record at hand. One instance serves all the records of a file in turn. */
final class Findings {
    /** The most vertices, and the most edges, that one record may give. */
    static final int LIMIT = 100_000;

    final List<Occurrence> occurrences = new ArrayList<>();
    final List<EdgeSite> edgeSites = new ArrayList<>();
    final List<EdgeRecord> edges = new ArrayList<>();
    final KeyDigest digest = new KeyDigest();

    private final Scope scope;
    private final String source;
    private final ShapeCache<int[]> positions;

    private long number;
    private int pairs;
    private boolean filtered;
    private @Nullable Fault unmatched;

    /** A place where edge steps are to run, and the range of the occurrences at and below it. */
    record EdgeSite(List<EdgePlan> plans, Frame frame, int start, int end) {}

    Findings(Scope scope, String source) {
        this.scope = scope;
        this.source = source;
        this.positions = new ShapeCache<>(scope.fields::bind);
    }

    void startRecord(long recordNumber) {
        number = recordNumber;
        occurrences.clear();
        edgeSites.clear();
        edges.clear();
        pairs = 0;
        filtered = false;
        unmatched = null;
    }

    Frame frame(@Nullable Frame parent, List<Object> path, Object value) {
        Fields columns = value instanceof Fields fields ? fields : Fields.NONE;
        return new Frame(scope.fields, parent, path, value, positions.get(columns.names()));
    }

    /** Adds an occurrence, or merges it into an equal one at the same location. */
    void add(Occurrence found) {
        for (int i = occurrences.size() - 1; i >= 0 && occurrences.get(i).frame.equals(found.frame); i--) {
            Occurrence earlier = occurrences.get(i);
            if (found.key != null && found.key.equals(earlier.key) && found.origin.equals(earlier.origin)) {
                earlier.values = earlier.values.updatedWith(found.values);
                earlier.described |= found.described;
                return;
            }
        }
        if (occurrences.size() == LIMIT) {
            throw tooMany("vertices");
        }
        occurrences.add(found);
    }

    /** Counts an edge that is about to be built, whatever comes of it. */
    void countEdge() {
        if (++pairs > LIMIT) {
            throw tooMany("edges");
        }
    }

    private static RuntimeException tooMany(String what) {
        return new Fault(String.format(Locale.ROOT, "more than %,d %s", LIMIT, what), ", which is the limit")
                .rejection();
    }

    /** An id for a blank or assigned vertex that every replay gives again: a UUID of version 8. */
    String generatedId(VertexKind kind, Occurrence.Origin origin, Frame frame, Fields content) {
        long earlierHere = 0;
        for (int i = occurrences.size() - 1; i >= 0 && occurrences.get(i).frame.equals(frame); i--) {
            earlierHere += Objects.equals(occurrences.get(i).origin, origin) ? 1 : 0;
        }
        ByteBuffer bits = ByteBuffer.wrap(digest.add(scope.resource.name())
                .add(source)
                .add(number)
                .add(frame.path())
                .add(origin.role())
                .add(earlierHere)
                .add(kind.name())
                .add(content)
                .finish());
        long versioned = (bits.getLong() & ~0xF000L) | 0x8000L;
        long withVariant = (bits.getLong() & (-1L >>> 2)) | Long.MIN_VALUE;
        return new UUID(versioned, withVariant).toString();
    }

    void markFiltered() {
        filtered = true;
    }

    boolean isFiltered() {
        return filtered;
    }

    /** Notes why a part of the record gave nothing. The first reason stands. */
    void markUnmatched(Fault fault) {
        if (unmatched == null) {
            unmatched = fault;
        }
    }

    @Nullable
    Fault unmatched() {
        return unmatched;
    }
}
