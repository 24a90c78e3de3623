package io.nifigraflo.read;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives a table's columns their names. */
public final class Columns {
    public static final String UNNAMED = "_column_";

    private static final String AND_MORE = "...";
    private static final int MAX_SHOWN = 30;

    private Columns() {}

    /** Whether the format's {@code columns} end in "...", which ignores any further cells. */
    public static boolean isOpenEnded(FileFormat format) {
        return !format.columns().isEmpty() && format.columns().getLast().equals(AND_MORE);
    }

    public static List<String> declared(FileFormat format) {
        List<String> columns = format.columns();
        return isOpenEnded(format) ? columns.subList(0, columns.size() - 1) : columns;
    }

    /**
     * The declared columns, for a file with this header. They go by position, unless they only number the names that the
     * header repeats, as {@code phone} and {@code phone_2} do. They then follow those names to another place.
     */
    public static List<String> declared(FileFormat format, List<String> header) {
        Map<String, Integer> seen = new HashMap<>();
        List<String> numbered = new ArrayList<>();
        for (String name : header) {
            int nth = seen.merge(name, 1, Integer::sum);
            numbered.add(nth == 1 ? name : name + "_" + nth);
        }
        List<String> declared = declared(format);
        return seen.size() < header.size() && declared.containsAll(numbered) ? numbered : declared;
    }

    /**
     * Distinct names. An empty or repeated one becomes {@code _column_3}, so that a rejected row loses no cell.
     *
     * @throws BadValueException if a column that the resource needs is missing, or one that it reads is repeated
     */
    public static FieldNames names(List<String> header, ExpectedColumns expected) {
        List<String> missing = expected.missing(header);
        if (!missing.isEmpty()) {
            throw new BadValueException(lacking(missing, header));
        }
        Set<String> taken = new HashSet<>(header);
        Set<String> names = new LinkedHashSet<>();
        for (String name : header) {
            if (names.contains(name) && expected.reads(name)) {
                throw new BadValueException("two columns are named " + Names.quoted(name)
                        + "; rename one, or name them by position with columns in the connector's format");
            }
            if (name.isBlank() || !names.add(name)) {
                String standIn = UNNAMED + (names.size() + 1);
                while (!taken.add(standIn)) {
                    standIn += "_";
                }
                names.add(standIn);
            }
        }
        return new FieldNames(List.copyOf(names));
    }

    public static String lacking(List<String> missing, List<String> header) {
        return (missing.size() == 1 ? "the column " : "the columns ") + shown(missing)
                + (missing.size() == 1 ? " is" : " are") + " missing; the columns found are " + shown(header);
    }

    public static String shown(List<String> names) {
        String first = names.stream().limit(MAX_SHOWN).map(Names::quoted).collect(Collectors.joining(", "));
        return names.size() > MAX_SHOWN ? first + " and " + (names.size() - MAX_SHOWN) + " more" : first;
    }
}
