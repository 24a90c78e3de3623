package io.nifigraflo.cli.write;

import java.text.Normalizer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Proposes {@code vertex_storage_names}, so that a written manifest loads into ArangoDB too. The store's own rule lies
 * in its NAR, and asking it would mean unpacking that. The rule here is simpler, and renames a few names more.
 *
 * <p>Each command keeps its spelling for good: with another, the same input would fill other collections.
 */
public enum StorageNames {
    /** {@code Dry Dock} gives {@code Dry_Dock}. */
    UNDERSCORED,
    /** {@code Dry Dock} gives {@code Dry-Dock}. */
    HYPHENATED;

    private static final String EDGES = "_edges";
    private static final Pattern SAFE = Pattern.compile("[A-Za-z][\\w-]{0,99}(?<!" + EDGES + ")");
    private static final int MAX_UNDERSCORED = 90;
    private static final int MAX_HYPHENATED = 80;

    /** A name for each type whose own is not safe. */
    Map<String, String> of(Collection<String> types) {
        FreeNames free = new FreeNames(types);
        Map<String, String> names = new LinkedHashMap<>();
        for (String type : types) {
            if (!SAFE.matcher(type).matches()) {
                names.put(type, free.take(this == HYPHENATED ? hyphenated(type) : underscored(type)));
            }
        }
        return names;
    }

    private static String hyphenated(String type) {
        String name = type.replaceAll("[^A-Za-z0-9-]+", "-").replaceFirst("^(?![A-Za-z])", "type-");
        return name.substring(0, Math.min(name.length(), MAX_HYPHENATED));
    }

    private static String underscored(String type) {
        String ascii = Normalizer.normalize(type, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^\\w-]+", "_");
        String name = ascii.matches("[A-Za-z].*") ? ascii : ascii.equals("_") ? "type" : "type_" + ascii;
        return name.substring(0, Math.min(name.length(), MAX_UNDERSCORED)).replaceFirst(EDGES + "$", "-edges");
    }
}
