package io.nifigraflo.cli.diagram;

import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.cli.input.ManifestFile;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "diagram", description = "Prints a manifest's schema as a Mermaid flowchart.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DiagramCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private ManifestFile manifestFile;

    @Override
    public Integer call() throws IOException {
        Mermaid.lines(manifestFile.manifest().schema())
                .forEach(command.commandLine().getOut()::println);
        return ExitStatus.OK;
    }
}
