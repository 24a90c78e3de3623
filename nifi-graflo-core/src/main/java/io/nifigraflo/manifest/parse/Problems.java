package io.nifigraflo.manifest.parse;

import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The mistakes found so far. One that is met again, through an alias or a named transform, is listed once. */
final class Problems {
    private static final int MAX_LISTED = 100;

    private final List<Problem> listed = new ArrayList<>();
    private final IdentityHashMap<Yaml, Set<String>> messagesByValue = new IdentityHashMap<>();
    private int reports;

    void add(Yaml about, Problem problem) {
        reports++;
        if (messagesByValue.computeIfAbsent(about, value -> new HashSet<>()).add(problem.message())) {
            add(problem);
        }
    }

    void add(Problem problem) {
        if (listed.size() == MAX_LISTED) {
            int last = listed.stream().mapToInt(Problem::line).max().orElseThrow();
            throw fatal(last, "there are more problems than these " + MAX_LISTED);
        }
        listed.add(problem);
    }

    /** Notes a mistake after which nothing more can be read. */
    Abandoned fatal(int line, String message) {
        listed.add(new Problem(line, "", message));
        return new Abandoned();
    }

    /** Grows with every report, so a reader can tell whether a part was sound and leave out checks that build on it. */
    int reports() {
        return reports;
    }

    boolean isEmpty() {
        return listed.isEmpty();
    }

    ManifestException toException() {
        return new ManifestException(
                listed.stream().sorted(Comparator.comparingInt(Problem::line)).toList());
    }

    /** Ends the reading. */
    static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Abandoned() {}
    }
}
