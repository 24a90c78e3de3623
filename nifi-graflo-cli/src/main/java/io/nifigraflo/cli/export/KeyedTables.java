package io.nifigraflo.cli.export;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.cli.console.Cells;
import io.nifigraflo.cli.export.Survey.Edges;
import io.nifigraflo.cli.export.Survey.Vertices;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.record.Markers;
import io.nifigraflo.store.embedded.StoredEdge;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The CSV files for a database in which one whole number or text identifies a vertex, and a relation has the same
 * properties between all types. A vertex's row starts with its id, and an edge's with those of its ends.
 */
final class KeyedTables {
    static final int RANK_COLUMN = 2;

    /** So many hex digits of an edge's key make a positive 64-bit rank. */
    private static final int RANK_DIGITS = 15;

    private final Survey survey;
    private final Map<Vertices, Columns> vertexColumns = new HashMap<>();
    private final Map<@Nullable String, Columns> edgeColumns = new HashMap<>();
    private int longestId;

    KeyedTables(Survey survey, Changes changes) {
        this.survey = survey;
        for (Vertices table : survey.vertices()) {
            Columns columns = new Columns(isIdentifiedByProperty(table) ? List.of() : List.of(Markers.KEY), List.of());
            columns.addAll(table.columns());
            vertexColumns.put(table, columns);
            if (columns.names().size() > table.columns().names().size()) {
                changes.add("the identity " + table.identity() + " of " + table.title()
                        + " is not one whole number or text, so the added property " + Markers.KEY
                        + " takes its place");
            }
        }
        for (Edges table : survey.edges()) {
            edgeColumns
                    .computeIfAbsent(table.relation(), relation -> new Columns(List.of(), List.of()))
                    .addAll(table.columns());
        }
    }

    private static boolean isIdentifiedByProperty(Vertices table) {
        Kind kind = table.columns().get(table.identity().getFirst()).kind();
        return table.identity().size() == 1 && (kind == Kind.TEXT || kind == Kind.INTEGER);
    }

    /** The first is the id. */
    Columns columns(Vertices table) {
        return Objects.requireNonNull(vertexColumns.get(table));
    }

    Columns columns(@Nullable String relation) {
        return Objects.requireNonNull(edgeColumns.get(relation));
    }

    static String title(@Nullable String relation) {
        return relation == null ? "the edges without a relation" : "the relation " + quoted(relation);
    }

    /** In bytes, once the files are written. */
    int longestId() {
        return longestId;
    }

    /** @param ranked the relations whose edges get a number after their ends, which differs between parallel ones */
    void write(ExportFolder folder, Set<@Nullable String> ranked) throws IOException {
        for (Vertices table : survey.vertices()) {
            Columns columns = columns(table);
            folder.row(table.file(), columns.names());
            survey.graph().forEachStoredVertex(table.type(), vertex -> {
                Fields keyed = vertex.properties().updatedWith(Fields.of(Map.of(Markers.KEY, vertex.key())));
                folder.row(table.file(), columns.row(List.of(), keyed));
                String id = id(table, vertex.key(), vertex.properties());
                longestId = Math.max(longestId, id.getBytes(StandardCharsets.UTF_8).length);
            });
        }
        for (Edges table : survey.edges()) {
            List<String> header = new ArrayList<>(List.of(Markers.SOURCE, Markers.TARGET));
            if (ranked.contains(table.relation())) {
                header.add("_rank");
            }
            header.addAll(columns(table.relation()).names());
            folder.row(table.file(), header);
        }
        survey.graph().forEachEdge(edge -> folder.row(survey.edges(edge).file(), row(edge, ranked)));
    }

    private List<@Nullable String> row(StoredEdge edge, Set<@Nullable String> ranked) {
        List<String> leading = new ArrayList<>(List.of(
                id(survey.vertices(edge.source()), edge.sourceKey(), edge.sourceId()),
                id(survey.vertices(edge.target()), edge.targetKey(), edge.targetId())));
        if (ranked.contains(edge.relation())) {
            leading.add(String.valueOf(Long.parseLong(edge.key(), 0, RANK_DIGITS, 16)));
        }
        return columns(edge.relation()).row(leading, edge.properties());
    }

    private static String id(Vertices table, String key, Fields identity) {
        return isIdentifiedByProperty(table)
                ? Cells.text(
                        Objects.requireNonNull(identity.get(table.identity().getFirst())))
                : key;
    }
}
