package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds what a mistyped name was meant to be. */
final class Spelling {
    private static final int MAX_LENGTH = 200;
    private static final int MAX_LISTED = 12;

    private Spelling() {}

    static String suggestion(String name, Collection<String> candidates) {
        return name.length() > MAX_LENGTH ? "" : Names.suggestion(name, candidates);
    }

    static Optional<String> nearest(String name, Collection<String> candidates) {
        String best = suggestion(name, candidates);
        return candidates.stream()
                .filter(candidate -> !best.isEmpty() && best.equals(suggestion(name, List.of(candidate))))
                .findFirst();
    }

    /** Says that there is no such thing, with the nearest candidate or, if they are few, all of them. */
    static String unknown(String what, String name, Collection<String> candidates) {
        String help = suggestion(name, candidates);
        if (help.isEmpty() && !candidates.isEmpty() && candidates.size() <= MAX_LISTED) {
            help = candidates.stream().map(Names::quoted).collect(Collectors.joining(", ", "; choose from ", ""));
        }
        return "unknown " + what + " " + quoted(name) + help;
    }
}
