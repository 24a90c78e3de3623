package io.nifigraflo.cli.convert;

import io.nifigraflo.text.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands out names that differ from all earlier ones, even without regard to case. */
final class FreeNames {
    private static final Pattern RESERVED = Pattern.compile(
            "_(key|id|rev|from|to|type|relation|source|target|lookup|reference|described|strict|exact|record|reason)");

    private final Set<String> taken = new HashSet<>();

    FreeNames(Collection<String> taken) {
        taken.forEach(name -> this.taken.add(Names.loose(name)));
    }

    String take(String wanted) {
        String name = wanted;
        for (int number = 2; !taken.add(Names.loose(name)); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    /** The name of a property in a manifest, which reserves a few. */
    static String property(String name, boolean ofEdge) {
        if (RESERVED.matcher(name).matches()) {
            return "original" + name;
        }
        return ofEdge && name.equals("relation") ? "original_relation" : name;
    }
}
