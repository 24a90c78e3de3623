package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.mapping.MappedRecord.Outcome;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.RejectedException;
import io.nifigraflo.record.ShapeCache;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Maps the records of one file. Not safe for concurrent use. */
public final class RecordMapper {
    private static final int MAX_NAMES_SHOWN = 20;

    private final ResourcePlan plan;
    private final Findings findings;
    private final List<VertexRecord> vertices = new ArrayList<>();
    private final ShapeCache<FieldNames> namesWithoutKey =
            new ShapeCache<>(names -> new FieldNames(names.asList().stream()
                    .filter(name -> !name.equals(VertexKeys.KEY_FIELD))
                    .toList()));

    private final ShapeCache<Fault> whyNothing;

    RecordMapper(ResourcePlan plan, ExpectedColumns columns, String source) {
        this.whyNothing = new ShapeCache<>(names -> whyNothing(names.asList(), columns));
        this.plan = plan;
        this.findings = new Findings(plan.scope(), source);
    }

    /** The number is the record's in its source, from 1; generated ids depend on it. */
    public MappedRecord map(Fields record, long number) {
        findings.startRecord(number);
        vertices.clear();
        try {
            if (!plan.run(findings.frame(null, List.of(), record), findings)) {
                return new MappedRecord(Outcome.FILTERED, List.of(), List.of(), null);
            }
        } catch (RejectedException e) {
            return MappedRecord.rejected(e.fault());
        }
        collectVertices();
        Fault fault = findings.unmatched();
        if (fault == null && vertices.isEmpty() && findings.edges.isEmpty()) {
            if (findings.isFiltered()) {
                return new MappedRecord(Outcome.FILTERED, List.of(), List.of(), null);
            }
            fault = whyNothing.get(record.names());
        }
        return new MappedRecord(fault == null ? Outcome.MAPPED : Outcome.UNMATCHED, vertices, findings.edges, fault);
    }

    /** Records that are no table's have had no header checked, so this is where a wrong field name shows. */
    private static Fault whyNothing(List<String> names, ExpectedColumns columns) {
        List<String> missing = columns.missing(names);
        if (missing.isEmpty()) {
            return new Fault("nothing that the resource maps", ": no step found an id in it");
        }
        return new Fault(
                "no field " + Names.quoted(missing.getFirst()),
                names.stream()
                        .limit(MAX_NAMES_SHOWN)
                        .map(Names::quoted)
                        .collect(Collectors.joining(
                                ", ", ": its fields are [", names.size() > MAX_NAMES_SHOWN ? ", ...]" : "]")));
    }

    private void collectVertices() {
        for (int i = 0; i < findings.occurrences.size(); i++) {
            Occurrence occurrence = findings.occurrences.get(i);
            VertexKind kind = occurrence.kind();
            if (kind != null && occurrence.key != null && !occurrence.origin.lookupOnly()) {
                Fields properties = kind.isIdentifiedByKey() ? withoutKey(occurrence.values) : occurrence.values;
                vertices.add(new VertexRecord(
                        new Vertex(kind.name(), occurrence.key, properties),
                        occurrence.isEnd && !occurrence.described));
            }
        }
    }

    private Fields withoutKey(Fields values) {
        FieldNames names = namesWithoutKey.get(values.names());
        @Nullable Object[] kept = new Object[names.size()];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = values.get(names.get(i));
        }
        return new Fields(names, kept);
    }
}
