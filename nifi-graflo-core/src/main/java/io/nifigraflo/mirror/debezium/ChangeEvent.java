package io.nifigraflo.mirror.debezium;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.mirror.row.Version;
import io.nifigraflo.text.Names;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The value of one Debezium event.
 *
 * @param schema the table's schema, or its database where it has no schemas
 * @param version the envelope's time, then the position in the source's log. The position alone can go backwards
 * @param typed whether the event came with a schema, by which its decimals, dates and times have been decoded
 */
public record ChangeEvent(
        Operation operation,
        String schema,
        String table,
        @Nullable Fields before,
        @Nullable Fields after,
        Version version,
        boolean typed) {

    /** The fields of {@code source} that give a place in the log, for PostgreSQL, MySQL and MongoDB. */
    private static final List<String> POSITION = List.of("lsn", "pos", "row", "ord");

    public enum Operation {
        /** A snapshot read, a create or an update. Each has the whole row. */
        UPSERT,
        DELETE,
        TRUNCATE
    }

    /** Null for a tombstone or a message, which changes no row. Rejects a record that is no event. */
    public static @Nullable ChangeEvent read(Fields record) {
        boolean wrapped =
                record.names().indexOf("payload") >= 0 && record.names().indexOf("schema") >= 0;
        Object payload = wrapped ? record.get("payload") : record;
        if (payload == null) {
            return null;
        }
        if (!(payload instanceof Fields event
                && event.get("op") instanceof String op
                && event.get("source") instanceof Fields source)) {
            throw new Fault(
                            "no op or no source",
                            ": it is not the value of a Debezium event. Flattened events are a feed of changes")
                    .rejection();
        }
        if (op.equals("m")) {
            return null;
        }
        Operation operation = operation(op);
        Fields schema = wrapped && record.get("schema") instanceof Fields given ? given : Fields.NONE;
        Fields before = row(event, schema, "before");
        Fields after = row(event, schema, "after");
        if (operation != Operation.TRUNCATE && (operation == Operation.UPSERT ? after : before) == null) {
            throw new Fault("the operation " + Names.quoted(op) + " without a row", "").rejection();
        }
        return new ChangeEvent(
                operation,
                Objects.toString(source.get("schema"), Objects.toString(source.get("db"), "")),
                Objects.toString(source.get("table"), ""),
                before,
                after,
                version(event, source),
                schema.size() > 0);
    }

    private static Operation operation(String op) {
        return switch (op) {
            case "r", "c", "u" -> Operation.UPSERT;
            case "d" -> Operation.DELETE;
            case "t" -> Operation.TRUNCATE;
            default ->
                throw new Fault("the unknown operation " + Names.quoted(op), ": it must be r, c, u, d or t")
                        .rejection();
        };
    }

    private static @Nullable Fields row(Fields event, Fields envelopeSchema, String name) {
        return event.get(name) instanceof Fields row
                ? ConnectTypes.decode(row, ConnectTypes.member(envelopeSchema, name))
                : null;
    }

    private static Version version(Fields event, Fields source) {
        long nanos;
        if (event.get("ts_ns") instanceof Long exact) {
            nanos = exact;
        } else if (event.get("ts_us") instanceof Long micros) {
            nanos = TimeUnit.MICROSECONDS.toNanos(micros);
        } else if (event.get("ts_ms") instanceof Long millis) {
            nanos = TimeUnit.MILLISECONDS.toNanos(millis);
        } else {
            throw new Fault("no version", ": an event needs the time ts_ns, ts_us or ts_ms as a whole number")
                    .rejection();
        }
        LongStream position = POSITION.stream().mapToLong(name -> source.get(name) instanceof Long place ? place : 0);
        return Version.of(
                Version.Scale.EVENT,
                LongStream.concat(LongStream.of(nanos), position).toArray());
    }

    /** The name is {@code table} or {@code schema.table}. */
    public boolean isOf(String name) {
        return name.equalsIgnoreCase(table) || name.equalsIgnoreCase(qualifiedTable());
    }

    public String qualifiedTable() {
        return schema.isEmpty() ? table : schema + "." + table;
    }
}
