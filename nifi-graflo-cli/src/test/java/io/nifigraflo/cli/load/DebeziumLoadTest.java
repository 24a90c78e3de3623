package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One stream for two resources, which is named as a plain FILE. */
class DebeziumLoadTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: company}
              graph:
                vertex_config:
                  vertices:
                    - {name: employee, identity: [id], properties: [{name: age, type: INT}]}
                    - {name: team, identity: [id], properties: [name]}
                edge_config:
                  edges:
                    - {source: employee, target: team, relation: works_in}
            ingestion_model:
              resources:
                - name: employees
                  mirror: {feed: debezium, table: public.employee, owns: [employee]}
                  pipeline: [{vertex: employee}, {vertex: team, from: {id: team}}]
                - name: teams
                  mirror: {feed: debezium, table: team, owns: [team]}
                  pipeline: [{vertex: team}]
            """;

    private Workspace work;

    @BeforeEach
    void writeManifest(@TempDir Path folder) throws IOException {
        work = Workspace.in(folder);
        work.write("manifest.yaml", MANIFEST);
    }

    /** The row is JSON with ' for ". */
    private static String event(int time, String op, String table, String row) {
        return "{'op':'%s','ts_ms':%s,'source':{'schema':'public','table':'%s'},'%s':%s}"
                .formatted(op, time, table, op.equals("d") ? "before" : "after", row)
                .replace('\'', '"');
    }

    private Path stream(String... events) throws IOException {
        return work.write("events.jsonl", String.join("\n", events));
    }

    @Test
    void eachEventIsCountedOnceAndGoesToTheResourceOfItsTable() throws IOException {
        Path events = stream(
                event(1, "c", "team", "{'id':1,'name':'Sales'}"),
                event(2, "c", "employee", "{'id':1,'age':36,'team':1}"),
                event(3, "c", "employee", "{'id':2,'age':40,'team':1}"),
                event(4, "d", "employee", "{'id':2}"),
                "null",
                event(5, "c", "invoice", "{'id':1}"));

        JsonNode counts = work.load(events, "--json").expect(3).json();

        assertThat(counts.get("records")).hasToString("""
                {"read":6,"mapped":4,"filtered":1,"unmatched":1,"rejected":0}""");
        assertThat(Staff.lines(work))
                .containsExactlyInAnyOrder("employee {id:1,age:36}", "team {id:1,name:Sales}", "1 works_in 1");
        assertThat(work.rejects().resolve("events.jsonl.unmatched.jsonl"))
                .content()
                .contains("invoice")
                .hasLineCount(1);
    }

    @Test
    void mendedEventsTakeEffectUnlessSomethingNewerHasCome() throws IOException {
        work.load(stream(
                        event(1, "c", "employee", "{'id':1,'age':36}"),
                        event(2, "u", "employee", "{'id':1,'age':'forty'}"),
                        event(3, "x", "team", "{'id':1,'name':'Sales'}"),
                        event(4, "c", "employee", "{'id':2,'age':'forty'}"),
                        event(5, "d", "employee", "{'id':2}")))
                .expect(3);
        assertThat(Staff.lines(work)).containsExactly("employee {id:1,age:36}");
        Path rejected = work.rejects().resolve("events.jsonl.rejected.jsonl");
        Files.writeString(
                rejected, Files.readString(rejected).replace("forty", "40").replace("\"op\":\"x\"", "\"op\":\"c\""));

        JsonNode counts = work.load(rejected, "--json").expect(0).json();

        assertThat(counts.at("/records/read").asInt()).isEqualTo(3);
        assertThat(counts.get("stale").asInt()).isOne();
        assertThat(Staff.lines(work)).containsExactly("employee {id:1,age:40}", "team {id:1,name:Sales}");
    }

    @Test
    void unmatchedEventsAreFedBackOnceTheirTableHasAResource() throws IOException {
        work.load(stream(event(1, "c", "crew", "{'id':1,'name':'Sales'}"))).expect(3);
        work.write("manifest.yaml", MANIFEST.replace("table: team", "table: crew"));

        work.load(work.rejects().resolve("events.jsonl.unmatched.jsonl")).expect(0);

        assertThat(Staff.lines(work)).containsExactly("team {id:1,name:Sales}");
    }

    @Test
    void epochFormatsReadTheDatesAndTimesOfEventsWithoutASchema() throws IOException {
        work.write("manifest.yaml", MANIFEST.replace("{name: age, type: INT}", """
                {name: a, type: DATETIME, format: epoch_days}, {name: b, type: DATETIME, format: epoch_seconds}, \
                {name: c, type: DATETIME, format: epoch_millis}, {name: d, type: DATETIME, format: epoch_micros}, \
                {name: e, type: DATETIME, format: epoch_nanos}"""));
        Path events = stream(
                event(1, "c", "employee", "{'id':1,'a':11574,'b':1000000000,'c':1000000000123}"),
                event(2, "c", "employee", "{'id':2,'d':1000000000123456,'e':1000000000123456789}"),
                event(3, "c", "employee", "{'id':3,'a':-1,'b':-1,'c':-1}"),
                event(4, "c", "employee", "{'id':4,'d':'-1','e':'-1'}"),
                event(5, "c", "employee", "{'id':5,'a':'2031-05-02'}"),
                event(6, "c", "employee", "{'id':6,'a':1000000000123}"),
                event(7, "c", "employee", "{'id':7,'c':1000000000123456}"));

        work.load(events).expect(3);

        assertThat(Staff.lines(work))
                .containsExactly(
                        "employee {id:1,a:2001-09-09,b:2001-09-09T01:46:40Z,c:2001-09-09T01:46:40.123Z}",
                        "employee {id:2,d:2001-09-09T01:46:40.123456Z,e:2001-09-09T01:46:40.123456789Z}",
                        "employee {id:3,a:1969-12-31,b:1969-12-31T23:59:59Z,c:1969-12-31T23:59:59.999Z}",
                        "employee {id:4,d:1969-12-31T23:59:59.999999Z,e:1969-12-31T23:59:59.999999999Z}",
                        "employee {id:5,a:2031-05-02}");
        assertThat(work.rejects().resolve("events.jsonl.rejected.jsonl"))
                .content()
                .contains("epoch_days", "epoch_millis")
                .hasLineCount(2);
    }
}
