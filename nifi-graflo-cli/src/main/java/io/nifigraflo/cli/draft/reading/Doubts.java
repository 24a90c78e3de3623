package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where a reading may be wrong although it loads. Each sort of doubt gives one sentence, however often it arises. */
final class Doubts {
    enum Sort {
        UNPLACED("These may be references, but give no edge: %s."),
        THIRD_END("These are references, but stay properties, since an edge has only two ends: %s."),
        BY_CHANCE("Only their values say where these lead, and those could fit by chance: %s."),
        BARE("Many of these ids are in no table, and give bare vertices: %s."),
        REFUSED("Some of these values are in no table, so their edges may be refused: %s."),
        STORED_LIST("These lists of objects give no vertices, and are stored as they are: %s."),
        TYPE_BY_NAME("These give their rows several types, but may be plain properties: %s."),
        REPEATED_ID("These ids repeat in later rows, which then give one vertex: %s."),
        ALIKE("These are alike, but give two types: %s.");

        private final String sentence;

        Sort(String sentence) {
            this.sentence = sentence;
        }
    }

    private final Map<Sort, Set<String>> cases = new EnumMap<>(Sort.class);

    void add(Sort sort, Profile table, Column column) {
        add(sort, table.name() + "." + column.name());
    }

    void add(Sort sort, Profile table, Column column, String target) {
        add(sort, table.name() + "." + column.name() + " (to " + target + ")");
    }

    void add(Sort sort, String what) {
        cases.computeIfAbsent(sort, unused -> new LinkedHashSet<>()).add(what);
    }

    List<String> sentences() {
        return cases.entrySet().stream()
                .map(sort -> sort.getKey().sentence.formatted(String.join(", ", sort.getValue())))
                .toList();
    }
}
