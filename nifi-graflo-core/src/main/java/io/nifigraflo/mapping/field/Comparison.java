package io.nifigraflo.mapping.field;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.RejectedException;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.DecimalMark;
import io.nifigraflo.value.Numbers;
import io.nifigraflo.value.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares a value with a filter's constants. Where one is text and the other is not, the text is converted. */
final class Comparison {
    private static final Converter TRUTH = Converter.of(ValueType.of(ValueType.Scalar.BOOL));

    private final Filter.Comparison declared;

    private final boolean needsOrder;

    Comparison(Filter.Comparison declared) {
        this.declared = declared;

        needsOrder = switch (declared.operator()) {
            case GREATER, GREATER_OR_EQUAL, LESS, LESS_OR_EQUAL -> true;
            default -> false;
        };
    }

    /** Rejects the record if the value cannot be compared. */
    boolean holds(@Nullable Object value, DecimalMark mark) {
        Filter.Operator operator = declared.operator();
        if (value == null || Values.isAbsent(value)) {
            return operator == Filter.Operator.IS_NULL;
        }
        if (operator != Filter.Operator.ANY_IN) {
            return holdsFor(value, mark);
        }
        if (value instanceof List<?> items) {
            return items.stream().anyMatch(item -> item != null && holdsFor(item, mark));
        }
        throw cannotCompare("ANY_IN needs a list");
    }

    private boolean holdsFor(Object value, DecimalMark mark) {
        for (Object constant : declared.operands()) {
            if ((constant instanceof String || !VertexKind.isBlank(value)) && accepts(order(value, constant, mark))) {
                return true;
            }
        }
        return declared.operator() == Filter.Operator.IS_NOT_NULL;
    }

    private boolean accepts(int order) {
        return switch (declared.operator()) {
            case EQUAL, IN, ANY_IN -> order == 0;
            case NOT_EQUAL -> order != 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case IS_NULL, IS_NOT_NULL -> false;
        };
    }

    private int order(Object value, Object constant, DecimalMark mark) {
        if (value instanceof String text && constant instanceof String other) {
            return text.compareTo(other);
        }
        try {
            if (value instanceof Boolean || constant instanceof Boolean) {
                return Boolean.compare(
                        Boolean.TRUE.equals(TRUTH.convert(value)), Boolean.TRUE.equals(TRUTH.convert(constant)));
            }
            // The constant is the manifest's, so it has no part in the file's decimal mark.
            return Numbers.exact(value, mark).compareTo(Numbers.exact(constant, DecimalMark.POINT));
        } catch (BadValueException e) {
            // A word is plainly not equal to a number, though it is neither above nor below one.
            if (!needsOrder && Values.isScalar(value) && (isWord(value) || isWord(constant))) {
                return 1;
            }
            throw cannotCompare(e.getMessage());
        }
    }

    private RejectedException cannotCompare(@Nullable String why) {
        return new Fault("a value in " + Names.quoted(declared.field()) + " that its filter cannot compare", ": " + why)
                .rejection();
    }

    private static boolean isWord(Object value) {
        return value instanceof String text
                && (text.chars().anyMatch(Character::isLetter) || text.chars().noneMatch(Character::isDigit));
    }
}
