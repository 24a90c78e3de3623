package io.nifigraflo.manifest;

import io.nifigraflo.value.ValueType;
import org.jspecify.annotations.Nullable;

/** A property of a vertex or edge. Without a type, its values stay as they came. */
public record Property(String name, @Nullable ValueType type) {}
