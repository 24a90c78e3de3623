package io.nifigraflo.manifest.parse.pipeline;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.manifest.parse.language.Declared;
import io.nifigraflo.manifest.parse.language.ReservedNames;
import io.nifigraflo.manifest.parse.schema.VertexDeclaration;
import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the steps that give vertices, and tells their level of them. Each gives null if it cannot be made out. */
final class VertexStepReader {
    private final Declared<VertexDeclaration> types;

    VertexStepReader(Declared<VertexDeclaration> types) {
        this.types = types;
    }

    @Nullable
    Step vertex(Section section, PipelineScope level) {
        VertexDeclaration type = types.find(section.required("vertex"));
        List<VertexDeclaration> candidates = type == null ? List.of() : List.of(type);
        Step.Extraction extraction = extraction(section, candidates);
        String role = section.get("role").text();
        boolean lookupOnly = section.get("lookup_only").flag(false);
        List<String> find = RoutesReader.secondaryIdentity(type, section.get("find"));
        boolean optional = section.get("identity_optional").flag(false);
        if (type == null || (role == null && section.has("role"))) {
            return null;
        }
        if (!section.has("find") && !(type.identitySource() instanceof IdentitySource.Natural) && optional) {
            section.refuse(
                    "cannot be used on a type that generates its ids, unless the step has find", "identity_optional");
        }
        if (!lookupOnly
                && type.identitySource().discardsGivenIds()
                && !type.identitySource().digested().contains(type.identity().getFirst())
                && extraction.from().containsKey(type.identity().getFirst())) {
            section.get("from")
                    .report("under metadata.gstl the id of " + quoted(type.name())
                            + " is always its digest; to point at a stored vertex by that id, add lookup_only: true");
        }
        PipelineScope.Mode mode = lookupOnly ? PipelineScope.Mode.LOOKUP_ONLY : PipelineScope.Mode.WRITTEN;
        level.add(new PipelineScope.Giver(candidates, role, extraction.from().keySet(), mode, section));
        return new Step.Vertex(type.name(), extraction, role, lookupOnly, find, optional);
    }

    /** A vertex step for each type whose whole identity is among the names that renames give. */
    List<Step> implicit(Set<String> newNames, Section place, PipelineScope level) {
        if (!types.isSound()) {
            level.markUnsound();
        }
        List<Step> steps = new ArrayList<>();
        for (VertexDeclaration type : types.all()) {
            if (newNames.containsAll(type.identity())) {
                level.add(new PipelineScope.Giver(List.of(type), null, Set.of(), PipelineScope.Mode.WRITTEN, place));
                steps.add(new Step.Vertex(type.name(), new Step.Extraction(Map.of(), null), null, false, null, false));
            }
        }
        return steps;
    }

    @Nullable
    Step router(Section section, PipelineScope level) {
        String typeField = section.required("type_field").text();
        String role = section.has("role") ? section.get("role").text() : typeField;
        Map<String, String> typeMap = section.get("type_map").textMap(types::name);
        String separator = section.get("type_separator").text();
        List<VertexDeclaration> aimedAt = typeMap.isEmpty()
                ? types.all()
                : typeMap.values().stream().map(types::get).toList();
        if (separator != null
                && areSound(aimedAt)
                && aimedAt.stream().allMatch(type -> type.identity().size() > 1)) {
            section.refuse(
                    "gives a single id, but the identity of each type has several fields; split the value with a"
                            + " transform and map the parts with from",
                    "type_separator");
        }
        Step.Extraction extraction = extraction(section, types.isSound() ? types.all() : List.of());
        Set<String> mapped = new HashSet<>(extraction.from().keySet());
        Map<String, Map<String, String>> fromByType = new LinkedHashMap<>();
        section.get("vertex_from_map").entries().forEach((name, node) -> {
            VertexDeclaration type = types.find(name, node);
            Map<String, String> from = from(node, type == null ? List.of() : List.of(type));
            fromByType.put(name, from);
            mapped.addAll(from.keySet());
        });
        Step.Routes routes = new RoutesReader(section, types).read(typeMap);
        boolean writesNone =
                !routes.lookupOnly().isEmpty() && routes.lookupOnly().containsAll(routes.types());
        if (typeField == null || role == null) {
            return null;
        }
        level.add(new PipelineScope.Giver(
                routes.types().stream().map(types::get).toList(),
                role,
                mapped,
                writesNone ? PipelineScope.Mode.LOOKUP_ONLY : PipelineScope.Mode.WRITTEN,
                section));
        return new Step.Router(
                typeField, separator, typeMap, extraction, Collections.unmodifiableMap(fromByType), role, routes);
    }

