package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrintingTest {
    @Test
    void exportAndQueryKeepNullsAndSpellOutExactDecimals(@TempDir Path folder) throws IOException {
        Workspace work = Workspace.in(folder);
        work.write("manifest.yaml", Workspace.MANIFEST.replace("{name: age, type: INT}", "size"));
        Path people = work.write("people.jsonl", "{\"id\":\"é\\\"\",\"size\":1.2345678901234567891e-10}\n");
        work.load("people=" + people).expect(0);

        assertThat(Cli.run("export", work.graph()).out())
                .contains("{\"id\":\"é\\\"\",\"size\":0.00000000012345678901234567891}");
        assertThat(Cli.run("query", work.graph(), "MATCH (p) RETURN p.name AS x, [1, null, 0.5] AS y", "--json")
                        .out())
                .isEqualTo("[\n  {\"x\":null,\"y\":[1,null,0.5]}\n]\n");
    }

    @Test
    void queriesPrintATableWithoutControlCharactersAndCannotWrite(@TempDir Path folder) throws IOException {
        Workspace work = Workspace.in(folder);
        work.write("people.csv", "id,name,age\n007,\"\u001b[2JAda\nL\u009b\",36\n7,Bo,\n");
        work.load().expect(0);
        String names = "MATCH (p:person) RETURN p.name AS x, p.age ORDER BY p.id";

        assertThat(Cli.run("query", work.graph(), names).expect(0).out()).isEqualTo("""
                x                      p.age
                \\u001b[2JAda\\nL\\u009b  36
                Bo                     null
                (2 rows)
                """);
        assertThat(work.ask(names)).containsExactly("\u001b[2JAda\nL\u009b", "Bo");
        assertThat(Cli.run("export", work.graph()).out()).doesNotContain("\u001b", "\u009b");
        assertThat(Cli.run("query", work.graph(), "MATCH (p) DETACH DELETE p")
                        .expect(1)
                        .err())
                .contains("only read");
        assertThat(work.ask(names)).hasSize(2);
    }
}
