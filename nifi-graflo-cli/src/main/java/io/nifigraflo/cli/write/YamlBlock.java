package io.nifigraflo.cli.write;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * The lines of a YAML map or list, with comments among them. The library writes every key and value, each on one line.
 * This only indents them, so that the caller chooses what gets a line of its own.
 */
public final class YamlBlock {
    private final List<Line> lines = new ArrayList<>();
    private boolean commentedOut;

    /** @param below the lines that are indented under it */
    private record Line(String text, YamlBlock below) {}

    /** A map that keeps its order, from keys and values in turn. Nulls, empty lists and empty maps are left out. */
    public static Map<String, Object> map(@Nullable Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
                map.put(String.valueOf(keysAndValues[i]), value);
            }
        }
        return map;
    }

    public void put(String key, Object value) {
        add(entry(key, value));
    }

    /** Adds a key, and returns the map or list under it. */
    public YamlBlock under(String key) {
        return add(flow(key) + ":");
    }

    public void item(Object value) {
        add("- " + flow(value));
    }

    /** Adds a map to this list, with its first key, and returns the place for its other keys. */
    public YamlBlock item(String key, Object value) {
        return add("- " + entry(key, value));
    }

    public void comment(String text) {
        add(asComment(text));
    }

    /** Puts a comment at the end of the last line. */
    public void remark(String text) {
        Line last = lines.removeLast();
        lines.add(new Line(last.text() + " " + asComment(text), last.below()));
    }

    /** Turns the last line, and those under it, into comments: each has a # in place of its first space. */
    void commentOut() {
        lines.getLast().below().commentedOut = true;
    }

    void blankLine() {
        add("");
    }

    private YamlBlock add(String text) {
        lines.add(new Line(text, new YamlBlock()));
        return lines.getLast().below();
    }

    private static String asComment(String text) {
        return ("# " + text.replaceAll("\\R|\\p{C}", " ")).stripTrailing();
    }

    private static String entry(String key, Object value) {
        return flow(key) + ": " + flow(value);
    }

    private static String flow(Object value) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.FLOW);
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        // In a list, even a lone scalar is written in flow style.
        String list = new Yaml(options).dump(List.of(value)).strip();
        return list.substring(1, list.length() - 1);
    }

    private Stream<String> render(String indent) {
        return lines.stream().flatMap(line -> {
            YamlBlock below = line.below();
            boolean emptyList = below.lines.isEmpty() && line.text().matches("\\w+:");
            return Stream.concat(
                            Stream.of(indent + line.text() + (emptyList ? " []" : "")), below.render(indent + "  "))
                    .map(text -> below.commentedOut ? "#" + text.substring(1) : text);
        });
    }

    @Override
    public String toString() {
        return render("").collect(Collectors.joining("\n", "", "\n"));
    }
}
