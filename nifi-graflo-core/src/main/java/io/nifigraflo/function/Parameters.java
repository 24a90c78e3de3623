package io.nifigraflo.function;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call's {@code params}, each checked as it is read. */
record Parameters(Fields given) {

    @Nullable
    Object optional(String name) {
        return given.get(name);
    }

    Object required(String name) {
        Object value = given.get(name);
        if (value == null) {
            throw new BadValueException("the parameter " + Names.quoted(name) + " is required");
        }
        return value;
    }

    String text(String name) {
        return asText(name, required(name));
    }

    String text(String name, String fallback) {
        return given.get(name) == null ? fallback : text(name);
    }

    String separator(String name, String fallback) {
        String separator = text(name, fallback);
        if (separator.isEmpty()) {
            throw mustBe(name, "at least one character");
        }
        return separator;
    }

    boolean flag(String name) {
        return switch (given.get(name)) {
            case null -> false;
            case Boolean flag -> flag;
            default -> throw mustBe(name, "true or false");
        };
    }

    int integer(String name) {
        return integer(name, required(name));
    }

    List<Integer> integers(String name) {
        return items(name).stream().map(item -> integer(name, item)).toList();
    }

    List<String> texts(String name) {
        return items(name).stream().map(item -> asText(name, item)).toList();
    }

    Fields mapping(String name) {
        if (required(name) instanceof Fields fields) {
            return fields;
        }
        throw mustBe(name, "a mapping, such as {a: b}");
    }

    /** One value stands for a list of it. */
    private List<?> items(String name) {
        Object value = given.get(name);
        return value == null ? List.of() : value instanceof List<?> items ? items : List.of(value);
    }

    private static String asText(String name, @Nullable Object value) {
        if (value == null || !Values.isScalar(value)) {
            throw mustBe(name, "text");
        }
        return Values.text(value);
    }

    private static int integer(String name, @Nullable Object value) {
        if (value instanceof Number number && number.doubleValue() == number.intValue()) {
            return number.intValue();
        }
        throw mustBe(name, "a whole number");
    }

    static BadValueException mustBe(String name, String what) {
        return new BadValueException("the parameter " + Names.quoted(name) + " must be " + what);
    }
}
