package io.nifigraflo.mapping;

import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.JsonLines;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.NameTable;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A router: picks the plan of the type that the record names. */
final class RouterPlan {
    private final Catalog catalog;
    private final Step.Router step;
    private final int typeField;
    private final List<VertexPlan> plans = new ArrayList<>();
    private final NameTable<VertexPlan> byTypeValue;
    private final int[] mappedIdFields;

    RouterPlan(Scope scope, Step.Router step) {
        this.catalog = scope.catalog;
        this.step = step;
        this.typeField = scope.fields.named(step.typeField());
        Map<String, VertexPlan> byName = new HashMap<>();
        for (VertexKind kind : catalog.vertices()) {
            Step.Extraction extraction = new Step.Extraction(
                    step.fromByType()
                            .getOrDefault(kind.name(), step.extraction().from()),
                    step.extraction().copiedByName());
            Occurrence.Origin origin = new Occurrence.Origin(scope.kinds(kind.name()), step.role(), false);
            plans.add(new VertexPlan(scope, kind, origin, extraction, true));
            byName.put(kind.name(), plans.getLast());
        }
        Map<String, VertexPlan> byValue = new HashMap<>(byName);
        step.typeMap().forEach((value, type) -> byValue.put(value, Objects.requireNonNull(byName.get(type))));
        byTypeValue = new NameTable<>(byValue);
        mappedIdFields = plans.stream()
                .flatMap(plan -> plan.kind().identity().asList().stream().map(plan::slot))
                .filter(slot -> slot.source() == Slot.Source.MAPPED)
                .mapToInt(Slot::field)
                .distinct()
                .toArray();
    }

    Step.Router step() {
        return step;
    }

    int typeField() {
        return typeField;
    }

    List<VertexPlan> plans() {
        return plans;
    }

    void run(Frame frame, Findings findings) {
        String type = text(frame.get(typeField));
        if (type == null) {
            noteMissingType(frame, findings);
            return;
        }
        String id = null;
        String separator = step.typeSeparator();
        int split = separator == null ? -1 : type.indexOf(separator);
        if (separator != null && split >= 0) {
            id = type.substring(split + separator.length());
            type = type.substring(0, split);
        }
        VertexPlan plan = byTypeValue.find(type);
        if (plan == null) {
            findings.markUnmatched(unknown(type, split >= 0));
        } else if (!plan.run(frame, separator != null && id == null ? "" : id, findings)) {
            throw new Fault(
                            "the type " + Names.quoted(plan.kind().name()) + " but no id",
                            ": " + whereTheIdBelongs(plan))
                    .rejection();
        }
    }

    /** The text of a field that names a type or relation; null if it is blank. */
    static @Nullable String text(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        String text = Values.isScalar(value) ? Values.text(value) : JsonLines.text(value);
        return text.isBlank() ? null : text;
    }

    /** Without an id too, an empty type is an optional reference. */
    private void noteMissingType(Frame frame, Findings findings) {
        for (int field : mappedIdFields) {
            if (!Values.isAbsent(frame.get(field))) {
                findings.markUnmatched(new Fault("an id but no type in " + Names.quoted(step.typeField()), ""));
            }
        }
    }

    private Fault unknown(String type, boolean wasSplit) {
        String separator = step.typeSeparator();
        if (separator != null && !wasSplit) {
            return new Fault(
                    "no type in " + Names.quoted(step.typeField()),
                    ": " + Names.quoted(type) + " lacks the separator " + Names.quoted(separator));
        }
        Fault fault = catalog.unknownType(type);
        return fault.detail().isEmpty() ? new Fault(fault.kind(), byTypeValue.suggestion(type)) : fault;
    }

    private String whereTheIdBelongs(VertexPlan plan) {
        Map<String, String> from = step.fromByType()
                .getOrDefault(plan.kind().name(), step.extraction().from());
        List<String> identity = plan.kind().identity().asList();
        if (step.typeSeparator() != null && identity.size() == 1 && !from.containsKey(identity.getFirst())) {
            return Names.quoted(step.typeField()) + " holds only the type";
        }
        return identity.stream()
                .map(field -> Names.quoted(from.getOrDefault(field, field)))
                .collect(Collectors.joining(", ", "nothing in ", ""));
    }
}
