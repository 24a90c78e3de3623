package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a file connector's {@code format}. */
final class FormatReader {
    private static final String FURTHER_COLUMNS = "...";

    private final Section section;
    private final Map<Character, String> keyByCharacter = new HashMap<>();

    private FormatReader(Section section) {
        this.section = section;
    }

    static FileFormat read(Node node) {
        return node.isPresent() ? new FormatReader(node.section(Shape.FORMAT)).format() : FileFormat.DEFAULT;
    }

    private FileFormat format() {
        FileFormat.Type type =
                section.get("type").constant(FileFormat.Type.class).orElse(null);
        boolean header = section.get("header").flag(true);
        List<String> columns = columns(section.get("columns"));
        String records = section.get("records").literal();
        String sheet = section.get("sheet").literal();
        // These keys tell the type of a file whose name does not.
        FileFormat.Type meant = type != null
                ? type
                : records != null ? FileFormat.Type.JSON : sheet != null ? FileFormat.Type.XLSX : null;
        checkKeys(meant, header);
        Character quote = quote();
        String decimalSeparator = section.get("decimal_separator").word(".", ",");
        return new FileFormat(
                type,
                character("delimiter"),
                header,
                columns,
                quote,
                character("escape"),
                character("comment"),
                section.get("null_values").literals(),
                decimalSeparator == null ? null : decimalSeparator.charAt(0),
                records,
                sheet);
    }

    private void checkKeys(FileFormat.@Nullable Type meant, boolean header) {
        boolean json = meant == FileFormat.Type.JSON || meant == FileFormat.Type.JSONL;
        if (!json) {
            section.refuse("is only for JSON", "records");
        }
        if (meant != FileFormat.Type.XLSX) {
            section.refuse("is only for workbooks", "sheet");
        }
        if (json || meant == FileFormat.Type.XLSX || meant == FileFormat.Type.PARQUET) {
            section.refuse("is only for CSV and TSV", "delimiter", "quote", "escape");
        }
        if (json || meant == FileFormat.Type.PARQUET) {
            section.refuse("is only for CSV, TSV and workbooks", "header", "columns", "comment", "null_values");
        } else if (!header && !section.has("columns")) {
            section.lacks("a file without a header needs columns, which names them by position");
        } else if (section.has("columns") && !section.has("header")) {
            section.lacks(
                    "with columns, say whether the first row is data (header: false) or is skipped (header: true)");
        }
    }

    private @Nullable Character quote() {
        if (!section.isWritten("quote")) {
            keyByCharacter.put('"', "quote");
            return '"';
        }
        Node node = section.get("quote");
        return node.isScalar() && "".equals(node.literal()) ? null : character("quote");
    }

    private @Nullable Character character(String key) {
        Node node = section.get(key);
        String written = node.literal();
        if (written == null) {
            return null;
        }
        String text = written.equals("\\t") ? "\t" : written;
        if (text.length() != 1 || text.equals("\n") || text.equals("\r")) {
            node.expected("one character other than a line break, such as \";\" or \"\\t\"");
            return null;
        }
        String other = keyByCharacter.putIfAbsent(text.charAt(0), key);
        if (other != null && !(key.equals("escape") && other.equals("quote"))) {
            node.report(quoted(text) + " is already the " + other);
        }
        return text.charAt(0);
    }

    private static List<String> columns(Node node) {
        List<String> distinct = node.someNames();
        List<String> columns = node.isList() ? Node.texts(node.items()) : List.of();
        if (columns.indexOf(FURTHER_COLUMNS) >= 0 && columns.indexOf(FURTHER_COLUMNS) < columns.size() - 1) {
            node.report("\"...\" stands for all further columns, so it must come last");
        } else if (distinct.size() < columns.size()) {
            Set<String> seen = new HashSet<>();
            columns.stream()
                    .filter(column -> !seen.add(column))
                    .forEach(column -> node.report("the column " + quoted(column) + " is named twice"));
        }
        return columns;
    }
}
