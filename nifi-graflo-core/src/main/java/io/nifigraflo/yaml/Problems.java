package io.nifigraflo.yaml;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The mistakes found so far. One that is met again, through an alias or a named transform, is listed once. */
public final class Problems {
    private static final int MAX_LISTED = 100;

    private final List<Problem> listed = new ArrayList<>();
    private final IdentityHashMap<Object, Set<String>> messagesByValue = new IdentityHashMap<>();
    private int reports;

    void add(Object about, Problem problem) {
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
    public Abandoned fatal(int line, String message) {
        listed.add(new Problem(line, "", message));
        return new Abandoned();
    }

    /** Grows with every report, so a reader can tell whether a part was sound and leave out checks that build on it. */
    public int reports() {
        return reports;
    }

    /** In the order of their lines. */
    public List<Problem> all() {
        return listed.stream().sorted(Comparator.comparingInt(Problem::line)).toList();
    }

    /** Ends the reading. */
    public static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Abandoned() {}
    }
}
