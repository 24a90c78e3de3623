package io.nifigraflo.manifest;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a vertex gets its identity from. */
public sealed interface IdentitySource {

    /** The record has it. */
    record Natural() implements IdentitySource {}

    /** A digest of the first usable branch. A hash identity is one branch without a label or conditions. */
    record Digest(List<Branch> branches) implements IdentitySource {}

    /** Each occurrence is a vertex of its own. */
    record Blank() implements IdentitySource {}

    /** Like {@link Blank}, but an id that the record supplies must be a UUID. */
    record Assigned() implements IdentitySource {}

    /**
     * One way to identify a vertex by a digest.
     *
     * @param label digested as {@code _branch}, unless null
     * @param whenAllPresent the fields that must all have a value
     */
    record Branch(@Nullable String label, List<String> fields, List<String> whenAllPresent) {}
}