    @Nullable
    Step among(Section section, PipelineScope level) {
        section.refuse(
                "cannot be used with among, which only finds a stored vertex by its identity",
                "type_field",
                "type_map",
                "type_separator",
                "vertex_from_map",
                "keep_fields",
                "type_map_only",
                "vertex_types",
                "lookup_only",
                "find");
        section.get("extraction_scope").word("full", "mapped_only");
        int before = section.problems().reports();
        Node list = section.get("among");
        List<VertexDeclaration> candidates = list.someNames().stream()
                .map(name -> types.find(name, list))
                .filter(Objects::nonNull)
                .toList();
        boolean known = section.problems().reports() == before && areSound(candidates);
        Map<String, String> from = section.get("from").textMap();
        if (known) {
            checkIdentities(candidates, section);
        }
        if (!section.has("role")) {
            section.lacks("a router with among needs a role, by which an edge step refers to it");
        }
        String role = section.get("role").text();
        if (role == null) {
            return null;
        }
        level.add(new PipelineScope.Giver(candidates, role, Set.of(), PipelineScope.Mode.AMONG, section));
        return new Step.Among(candidates.stream().map(VertexDeclaration::name).toList(), from, role);
    }

    private static void checkIdentities(List<VertexDeclaration> candidates, Section section) {
        Set<String> fields = new LinkedHashSet<>();
        candidates.forEach(type -> fields.addAll(type.identity()));
        section.get("from").entries().forEach((property, node) -> {
            if (!fields.contains(property)) {
                node.report(Spelling.unknown("identity field", property, fields));
            }
        });
    }

    /** @param candidates the types that the vertex may have; none if a mistake leaves them unknown */
    private Step.Extraction extraction(Section section, List<VertexDeclaration> candidates) {
        int before = section.problems().reports();
        Map<String, String> from = from(section.get("from"), candidates);
        Node keepFields = section.get("keep_fields");
        List<String> kept = keepFields.names();
        if (!kept.isEmpty() && areSound(candidates) && section.problems().reports() == before) {
            Set<String> properties = new LinkedHashSet<>();
            candidates.forEach(type -> properties.addAll(type.propertyNames()));
            kept.stream()
                    .filter(name -> !properties.contains(name) && !from.containsKey(name) && !from.containsValue(name))
                    .forEach(name -> keepFields.report(Spelling.unknown("property", name, properties)));
        }
        if ("mapped_only".equals(section.get("extraction_scope").word("full", "mapped_only"))) {
            return new Step.Extraction(from, List.of());
        }
        return new Step.Extraction(from, kept.isEmpty() ? null : kept);
    }

    private Map<String, String> from(Node node, List<VertexDeclaration> candidates) {
        node.entries().forEach((property, place) -> {
            ReservedNames.OF_VERTEX.check(property, place);
            if (property.equals(VertexKeys.KEY_FIELD)
                    && areSound(candidates)
                    && candidates.stream().noneMatch(VertexDeclaration::isIdentifiedByKey)) {
                ReservedNames.refuseKey(place);
            }
        });
        return node.textMap();
    }

    private boolean areSound(List<VertexDeclaration> candidates) {
        return !candidates.isEmpty() && candidates.stream().allMatch(type -> types.isSound(type.name()));
    }
}
