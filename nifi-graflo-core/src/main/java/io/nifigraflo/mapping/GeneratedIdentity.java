package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.schema.Typing;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.value.IdentityDigest;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives ids to the vertices of a hash, funnel, blank or assigned type. A record that brings its own id keeps it. */
final class GeneratedIdentity {
    private static final String BRANCH_FIELD = "_branch";

    private final VertexKind kind;
    private final Occurrence.Origin origin;
    private final int idSlot;
    private final Typing suppliedId;
    private final List<Branch> branches = new ArrayList<>();

    private record Branch(@Nullable String label, FieldNames digested, List<Integer> slots, List<Integer> required) {}

    GeneratedIdentity(VertexKind kind, Occurrence.Origin origin, FieldNames names) {
        this.kind = kind;
        this.origin = origin;
        String id = kind.identity().get(0);
        idSlot = names.indexOf(id);
        IdentitySource source = kind.declared().identitySource();
        ValueType idType = source instanceof IdentitySource.Assigned ? ValueType.of(ValueType.Scalar.UUID) : null;
        suppliedId = new Typing(new Property(id, idType), null);
        if (source instanceof IdentitySource.Digest digest) {
            for (IdentitySource.Branch branch : digest.branches()) {
                List<String> fields = branch.fields().stream().distinct().toList();
                List<String> digested = new ArrayList<>(fields);
                if (branch.label() != null) {
                    digested.add(BRANCH_FIELD);
                }
                branches.add(new Branch(
                        branch.label(),
                        new FieldNames(digested),
                        fields.stream().map(names::indexOf).toList(),
                        branch.whenAllPresent().stream().map(names::indexOf).toList()));
            }
        }
    }

    /** Null if the vertex has nothing to be identified by. */
    @Nullable
    Object id(@Nullable Object[] raw, Fields converted, Frame frame, Findings findings) {
        Object supplied = suppliedId.convert(converted.get(idSlot));
        if (supplied != null) {
            return supplied;
        }
        if (branches.isEmpty()) {
            return origin.lookupOnly() ? null : findings.generatedId(kind, origin, frame, converted);
        }
        for (Branch branch : branches) {
            if (branch.required().stream().noneMatch(slot -> Values.isAbsent(raw[slot]))
                    && !branch.slots().stream().allMatch(slot -> Values.isAbsent(raw[slot]))) {
                return digest(branch, raw);
            }
        }
        return null;
    }

    private static String digest(Branch branch, @Nullable Object[] raw) {
        @Nullable Object[] values = new Object[branch.digested().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = i < branch.slots().size() ? raw[branch.slots().get(i)] : branch.label();
        }
        return IdentityDigest.of(new Fields(branch.digested(), values));
    }
}
