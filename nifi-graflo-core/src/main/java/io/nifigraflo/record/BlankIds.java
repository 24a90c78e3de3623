package io.nifigraflo.record;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated ids in one graph record, and the file that they were generated for. An id depends on the file's name but
 * not on its folder, so PutGraph needs this to keep two files of one name apart.
 */
public record BlankIds(String resource, String source, String folder, List<String> ids) {
    private static final FieldNames NAMES = FieldNames.of("resource", "source", "folder", "ids");

    /** Null for no value. Rejects the record if it is anything but what {@link #encoded} gives. */
    static @Nullable BlankIds decode(@Nullable Object value) {
        if (Values.isAbsent(value)) {
            return null;
        }
        if (value instanceof Fields fields
                && fields.get("resource") instanceof String resource
                && fields.get("source") instanceof String source
                && fields.get("folder") instanceof String folder
                && fields.get("ids") instanceof List<?> ids) {
            return new BlankIds(
                    resource, source, folder, ids.stream().map(String::valueOf).toList());
        }
        throw new Fault("a " + Markers.BLANK_IDS + " that no mapper wrote", ": leave it out").rejection();
    }

    Fields encoded() {
        return new Fields(NAMES, new Object[] {resource, source, folder, ids});
    }
}
