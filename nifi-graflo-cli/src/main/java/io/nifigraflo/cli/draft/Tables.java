package io.nifigraflo.cli.draft;

import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what each file's rows give, in the light of the other files. */
final class Tables {
    private static final Set<String> ANYTHING = Set.of("node", "vertex", "entity", "object");

    /** @param edgeMark see {@link Table#edgeMark} */
    private record Part(Sample sample, @Nullable Column edgeMark) {}

    private Tables() {}

    static List<Table> of(List<Sample> samples) throws IOException {
        List<Part> parts = new ArrayList<>();
        for (Sample sample : samples) {
            parts.addAll(split(sample));
        }
        keepFractionsIfIdsHaveThem(parts);
        RoleFinder.Context context = context(parts);
        List<Table> tables = new ArrayList<>();
        for (Part part : parts) {
            Table table = Nesting.find(part.sample(), context);
            table.edgeMark = part.edgeMark();
            tables.add(table);
        }
        Nesting.shareTypes(tables);
        return References.resolve(tables, context);
    }

    /** The rows of vertices and the rows of edges, if the file has both. */
    private static List<Part> split(Sample sample) throws IOException {
        List<Column> ends = new RoleFinder(sample, RoleFinder.Context.NONE).ends();
        if (!ends.isEmpty() && ends.getFirst().filled() < sample.rows()) {
            Column mark = ends.getFirst();
            Sample vertices = sample.where(mark, false);
            Sample edges = sample.where(mark, true);
            Node vertex = find(vertices, RoleFinder.Context.NONE).vertex;
            if (vertex != null && areOfAnotherSort(vertex, edges)) {
                return List.of(new Part(vertices, mark), new Part(edges, mark));
            }
        }
        return List.of(new Part(sample, null));
    }

    /** Whether the edges lack the vertices' id or their types. If not, those rows are only edges without an end. */
    private static boolean areOfAnotherSort(Node vertex, Sample edges) {
        Column id = vertex.id;
        if (id == null || !(id.isNamed(RoleFinder.IDS) || id.hasRole("ID") || id.separator() != null)) {
            return false;
        }
        Column edgeId = edges.column(id.name());
        Column type = vertex.typeColumn;
        Column edgeType = type == null ? null : edges.column(type.name());
        return edgeId == null
                || edgeId.filled() == 0
                || (type != null && (edgeType == null || Collections.disjoint(type.kinds(), edgeType.kinds())));
    }

    /** Among the ids 1.0 and 1.5, the first did not become a fraction by mistake. */
    private static void keepFractionsIfIdsHaveThem(List<Part> parts) {
        boolean haveThem = parts.stream()
                .map(part -> new RoleFinder(part.sample(), RoleFinder.Context.NONE).namedId())
                .anyMatch(id -> id != null && id.type() == Scalar.DOUBLE && !id.holdsNumbers());
        if (haveThem) {
            parts.forEach(part -> part.sample().columns().forEach(Column::keepFractions));
        }
    }

    private static RoleFinder.Context context(List<Part> parts) {
        Set<String> endTypes = new HashSet<>();
        Set<String> referred = new HashSet<>();
        Set<String> foreign = new HashSet<>();
        for (Part part : parts) {
            for (Node end : find(part.sample(), RoleFinder.Context.NONE).ends().toList()) {
                Column type = end.typeColumn;
                if (type != null) {
                    type.kinds().forEach(cell -> endTypes.add(Names.loose(Labels.typeOf(cell, type))));
                } else if (end.id != null && end.separator != null) {
                    endTypes.addAll(Column.loosely(end.id.prefixes()));
                }
            }
            for (Column column : part.sample().columns()) {
                String type = RoleFinder.referredType(column);
                if (type != null && !ANYTHING.contains(type)) {
                    referred.add(type);
                    if (!Words.isSameKind(type, part.sample().name())) {
                        foreign.add(type);
                    }
                }
            }
        }
        RoleFinder.Context splitting = new RoleFinder.Context(true, endTypes, referred, foreign);
        // If one file's prefixes are not its types, edges elsewhere refer to those ids as a whole too.
        boolean keepsPrefixes = parts.stream()
                .map(part -> find(part.sample(), splitting).vertex)
                .anyMatch(node ->
                        node != null && node.separator == null && node.id != null && node.id.separator() != null);
        return new RoleFinder.Context(!keepsPrefixes, endTypes, referred, foreign);
    }

    private static Table find(Sample sample, RoleFinder.Context context) {
        return new RoleFinder(sample, context).find();
    }
}
