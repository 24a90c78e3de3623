package io.nifigraflo.yaml;

import static io.nifigraflo.text.Names.quoted;
import static io.nifigraflo.yaml.YamlReader.MAX_CHARACTERS;
import static io.nifigraflo.yaml.YamlReader.MAX_DEPTH;

import io.nifigraflo.text.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Checks each event on its way to the composer. The library limits the number of aliases, not what they stand for, and
 * lets a value contain itself. Here an alias counts towards the limits as if it were written out.
 */
final class GuardedParser extends ParserImpl {
    private static final Set<String> DATA_TAGS = Set.of("str", "int", "float", "bool", "null", "seq", "map");

    private final YamlReader.Kind kind;
    private final Problems problems;
    private final Map<String, Extent> anchors = new HashMap<>();
    private final Deque<Open> open = new ArrayDeque<>();
    private long size;
    private int deepest;

    private record Extent(long size, int height) {}

    /** A list or map that has not ended, with the measures from before it. */
    private record Open(@Nullable String anchor, long size, int deepest) {}

    GuardedParser(String text, YamlReader.Kind kind, Problems problems) {
        super(new StreamReader(text), new LoaderOptions());
        this.kind = kind;
        this.problems = problems;
    }

    @Override
    public Event getEvent() {
        Event event = super.getEvent();
        int line = YamlReader.line(event.getStartMark());
        switch (event) {
            case AliasEvent alias -> grow(extentOf(alias.getAnchor(), line), line);
            case ScalarEvent scalar -> {
                Extent extent = new Extent(Math.max(1, scalar.getValue().length()), 0);
                grow(extent, line);
                checkTag(scalar.getTag(), line);
                remember(scalar.getAnchor(), extent);
            }
            case CollectionStartEvent start -> {
                Open collection = new Open(start.getAnchor(), size, deepest);
                deepest = 0;
                grow(new Extent(1, 0), line);
                checkTag(start.getTag(), line);
                anchors.remove(start.getAnchor());
                open.push(collection);
            }
            case CollectionEndEvent end -> {
                Open collection = open.pop();
                remember(collection.anchor(), new Extent(size - collection.size(), deepest - open.size()));
                deepest = Math.max(deepest, collection.deepest());
            }
            default -> {}
        }
        return event;
    }

    private void remember(@Nullable String anchor, Extent extent) {
        if (anchor != null) {
            anchors.put(anchor, extent);
        }
    }

    private Extent extentOf(String alias, int line) {
        Extent extent = anchors.get(alias);
        if (extent == null) {
            throw problems.fatal(
                    line,
                    "the alias " + quoted(alias) + " has no anchor that ends before it"
                            + Names.suggestion(alias, anchors.keySet()));
        }
        return extent;
    }

    private void grow(Extent extent, int line) {
        size += extent.size();
        deepest = Math.max(deepest, open.size() + extent.height());
        if (size > MAX_CHARACTERS) {
            throw problems.fatal(line, "with its aliases written out, " + kind.tooLong());
        }
        if (deepest > MAX_DEPTH) {
            throw problems.fatal(line, "lists and maps nest deeper than the limit of " + MAX_DEPTH);
        }
    }

    private void checkTag(@Nullable String tag, int line) {
        if (kind.strict() && tag != null && !DATA_TAGS.contains(tag.replace(Tag.PREFIX, ""))) {
            throw problems.fatal(
                    line,
                    "the YAML tag " + quoted(tag.replace(Tag.PREFIX, "!!"))
                            + " is not supported; put text that starts with ! in quotes");
        }
    }
}
