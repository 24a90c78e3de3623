package io.nifigraflo.mapping;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.FaultRecords;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.VertexRecord;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Records that only add to a graph. */
final class PlainFeed implements Feed {
    private final RecordMapper mapper;
    private final @Nullable String fileFolder;
    private final MappingRun.Sink sink;

    PlainFeed(RecordMapper mapper, Source source, MappingRun.Sink sink) {
        this.mapper = mapper;
        this.sink = sink;
        fileFolder = !source.fedBack() && mapper.mayGenerateIds() ? source.folder() : null;
    }

    @Override
    public MappedRecord take(FaultRecords.Numbered record, @Nullable String broken) throws IOException {
        if (broken != null) {
            return MappedRecord.rejected(Fault.unreadable(broken));
        }
        MappedRecord result = mapper.map(record.fields(), record.number());
        String folder = folderOf(record);
        for (int i = 0; i < result.vertices().size(); i++) {
            VertexRecord vertex = result.vertices().get(i);
            sink.vertex(vertex.with(mapper.blankIdsIn(vertex, folder)));
        }
        for (int i = 0; i < result.edges().size(); i++) {
            EdgeRecord edge = result.edges().get(i);
            sink.edge(edge.with(mapper.blankIdsIn(edge, folder)));
        }
        return result;
    }

    @Override
    public FaultRecords.Numbered forFaultFile(FaultRecords.Numbered record) {
        return record.in(folderOf(record));
    }

    private @Nullable String folderOf(FaultRecords.Numbered record) {
        return record.folder() != null ? record.folder() : fileFolder;
    }
}
