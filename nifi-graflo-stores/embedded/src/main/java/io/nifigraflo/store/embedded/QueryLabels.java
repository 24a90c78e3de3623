package io.nifigraflo.store.embedded;

import io.nifigraflo.store.embedded.Inventory.EdgeTable;
import io.nifigraflo.store.embedded.Inventory.Role;
import io.nifigraflo.store.embedded.Inventory.VertexTable;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a query whose pattern names a type or relation that is stored under another label, and so would miss it. */
final class QueryLabels {
    private static final String NAME = "(?:`[^`]*+`)++|[\\p{L}\\p{N}_]++";
    private static final String LABELS = "\\s*+(?:" + NAME + ")?\\s*+(?:[:|&][\\s:]*+(?:" + NAME + ")\\s*+)++";
    private static final String TEXT_OR_COMMENT =
            "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*+`|//[^\\n]*+|/\\*.*?\\*/";
    private static final Pattern PARTS = Pattern.compile(
            "-\\s*+\\[(?<edge>" + LABELS + ")|\\((?<vertex>" + LABELS + ")|" + TEXT_OR_COMMENT, Pattern.DOTALL);
    private static final Pattern LABEL = Pattern.compile("([:|&][\\s:]*+)?(" + NAME + ")");

    private final Inventory inventory;
    private final Predicate<String> isShared;

    /** @param isShared whether the shared table holds edges of a relation */
    QueryLabels(Inventory inventory, Predicate<String> isShared) {
        this.inventory = inventory;
        this.isShared = isShared;
    }

    void check(String cypher) throws QueryException {
        Matcher part = PARTS.matcher(cypher);
        while (part.find()) {
            if (part.group("edge") != null) {
                for (String name : labels(part.group("edge"))) {
                    checkRelation(name);
                }
            } else if (part.group("vertex") != null) {
                for (String name : labels(part.group("vertex"))) {
                    checkVertexType(name);
                }
            }
        }
    }

    private void checkVertexType(String name) throws QueryException {
        if (inventory.vertexTypes().stream().anyMatch(table -> table.label().equals(name))) {
            return;
        }
        for (VertexTable table : inventory.vertexTypes()) {
            if (table.name().equals(name)) {
                throw new QueryException(
                        "In a query, the type \"" + name + "\" is written `" + table.label() + "`", null);
            }
        }
    }

    private void checkRelation(String name) throws QueryException {
        if (inventory.edgeTypes().stream().anyMatch(table -> table.label().equals(name))) {
            return;
        }
        for (EdgeTable table : inventory.edgeTypes()) {
            String advice = "In a query, the relation \"" + name + "\" is written `" + table.label() + "`";
            if (name.equals(table.relation())) {
                throw new QueryException(advice, null);
            }
            if (table.role() == Role.SHARED && isShared.test(name)) {
                throw new QueryException(
                        advice + ", with its name in the property " + StoredProperties.RELATION
                                + ". Or declare it in the manifest, and load again",
                        null);
            }
        }
    }

    /** The names after the variable, without their backticks. */
    private static List<String> labels(String pattern) {
        return LABEL.matcher(pattern)
                .results()
                .filter(label -> label.group(1) != null)
                .map(QueryLabels::unquoted)
                .toList();
    }

    private static String unquoted(MatchResult label) {
        String name = label.group(2);
        return name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }
}
