package io.nifigraflo.manifest;

import io.nifigraflo.yaml.Problem;
import java.util.List;
import java.util.stream.Collectors;

/** A manifest is not valid. The message lists its problems, one a line. */
public final class ManifestException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    public ManifestException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    /** At least one, in the order of their lines. */
    public List<Problem> problems() {
        return problems;
    }
}
