package io.nifigraflo.manifest.parse.language;

import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.Filter.Operator;
import io.nifigraflo.text.Names;
import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads conditions in all their spellings. One that cannot be read is reported and stands as always true. */
public final class FilterReader {
    private static final Filter UNREADABLE = new Filter.All(List.of());
    private static final List<String> CONNECTIVES = List.of("AND", "OR", "NOT", "IF_THEN");
    private static final Map<String, Operator> OPERATORS = new LinkedHashMap<>();

    static {
        spell(Operator.EQUAL, "==", "__eq__");
        spell(Operator.NOT_EQUAL, "!=", "__ne__");
        spell(Operator.GREATER, ">", "__gt__");
        spell(Operator.GREATER_OR_EQUAL, ">=", "__ge__");
        spell(Operator.LESS, "<", "__lt__");
        spell(Operator.LESS_OR_EQUAL, "<=", "__le__");
        spell(Operator.IN, "IN");
        spell(Operator.ANY_IN, "ANY_IN");
        spell(Operator.IS_NULL, "IS_NULL");
        spell(Operator.IS_NOT_NULL, "IS_NOT_NULL");
    }

    private FilterReader() {}

    private static void spell(Operator operator, String... spellings) {
        Arrays.stream(spellings).forEach(spelling -> OPERATORS.put(spelling, operator));
    }

    /** A list of conditions, or one in place of that list. */
    public static List<Filter> readAll(Node node) {
        List<Node> items = node.oneOrMore();
        return !items.isEmpty() && items.getFirst().isScalar()
                ? List.of(read(node))
                : items.stream().map(FilterReader::read).toList();
    }

    /** As {@link #readAll}, or a map of fields to the values that they must have. */
    public static List<Filter> readAllOrValues(Node node) {
        if (!node.isMap() || isCondition(node.entries())) {
            return readAll(node);
        }
        List<Filter> filters = new ArrayList<>();
        node.entries().forEach((field, value) -> {
            Operator operator = value.isNull() ? Operator.IS_NULL : value.isList() ? Operator.IN : Operator.EQUAL;
            filters.add(comparison(field, operator, value));
        });
        return List.copyOf(filters);
    }

    private static boolean isCondition(Map<String, Node> entries) {
        return entries.containsKey("deps")
                || entries.containsKey("cmp_operator")
                || (entries.containsKey("field")
                        && Stream.of("foo", "operator", "unary_op").anyMatch(entries::containsKey))
                || entries.keySet().stream().anyMatch(key -> CONNECTIVES.contains(key.toUpperCase(Locale.ROOT)));
    }

    /** One condition, or a list of conditions that must all hold. */
    public static Filter readOneOrAll(Node node) {
        boolean several = node.isList()
                && !node.items().isEmpty()
                && !node.items().getFirst().isScalar();
        return several ? new Filter.All(readAll(node)) : read(node);
    }

    private static Filter read(Node node) {
        if (node.isList()) {
            return readList(node);
        }
        if (!node.isMap()) {
            node.expected("a condition such as {field: age, cmp_operator: \">\", value: 17}");
            return UNREADABLE;
        }
        Map<String, Node> entries = node.entries();
        if (!entries.containsKey("field")
                && entries.keySet().stream()
                        .anyMatch(key -> Names.nearest(key, List.of("deps")).isPresent())) {
            Section section = node.section(Shape.COMPOUND_FILTER).withoutUnset("value");
            section.get("kind").word("composite");
            section.refuse("cannot stand beside deps", "value");
            return compound(connective(section.required("operator")), section.required("deps"));
        }
        for (Map.Entry<String, Node> entry : entries.entrySet()) {
            String key = entry.getKey();
            if (!Shape.COMPARISON.spellings().containsKey(key)
                    && Names.nearest(key, CONNECTIVES).isPresent()) {
                return readKeyed(key, entry.getValue(), entries.size());
            }
        }
        return readComparison(node.section(Shape.COMPARISON));
    }

