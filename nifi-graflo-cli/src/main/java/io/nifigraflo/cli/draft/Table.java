package io.nifigraflo.cli.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rows of a sample give: each a vertex with its references and nested objects, or each an edge. */
final class Table {
    final Sample sample;
    /** From the row's vertex to those that it names or, without one, between the row's two ends. */
    final List<Link> links = new ArrayList<>();

    final List<Nested> nested = new ArrayList<>();
    /** The guesses that a person should check. */
    final List<String> notes = new ArrayList<>();

    @Nullable
    Node vertex;

    /** Whether a name says which column is the vertex's id, and not only its values. */
    boolean hasNamedId;

    /** The column in which a row holds more rows of its own kind. */
    @Nullable
    Column recursion;

    /** In a file with rows of vertices and rows of edges: the column that only the edges fill. */
    @Nullable
    Column edgeMark;

    /** @param relation the column that names it; where that is null or empty, the relation is {@code usualRelation} */
    record Link(
            Node source,
            Node target,
            @Nullable Column relation,
            String usualRelation,
            Map<String, Column> properties) {}

    /** @param edgeProperties the columns of the nested objects that describe the edge to them */
    record Nested(Column column, Table table, Map<String, Column> edgeProperties) {
        String relation() {
            Node vertex = table.vertex;
            return Words.relation(
                    column.plainName(),
                    vertex == null
                            ? List.of()
                            : vertex.kinds.stream().map(Kind::name).toList());
        }
    }

    Table(Sample sample) {
        this.sample = sample;
    }

    /** This table and all that are nested in it. */
    Stream<Table> withNested() {
        return Stream.concat(
                Stream.of(this), nested.stream().flatMap(child -> child.table().withNested()));
    }

    /** The edges' two ends, and the ends that the vertex refers to. */
    Stream<Node> ends() {
        return links.stream()
                .flatMap(link -> vertex == null ? Stream.of(link.source(), link.target()) : Stream.of(link.target()));
    }
}
