package io.nifigraflo.manifest;

import io.nifigraflo.function.TransformFunction;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of record is mapped.
 *
 * @param inferredEdges the declared edges that {@code infer_edges} and its selectors leave to inference
 * @param namesInferredEdges whether {@code infer_edge_only} chose them
 * @param casts from {@code types}: the function that a top-level field goes through before the steps
 * @param filters conditions on the record, after its top-level transforms; a record that fails one gives nothing
 */
public record Resource(
        String name,
        List<Step> pipeline,
        List<EdgeType> inferredEdges,
        boolean namesInferredEdges,
        Map<String, TransformFunction> casts,
        List<Filter> filters,
        boolean dropsTrivialFields,
        boolean failsFast,
        boolean toleratesTransformErrors,
        Charset encoding,
        OnAmbiguous onAmbiguous,
        @Nullable Mirror mirror) {

    public boolean isFed(Mirror.Feed feed) {
        return mirror != null && mirror.feed() == feed;
    }
}
