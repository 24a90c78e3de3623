package io.nifigraflo.cli.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Neo4jExportTest {
    private static Path files;
    private static Cli.Result result;

    @BeforeAll
    static void export(@TempDir Path scratch) {
        files = scratch.resolve("files");
        result = Cli.run("export", Graphs.load("odd", scratch), "--format", "neo4j-admin", "--into", files)
                .expect(0);
    }

    @Test
    void eachValueKeepsItsOwnType() {
        assertThat(files.resolve("vertices-person_2.header.csv"))
                .content()
                .startsWith("\"_key:ID(person_2)\",:LABEL,id:string,name:string,size:long,serial:string,")
                .contains("\"tags:string[]\"", "born:date", "seen:datetime");
        assertThat(files.resolve("vertices-person_2.csv"))
                .content()
                .startsWith("007,person,007,\" Ada \"\"A\"\", \\\r\nLovelace \",7,123456789012345678901234567890,")
                .contains("\"a;b\u001f c\"");
        assertThat(files.resolve("vertices-person_2.2.header.csv")).content().contains("size:string");
        assertThat(files.resolve("vertices-person_2.2.csv")).content().startsWith("7,person,7,\"=1+1\",7,,,\"[]\",");
        assertThat(files.resolve("import.args"))
                .content()
                .contains("--nodes=./vertices-person_2.2.header.csv,./vertices-person_2.2.csv\n");
    }

    @Test
    void edgesNameTheirEndsByKeyWithinTheType() {
        assertThat(files.resolve("edges-person_2-Person.header.csv"))
                .hasContent("\":START_ID(person_2)\",\":END_ID(Person)\",:TYPE,_key:string");
        assertThat(files.resolve("edges-person_2-Person.csv")).content().matches("007,k:1,_edge,[0-9a-f]{32}\n");
        assertThat(files.resolve("edges-person_2-person-_seat_.csv"))
                .content()
                .hasLineCount(2)
                .startsWith("007,\"a=2Cb,1\",person,");
    }

    @Test
    void saysByNameWhatNeo4jCannotHold() {
        assertThat(result.err())
                .contains(
                        "\"serial\" of \"person\" holds numbers with more digits",
                        "\"address\" of \"person\" holds objects",
                        "\"tags\" of \"person\" holds objects, or lists",
                        "\"weight (kg.)\" of \"person\" is called \"weight _kg._\"",
                        "edges without a relation are given the relation \"_edge\"")
                .hasLineCount(5);
    }
}
