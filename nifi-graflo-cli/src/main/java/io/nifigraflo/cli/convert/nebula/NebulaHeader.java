package io.nifigraflo.cli.convert.nebula;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.convert.plan.Findings;
import io.nifigraflo.cli.convert.plan.Setting;
import io.nifigraflo.cli.convert.plan.Source;
import io.nifigraflo.cli.convert.plan.Value;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A header row that holds a file's mapping, as in {@code :VID(string),person.age:int}. */
final class NebulaHeader {
    private static final Pattern ID = Pattern.compile("(?i):(VID|SRC_VID|DST_VID)(?:\\((.*)\\))?");
    private static final Pattern PROPERTY = Pattern.compile("(?:([^.:]+)\\.)?([^:]+)(?::(.*))?");

    private final Setting file;
    private final Path path;
    private final boolean edges;
    private final Findings findings;
    private final Map<String, NebulaEntry.Id> ids = new HashMap<>();

    /** By tag; an edge's are under the empty name. */
    private final Map<String, List<NebulaEntry.Property>> properties = new LinkedHashMap<>();

    private @Nullable Value rank;

    /** @param file the configuration's entry */
    NebulaHeader(Setting file, Source.FirstRow header, boolean edges, Findings findings) {
        this.file = file;
        this.path = header.file();
        this.edges = edges;
        this.findings = findings;
        for (int index = 0; index < header.cells().size(); index++) {
            for (String use : header.cells().get(index).split("/", -1)) {
                read(use.strip(), new Value.Position(index));
            }
        }
    }

    static CommandException labelled(Setting place) {
        return place.fault("rows labelled + and - cannot be carried over, because a load never deletes");
    }

    List<NebulaEntry> tags(Source source) {
        for (Setting tag : file.get("schema").get("vertex").get("tags").items()) {
            properties.putIfAbsent(tag.get("name").name(), List.of());
        }
        List<NebulaEntry.Id> id = List.of(id("VID"));
        if (properties.isEmpty()) {
            throw fault("names no tag; a property's column is headed tag.property");
        }
        return properties.entrySet().stream()
                .map(tag -> new NebulaEntry(file, source, tag.getKey(), id, null, tag.getValue(), null))
                .toList();
    }

    NebulaEntry edge(Source source) {
        String name = file.get("schema").get("edge").get("name").name();
        List<NebulaEntry.Id> ends = List.of(id("SRC_VID"), id("DST_VID"));
        return new NebulaEntry(file, source, name, ends, rank, properties.getOrDefault("", List.of()), null);
    }

    private void read(String cell, Value.Position column) {
        Matcher id = ID.matcher(cell);
        Matcher property = PROPERTY.matcher(cell);
        if (id.matches()) {
            ids.put(id.group(1).toUpperCase(Locale.ROOT), id(Objects.requireNonNullElse(id.group(2), ""), column));
        } else if (cell.equalsIgnoreCase(":RANK")) {
            rank = column;
        } else if (cell.equalsIgnoreCase(":LABEL")) {
            throw labelled(file);
        } else if (property.matches() && (edges || property.group(1) != null)) {
            ValueType type = NebulaDdl.valueType(Objects.requireNonNullElse(property.group(3), ""))
                    .orElse(ValueType.of(ValueType.Scalar.STRING));
            properties
                    .computeIfAbsent(edges ? "" : property.group(1), tag -> new ArrayList<>())
                    .add(new NebulaEntry.Property(property.group(2), type, column));
        } else if (!cell.equalsIgnoreCase(":IGNORE")) {
            findings.warn(
                    file, "the column " + Names.quoted(cell) + " of " + path + " maps to nothing, and is skipped");
        }
    }

    /** @param suffix {@code type}, {@code function+type} or {@code function+type+prefix} */
    private NebulaEntry.Id id(String suffix, Value.Position column) {
        String[] parts = suffix.toLowerCase(Locale.ROOT).split("\\+", 3);
        return parts.length == 1
                ? NebulaEntry.Id.of(file, "", parts[0], "", List.of(column))
                : NebulaEntry.Id.of(file, parts[0], parts[1], parts.length > 2 ? parts[2] : "", List.of(column));
    }

    private NebulaEntry.Id id(String marker) {
        NebulaEntry.Id id = ids.get(marker);
        if (id == null) {
            throw fault("has no column :" + marker);
        }
        return id;
    }

    private CommandException fault(String problem) {
        return file.fault("the header of " + path + " " + problem);
    }
}
