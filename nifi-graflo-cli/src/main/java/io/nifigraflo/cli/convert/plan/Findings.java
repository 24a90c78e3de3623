package io.nifigraflo.cli.convert.plan;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.text.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The warnings and errors of one conversion, so that all of them are reported at once. */
public final class Findings {
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> errors = new LinkedHashSet<>();

    public void warn(Setting place, String message) {
        warn(place.describe(message));
    }

    public void warn(String message) {
        warnings.add(message);
    }

    /** Converts one entry. If it is at fault, that is noted and the others still get their turn. */
    public void attempt(Runnable conversion) {
        try {
            conversion.run();
        } catch (CommandException fault) {
            errors.add(String.valueOf(fault.getMessage()));
        }
    }

    /** Warns of each key but these, since a misspelt one was meant to do something. */
    public void expectKeys(Setting section, String... known) {
        List<String> expected = List.of(known);
        for (String key : section.keys()) {
            if (!expected.contains(key)) {
                warn(section.get(key), "this key is unknown, and is ignored" + Names.suggestion(key, expected));
            }
        }
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public void throwErrors() {
        if (!errors.isEmpty()) {
            throw new CommandException((errors.size() == 1 ? "" : errors.size() + " entries cannot be converted:\n")
                    + String.join("\n", errors));
        }
    }
}
