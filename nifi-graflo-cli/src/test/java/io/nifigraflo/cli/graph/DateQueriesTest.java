package io.nifigraflo.cli.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import io.nifigraflo.cli.export.Graphs;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to compare dates that docs/exports.md shows. */
class DateQueriesTest {
    private static Path graph;

    @BeforeAll
    static void load(@TempDir Path scratch) {
        graph = Graphs.load("odd", scratch);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "p.born < '1900-01-01'",
                "date(p.born) < date('1900-01-01')",
                "date(p.born).year = 1815",
                "datetime(p.seen) < datetime('2031-12-25T20:30:00Z')",
                "date(left(p.seen, 10)) = date('2031-12-25')",
                "p.size < date('2031-12-25').year AND p.id = '007'"
            })
    void matches(String condition) {
        Cli.Result result = where(condition);

        assertThat(result.out()).isEqualTo("id\n007\n");
        assertThat(result.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"p.born < date('1900-01-01')", "date('1815-12-10') = p.born"})
    void textAgainstADateMatchesNothingAndIsPointedOut(String condition) {
        Cli.Result result = where(condition);

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("Write date(p.born) in place of p.born");
    }

    private static Cli.Result where(String condition) {
        return Cli.run("query", graph, "MATCH (p:person) WHERE " + condition + " RETURN p.id AS id", "--csv")
                .expect(0);
    }
}
