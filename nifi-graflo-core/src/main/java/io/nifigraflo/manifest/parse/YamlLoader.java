package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.Manifests;
import io.nifigraflo.manifest.Problem;
import io.nifigraflo.text.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds a {@link Yaml} tree from the parser's events, resolving aliases and merge keys within the limits. */
final class YamlLoader {
    private static final String MERGE_KEY = "<<";
    private static final String STANDARD_TAGS = "tag:yaml.org,2002:";
    private static final Set<String> DATA_TAGS = Set.of("str", "int", "float", "bool", "null", "seq", "map");

    private final Parser parser;
    private final Problems problems;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Deque<String> path = new ArrayDeque<>();
    private long size;
    private int deepest;

    /** An alias shares the value, but counts towards the limits as if it were written out. */
    private record Anchored(Yaml value, long size, int height) {}

    private YamlLoader(String text, Problems problems) {
        this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
        this.problems = problems;
    }

    static Yaml load(String text, Problems problems) {
        try {
            return new YamlLoader(text, problems).document();
        } catch (MarkedYAMLException e) {
            throw problems.fatal(e.getProblemMark().getLine() + 1, "not valid YAML: " + explain(e));
        } catch (ReaderException e) {
            int offset = Math.max(0, text.indexOf(e.getCodePoint()));
            throw problems.fatal(
                    (int) (text.substring(0, offset) + ".").lines().count(),
                    String.format(
                            Locale.ROOT, "not valid YAML: the character U+%04X is not allowed", e.getCodePoint()));
        } catch (YAMLException | NumberFormatException e) {
            throw problems.fatal(1, "not valid YAML: " + e.getMessage());
        }
    }

    private static String explain(MarkedYAMLException e) {
        String problem = e.getProblem().strip().replaceAll("\\s+", " ");
        if (problem.contains("(TAB)")) {
            return "a tab is used for indentation; use spaces";
        }
        if (problem.contains("unknown escape character")) {
            return problem + "; put text with backslashes in single quotes";
        }
        Mark start = e.getContextMark();
        return e.getContext() == null || start == null
                ? problem
                : problem + " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")";
    }

    private Yaml document() {
        parser.getEvent();
        Yaml content = null;
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            parser.getEvent();
            Yaml value = value();
            parser.getEvent();
            if (!(value instanceof Yaml.Scalar scalar && scalar.isNull())) {
                if (content != null) {
                    throw problems.fatal(value.line(), "a second YAML document starts here; a manifest is one");
                }
                content = value;
            }
        }
        if (content == null) {
            throw problems.fatal(1, "the manifest is empty");
        }
        return content;
    }

    private Yaml value() {
        NodeEvent event = (NodeEvent) parser.getEvent();
        int line = event.getStartMark().getLine() + 1;
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), line);
        }
        long sizeBefore = size;
        int deepestBefore = deepest;
        deepest = 0;
        grow(event instanceof ScalarEvent scalar ? Math.max(1, scalar.getValue().length()) : 1, 0, line);
        Yaml value = event instanceof ScalarEvent scalar ? scalar(scalar, line) : collection(event, line);
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(value, size - sizeBefore, deepest - path.size()));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private Yaml alias(String name, int line) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw problems.fatal(
                    line,
                    "the alias " + quoted(name) + " has no anchor that ends before it"
                            + Names.suggestion(name, anchors.keySet()));
        }
        grow(anchored.size(), anchored.height(), line);
        return anchored.value();
    }

    private void grow(long characters, int height, int line) {
        size += characters;
        deepest = Math.max(deepest, path.size() + height);
        if (size > Manifests.MAX_CHARACTERS) {
            throw problems.fatal(
                    line,
                    "with its aliases written out, the manifest is longer than the limit of " + Manifests.MAX_CHARACTERS
                            + " characters");
        }
        if (deepest > Manifests.MAX_DEPTH) {
            throw problems.fatal(line, "lists and maps nest deeper than the limit of " + Manifests.MAX_DEPTH);
        }
    }

    private Yaml scalar(ScalarEvent event, int line) {
        checkTag(event.getTag(), line);
        return new Yaml.Scalar(
                line, event.getValue(), event.isPlain() && !(STANDARD_TAGS + "str").equals(event.getTag()));
    }

    private Yaml collection(NodeEvent start, int line) {
        checkTag(((CollectionStartEvent) start).getTag(), line);
        Yaml collection = start.is(Event.ID.SequenceStart) ? sequence(line) : mapping(line);
        parser.getEvent();
        return collection;
    }

    private void checkTag(@Nullable String tag, int line) {
        if (tag != null && !DATA_TAGS.contains(tag.replace(STANDARD_TAGS, ""))) {
            throw problems.fatal(
                    line,
                    "the YAML tag " + quoted(tag.replace(STANDARD_TAGS, "!!"))
                            + " is not supported; put text that starts with ! in quotes");
        }
    }

    private Yaml sequence(int line) {
        List<Yaml> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(valueAt("[" + items.size() + "]"));
        }
        return new Yaml.Sequence(line, items);
    }

    private Yaml mapping(int line) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        Map<String, Integer> written = new HashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Yaml keyValue = valueAt("");
            if (!(keyValue instanceof Yaml.Scalar key)) {
                throw problems.fatal(keyValue.line(), "a key must be text; put text that starts with { or [ in quotes");
            }
            Yaml value = valueAt("." + key.text());
            if (key.plain() && key.text().equals(MERGE_KEY)) {
                merge(value, entries, key.line());
                continue;
            }
            Integer first = written.putIfAbsent(key.text(), key.line());
            if (first == null) {
                entries.put(key.text(), new Yaml.Entry(key.line(), value));
            } else {
                report(key.line(), "the key " + quoted(key.text()) + " is repeated; it is first on line " + first);
            }
        }
        return new Yaml.Mapping(line, entries);
    }

    private void merge(Yaml value, Map<String, Yaml.Entry> entries, int line) {
        for (Yaml source : value instanceof Yaml.Sequence several ? several.items() : List.of(value)) {
            if (source instanceof Yaml.Mapping mapping) {
                mapping.entries().forEach(entries::putIfAbsent);
            } else {
                report(line, "<< takes a map or a list of maps");
            }
        }
    }

    private Yaml valueAt(String step) {
        path.addLast(step);
        Yaml value = value();
        path.removeLast();
        return value;
    }

    private void report(int line, String message) {
        problems.add(new Problem(line, String.join("", path).replaceFirst("^\\.", ""), message));
    }
}
