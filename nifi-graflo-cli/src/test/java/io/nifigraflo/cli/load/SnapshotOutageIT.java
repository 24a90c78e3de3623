package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.cli.Cli;
import io.nifigraflo.testkit.ArangoStandIn;
import io.nifigraflo.testkit.Fault;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot that meets an outage of the stand-in for ArangoDB. */
@Tag("slow")
class SnapshotOutageIT {
    @AutoClose
    private final ArangoStandIn standIn = ArangoStandIn.start();

    private final String url = standIn.url() + "/db";
    private Workspace work;
    private JsonNode cleanCounts;
    private int cleanWrites;

    @BeforeEach
    void loadMondayAndACleanTuesday(@TempDir Path folder) throws IOException {
        work = Workspace.onEngine(folder);
        work.write("manifest.yaml", Staff.manifest());
        work.write("staff.csv", Staff.MONDAY);
        work.loadTo(url).expect(0);
        work.loadTo(standIn.url() + "/clean").expect(0);
        work.write("staff.csv", Staff.TUESDAY);
        int writesBefore = standIn.writeRequests();
        cleanCounts = work.loadTo(standIn.url() + "/clean", "--json").expect(0).json();
        cleanWrites = standIn.writeRequests() - writesBefore;
    }

    @Test
    void shortOutagesGiveTheGraphAndTheRemovalsOfACleanRun() {
        standIn.failWrites(Fault.BAD_GATEWAY, 1);
        standIn.passWrites(cleanWrites / 2);
        standIn.failWrites(Fault.READ_ONLY, 2);

        Cli.Result load = work.loadTo(url, "--json").expect(0);

        assertThat(load.err()).contains("Trying again");
        assertThatItIsTuesday();
        assertThat(load.json().get("removed")).isEqualTo(cleanCounts.get("removed"));
    }

    @Test
    void aLoadThatGaveUpHalfWayIsFinishedByTheSameCommand() {
        standIn.passWrites(cleanWrites / 2);
        standIn.failWrites(Fault.READ_ONLY, 1000);
        assertThat(work.loadTo(url, "--patience", 1).expect(1).err()).contains("Gave up");
        assertThat(standIn.documents("db", "employee")).containsKeys("1", "2", "4");
        standIn.clearFaults();

        work.loadTo(url).expect(0);

        assertThatItIsTuesday();
    }

    private void assertThatItIsTuesday() {
        assertThat(standIn.documents("db", "employee")).containsOnlyKeys("1", "2", "4");
        assertThat(standIn.snapshot("db")).isEqualTo(standIn.snapshot("clean"));
    }
}
