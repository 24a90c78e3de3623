package io.nifigraflo.function;

import io.nifigraflo.value.Converter;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Functions that run a user's regular expression, with a bound on the work that one value may cause. */
final class RegexFunctions {
    private static final long BASE_STEPS = 5_000_000;
    private static final long STEPS_PER_CHARACTER = 20;
    /** A group as Python refers to it, or any other escaped character. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(\\d)|.)");

    private RegexFunctions() {}

    static TransformFunction replace(Parameters parameters) {
        Pattern pattern = pattern(parameters);
        String replacement = parameters.optional("replacement") == null
                ? ""
                : ESCAPE.matcher(parameters.text("replacement"))
                        .replaceAll(escape -> escape.group(1) == null ? "$0" : "\\$$1");
        try {
            // With an empty alternative the pattern always matches, which makes Java check the replacement.
            Pattern.compile("|" + pattern.pattern(), pattern.flags())
                    .matcher("")
                    .replaceFirst(replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw Parameters.mustBe(
                    "replacement", "text with $1 or ${name} for a group and \\$ for a dollar sign: " + e.getMessage());
        }
        return bounded(pattern, matcher -> matcher.replaceAll(replacement));
    }

    static TransformFunction extract(Parameters parameters) {
        Pattern pattern = pattern(parameters);
        int groups = pattern.matcher("").groupCount();
        int group =
                switch (parameters.optional("group")) {
                    case null -> Math.min(1, groups);
                    case String name -> pattern.namedGroups().getOrDefault(name, -1);
                    default -> parameters.integer("group");
                };
        if (group < 0 || group > groups) {
            throw Parameters.mustBe("group", "the name of a group of the pattern, or a number from 0 to " + groups);
        }
        return bounded(pattern, matcher -> matcher.find() ? matcher.group(group) : null);
    }

    private static Pattern pattern(Parameters parameters) {
        try {
            return Pattern.compile(parameters.text("pattern"), Pattern.UNICODE_CHARACTER_CLASS);
        } catch (PatternSyntaxException e) {
            throw Parameters.mustBe("pattern", "a regular expression: " + e.getDescription());
        }
    }

    private static TransformFunction bounded(Pattern pattern, Function<Matcher, @Nullable Object> action) {
        return Inputs.onText(text -> {
            try {
                return action.apply(pattern.matcher(new MeteredText(text)));
            } catch (StackOverflowError e) {
                // Java recurses for each round of a repeated group. The matcher holds no lock and is thrown away.
                throw Converter.bad(
                        text, "is too long for a pattern that repeats a group; write [ab]* or (?:a|b)*+ for (a|b)*");
            }
        });
    }

    /** Text that can be looked at only so often, which ends runaway backtracking. */
    private static final class MeteredText implements CharSequence {
        private final String text;
        private long stepsLeft;

        MeteredText(String text) {
            this.text = text;
            this.stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw Converter.bad(text, "takes the pattern too many steps; anchor it, or avoid nested repetition");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
