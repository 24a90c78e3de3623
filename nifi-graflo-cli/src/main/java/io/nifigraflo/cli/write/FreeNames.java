package io.nifigraflo.cli.write;

import io.nifigraflo.text.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Hands out names that differ from all earlier ones, even without regard to case. */
public final class FreeNames {
    private final Set<String> taken = new HashSet<>();

    public FreeNames(Collection<String> taken) {
        taken.forEach(name -> this.taken.add(Names.loose(name)));
    }

    /** The wanted name or, if that is taken, the same with {@code _2}, {@code _3} and so on. */
    public String take(String wanted) {
        String name = wanted;
        for (int number = 2; isTaken(name); number++) {
            name = wanted + "_" + number;
        }
        taken.add(Names.loose(name));
        return name;
    }

    public boolean isTaken(String name) {
        return taken.contains(Names.loose(name));
    }
}
