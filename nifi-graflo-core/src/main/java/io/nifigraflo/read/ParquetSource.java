package io.nifigraflo.read;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file's rows as records. */
final class ParquetSource implements RecordSource {
    /** Enough to decode ahead of the mapping, on a server that reads many files at once. */
    private static final int THREADS = 2;

    private static final int BATCH_ROWS = 2048;
    private static final long BATCH_BYTES = 2_000_000;
    /** What the library sets aside for each value of a batch. */
    private static final int BYTES_PER_VALUE = 40;

    /** The library would print its choice of processor instructions. A logger keeps its level only while it is held. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

    static {
        LIBRARY_LOG.setLevel(Level.WARNING);
    }

    private final HardwoodContext context;
    private final ParquetFileReader file;
    private final ExpectedColumns expected;
    private final List<ParquetField> fields;
    private final FieldNames names;
    private final long rowCount;
    private final ColumnReaders batches;
    private int leftInBatch;
    private long number;

    private ParquetSource(HardwoodContext context, ParquetFileReader file, ExpectedColumns expected)
            throws IOException {
        this.context = context;
        this.file = file;
        this.expected = expected;
        List<SchemaNode> columns = file.getFileSchema().getRootNode().children();
        List<RowGroup> groups = file.getFileMetaData().rowGroups();
        rowCount = groups.stream().mapToLong(RowGroup::numRows).sum();
        try {
            names = Columns.names(columns.stream().map(SchemaNode::name).toList(), expected);
        } catch (BadValueException e) {
            throw new IOException(e.getMessage(), e);
        }
        Optional<CompressionCodec> unknown = groups.stream()
                .flatMap(group -> group.columns().stream())
                .map(chunk -> chunk.metaData().codec())
                .filter(codec -> codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO)
                .findFirst();
        if (unknown.isPresent()) {
            throw new IOException(
                    "the file is compressed with " + unknown.get() + "; write it with Snappy, zstd, gzip or LZ4");
        }
        if (file.getFileSchema().getColumns().stream()
                .anyMatch(column -> column.maxDefinitionLevel() > Limits.MAX_DEPTH)) {
            throw new IOException("a column is nested more than " + Limits.MAX_DEPTH + " levels deep");
        }
        batches = file.buildColumnReaders(ColumnProjection.all())
                .batchSize(batchRows(groups))
                .build();
        try {
            fields = columns.stream()
                    .map(column -> new ParquetField(column, batches))
                    .toList();
        } catch (RuntimeException e) {
            batches.close();
            throw e;
        }
    }

    private static int batchRows(List<RowGroup> groups) {
        long rowBytes = groups.stream()
                .filter(group -> group.numRows() > 0)
                .mapToLong(group -> group.columns().stream()
                                .mapToLong(chunk -> chunk.metaData().totalUncompressedSize()
                                        + chunk.metaData().numValues() * BYTES_PER_VALUE)
                                .sum()
                        / group.numRows())
                .reduce(1, Math::max);
        return Math.clamp(BATCH_BYTES / rowBytes, 1, BATCH_ROWS);
    }

    static RecordSource open(Path path, ExpectedColumns expected) throws IOException {
        HardwoodContext context = HardwoodContext.create(THREADS);
        ParquetFileReader file = null;
        try {
            file = footer(path, context);
            return new ParquetSource(context, file, expected);
        } catch (IOException | RuntimeException e) {
            try (context) {
                if (file != null) {
                    file.close();
                }
            }
            throw e;
        }
    }

    private static ParquetFileReader footer(Path path, HardwoodContext context) throws IOException {
        try {
            return ParquetFileReader.open(new ParquetBytes(InputFile.of(path)), context);
        } catch (IOException e) {
            String detail = String.valueOf(e.getMessage()).replace("[" + path.getFileName() + "] ", "");
            throw new IOException(
                    Names.loose(detail).contains("encrypt")
                            ? "the Parquet file is encrypted; write it without encryption"
                            : "the file is cut short, damaged or not Parquet: " + detail,
                    e);
        }
    }

    @Override
    public @Nullable SourceRecord next() throws IOException {
        if (leftInBatch == 0 && !nextBatch()) {
            return null;
        }
        leftInBatch--;
        number++;
        ParquetField.Progress progress = new ParquetField.Progress();
        @Nullable Object[] values = new Object[names.size()];
        String unreadable = null;
        for (int i = 0; i < values.length; i++) {
            values[i] = fields.get(i).read(progress);
            String fault = progress.takeFault();
            if (fault != null && unreadable == null && expected.reads(names.get(i))) {
                unreadable = "the column " + Names.quoted(names.get(i)) + " has " + fault;
            }
        }
        Fields row = new Fields(names, values);
        return unreadable == null
                ? new SourceRecord(row, Faults.unmended(row))
                : Faults.partlyUnreadable(row, "row " + number + ": ", unreadable);
    }

    private boolean nextBatch() throws IOException {
        leftInBatch = rowCount > 0 && batches.nextBatch() ? batches.getRecordCount() : 0;
        if (leftInBatch > 0) {
            fields.forEach(ParquetField::startBatch);
        } else if (number != rowCount) {
            throw new IOException("the file states " + rowCount + " rows, and " + number + " could be read");
        }
        return leftInBatch > 0;
    }

    @Override
    public void close() throws IOException {
        try (context;
                file) {
            batches.close();
        }
    }
}
