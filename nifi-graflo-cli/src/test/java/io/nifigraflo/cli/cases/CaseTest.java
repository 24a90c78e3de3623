package io.nifigraflo.cli.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.cli.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runner's own rules, against a command that answers what it is told to. */
class CaseTest {
    private static final String RIGHT = "{'id':'a','n':1.0}";

    @TempDir
    private Path folder;

    private final List<String> calls = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            # refusal.json                    | exit | says    | stores                     | fails for
                                              | 0    |         | {'n':1,'id':'a'}           |
                                              | 0    |         | {'id':'a','n':'1'}         | graph after round 1
                                              | 0    |         | {'id':'a','n':1},{'id':'a','n':1} | graph after round 1
                                              | 3    | bad age | {'id':'a','n':1}           | exit status
            {'message':'age'}                 | 3    | bad age | {'id':'a','n':1}           |
            {'message':'age'}                 | 0    | bad age | {'id':'a','n':1}           | exit status
            {'message':'age'}                 | 2    | bad age | {'id':'a','n':1}           | exit status
            {'message':'age'}                 | 3    | bad id  | {'id':'a','n':1}           | message
            {'message':'age'}                 | 3    | DIR/age | {'id':'a','n':1}           | message
            {'message':'age'}                 | 1    | bad age | {'id':'a'}                 | graph after round 1
            {'message':'age','optional':true} | 0    |         | {'id':'a','n':1}           |
            {'message':'age','partial':true}  | 1    | bad age | {'id':'a'}                 |
            {'message':'age','partial':true}  | 1    | bad age | {'id':'a','n':2}           | graph after round 1
            {'message':'a','optional':true,'partial':true} | 0 | | {'id':'a'}               | graph after round 1
            """)
    void judgesALoad(String refusal, int status, String says, String stores, String fault) throws Exception {
        if (refusal != null) {
            Files.writeString(folder.resolve("refusal.json"), refusal.replace('\'', '"'));
        }
        Cli.Result load = new Cli.Result(status, "", String.valueOf(says).replace("DIR", folder.toString()));

        if (fault == null) {
            check("", load, stores);
            assertThat(calls).containsExactly("load", "export", "load", "export");
        } else {
            assertThatThrownBy(() -> check("", load, stores))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining(fault);
        }
    }

    @Test
    void runsEachLoadOfACaseInBothRounds() throws Exception {
        check("--x=y\np=a.csv\nthen\np=b.csv\n", new Cli.Result(0, "", ""), RIGHT);

        String first = "load --x=y p=" + folder.resolve("a.csv");
        String second = "load p=" + folder.resolve("b.csv");
        assertThat(calls).containsExactly(first, second, "export", first, second, "export");
    }

    private void check(String inputs, Cli.Result load, String stored) throws Exception {
        Files.writeString(folder.resolve("inputs.txt"), inputs);
        Files.writeString(folder.resolve("expected.json"), graph(RIGHT));
        new Case(folder)
                .check(
                        arguments -> {
                            StringBuilder call = new StringBuilder(arguments[0].toString());
                            List.of(arguments).stream()
                                    .skip(6)
                                    .forEach(word -> call.append(' ').append(word));
                            calls.add(call.toString());
                            return arguments[0].equals("load") ? load : new Cli.Result(0, graph(stored), "");
                        },
                        folder.resolve("scratch"));
    }

    private static String graph(String people) {
        return ("{'vertices':{'person':[" + people + "]},'edges':[]}").replace('\'', '"');
    }
}
