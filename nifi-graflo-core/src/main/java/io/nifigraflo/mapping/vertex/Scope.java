package io.nifigraflo.mapping.vertex;

import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.FieldTable;
import io.nifigraflo.schema.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the parts of one resource share while they are compiled. */
public final class Scope {
    public final Resource resource;
    public final Catalog catalog;
    public final boolean buildsEdges;
    public final FieldTable fields = new FieldTable();

    private final Map<String, EndKinds> kinds = new HashMap<>();

    public Scope(Resource resource, Catalog catalog, boolean infersEdges) {
        this.resource = resource;
        this.catalog = catalog;
        buildsEdges = allSteps(resource.pipeline(), Step.Edge.class).findAny().isPresent() || infersEdges;
    }

    public EndKinds kinds(String type) {
        return kinds.computeIfAbsent(type, name -> new EndKinds(catalog.vertex(name)));
    }

    /** The secondary identities by which {@code find} or some edge step looks up vertices of this type, or with this role. */
    List<List<String>> secondaryMatches(Occurrence.Origin origin) {
        List<List<String>> matches = new ArrayList<>();
        if (origin.find() != null) {
            matches.add(origin.find().asList());
        }
        for (Step.End end : allSteps(resource.pipeline(), Step.Edge.class)
                .flatMap(edge -> Stream.of(edge.source(), edge.target()))
                .toList()) {
            String type = end.type();
            String role = end.role();
            boolean meant =
                    type != null ? origin.kinds().names().contains(type) : role != null && role.equals(origin.role());
            List<String> fields =
                    end.secondaryIdentities().get(origin.kinds().names().getFirst());
            if (meant && fields != null) {
                matches.add(fields);
            }
        }
        return matches;
    }

    /** The steps of one kind at this level. */
    public static <T extends Step> Stream<T> steps(List<Step> pipeline, Class<T> kind) {
        return pipeline.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The steps of one kind at and below this level. */
    public static <T extends Step> Stream<T> allSteps(List<Step> pipeline, Class<T> kind) {
        return Stream.concat(
                steps(pipeline, kind),
                steps(pipeline, Step.Descend.class).flatMap(descend -> allSteps(descend.pipeline(), kind)));
    }
}
