package io.nifigraflo.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Compares names as people type them, and shows them in messages. */
public final class Names {
    private static final int MAX_SHOWN = 80;
    private static final int MAX_COMPARED = 200;

    private Names() {}

    /** The name without regard to letter case and surrounding spaces, no-break ones included. */
    public static String loose(String name) {
        return name.replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT);
    }

    /** The text in quotes, on one line, and cut if it is long. */
    public static String quoted(String text) {
        String shown = text.length() <= MAX_SHOWN || text.codePointCount(0, text.length()) <= MAX_SHOWN
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "...";
        return '"' + shown.replace("\r", "\\r").replace("\n", "\\n") + '"';
    }

    /** {@code ; did you mean "x"?} for the nearest candidate, or nothing if none is near. */
    public static String suggestion(String name, Collection<String> candidates) {
        return nearest(name, candidates)
                .map(found -> "; did you mean " + quoted(found) + "?")
                .orElse("");
    }

    /** The candidate that the name most likely is a mistyping of, if any. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        if (name.length() > MAX_COMPARED) {
            return Optional.empty();
        }
        String typed = loose(name);
        int tolerance = Math.max(1, Math.min(3, typed.length() / 3));
        return candidates.stream()
                .filter(candidate -> Math.abs(candidate.length() - typed.length()) <= tolerance)
                .filter(candidate -> distance(typed, loose(candidate)) <= tolerance)
                .min(Comparator.comparingInt((String candidate) -> distance(typed, loose(candidate)))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The edit distance, where swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
