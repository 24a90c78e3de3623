package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.schema.VertexKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one step builds vertices of one type. */
final class VertexPlan {
    private final VertexKind kind;
    private final Occurrence.Origin origin;
    private final boolean routed;
    private final FieldNames names;
    private final Slot[] slots;
    private final int[] identitySlots;
    private final boolean declaresOnlyIdentity;
    private final @Nullable GeneratedIdentity generated;
    private final List<List<String>> secondaryMatches;
    private final @Nullable VertexFilter filter;

    /** A {@code routed} step treats transforms' outputs as ordinary fields. */
    VertexPlan(Scope scope, VertexKind kind, Occurrence.Origin origin, Step.Extraction extraction, boolean routed) {
        this.kind = kind;
        this.origin = origin;
        this.routed = routed;
        Set<String> all = new LinkedHashSet<>();
        kind.declared().properties().stream().map(Property::name).forEach(all::add);
        declaresOnlyIdentity = all.size() == kind.identity().size();
        all.addAll(extraction.from().keySet());
        names = new FieldNames(List.copyOf(all));
        slots = all.stream()
                .map(name -> slot(scope, kind, name, extraction, routed))
                .toArray(Slot[]::new);
        identitySlots =
                kind.identity().asList().stream().mapToInt(names::indexOf).toArray();
        generated = kind.declared().identitySource() instanceof IdentitySource.Natural
                ? null
                : new GeneratedIdentity(kind, origin, names);
        secondaryMatches = scope.secondaryMatches(origin).stream()
                .filter(kind.declared().secondaryIdentities()::contains)
                .toList();
        filter = kind.declared().filters().isEmpty() || origin.lookupOnly()
                ? null
                : new VertexFilter(scope, kind, names, slots);
    }

    private static Slot slot(
            Scope scope, VertexKind kind, String property, Step.Extraction extraction, boolean routed) {
        String mapped = extraction.from().get(property);
        if (mapped != null) {
            return new Slot(scope.fields.named(mapped), Slot.Source.MAPPED, kind.typing(property));
        }
        List<String> copied = extraction.copiedByName();
        boolean copies = copied == null || copied.contains(property);
        if (routed && !copies) {
            return new Slot(FieldTable.MISSING, Slot.Source.NOWHERE, kind.typing(property));
        }
        Slot.Source source = routed ? Slot.Source.FIELD : copies ? Slot.Source.OUTPUT_OR_COLUMN : Slot.Source.OUTPUT;
        return new Slot(scope.fields.implied(property), source, kind.typing(property));
    }

    VertexKind kind() {
        return kind;
    }

    Occurrence.Origin origin() {
        return origin;
    }

    FieldNames names() {
        return names;
    }

    Slot slot(String property) {
        return slots[names.indexOf(property)];
    }

    List<List<String>> secondaryMatches() {
        return secondaryMatches;
    }

    /**
     * Adds the vertices that this place describes.
     *
     * @param id the value of the single identity field, if it came with the type
     * @return false if there was none for want of an identity
     */
    boolean run(Frame frame, @Nullable String id, Findings findings) {
        @Nullable Object[] raw = new Object[slots.length];
        for (int i = 0; i < slots.length; i++) {
            raw[i] = slots[i].read(frame);
        }
        if (id != null && identitySlots.length == 1 && slots[identitySlots[0]].source() != Slot.Source.MAPPED) {
            raw[identitySlots[0]] = id;
        }
        List<Frame.Dressed> pieces = frame.dressed().isEmpty() ? List.of() : takePieces(frame);
        if (pieces.isEmpty()) {
            return add(raw, frame, findings);
        }
        boolean identified = false;
        for (Frame.Dressed piece : pieces) {
            @Nullable Object[] dressed = raw.clone();
            for (int i = 0; i < slots.length; i++) {
                Object value = slots[i].read(piece);
                dressed[i] = value != null ? value : dressed[i];
            }
            identified |= add(dressed, frame, findings);
        }
        return identified;
    }

    private List<Frame.Dressed> takePieces(Frame frame) {
        List<Frame.Dressed> pieces = new ArrayList<>(frame.dressed());
        pieces.removeIf(piece -> Arrays.stream(slots).allMatch(slot -> slot.read(piece) == null));
        if (!routed) {
            frame.dressed().removeAll(pieces);
        }
        return pieces;
    }

    private boolean add(@Nullable Object[] raw, Frame frame, Findings findings) {
        // Digests are over the values as they came, so those must outlive the conversion.
        @Nullable Object[] values = generated == null ? raw : raw.clone();
        int filled = 0;
        for (int i = 0; i < slots.length; i++) {
            values[i] = slots[i].typing().convert(raw[i]);
            filled += values[i] == null ? 0 : 1;
        }
        Fields fields = new Fields(names, values);
        for (int slot : identitySlots) {
            filled -= values[slot] == null ? 0 : 1;
        }
        boolean onlyIdentity = filled == 0;
        if (generated != null) {
            onlyIdentity &= values[identitySlots[0]] != null;
            values[identitySlots[0]] = generated.id(raw, fields, frame, findings);
        }
        @Nullable Object[] identity = new Object[identitySlots.length];
        for (int i = 0; i < identity.length; i++) {
            identity[i] = values[identitySlots[i]];
        }

        String key = kind.key(identity);
        if (key == null && !hasSecondaryValue(fields)) {
            return false;
        }
        if (filter != null && key != null && filter.drops(fields, frame, onlyIdentity)) {
            findings.markFiltered();
        } else {
            findings.add(new Occurrence(origin, frame, key, identity, fields, declaresOnlyIdentity || !onlyIdentity));
        }
        return true;
    }

    private boolean hasSecondaryValue(Fields values) {
        return secondaryMatches.stream().flatMap(List::stream).anyMatch(field -> values.get(field) != null);
    }
}
