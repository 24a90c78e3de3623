package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Problem;
import io.nifigraflo.text.Names;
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
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in the manifest, with or without a value. Asked for a form that its value does not have, it reports that and
 * answers as if it were absent, so reading goes on and finds the other mistakes.
 */
final class Node {
    private static final Pattern NUMBER = Pattern.compile("[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,3})?");

    private final @Nullable Yaml value;
    private final int line;
    private final String path;
    private final Problems problems;

    Node(@Nullable Yaml value, int line, String path, Problems problems) {
        this.value = value;
        this.line = line;
        this.path = path;
        this.problems = problems;
    }

    /** This place without a value. */
    Node absent() {
        return new Node(null, line, path, problems);
    }

    Problems problems() {
        return problems;
    }

    void report(String message) {
        Problem problem = new Problem(line, path, message);
        problems.add(value == null ? new Yaml.Scalar(line, "", true) : value, problem);
    }

    boolean isPresent() {
        return value != null;
    }

    boolean isNull() {
        return value instanceof Yaml.Scalar scalar && scalar.isNull();
    }

    boolean isScalar() {
        return value instanceof Yaml.Scalar;
    }

    boolean isList() {
        return value instanceof Yaml.Sequence;
    }

    boolean isMap() {
        return value instanceof Yaml.Mapping;
    }

    /** A scalar as it is written, be that empty or the word null. */
    @Nullable
    String literal() {
        if (value instanceof Yaml.Scalar scalar) {
            return scalar.text();
        }
        expected("text");
        return null;
    }

    /** A scalar as it is written, which must not be empty. */
    @Nullable
    String text() {
        String text = literal();
        if (text != null && (text.isEmpty() || isNull())) {
            report(text.isEmpty() ? "must not be empty" : "needs a value; if you mean the text " + text + ", quote it");
            return null;
        }
        return text;
    }

    boolean flag(boolean otherwise) {
        return switch (value instanceof Yaml.Scalar scalar ? Names.loose(scalar.text()) : "") {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> {
                expected("true or false");
                yield otherwise;
            }
        };
    }

    /** The one of these words that it is, in any letter case. */
    @Nullable
    String word(String... words) {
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
    <E extends Enum<E>> Optional<E> constant(Class<E> type) {
        String[] words = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
        return Optional.ofNullable(word(words)).map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)));
    }

    List<Node> items() {
        List<Node> items = new ArrayList<>();
        if (value instanceof Yaml.Sequence sequence) {
            for (Yaml item : sequence.items()) {
                items.add(new Node(item, item.line(), path + "[" + items.size() + "]", problems));
            }
        } else {
            expected("a list");
        }
        return items;
    }

    /** The items of a list, or the one value that stands in its place. */
    List<Node> oneOrMore() {
        return isPresent() && !isList() ? List.of(this) : items();
    }

    /** One scalar or a list of them, as they are written. */
    List<String> literals() {
        return oneOrMore().stream().map(Node::literal).filter(Objects::nonNull).toList();
    }

    /** A list of names. Repeats are dropped. */
    List<String> names() {
        return texts(items()).stream().distinct().toList();
    }

    /** A list of at least one name. */
    List<String> someNames() {
        if (value instanceof Yaml.Sequence sequence && sequence.items().isEmpty()) {
            report("must not be empty");
        }
        return names();
    }

    static List<String> texts(List<Node> nodes) {
        return nodes.stream().map(Node::text).filter(Objects::nonNull).toList();
    }

    /** A map whose keys are the user's own, in written order. */
    Map<String, Node> entries() {
        Map<String, Node> entries = new LinkedHashMap<>();
        if (value instanceof Yaml.Mapping mapping) {
            mapping.entries().forEach((key, entry) -> {
                String step = key.matches("[\\w-]{1,80}") ? key : quoted(key);
                entries.put(
                        key,
                        new Node(entry.value(), entry.line(), path.isEmpty() ? step : path + "." + step, problems));
            });
        } else {
            expected("a map of keys and values");
        }
        return entries;
    }

    Map<String, String> textMap() {
        return textMap(Node::text);
    }

    /** A map of what the reader makes of each value, without those for which it gives null. */
    Map<String, String> textMap(Function<Node, @Nullable String> reader) {
        Map<String, String> texts = new LinkedHashMap<>();
        entries().forEach((key, node) -> {
            String text = reader.apply(node);
            if (text != null) {
                texts.put(key, text);
            }
        });
        return Collections.unmodifiableMap(texts);
    }

    Section section(Shape shape) {
        return new Section(this, shape);
    }

    /** As one of the graph's {@link Values}. Only {@code true} and {@code false} are truth values; 007 is text. */
    @Nullable
    Object data() {
        if (value instanceof Yaml.Scalar scalar) {
            return scalar.plain() ? plainData(scalar) : scalar.text();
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

    private static @Nullable Object plainData(Yaml.Scalar scalar) {
        String text = scalar.text();
        if (scalar.isNull()) {
            return null;
        }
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
    void expected(String form) {
        if (value instanceof Yaml.Scalar scalar) {
            report("expected " + form + ", but found " + (scalar.isNull() ? "nothing" : quoted(scalar.text())));
        } else if (value != null) {
            report("expected " + form + ", but found " + (isList() ? "a list" : "a map"));
        }
    }
}
