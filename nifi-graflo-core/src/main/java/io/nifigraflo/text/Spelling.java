package io.nifigraflo.text;

import static io.nifigraflo.text.Names.quoted;

import java.util.Collection;
import java.util.stream.Collectors;

/** Words the message for a name that means nothing. */
public final class Spelling {

    private static final int MAX_LISTED = 12;

    private Spelling() {}

    /** Says that there is no such thing, with the nearest candidate or, if they are few, all of them. */
    public static String unknown(String what, String name, Collection<String> candidates) {
        String help = Names.suggestion(name, candidates);
        if (help.isEmpty() && !candidates.isEmpty() && candidates.size() <= MAX_LISTED) {
            help = candidates.stream().map(Names::quoted).collect(Collectors.joining(", ", "; choose from ", ""));
        }
        return "unknown " + what + " " + quoted(name) + help;
    }
}
