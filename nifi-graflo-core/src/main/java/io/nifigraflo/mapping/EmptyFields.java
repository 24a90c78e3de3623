package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.FieldPath;
import io.nifigraflo.record.GraphRecord;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.text.NameTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the properties for which a mirror's row has a field, but no value. */
final class EmptyFields {
    private final Resource resource;
    private final Mirror mirror;

    EmptyFields(Resource resource, Mirror mirror) {
        this.resource = resource;
        this.mirror = mirror;
    }

    /** A value that was stored before the mirror was turned on is cleared only if the row has an empty field for it. */
    List<String> of(GraphRecord element, NameTable<String> columns, List<VertexId> own) {
        Fields properties = element.properties();
        List<String> lacks = List.of();
        for (int i = 0; i < properties.size(); i++) {
            String name = properties.names().get(i);
            if (properties.get(i) == null
                    && fieldsFor(element, name, own)
                            .flatMap(FieldPath::suppliers)
                            .anyMatch(field -> columns.find(field) != null)) {
                lacks = lacks.isEmpty() ? new ArrayList<>() : lacks;
                lacks.add(name);
            }
        }
        return lacks;
    }

    private Stream<String> fieldsFor(GraphRecord element, String property, List<VertexId> own) {
        if (!(element instanceof VertexRecord vertex)) {
            return resource.pipeline().stream()
                    .flatMap(step -> step instanceof Step.Edge edge
                            ? Stream.ofNullable(edge.propertiesFrom().get(property))
                            : Stream.empty())
                    .findFirst()
                    .or(() -> Optional.of(property))
                    .stream();
        }
        String type = vertex.vertex().type();
        return !own.contains(vertex.vertex().id())
                ? Stream.empty()
                : mirror.owningSteps().stream().flatMap(step -> switch (step) {
                    case Step.Vertex given
                    when given.type().equals(type) ->
                        fieldFor(property, given.extraction().from(), given.extraction());
                    case Step.Router router ->
                        fieldFor(
                                property,
                                router.fromByType()
                                        .getOrDefault(type, router.extraction().from()),
                                router.extraction());
                    default -> Stream.empty();
                });
    }

    private static Stream<String> fieldFor(String property, Map<String, String> from, Step.Extraction extraction) {
        List<String> copied = extraction.copiedByName();
        return Stream.ofNullable(
                from.getOrDefault(property, copied == null || copied.contains(property) ? property : null));
    }
}
