package io.nifigraflo.cli.check;

import io.nifigraflo.cli.Input;
import io.nifigraflo.cli.RejectFiles;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.mapping.MappingRun;
import io.nifigraflo.mapping.ResourceMapping;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.RecordSources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one resource made of one file.
 *
 * @param unusedColumns the top-level fields that no step reads
 */
record Trial(String resource, Input input, MappingRun run, List<String> unusedColumns) {

    static Trial run(Mapping mapping, String resource, Input input, MappingRun.Sink sink) throws IOException {
        ResourceMapping mapper = mapping.resource(resource).orElseThrow();
        String source = RejectFiles.source(input.filename());
        boolean fedBack = !source.equals(input.filename());
        FileFormat format = mapping.format(resource, source);
        try (InputStream in = Files.newInputStream(input.file());
                ColumnSpotter records = new ColumnSpotter(RecordSources.open(
                        in,
                        fedBack ? FileFormat.DEFAULT : format,
                        fedBack ? StandardCharsets.UTF_8 : mapper.resource().encoding(),
                        null,
                        input.filename(),
                        mapper.expectedColumns()))) {
            MappingRun run =
                    MappingRun.run(records, fedBack, mapper.newMapper(source, format.decimalSeparator()), sink);
            List<String> unused = mapper.unusedColumns(records.columns()).stream()
                    .filter(column -> !(fedBack && (column.equals("_record") || column.equals("_reason"))))
                    .toList();
            return new Trial(resource, input, run, unused);
        }
    }

    /** A sentence for each of the first kinds of fault. */
    List<String> faults() {
        return Stream.concat(
                        run.rejected().sentences().stream().map(sentence -> "rejected: " + sentence),
                        run.unmatched().sentences().stream().map(sentence -> "unmatched: " + sentence))
                .toList();
    }
}
