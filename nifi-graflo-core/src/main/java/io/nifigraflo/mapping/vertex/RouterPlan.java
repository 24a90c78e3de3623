package io.nifigraflo.mapping.vertex;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Values;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.NameTable;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A router: picks the plan of the type that the record names. */
public final class RouterPlan {
    private final Catalog catalog;
    private final Step.Router step;
    private final int typeField;
    private final List<VertexPlan> plans = new ArrayList<>();
    private final NameTable<String> byTypeValue;
    private final Map<String, VertexPlan> byType = new HashMap<>();

    /** Spares most records the second look-up. */
    private final Map<String, VertexPlan> byExactValue = new HashMap<>();

    private final List<Integer> mappedIdFields;
    private final List<Integer> namedIdFields;
    private final List<Integer> mappedValueFields;
    private final List<Integer> valueFields;

    public RouterPlan(Scope scope, Step.Router step) {
        this.catalog = scope.catalog;
        this.step = step;
        this.typeField = scope.fields.named(step.typeField());
        Step.Routes routes = step.routes();

        for (String type : routes.types()) {
            VertexKind kind = catalog.vertex(type);
            Step.Extraction extraction = new Step.Extraction(
                    step.fromByType()
                            .getOrDefault(kind.name(), step.extraction().from()),
                    step.extraction().copiedByName());
            Occurrence.Origin origin = Occurrence.Origin.of(
                    scope.kinds(type),
                    step.role(),
                    routes.lookupOnly().contains(type),
                    routes.find().get(type));
            plans.add(new VertexPlan(scope, kind, origin, extraction, true, false));
            byType.put(type, plans.getLast());
        }
        Map<String, String> byValue = new HashMap<>();
        if (!routes.mappedOnly()) {
            catalog.vertices().forEach(kind -> byValue.put(kind.name(), kind.name()));
        }
        byValue.putAll(step.typeMap());
        byTypeValue = new NameTable<>(byValue);
        byValue.forEach((value, type) -> byExactValue.computeIfAbsent(value, unused -> byType.get(type)));
        List<Slot> ids = plans.stream()
                .flatMap(plan -> plan.idFields().stream().map(plan::slot))
                .toList();
        List<Slot> values = plans.stream()
                .flatMap(plan -> plan.slots().stream())
                .filter(slot -> slot.purpose() == Slot.Purpose.DESCRIBES)
                .toList();
        mappedIdFields = fields(ids, slot -> slot.source() == Slot.Source.MAPPED);
        namedIdFields = fields(ids, Slot::copiesByName);
        mappedValueFields = fields(values, slot -> slot.source() == Slot.Source.MAPPED);
        valueFields = fields(values, Slot::readsColumns);
    }

    private static List<Integer> fields(List<Slot> slots, Predicate<Slot> wanted) {
        return slots.stream().filter(wanted).map(Slot::field).distinct().toList();
    }

    public Step.Router step() {
        return step;
    }

    /** The plan of the type that this place names, if it names a known one. */
    public @Nullable VertexPlan planFor(Frame frame) {
        String type = text(frame.get(typeField));
        int split = type == null ? -1 : separatorIn(type);
        return type == null ? null : planOf(split < 0 ? type : type.substring(0, split));
    }

    private @Nullable VertexPlan planOf(String typeValue) {
        VertexPlan exact = byExactValue.get(typeValue);
        return exact != null ? exact : byType.get(byTypeValue.find(typeValue));
    }

    private int separatorIn(String type) {
        String separator = step.typeSeparator();
        return separator == null ? -1 : type.indexOf(separator);
    }

    public List<VertexPlan> plans() {
        return plans;
    }

    public void run(Frame frame, Findings findings) {
        String type = text(frame.get(typeField));
        if (type == null) {
            noteMissingType(frame, findings);
            return;
        }
        String id = null;
        String separator = step.typeSeparator();
        int split = separatorIn(type);
        if (separator != null && split >= 0) {
            id = type.substring(split + separator.length());
            type = type.substring(0, split);
        }
        VertexPlan plan = planOf(type);
        if (plan == null && step.routes().limited()) {
            findings.skip();
        } else if (plan == null) {
            findings.markUnmatched(unknown(type, split >= 0));
        } else if (!plan.run(frame, separator != null && id == null ? "" : id, findings)) {
            throw new Fault(
                            "the type " + Names.quoted(plan.kind().name()) + " but no id",
                            ": " + whereTheIdBelongs(plan))
                    .rejection();
        }
    }

    /** The text of a field that names a type or relation; null if it is blank. */
    public static @Nullable String text(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        String text = Values.isScalar(value) ? Values.text(value) : JsonLines.text(value);
        return text.isBlank() ? null : text;
    }

    /** Without an id and values too, an empty type is an optional reference. */
    private void noteMissingType(Frame frame, Findings findings) {
        for (int field : mappedIdFields) {
            if (!VertexKind.isBlank(frame.get(field))) {
                findings.markUnmatched(new Fault("an id but no type in " + Names.quoted(step.typeField()), ""));
            }
        }
        // A router reaches every type, so without an id a column that some type declares need not be meant for it.
        boolean hasId = step.typeSeparator() == null
                && namedIdFields.stream().anyMatch(field -> !VertexKind.isBlank(frame.get(field)));
        StrayValues.withoutType(frame, hasId ? valueFields : mappedValueFields, step.typeField(), findings);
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
        List<String> identity = plan.idFields();
        if (step.typeSeparator() != null && identity.size() == 1 && !from.containsKey(identity.getFirst())) {
            return Names.quoted(step.typeField()) + " holds only the type";
        }
        return identity.stream()
                .map(field -> Names.quoted(from.getOrDefault(field, field)))
                .collect(Collectors.joining(", ", "nothing in ", ""));
    }
}
