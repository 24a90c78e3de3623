package io.nifigraflo.mapping;

import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.schema.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the parts of one resource share while they are compiled. */
final class Scope {
    final Resource resource;
    final Catalog catalog;
    final boolean buildsEdges;
    final FieldTable fields = new FieldTable();

    private final Map<String, EndKinds> kinds = new HashMap<>();

    Scope(Resource resource, Catalog catalog) {
        this.resource = resource;
        this.catalog = catalog;
        buildsEdges = allSteps(resource.pipeline(), Step.Edge.class).findAny().isPresent()
                || !Inference.possibleEdges(resource).isEmpty();
    }

    EndKinds kinds(String type) {
        return kinds.computeIfAbsent(type, name -> new EndKinds(catalog.vertex(name)));
    }

    /** The secondary identities by which some edge step looks up vertices of this type, or with this role. */
    List<List<String>> secondaryMatches(Occurrence.Origin origin) {
        List<List<String>> matches = new ArrayList<>();
        for (Step.End end : allSteps(resource.pipeline(), Step.Edge.class)
                .flatMap(edge -> Stream.of(edge.source(), edge.target()))
                .toList()) {
            String type = end.type();
            String role = end.role();
            boolean meant =
                    type != null ? origin.kinds().names().contains(type) : role != null && role.equals(origin.role());
            if (meant && end.secondaryIdentity() != null) {
                matches.add(end.secondaryIdentity());
            }
        }
        return matches;
    }

    /** The steps of one kind at this level. */
    static <T extends Step> Stream<T> steps(List<Step> pipeline, Class<T> kind) {
        return pipeline.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The steps of one kind at and below this level. */
    static <T extends Step> Stream<T> allSteps(List<Step> pipeline, Class<T> kind) {
        return Stream.concat(
                steps(pipeline, kind),
                steps(pipeline, Step.Descend.class).flatMap(descend -> allSteps(descend.pipeline(), kind)));
    }
}
