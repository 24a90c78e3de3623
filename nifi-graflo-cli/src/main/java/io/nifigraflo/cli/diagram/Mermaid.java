package io.nifigraflo.cli.diagram;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Schema;
import io.nifigraflo.manifest.VertexType;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a schema. Nodes have ids of our own, so that a user's names stand only in labels. */
final class Mermaid {
    private static final String LINE_BREAK = "<br/>";

    /**
     * What Mermaid, Markdown or HTML might take for syntax: all but letters, digits and spaces. An underscore inside a
     * word is harmless. The space in "direction TB" is not, as Mermaid finds that statement even within quotes.
     */
    private static final Pattern SYNTAX =
            Pattern.compile("[^\\p{L}\\p{M}\\p{N} _]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|(?<=direction) ");

    private Mermaid() {}

    static List<String> lines(Schema schema) {
        List<String> lines = new ArrayList<>(List.of("flowchart LR"));
        List<String> names = schema.vertices().stream().map(VertexType::name).toList();
        for (VertexType type : schema.vertices()) {
            String title = "<b>" + text(type.name()) + "</b>";
            lines.add(
                    "  v" + names.indexOf(type.name()) + "[" + label(title, type.properties(), type.identity()) + "]");
        }
        for (EdgeType edge : schema.edges()) {
            String relation = edge.relation();
            String title = relation == null ? "<i>any relation</i>" : "<b>" + text(relation) + "</b>";
            String label = label(title, edge.properties(), Objects.requireNonNullElse(edge.identity(), List.of()));
            lines.add("  v" + names.indexOf(edge.source()) + " -->|" + label + "| v" + names.indexOf(edge.target()));
        }
        return lines;
    }

    private static String label(String title, List<Property> properties, List<String> identity) {
        return Stream.concat(Stream.of(title), properties.stream().map(property -> describe(property, identity)))
                .collect(Collectors.joining(LINE_BREAK, "\"", "\""));
    }

    private static String describe(Property property, List<String> identity) {
        ValueType type = property.type();
        return text(property.name())
                + (type == null ? "" : ": " + (type.list() ? "LIST of " : "") + type.scalar())
                + (identity.contains(property.name()) ? " (identity)" : "");
    }

    private static String text(String name) {
        return SYNTAX.matcher(name).replaceAll(match -> "#" + match.group().codePointAt(0) + ";");
    }
}
