package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;

/** The steps behind NiFi's Verify button. None writes, and those after a failure are skipped. */
final class FolderVerification {
    private final Path folder;
    private final List<ConfigVerificationResult> results = new ArrayList<>();
    private boolean failed;

    private interface Step {
        String explainSuccess() throws IOException, StoreException;
    }

    private FolderVerification(Path folder) {
        this.folder = folder;
    }

    /** @param held whether the store that asks holds the folder itself */
    static List<ConfigVerificationResult> run(Path folder, boolean held, GraphSchema schema) {
        FolderVerification steps = new FolderVerification(folder);
        steps.add("Check the folder", () -> {
            GraphFolder.checkWritable(folder);
            return folder + " can be written";
        });
        steps.add("Check for other users", () -> {
            if (!held) {
                GraphFolder.checkFree(folder);
            }
            return "Nothing else is using the folder";
        });
        steps.add("Check the stored graph", () -> {
            Inventory inventory = Inventory.read(folder);
            inventory.checkIdentities(schema);
            return Inventory.exists(folder)
                    ? "Found a graph with " + inventory.vertexTypes().size() + " vertex types and "
                            + inventory.edgeTypes().size() + " edge types"
                    : "The graph will be created at the first write";
        });
        return steps.results;
    }

    private void add(String name, Step step) {
        ConfigVerificationResult.Builder result = new ConfigVerificationResult.Builder().verificationStepName(name);
        if (failed) {
            result.outcome(Outcome.SKIPPED).explanation("An earlier step failed");
        } else {
            try {
                result.outcome(Outcome.SUCCESSFUL).explanation(step.explainSuccess());
            } catch (IOException | StoreException e) {
                failed = true;
                result.outcome(Outcome.FAILED)
                        .explanation(GraphFolder.failure(folder, e).getMessage());
            }
        }
        results.add(result.build());
    }
}
