package io.nifigraflo.cli.convert.nebula;

import io.nifigraflo.cli.convert.plan.RowFilter;
import io.nifigraflo.cli.convert.plan.Setting;
import io.nifigraflo.cli.convert.plan.Value;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Parses a nebula-importer filter: comparisons of a cell with a string, joined by and, or and not. */
final class NebulaFilter {
    private static final int MAX_DEPTH = 20;
    private static final Map<String, String> MIRRORED =
            Map.of("==", "==", "!=", "!=", "<", ">", ">", "<", "<=", ">=", ">=", "<=");

    private final Setting expression;
    private final Tokens tokens;
    private int depth;

    private NebulaFilter(Setting expression) {
        this.expression = expression;
        this.tokens = new Tokens(expression.text());
    }

    static RowFilter parse(Setting expression) {
        NebulaFilter parser = new NebulaFilter(expression);
        RowFilter filter = parser.any();
        parser.require(parser.tokens.atEnd());
        return filter;
    }

    private RowFilter any() {
        return chain("OR", "||", () -> chain("AND", "&&", this::operand));
    }

    private RowFilter chain(String word, String sign, Supplier<RowFilter> operand) {
        List<RowFilter> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (tokens.accept(word, sign));
        return operands.size() == 1 ? operands.getFirst() : new RowFilter.Compound(word, operands);
    }

    private RowFilter operand() {
        if (tokens.accept("not", "!")) {
            require(tokens.accept("("));
            return new RowFilter.Compound("NOT", List.of(parenthesized()));
        }
        if (tokens.accept("(")) {
            return parenthesized();
        }
        if (tokens.peek().is("Record")) {
            return new RowFilter.Comparison(cell(), operator(), string());
        }
        String text = string();
        String operator = Objects.requireNonNull(MIRRORED.get(operator()));
        return new RowFilter.Comparison(cell(), operator, text);
    }

    private RowFilter parenthesized() {
        if (++depth > MAX_DEPTH) {
            throw expression.fault("it has more than " + MAX_DEPTH + " levels of parentheses");
        }
        RowFilter inner = any();
        require(tokens.accept(")"));
        depth--;
        return inner;
    }

    private Value.Position cell() {
        require(tokens.accept("Record")
                && tokens.accept("[")
                && tokens.peek().quote().isEmpty()
                && tokens.peek().text().matches("\\d{1,4}"));
        int index = Integer.parseInt(tokens.next().text());
        require(tokens.accept("]"));
        return new Value.Position(index);
    }

    private String operator() {
        require(MIRRORED.keySet().stream().anyMatch(tokens.peek()::is));
        return tokens.next().text();
    }

    private String string() {
        require(tokens.peek().quote().matches("[\"']"));
        return tokens.next().text();
    }

    private void require(boolean understood) {
        if (!understood) {
            throw expression.fault("the filter cannot be carried over at "
                    + (tokens.atEnd() ? "its end" : Names.quoted(tokens.peek().text()))
                    + "; it may compare Record[n] with a string, and use and, or, not and parentheses");
        }
    }
}
