package io.nifigraflo.cli.draft.database;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.draft.database.Catalogue.ForeignKey;
import io.nifigraflo.cli.draft.database.Catalogue.SqlColumn;
import io.nifigraflo.cli.draft.database.Catalogue.SqlTable;
import io.nifigraflo.cli.draft.plan.Field;
import io.nifigraflo.cli.draft.plan.Link;
import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.draft.plan.Typing;
import io.nifigraflo.cli.draft.print.Mirrors;
import io.nifigraflo.cli.draft.print.PipelineWriter;
import io.nifigraflo.cli.draft.source.Words;
import io.nifigraflo.cli.write.FreeNames;
import io.nifigraflo.cli.write.ManifestWriter;
import io.nifigraflo.cli.write.StorageNames;
import io.nifigraflo.manifest.Mirror.Feed;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.Markers;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a manifest for a database: a vertex type for each table, and an edge for each foreign key or join table. */
public final class CatalogueWriter {
    private final Map<String, SqlTable> tables = new LinkedHashMap<>();
    private final @Nullable Feed feed;
    private final ManifestWriter manifest;

    private CatalogueWriter(List<SqlTable> tables, @Nullable Feed feed) {
        tables.forEach(table -> this.tables.put(table.name(), table));
        this.feed = feed;
        List<String> head = new ArrayList<>(List.of("A first manifest, from the database's tables and keys."));
        head.addAll(Mirrors.remarks(feed));
        this.manifest = new ManifestWriter("graph", head);
    }

    public static String write(List<SqlTable> tables, @Nullable Feed feed) {
        CatalogueWriter writer = new CatalogueWriter(tables, feed);
        writer.manifest.commentOnConnectors("With --jdbc, load reads the tables."
                + (feed == Feed.DEBEZIUM
                        ? ""
                        : " Without it, it expects a file of each table's name, such as a CSV file."));
        tables.forEach(writer::table);
        return writer.manifest.finish(StorageNames.UNDERSCORED);
    }

    private void table(SqlTable table) {
        ManifestWriter.Resource resource = manifest.resource(spelled(table.name()));
        List<ForeignKey> references = references(table);
        boolean joins = joins(table);
        Node node = joins ? edges(table, references) : vertices(table, references);
        table.foreignKeys().stream()
                .filter(key -> !references.contains(key))
                .forEach(key -> node.notes.add("The foreign key to " + key.target()
                        + " gives no edge, since that table is in another schema or has no key."));
        if (feed != null) {
            List<String> key = table.columns().stream()
                    .map(SqlColumn::name)
                    .filter((joins ? columnsOf(references) : table.key())::contains)
                    .map(CatalogueWriter::spelled)
                    .toList();
            String name = table.schema() == null ? table.name() : table.schema() + "." + table.name();
            Mirrors.write(
                    feed,
                    node,
                    true,
                    key,
                    List.of(),
                    map("table", feed == Feed.DEBEZIUM ? name : null),
                    resource.keys());
        }
        PipelineWriter.write(node, resource.keys(), true);
        manifest.tableConnector(resource, table.schema(), table.name());
        if (feed != Feed.DEBEZIUM) {
            manifest.connector(
                    resource, ".", "(?i)^" + ManifestWriter.literal(table.name()) + "\\.\\w+(\\.gz)?$", Map.of());
        }
    }

    /** The foreign keys that can give edges, in the order of their columns. */
    private List<ForeignKey> references(SqlTable table) {
        List<String> order = table.columns().stream().map(SqlColumn::name).toList();
        return table.foreignKeys().stream()
                .filter(key ->
                        tables.containsKey(key.target()) && !target(key).key().isEmpty())
                .sorted((one, other) -> order.indexOf(firstColumn(one)) - order.indexOf(firstColumn(other)))
                .toList();
    }

    /** Whether its rows are only pairs of two others, to which nothing refers. */
    private boolean joins(SqlTable table) {
        List<ForeignKey> references = references(table);
        Set<String> referring = columnsOf(references);
        boolean isPair = table.key().isEmpty()
                ? referring.size() == table.columns().size()
                : referring.equals(Set.copyOf(table.key()));
        return references.size() == 2
                && isPair
                && references.stream().noneMatch(key -> key.columns().size() == referring.size())
                && keysTo(table).isEmpty();
    }

