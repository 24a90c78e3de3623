package io.nifigraflo.cli.view;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.view.Picture.VertexRef;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.Neighbourhoods;
import io.nifigraflo.store.embedded.QueryException;
import io.nifigraflo.store.embedded.RowElements;
import io.nifigraflo.store.embedded.StoredEdge;
import io.nifigraflo.store.embedded.StoredVertex;
import java.util.stream.Stream;

/** What to draw of a query's result: its vertices and edges, up to a limit. */
final class QueryResult {
    private final Picture picture = new Picture();
    private final Neighbourhoods graph;
    private final int limit;
    private boolean anyRow;
    private boolean cut;
    private boolean edgesAdded;

    QueryResult(EmbeddedGraph graph, String cypher, int limit) throws QueryException {
        this.graph = graph.neighbourhoods();
        this.limit = limit;
        graph.queryElements(cypher, this::add);
        if (picture.vertices().isEmpty() && !cut) {
            throw new CommandException(
                    anyRow
                            ? "the query returns no vertex, edge or path, so there is nothing to draw. Write RETURN p, not RETURN p.name"
                            : "the query returns no rows, so there is nothing to draw");
        }
        if (picture.edges().isEmpty()) {
            cut |= !InnerEdges.add(picture, this.graph, limit * Picture.EDGES_PER_VERTEX);
            edgesAdded = !picture.edges().isEmpty();
        }
    }

    private boolean add(RowElements row) {
        anyRow = true;
        // Edges first, so that a row that is cut short leaves no loose vertex.
        cut = !(row.edges().stream().allMatch(this::add)
                && row.vertices().stream().allMatch(this::add));
        return !cut;
    }

    private boolean add(StoredVertex vertex) {
        boolean fits = fits(Stream.of(VertexRef.of(vertex)));
        if (fits) {
            picture.add(vertex);
        }
        return fits;
    }

    private boolean add(StoredEdge edge) {
        boolean fits = picture.has(edge)
                || (picture.edges().size() < limit * Picture.EDGES_PER_VERTEX
                        && fits(Stream.of(VertexRef.source(edge), VertexRef.target(edge))));
        if (fits) {
            picture.add(graph.source(edge));
            picture.add(graph.target(edge));
            picture.add(edge);
        }
        return fits;
    }

    private boolean fits(Stream<VertexRef> vertices) {
        return picture.vertices().size()
                        + vertices.distinct().filter(id -> !picture.has(id)).count()
                <= limit;
    }

    Picture picture() {
        return picture;
    }

    boolean isCut() {
        return cut;
    }

    /** Whether the query gave no edges, and the picture has those between its vertices. */
    boolean hasAddedEdges() {
        return edgesAdded;
    }
}
