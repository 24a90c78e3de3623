package io.nifigraflo.manifest;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a vertex gets its identity from. */
public sealed interface IdentitySource {

    /** Whether a vertex without an id gets one from its source, its place there and its properties. */
    default boolean generatesIds() {
        return this instanceof Blank || this instanceof Assigned;
    }

    /** Whether an id that a record brings is passed over. */
    default boolean discardsGivenIds() {
        return this instanceof Digest digest && digest.gstl();
    }

    /** The fields that go into its digest, if it is one. */
    default List<String> digested() {
        return this instanceof Digest digest
                ? digest.branches().stream()
                        .flatMap(branch -> branch.fields().stream())
                        .distinct()
                        .toList()
                : List.of();
    }

    /** The record has it. */
    record Natural() implements IdentitySource {}

    /**
     * A digest of the first usable branch. A hash identity is one branch without a label or conditions.
     *
     * @param gstl whether it follows {@code metadata.gstl}: a record's own id is discarded, and empty text counts as null
     */
    record Digest(List<Branch> branches, boolean gstl) implements IdentitySource {}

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