    private List<ForeignKey> keysTo(SqlTable target) {
        return tables.values().stream()
                .flatMap(table -> table.foreignKeys().stream())
                .filter(key -> key.target().equals(target.name()))
                .toList();
    }

    private Node vertices(SqlTable table, List<ForeignKey> references) {
        String type = spelled(table.name());
        List<List<String>> otherKeys = keysTo(table).stream()
                .map(this::otherKey)
                .filter(key -> !key.isEmpty() && !table.key().isEmpty())
                .distinct()
                .toList();
        Set<String> onEdges = columnsOf(references);
        table.key().forEach(onEdges::remove);
        keysTo(table).forEach(key -> onEdges.removeAll(key.columns().values()));
        Map<String, Field> identity = new LinkedHashMap<>();
        table.key().forEach(column -> identity.put(Markers.usable(spelled(column)), new Field(spelled(column))));
        Node node = new Node(Node.Role.OWN, new Typing.Fixed(type), identity);
        List<Property> properties = properties(table, onEdges, identity.isEmpty() ? "id" : "", node.properties);
        manifest.vertexType(type, List.copyOf(identity.keySet()), otherKeys, properties);
        FreeNames relations = new FreeNames(List.of());
        for (ForeignKey key : references) {
            String target = spelled(key.target());
            String relation = relations.take(
                    Words.relation(key.columns().size() == 1 ? firstColumn(key) : target, List.of(target)));
            manifest.edgeType(type, relation, target, List.of(), null);
            node.links.add(new Link(List.of(), end(key), relation, Map.of()));
        }
        return node;
    }

    private Node edges(SqlTable table, List<ForeignKey> ends) {
        String relation = spelled(table.name());
        Map<String, Field> fields = new LinkedHashMap<>();
        List<Property> properties = properties(table, columnsOf(ends), "relation", fields);
        manifest.edgeType(
                spelled(ends.getFirst().target()),
                relation,
                spelled(ends.getLast().target()),
                properties,
                List.of());
        Node source = end(ends.getFirst());
        source.links.add(new Link(List.of(), end(ends.getLast()), relation, fields));
        return source;
    }

    private Node end(ForeignKey key) {
        Map<String, Field> identity = new LinkedHashMap<>();
        key.columns()
                .forEach((column, referred) ->
                        identity.put(Markers.usable(spelled(referred)), new Field(spelled(column))));
        Node.Role role = otherKey(key).isEmpty() ? Node.Role.END : Node.Role.END_BY_OTHER_KEY;
        return new Node(role, new Typing.Fixed(spelled(key.target())), identity);
    }

    /**
     * @param taken a name that no property can have here
     * @param fields gets the field of each property
     */
    private static List<Property> properties(
            SqlTable table, Set<String> leftOut, String taken, Map<String, Field> fields) {
        List<Property> properties = new ArrayList<>();
        for (SqlColumn column : table.columns()) {
            if (!leftOut.contains(column.name())) {
                String field = spelled(column.name());
                String name = field.equalsIgnoreCase(taken) ? "original_" + field : Markers.usable(field);
                fields.put(name, new Field(field));
                properties.add(new Property(name, column.type() == null ? null : ValueType.of(column.type())));
            }
        }
        return properties;
    }

    /** The properties by which a foreign key finds its target, unless they are the target's identity. */
    private List<String> otherKey(ForeignKey key) {
        Collection<String> referred = key.columns().values();
        return Set.copyOf(referred).equals(Set.copyOf(target(key).key())) ? List.of() : propertyNames(referred);
    }

    private SqlTable target(ForeignKey key) {
        return Objects.requireNonNull(tables.get(key.target()));
    }

    private static List<String> propertyNames(Collection<String> columns) {
        return columns.stream().map(column -> Markers.usable(spelled(column))).toList();
    }

    private static String firstColumn(ForeignKey key) {
        return key.columns().keySet().iterator().next();
    }

    private static Set<String> columnsOf(List<ForeignKey> keys) {
        Set<String> columns = new HashSet<>();
        keys.forEach(key -> columns.addAll(key.columns().keySet()));
        return columns;
    }

    /** Many databases keep names in capitals that nobody wrote so. Records match them in either case. */
    private static String spelled(String name) {
        return name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name;
    }
}
