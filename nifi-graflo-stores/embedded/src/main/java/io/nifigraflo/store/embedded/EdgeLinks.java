package io.nifigraflo.store.embedded;

import com.arcadedb.database.RID;
import com.arcadedb.graph.Edge;
import com.arcadedb.graph.Vertex.DIRECTION;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Enters new edges into the lists that their ends keep, many at a time and in the order of the vertices. Done for each
 * edge as it comes, that would rewrite up to four scattered pages. An edge is durable before it is linked: its record
 * names its ends, and {@link UnlinkedEdges} names the record. For one thread.
 */
final class EdgeLinks {
    /** So many take a seventh of the spare heap while they are linked, and no more than some seconds. */
    private static final long MAX_PENDING = Math.min(Engine.SPARE_HEAP / 400, 1_000_000);

    private static final int FIRST_LENGTH = 64;

    private final Tables tables;
    private final UnlinkedEdges unlinked;

    /** The {@link Places} of the pending edges. */
    private long[] edges = new long[FIRST_LENGTH];

    /** Two for each of them: its source, and its target. */
    private long[] ends = new long[2 * FIRST_LENGTH];

    private int pending;
    private int listed;

    private EdgeLinks(Tables tables, UnlinkedEdges unlinked) {
        this.tables = tables;
        this.unlinked = unlinked;
    }

    /** First links what a writer that died has left. */
    static EdgeLinks open(Tables tables, UnlinkedEdges unlinked) throws IOException {
        EdgeLinks links = new EdgeLinks(tables, unlinked);
        if (unlinked.exist()) {
            unlinked.forEach(links::recover);
            links.link(true);
            unlinked.clear();
        }
        return links;
    }

    private void recover(RID edge) {
        if (tables.isEdge(edge)) {
            add(tables.load(edge).asEdge());
        }
        if (pending >= MAX_PENDING) {
            link(true);
        }
    }

    /** Takes an edge that the open transaction has just created. */
    void add(Edge edge) {
        if (pending == edges.length) {
            edges = Arrays.copyOf(edges, pending + pending / 2);
            ends = Arrays.copyOf(ends, 2 * edges.length);
        }
        edges[pending] = Places.of(edge.getIdentity());
        ends[2 * pending] = Places.of(edge.getOut());
        ends[2 * pending + 1] = Places.of(edge.getIn());
        pending++;
    }

    /** Commits the open transaction, with the edges that were added in it. */
    void commit() throws IOException {
        if (listed < pending) {
            unlinked.add(Arrays.copyOfRange(edges, listed, pending));
            listed = pending;
        }
        tables.commit();
        if (pending >= MAX_PENDING) {
            complete();
        }
    }

    /** Afterwards each vertex lists all its edges, as it must before they are followed or removed. */
    void complete() throws IOException {
        if (pending > 0) {
            link(false);
            unlinked.clear();
        }
    }

    private void link(boolean someMayBeLinked) {
        int[] order = endsByVertex();
        tables.begin();
        for (int next = 0; next < order.length; ) {
            long vertex = ends[order[next]];
            List<EdgeLists.Entry> outgoing = new ArrayList<>();
            List<EdgeLists.Entry> incoming = new ArrayList<>();
            // A hub takes its edges in several goes.
            int limit = Math.min(order.length, next + Tables.MAX_CHANGES);
            for (; next < limit && ends[order[next]] == vertex; next++) {
                int end = order[next];
                (end % 2 == 0 ? outgoing : incoming)
                        .add(new EdgeLists.Entry(Places.record(edges[end / 2]), Places.record(ends[end ^ 1])));
            }
            EdgeLists lists = tables.edgeLists(Places.record(vertex));
            lists.add(DIRECTION.OUT, someMayBeLinked ? lists.lacking(DIRECTION.OUT, outgoing) : outgoing);
            lists.add(DIRECTION.IN, someMayBeLinked ? lists.lacking(DIRECTION.IN, incoming) : incoming);
            tables.commitIfLarge();
        }
        tables.commit();
        edges = new long[FIRST_LENGTH];
        ends = new long[2 * FIRST_LENGTH];
        pending = 0;
        listed = 0;
    }

    /** The positions in {@link #ends}, sorted by vertex and then by age. Each is sorted below its vertex's rank. */
    private int[] endsByVertex() {
        long[] vertices = Arrays.copyOf(ends, 2 * pending);
        Arrays.sort(vertices);
        long[] ranked = new long[vertices.length];
        Arrays.setAll(ranked, end -> (long) Arrays.binarySearch(vertices, ends[end]) << Integer.SIZE | end);
        Arrays.sort(ranked);
        return Arrays.stream(ranked).mapToInt(rankAndEnd -> (int) rankAndEnd).toArray();
    }
}
