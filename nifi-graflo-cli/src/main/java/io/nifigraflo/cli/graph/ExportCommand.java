package io.nifigraflo.cli.graph;

import io.nifigraflo.cli.ExitStatus;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.StoredEdge;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Prints an embedded graph as JSON. Equal graphs give equal text.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ExportCommand implements Callable<Integer> {
    private static final FieldNames EDGE =
            new FieldNames(List.of("source", "source_id", "relation", "target", "target_id", "properties"));

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "DIR", description = "The graph's folder.")
    private Path folder;

    @Override
    public Integer call() throws IOException, StoreException {
        PrintWriter out = command.commandLine().getOut();
        try (EmbeddedGraph graph = EmbeddedGraph.openReadOnly(folder)) {
            out.print("{\n  \"vertices\": {");
            String separator = "";
            for (String type : graph.vertexCounts().keySet()) {
                out.print(separator + "\n    " + JsonRows.text(type) + ": ");
                JsonRows vertices = new JsonRows(out, "    ");
                graph.forEachVertex(type, vertices::add);
                vertices.end();
                separator = ",";
            }
            out.print("\n  },\n  \"edges\": ");
            JsonRows edges = new JsonRows(out, "  ");
            graph.forEachEdge(edge -> edges.add(fieldsOf(edge)));
            edges.end();
            out.print("\n}\n");
        }
        return ExitStatus.OK;
    }

    private static Fields fieldsOf(StoredEdge edge) {
        return new Fields(EDGE, new @Nullable Object[] {
            edge.source(), edge.sourceId(), edge.relation(), edge.target(), edge.targetId(), edge.properties()
        });
    }
}
