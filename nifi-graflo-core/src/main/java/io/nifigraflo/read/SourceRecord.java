package io.nifigraflo.read;

import io.nifigraflo.graph.Fields;
import org.jspecify.annotations.Nullable;

/**
 * One record as it came.
 *
 * @param fault why it cannot be mapped, such as surplus cells; the fields then still hold all that it had
 */
public record SourceRecord(Fields fields, @Nullable String fault) {}
