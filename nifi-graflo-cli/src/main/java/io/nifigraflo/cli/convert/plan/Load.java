package io.nifigraflo.cli.convert.plan;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One kind of row, and the vertex or edge that each gives. It becomes a resource.
 *
 * @param place where the other tool's configuration says so
 * @param filter which rows are taken; null for all
 */
public record Load(
        Setting place,
        Source source,
        Element element,
        @Nullable RowFilter filter) {

    public sealed interface Element {
        /** The type or relation. */
        String name();

        Map<String, Value> properties();
    }

    /** @param properties those besides the id */
    public record Vertex(String name, Value id, Map<String, Value> properties) implements Element {}

    public record Edge(String name, End source, End target, Map<String, Value> properties) implements Element {}

    /** @param types the end's type, or several to look its id up among */
    public record End(List<String> types, Value id) {}
}
