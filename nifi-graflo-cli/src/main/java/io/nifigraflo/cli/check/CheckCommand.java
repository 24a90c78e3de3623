package io.nifigraflo.cli.check;

import io.nifigraflo.cli.Errors;
import io.nifigraflo.cli.ExitStatus;
import io.nifigraflo.cli.Input;
import io.nifigraflo.cli.ManifestArguments;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.mapping.Mapping;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description =
                "Validates a manifest and tries it on its files without writing a graph. Shows counts per type and"
                        + " relation, unused columns, properties that are never filled, and the first faults.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private ManifestArguments arguments;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        Manifest manifest = arguments.manifest();
        out.println("The manifest is valid.");
        out.flush();
        if (manifest.bindings().isEmpty()
                && !command.commandLine().getParseResult().hasMatchedPositional(1)) {
            out.println("It binds no files. To try it on some, name them as RESOURCE=FILE.");
            return ExitStatus.OK;
        }

        Mapping mapping = Mapping.compile(manifest);
        Census census = new Census(mapping, Census.DEFAULT_MEMORY);
        List<Trial> trials = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (Input input : arguments.inputs()) {
            String resource = input.resource();
            if (resource == null) {
                Errors.warn(
                        command.commandLine().getErr(), input.file() + " holds graph records, which only load can try");
                continue;
            }
            try {
                trials.add(Trial.run(mapping, resource, input, census));
            } catch (IOException unreadable) {
                failures.add(input.file() + ": " + Errors.describe(unreadable));
            }
        }

        if (!trials.isEmpty()) {
            new Report(trials, census, out).print();
            out.flush();
        }
        failures.forEach(failure -> Errors.error(command.commandLine().getErr(), failure));
        if (!failures.isEmpty()) {
            return ExitStatus.FAILURE;
        }
        return trials.stream().allMatch(trial -> trial.faults().isEmpty()) ? ExitStatus.OK : ExitStatus.SOME_REJECTED;
    }
}
