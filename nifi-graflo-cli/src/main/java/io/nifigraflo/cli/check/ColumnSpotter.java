package io.nifigraflo.cli.check;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes records on, and notes the names of their top-level fields. */
final class ColumnSpotter implements RecordSource {
    private static final int MAX_COLUMNS = 10_000;
    private static final int MAX_NAME_LENGTH = 1000;

    private final RecordSource source;
    private final Set<String> columns = new LinkedHashSet<>();
    private FieldNames lastShape = FieldNames.NONE;

    ColumnSpotter(RecordSource source) {
        this.source = source;
    }

    @Override
    public @Nullable SourceRecord next() throws IOException {
        SourceRecord record = source.next();
        if (record != null && record.fault() == null && !record.fields().names().equals(lastShape)) {
            lastShape = record.fields().names();
            lastShape.asList().stream()
                    .filter(name -> name.length() <= MAX_NAME_LENGTH)
                    .takeWhile(name -> columns.size() < MAX_COLUMNS)
                    .forEach(columns::add);
        }
        return record;
    }

    List<String> columns() {
        return List.copyOf(columns);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
