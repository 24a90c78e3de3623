package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.mapping.MappedRecord.Outcome;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.FaultRecords;
import io.nifigraflo.record.FaultSummary;
import io.nifigraflo.record.VertexRecord;
import java.io.IOException;

/** Maps one file into a sink, and accounts for each of its records. */
public final class MappingRun {
    private final FaultSummary unmatched = new FaultSummary();
    private final FaultSummary rejected = new FaultSummary();
    private long mapped;
    private long filtered;

    /** Takes what the records give, in their order. A fault record has {@code _record} and {@code _reason}. */
    public interface Sink {
        void vertex(VertexRecord vertex) throws IOException;

        void edge(EdgeRecord edge) throws IOException;

        void unmatched(Fields faultRecord) throws IOException;

        void rejected(Fields faultRecord) throws IOException;
    }

    private MappingRun() {}

    /** A file that is {@code fedBack} holds fault records, which keep their numbers. */
    public static MappingRun run(RecordSource source, boolean fedBack, RecordMapper mapper, Sink sink)
            throws IOException {
        MappingRun run = new MappingRun();
        FaultRecords faultRecords = new FaultRecords(fedBack);
        long position = 0;
        for (SourceRecord next = source.next(); next != null; next = source.next()) {
            FaultRecords.Numbered record = faultRecords.unmark(next.fields(), ++position);
            String broken = next.fault();
            MappedRecord result = broken == null
                    ? mapper.map(record.fields(), record.number())
                    : MappedRecord.rejected(Fault.unreadable(broken));
            for (int i = 0; i < result.vertices().size(); i++) {
                sink.vertex(result.vertices().get(i));
            }
            for (int i = 0; i < result.edges().size(); i++) {
                sink.edge(result.edges().get(i));
            }
            run.account(record, result, faultRecords, sink);
        }
        return run;
    }

    private void account(FaultRecords.Numbered record, MappedRecord result, FaultRecords faultRecords, Sink sink)
            throws IOException {
        Fault fault = result.fault();
        if (fault == null) {
            mapped += result.outcome() == Outcome.MAPPED ? 1 : 0;
            filtered += result.outcome() == Outcome.FILTERED ? 1 : 0;
        } else if (result.outcome() == Outcome.UNMATCHED) {
            unmatched.add(record.number(), fault);
            sink.unmatched(faultRecords.mark(record, fault.reason()));
        } else {
            rejected.add(record.number(), fault);
            sink.rejected(faultRecords.mark(record, fault.reason()));
        }
    }

    public long records() {
        return mapped + filtered + unmatched.count() + rejected.count();
    }

    public long mapped() {
        return mapped;
    }

    public long filtered() {
        return filtered;
    }

    public FaultSummary unmatched() {
        return unmatched;
    }

    public FaultSummary rejected() {
        return rejected;
    }
}
