package io.nifigraflo.cli.load;

import io.nifigraflo.cli.Home;
import io.nifigraflo.cli.Input;
import io.nifigraflo.cli.ManifestArguments;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.cli.engine.Flow;
import io.nifigraflo.cli.engine.Scratch;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = "Loads files into a graph. Loading them again changes nothing.",
        footer = {
            "",
            "ArangoDB's credentials come from ARANGODB_USER and ARANGODB_PASSWORD.",
            "Exit status: 0 all loaded, 3 some records set aside, 1 failure, 2 wrong usage."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class LoadCommand implements Callable<Integer> {

    enum MissingEndpoint {
        CREATE,
        WAIT,
        REJECT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Spec
    private CommandSpec command;

    @Mixin
    private ManifestArguments arguments;

    @Option(
            names = "--to",
            paramLabel = "DIR|URL",
            defaultValue = "graph",
            description = "A folder for an embedded graph, or ArangoDB as http[s]://host:port/database. Default:"
                    + " ./${DEFAULT-VALUE}")
    private String to;

    @Option(
            names = "--rejects",
            paramLabel = "DIR",
            defaultValue = "rejects",
            description = "Where records that were not loaded go, with their reasons. Default: ./${DEFAULT-VALUE}")
    private Path rejectsFolder;

    @Option(
            names = "--missing-endpoint",
            paramLabel = "MODE",
            defaultValue = "create",
            description = "For an edge whose end is not stored: create the vertex (default), wait until the last file"
                    + " is in, or reject the edge.")
    private MissingEndpoint missingEndpoint;

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            defaultValue = "30",
            description = "How long to keep trying while ArangoDB is unavailable. Default: ${DEFAULT-VALUE}")
    private int patienceSeconds;

    @Option(names = "--json", description = "Print the counts as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException, StoreException {
        Target target = target();
        Mapping mapping = Mapping.compile(arguments.manifest());
        List<Input> inputs = arguments.inputs();
        PrintWriter err = command.commandLine().getErr();
        Tally tally = new Tally();
        List<Rejects.Published> published;
        try (Scratch scratch = Scratch.create()) {
            Rejects rejects = new Rejects(rejectsFolder, scratch.folder(), arguments.manifest(), inputs);
            try (Progress progress = new Progress(err);
                    Engine engine = start(target, scratch.folder())) {
                Duration patience = target.mayRecover() ? Duration.ofSeconds(patienceSeconds) : Duration.ZERO;
                new Loader(engine, scratch.folder(), new Outages(patience, progress), rejects, tally, progress)
                        .load(mapping, inputs);
            } finally {
                published = rejects.publish(err);
            }
        }
        Report report = new Report(target.toString(), tally, target.totals().orElse(null), published);
        if (json) {
            report.printJson(command.commandLine().getOut());
        } else {
            report.printText(command.commandLine().getOut());
        }
        return tally.exitStatus();
    }

    private Target target() {
        if (patienceSeconds < 0) {
            throw new ParameterException(command.commandLine(), "--patience cannot be negative");
        }
        try {
            return Target.parse(to);
        } catch (IllegalArgumentException wrong) {
            throw new ParameterException(command.commandLine(), "--to " + wrong.getMessage());
        }
    }

    private Engine start(Target target, Path scratch) throws IOException, StoreException {
        Home home = Home.current();
        Path manifest = arguments.manifestFile().copyTo(scratch.resolve("manifest.yaml"));
        Flow flow = Flow.read(home.template("load"))
                .set("Manifest", manifest.toString())
                .set("Missing Endpoint", missingEndpoint.toString());
        target.configure(flow);
        return Engine.start(flow, home.nars(), scratch.resolve("engine"));
    }
}
