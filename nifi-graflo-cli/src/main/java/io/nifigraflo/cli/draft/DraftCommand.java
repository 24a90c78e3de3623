package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.CommandException;
import io.nifigraflo.cli.Errors;
import io.nifigraflo.cli.ExitStatus;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Manifests;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "draft",
        description = "Prints a first manifest for these files. Save it in the working directory, and load finds them.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DraftCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "CSV, TSV, JSON or JSON Lines, perhaps gzipped.")
    private List<Path> files;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            defaultValue = "UTF-8",
            description = "Of the files. Default: UTF-8.")
    private Charset encoding;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = command.commandLine().getErr();
        List<Sample> samples = new ArrayList<>();
        for (Path file : new LinkedHashSet<>(files)) {
            Sample sample = Sample.of(file, encoding);
            if (sample.firstFault() != null) {
                Errors.warn(err, file + " has records that cannot be read; the first is on " + sample.firstFault());
            }
            if (sample.columns().isEmpty()) {
                throw new CommandException(file + " has no records to draft from");
            }
            samples.add(sample);
        }
        String manifest = DraftWriter.write(Draft.of(samples));
        command.commandLine().getOut().print(manifest);
        try {
            Manifests.parse(manifest);
        } catch (ManifestException e) {
            Errors.warn(err, "the draft must be mended before it loads:\n" + e.getMessage());
        }
        return ExitStatus.OK;
    }
}
