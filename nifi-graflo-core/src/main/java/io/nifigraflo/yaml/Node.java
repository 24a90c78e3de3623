package io.nifigraflo.yaml;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import io.nifigraflo.text.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A place in a YAML document, with or without a value. Asked for a form that its value does not have, it reports that and
 * answers as if it were absent, so reading goes on and finds the other mistakes.
 */
public final class Node {
    private static final Pattern NUMBER = Pattern.compile("[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,3})?");
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private final org.yaml.snakeyaml.nodes.@Nullable Node value;
    private final int line;
    private final String path;
    private final Problems problems;

    Node(org.yaml.snakeyaml.nodes.@Nullable Node value, int line, String path, Problems problems) {
        this.value = value;
        this.line = line;
        this.path = path;
        this.problems = problems;
    }

    /** This place without a value. */
    public Node absent() {
        return new Node(null, line, path, problems);
    }

    public Problems problems() {
        return problems;
    }

    public void report(String message) {
        problems.add(value == null ? new Object() : value, problem(message));
    }

    /** A problem at this place, which is not reported. */
    public Problem problem(String message) {
        return new Problem(line, path, message);
    }

    int line() {
        return line;
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isNull() {
        return value instanceof ScalarNode scalar && isPlain(scalar) && NULLS.contains(scalar.getValue());
    }

    /** Whether it is a scalar without quotes, which may stand for a number, a truth value or null. */
    public boolean isPlain() {
        return value instanceof ScalarNode scalar && isPlain(scalar);
    }

    static boolean isPlain(ScalarNode scalar) {
        return scalar.isPlain() && !scalar.getTag().equals(Tag.STR);
    }

    public boolean isScalar() {
        return value instanceof ScalarNode;
    }

    public boolean isList() {
        return value instanceof SequenceNode;
    }

    public boolean isMap() {
        return value instanceof MappingNode;
    }

    /** A scalar as it is written, be that empty or the word null. */
    @Nullable
    public String literal() {
        if (value instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        expected("text");
        return null;
    }

    /** A scalar as it is written, which must not be empty. */
    @Nullable
    public String text() {
        String text = literal();
        if (text != null && (text.isEmpty() || isNull())) {
            report(text.isEmpty() ? "must not be empty" : "needs a value; if you mean the text " + text + ", quote it");
            return null;
        }
        return text;
    }

    public boolean flag(boolean otherwise) {
        Optional<Boolean> flag = asFlag();
        if (flag.isEmpty()) {
            expected("true or false");
        }
        return flag.orElse(otherwise);
    }

    /** The truth value that it spells, if any. Nothing is reported. */
    public Optional<Boolean> asFlag() {
        return switch (value instanceof ScalarNode scalar ? Names.loose(scalar.getValue()) : "") {
            case "true", "yes", "on" -> Optional.of(true);
            case "false", "no", "off" -> Optional.of(false);
            default -> Optional.empty();
        };
    }

    /** The one of these words that it is, in any letter case. */
    @Nullable
    public String word(String... words) {
        String text = text();
        if (text == null) {
            return null;
        }
        for (String word : words) {
            if (word.equalsIgnoreCase(text)) {
                return word;
            }
        }
        report(Spelling.unknown("value", text, List.of(words)));
        return null;
    }

    /** The constant that it names, in any letter case. */
    public <E extends Enum<E>> Optional<E> constant(Class<E> type) {
        String[] words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return Optional.ofNullable(word(words)).map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)));
    }

    public List<Node> items() {
        List<Node> items = new ArrayList<>();
        if (value instanceof SequenceNode sequence) {
            sequence.getValue()
                    .forEach(item -> items.add(new Node(
                            item, YamlReader.line(item.getStartMark()), path + "[" + items.size() + "]", problems)));
        } else {
            expected("a list");
        }
        return items;
    }

    /** The items of a list, or the one value that stands in its place. */
    public List<Node> oneOrMore() {
        return isPresent() && !isList() ? List.of(this) : items();
    }

    /** One scalar or a list of them, as they are written. */
    public List<String> literals() {
        return oneOrMore().stream().map(Node::literal).filter(Objects::nonNull).toList();
    }

    /** A list of names. Repeats are dropped. */
    public List<String> names() {
        return texts(items()).stream().distinct().toList();
    }

    /** A list of at least one name. */
    public List<String> someNames() {
        if (value instanceof SequenceNode sequence && sequence.getValue().isEmpty()) {
            report("must not be empty");
        }
        return names();
    }

    public static List<String> texts(List<Node> nodes) {
        return nodes.stream().map(Node::text).filter(Objects::nonNull).toList();
    }

    /** A map whose keys are the user's own, in written order. */
    public Map<String, Node> entries() {
        Map<String, Node> entries = new LinkedHashMap<>();
        if (value instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                String key = YamlReader.keyOf(entry);
                int keyLine = YamlReader.line(entry.getKeyNode().getStartMark());
                entries.put(key, new Node(entry.getValueNode(), keyLine, pathTo(key), problems));
            }
        } else {
            expected("a map of keys and values");
        }
        return entries;
    }

    /** The place of a key that this map lacks. */
    public Node absent(String key) {
        return new Node(null, line, pathTo(key), problems);
    }

    private String pathTo(String key) {
        String step = key.matches("[\\w-]{1,80}") ? key : quoted(key);
        return path.isEmpty() ? step : path + "." + step;
    }

    public Map<String, String> textMap() {
        return textMap(Node::text);
    }

    /** A map of what the reader makes of each value, without those for which it gives null. */
    public Map<String, String> textMap(Function<Node, @Nullable String> reader) {
        Map<String, String> texts = new LinkedHashMap<>();
        entries().forEach((key, node) -> {
            String text = reader.apply(node);
            if (text != null) {
                texts.put(key, text);
            }
        });
        return Collections.unmodifiableMap(texts);
    }

    public Section section(Keys keys) {
        return new Section(this, keys);
    }

    /** As one of the graph's {@link Values}. Only {@code true} and {@code false} are truth values; 007 is text. */
    @Nullable
    public Object data() {
        if (value instanceof ScalarNode scalar) {
            return isNull() ? null : isPlain() ? plainData(scalar.getValue()) : scalar.getValue();
        }
        if (isList()) {
            List<@Nullable Object> list = new ArrayList<>();
            items().forEach(item -> list.add(item.data()));
            return Collections.unmodifiableList(list);
        }
        return isMap() ? fields() : null;
    }

    private Fields fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        entries().forEach((key, node) -> fields.put(key, node.data()));
        return Fields.of(fields);
    }

    private static Object plainData(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (text.length() > Values.MAX_DIGITS || !NUMBER.matcher(text).matches()) {
            return text;
        }
        try {
            return Values.number(new BigDecimal(text));
        } catch (NumberFormatException tooManyDigits) {
            return text;
        }
    }

    /** Reports that the value, if there is one, has the wrong form. */
    public void expected(String form) {
        if (value instanceof ScalarNode scalar) {
            report("expected " + form + ", but found " + (isNull() ? "nothing" : quoted(scalar.getValue())));
        } else if (value != null) {
            report("expected " + form + ", but found " + (isList() ? "a list" : "a map"));
        }
    }
}
