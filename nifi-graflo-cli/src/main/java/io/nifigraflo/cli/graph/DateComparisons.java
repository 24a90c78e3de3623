package io.nifigraflo.cli.graph;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spots a property that a query compares with a date. Dates are stored as text, so no row would match. */
final class DateComparisons {
    private static final String PROPERTY = "(?<![\\w.])\\w++\\.(?:\\w++|`[^`]++`)";
    private static final String OPERATOR = "\\s*+(?:[<>]=?|=|<>)\\s*";
    private static final String DATE = "\\b(?<function>date|datetime|localdatetime)\\s*+\\([^()]*+\\)(?!\\s*+\\.)";
    private static final Pattern PROPERTY_FIRST =
            Pattern.compile("(?<property>" + PROPERTY + ")" + OPERATOR + DATE, Pattern.CASE_INSENSITIVE);
    private static final Pattern DATE_FIRST =
            Pattern.compile(DATE + OPERATOR + "(?<property>" + PROPERTY + ")", Pattern.CASE_INSENSITIVE);

    private DateComparisons() {}

    static Optional<String> warning(String cypher) {
        return Stream.of(PROPERTY_FIRST, DATE_FIRST)
                .map(pattern -> pattern.matcher(cypher))
                .filter(Matcher::find)
                .findFirst()
                .map(found -> "dates are stored as text, which never compares with a date. Write "
                        + found.group("function") + "(" + found.group("property") + ") in place of "
                        + found.group("property"));
    }
}
