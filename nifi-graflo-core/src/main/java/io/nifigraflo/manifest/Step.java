package io.nifigraflo.manifest;

import io.nifigraflo.function.TransformFunction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One step of a pipeline. Maps keep the manifest's order. */
public sealed interface Step {

    /** A vertex of a fixed type. */
    record Vertex(
            String type, Extraction extraction, @Nullable String role, boolean lookupOnly) implements Step {}

    /**
     * A vertex of the type that the record names.
     *
     * @param fromByType for some types, a map that replaces the extraction's
     */
    record Router(
            String typeField,
            @Nullable String typeSeparator,
            Map<String, String> typeMap,
            Extraction extraction,
            Map<String, Map<String, String>> fromByType,
            String role)
            implements Step {}

    /** A router with {@code among}: an edge's end that is stored under one of these types. */
    record Among(List<String> types, Map<String, String> from, String role) implements Step {}

    /** Runs a pipeline on one field's value, on every field's, or with neither on the current value. */
    record Descend(@Nullable String key, boolean anyKey, List<Step> pipeline) implements Step {}

    record Rename(Map<String, String> newNames) implements Step {}

    /**
     * Calls a function on values, once for each invocation. Groups and {@code strategy: each} give several.
     *
     * @param name the function's, for messages
     * @param takesRecord whether its one argument is the whole record, as with {@code strategy: all}
     */
    record Call(String name, TransformFunction function, List<Invocation> invocations, boolean takesRecord)
            implements Step {}

    /** Turns a field into two: its name under {@code key}, and the function's result under {@code value}. */
    record Dress(String name, TransformFunction function, String input, String key, String value) implements Step {}

    /** Calls a function on field names: only those listed, or with {@code exclude} all others. */
    record CallOnKeys(String name, TransformFunction function, List<String> keys, boolean exclude) implements Step {}

    /** One edge. A step with {@code links} becomes one of these for each link. */
    record Edge(
            End source,
            End target,
            Relation relation,
            boolean strict,
            List<Property> properties,
            Map<String, String> propertiesFrom,
            List<Weight> weights,
            OnAmbiguous onAmbiguous)
            implements Step {}

    /**
     * How a vertex gets its values.
     *
     * @param from property to field
     * @param copiedByName the properties that may be copied from fields of the same name; null for all
     */
    record Extraction(Map<String, String> from, @Nullable List<String> copiedByName) {}

    /** @param inputs empty for a call that gets the whole record, or an item of a list of scalars */
    record Invocation(List<String> inputs, List<String> outputs) {}

    /**
     * Which vertices are one end of an edge. Exactly one of type and role is set.
     *
     * @param within keys or roles that the vertex's location must all contain
     * @param outside keys or roles of which it must contain none
     * @param secondaryIdentity the fields by which the stored vertex is found; null for its identity
     */
    record End(
            @Nullable String type,
            @Nullable String role,
            List<String> within,
            List<String> outside,
            @Nullable List<String> secondaryIdentity) {}

    /** Where an edge gets its name from. */
    record Relation(@Nullable String fixed, @Nullable String field, Map<String, String> map, boolean fromKey) {}

    /**
     * Vertex fields that are copied onto an edge.
     *
     * @param properties vertex field to edge property, with the final names such as {@code type@field}
     */
    record Weight(String type, Map<String, String> properties, List<Filter> filters) {}
}
