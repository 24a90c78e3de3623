package io.nifigraflo.cli.export;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a spreadsheet from running text, by an apostrophe in front. Such text gets one even if it already starts with
 * apostrophes, so the change can be undone.
 */
final class SafeCells {
    private static final Pattern FORMULA = Pattern.compile("'*+\\s*+[=+\\-@＝＋－＠]");
    private static final Pattern SIGNED_NUMBER = Pattern.compile("'*+[-+][\\d.,]*+([eE][-+]?\\d++)?");

    private final boolean verbatim;
    private final Changes changes;

    SafeCells(boolean verbatim, Changes changes) {
        this.verbatim = verbatim;
        this.changes = changes;
    }

    /** @param names those of the columns, for the message */
    List<@Nullable String> of(List<? extends @Nullable String> cells, List<String> names, String owner) {
        @Nullable String[] safe = cells.toArray(String[]::new);
        for (int i = 0; i < safe.length && !verbatim; i++) {
            String cell = safe[i];
            if (cell != null
                    && FORMULA.matcher(cell).lookingAt()
                    && !SIGNED_NUMBER.matcher(cell).matches()) {
                safe[i] = "'" + cell;
                changes.add(Changes.column(names.get(i), owner)
                        + " has text that a spreadsheet would run, so that has a ' in front. --verbatim leaves it out");
            }
        }
        return Arrays.asList(safe);
    }
}
