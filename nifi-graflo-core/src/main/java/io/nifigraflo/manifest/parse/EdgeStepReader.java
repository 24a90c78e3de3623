package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.manifest.Step;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads the edge steps of one level. */
final class EdgeStepReader {
    private static final Set<String> BESIDE_LINKS = Set.of("links", "type", "description");

    private final Catalog catalog;
    private final Level level;
    private final OnAmbiguous onAmbiguous;
    private boolean lostAnEnd;

    EdgeStepReader(Catalog catalog, Level level, OnAmbiguous onAmbiguous) {
        this.catalog = catalog;
        this.level = level;
        this.onAmbiguous = onAmbiguous;
    }

    /** One edge, or one for each link. */
    List<Step> read(Section step) {
        Node links = step.get("links");
        if (!links.isPresent() || (links.isList() && links.items().isEmpty())) {
            return edge(step).stream().toList();
        }
        step.get("description").literal();
        step.refuse(
                "cannot stand beside links, which inherit nothing; put it in each link",
                step.keys().stream().filter(key -> !BESIDE_LINKS.contains(key)).toArray(String[]::new));
        lostAnEnd |= !links.isList();
        return links.items().stream()
                .flatMap(link -> edge(link.section(Shape.LINK)).stream())
                .toList();
    }

    /** Whether a mistake hides which vertices an edge uses. */
    boolean lostAnEnd() {
        return lostAnEnd;
    }

    private Optional<Step> edge(Section section) {
        EndReader ends = new EndReader(section, catalog.vertices(), level);
        EndReader.Resolved source = ends.read("source");
        EndReader.Resolved target = ends.read("target");
        PropertySet properties = PropertySet.ofEdge(section.get("properties"));
        Node propertiesFrom = section.get("properties_from");
        propertiesFrom.entries().forEach((name, place) -> properties.add(name, null, place));
        Map<String, String> fields = propertiesFrom.textMap();
        List<Step.Weight> weights = section.get("vertex_weights").items().stream()
                .flatMap(item -> weight(item.section(Shape.WEIGHT)).stream())
                .toList();
        Step.Relation relation = relation(section);
        boolean strict = section.get("strict_edge_types").flag(false);
        OnAmbiguous ambiguity =
                section.get("on_ambiguous").constant(OnAmbiguous.class).orElse(onAmbiguous);
        section.get("description").literal();
        if (source == null || target == null) {
            lostAnEnd = true;
            return Optional.empty();
        }
        catalog.edges().stream()
                .filter(edge -> source.mayBe(edge.source()) && target.mayBe(edge.target()) && mayName(relation, edge))
                .forEach(edge -> properties.checkAgainst(edge.properties()));
        return Optional.of(new Step.Edge(
                source.end(), target.end(), relation, strict, properties.toList(), fields, weights, ambiguity));
    }

    private static boolean mayName(Step.Relation relation, EdgeType edge) {
        return relation.field() != null
                || relation.fromKey()
                || edge.relation() == null
                || Objects.equals(edge.relation(), relation.fixed());
    }

    private static Step.Relation relation(Section section) {
        String fixed = section.get("relation").text();
        String field = section.get("relation_field").text();
        int before = section.problems().reports();
        boolean fromKey = section.get("relation_from_key").flag(false);
        Map<String, String> map = section.get("relation_map").textMap();
        if (!map.isEmpty()
                && !section.has("relation_field")
                && !fromKey
                && section.problems().reports() == before) {
            section.lacks("relation_map needs relation_field or relation_from_key");
        }
        // Between fixed types, a fixed relation beats the field. With a role, it only stands in for an empty one.
        boolean fixedWins = fixed != null && section.has("source") && section.has("target");
        return fixedWins && field != null
                ? new Step.Relation(fixed, null, Map.of(), fromKey)
                : new Step.Relation(fixed, field, map, fromKey);
    }

    private Optional<Step.Weight> weight(Section section) {
        VertexDeclaration type = catalog.vertices().find(section.required("name"));
        boolean qualified = section.get("keep_vertex_name").flag(true);
        List<String> fields = section.get("fields").names();
        Map<String, String> map = section.get("map").textMap();
        List<Filter> filters = FilterReader.readAllOrValues(section.get("filter"));
        if (type == null) {
            lostAnEnd = true;
            return Optional.empty();
        }
        Map<String, String> properties = new LinkedHashMap<>();
        fields.forEach(field -> properties.put(field, qualified ? type.name() + "@" + field : field));
        map.forEach((field, property) -> {
            if (properties.put(field, property) != null) {
                section.get("map").report(quoted(field) + " is also in fields; keep one, or use two entries");
            }
        });
        if (properties.isEmpty()) {
            type.identity().forEach(field -> properties.put(field, type.name() + "." + field));
        }
        properties
                .values()
                .forEach(name ->
                        ReservedNames.OF_EDGE.check(name, section.get(map.containsValue(name) ? "map" : "fields")));
        if (catalog.vertices().isSound(type.name())) {
            level.useWeight(type, properties.keySet(), section);
        }
        return Optional.of(new Step.Weight(type.name(), Collections.unmodifiableMap(properties), filters));
    }
}
