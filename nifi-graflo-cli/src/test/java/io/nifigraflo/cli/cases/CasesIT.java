package io.nifigraflo.cli.cases;

import io.nifigraflo.cli.Cli;
import io.nifigraflo.cli.Launch;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A few cases on the packaged NARs and NiFi's engine. */
class CasesIT {
    @TempDir
    private Path scratch;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cases/22-descend-nested",
                "faults/04-values-without-an-id",
                "faults/20-waiting-edge-is-older",
                "language/07-workbook",
                "language/20-parquet-compressions"
            })
    void givesItsGraphOnTheEngine(String name) throws Exception {
        new Case(Case.RESOURCES.resolve(name)).check(Cli::runOnEngine, scratch);
    }

    @Test
    @Tag("slow")
    void givesItsGraphThroughTheScript() throws Exception {
        new Case(Case.RESOURCES.resolve("cases/25-builtin-functions"))
                .check(arguments -> Launch.start(scratch, Map.of(), arguments).finish(), scratch);
    }
}