    private static Filter readKeyed(String key, Node operands, int keyCount) {
        String connective = key.toUpperCase(Locale.ROOT);
        if (!CONNECTIVES.contains(connective)) {
            operands.report(Spelling.unknown("key", key, CONNECTIVES));
            return UNREADABLE;
        }
        if (keyCount > 1) {
            operands.report(connective + " must be the only key of its condition");
        }
        return compound(connective, operands);
    }

    private static Filter readList(Node node) {
        List<Node> items = node.items();
        if (items.size() == 2 && items.getFirst().isScalar() && items.get(1).isList()) {
            return compound(connective(items.getFirst()), items.get(1));
        }
        if (items.size() != 3) {
            node.report("a condition in a list is [operator, value, field] or [AND, [conditions]]");
            return UNREADABLE;
        }
        return comparison(items.get(2).text(), operator(items.getFirst()), items.get(1));
    }

    private static Filter readComparison(Section section) {
        section.get("kind").word("leaf");
        section.withoutUnset("deps").refuse("cannot stand beside field", "deps");
        String field = section.required("field").text();
        Operator operator = operator(section.has("foo") ? section.get("foo") : section.required("cmp_operator"));
        if (section.has("foo") && section.has("cmp_operator")) {
            Operator other = operator(section.get("cmp_operator"));
            if (operator != null && other != null && operator != other) {
                section.report("the condition has two different operators; keep one");
            }
        }
        return section.has("value") || section.isIntact()
                ? comparison(field, operator, section.get("value"))
                : UNREADABLE;
    }

    private static Filter comparison(@Nullable String field, @Nullable Operator operator, Node value) {
        if (field == null || operator == null) {
            return UNREADABLE;
        }
        List<Node> operands = value.isNull() ? List.of() : value.oneOrMore();
        if (operator == Operator.IS_NULL || operator == Operator.IS_NOT_NULL) {
            if (!operands.isEmpty()) {
                value.report(operator + " takes no value");
            }
        } else if (operands.isEmpty() && !value.isList()) {
            value.report("the condition needs a value; to test for none, use IS_NULL or IS_NOT_NULL");
        } else if (operator != Operator.IN && operator != Operator.ANY_IN && operands.size() != 1) {
            value.report("this operator takes one value; for several, use IN");
        }
        List<Object> constants = new ArrayList<>();
        for (Node operand : operands) {
            Object constant = operand.isScalar() ? operand.data() : null;
            if (constant == null) {
                operand.expected("text, a number, true or false");
            } else {
                constants.add(constant);
            }
        }
        return new Filter.Comparison(field, operator, List.copyOf(constants));
    }

    private static Filter compound(@Nullable String connective, Node operands) {
        List<Filter> parts = readAll(operands);
        if (connective == null || !operands.isPresent()) {
            return UNREADABLE;
        }
        int wanted =
                switch (connective) {
                    case "NOT" -> 1;
                    case "IF_THEN" -> 2;
                    default -> Math.max(1, parts.size());
                };
        if (parts.size() != wanted) {
            if (parts.stream().noneMatch(UNREADABLE::equals)) {
                operands.report(connective + " needs " + (wanted == 1 ? "one condition" : "two conditions")
                        + ", but has " + parts.size());
            }
            return UNREADABLE;
        }
        return switch (connective) {
            case "AND" -> new Filter.All(parts);
            case "OR" -> new Filter.Any(parts);
            case "NOT" -> new Filter.Not(parts.getFirst());
            default -> new Filter.Any(List.of(new Filter.Not(parts.getFirst()), parts.get(1)));
        };
    }

    private static @Nullable String connective(Node node) {
        return node.word(CONNECTIVES.toArray(String[]::new));
    }

    private static @Nullable Operator operator(Node node) {
        String word = node.word(OPERATORS.keySet().toArray(String[]::new));
        return word == null ? null : OPERATORS.get(word);
    }
}
