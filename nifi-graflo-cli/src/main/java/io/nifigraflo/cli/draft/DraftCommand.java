package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.console.Errors;
import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.manifest.parse.Manifests;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "draft",
        description = {
            "Prints a first manifest for these files, or for a database.",
            "Save it in the working directory, and load finds the files."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DraftCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", arity = "0..*", description = "CSV, TSV, JSON, JSON Lines, workbooks or Parquet.")
    private List<Path> files = List.of();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            defaultValue = "UTF-8",
            description = "Of the files. Default: UTF-8.")
    private Charset encoding;

    @Option(
            names = "--jdbc",
            paramLabel = "URL",
            description = "Reads a database's tables and keys. The credentials come from SQL_USER and SQL_PASSWORD.")
    private @Nullable String url;

    @Option(names = "--driver", paramLabel = "JAR", description = "The JDBC driver for --jdbc.")
    private @Nullable Path driver;

    @Option(
            names = "--feed",
            paramLabel = "FEED",
            description = "With --jdbc, makes each resource a mirror: snapshots, changes or debezium.")
    private Mirror.@Nullable Feed feed;

    @Override
    public Integer call() throws IOException {
        if (files.stream().anyMatch(file -> file.toString().startsWith("jdbc:"))) {
            throw wrongUsage("a database's URL belongs after --jdbc");
        }
        if (url == null ? files.isEmpty() || driver != null || feed != null : !files.isEmpty() || driver == null) {
            throw wrongUsage("give either files, or --jdbc with --driver and perhaps --feed");
        }
        PrintWriter err = command.commandLine().getErr();
        String manifest = url != null && driver != null ? fromDatabase(url, driver) : fromFiles(err);
        command.commandLine().getOut().print(manifest);
        try {
            Manifests.parse(manifest);
        } catch (ManifestException e) {
            Errors.warn(err, "the draft must be mended before it loads:\n" + e.getMessage());
        }
        return ExitStatus.OK;
    }

    private ParameterException wrongUsage(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    private String fromDatabase(String jdbcUrl, Path jar) throws IOException {
        List<Catalogue.SqlTable> tables =
                new Database(jdbcUrl, System.getenv("SQL_USER"), System.getenv("SQL_PASSWORD")).tables(jar);
        if (tables.isEmpty()) {
            throw new CommandException("the connection's schema has no tables that this user can see");
        }
        return CatalogueWriter.write(tables, feed);
    }

    private String fromFiles(PrintWriter err) throws IOException {
        List<Sample> samples = new ArrayList<>();
        Set<Path> faulty = new HashSet<>();
        List<Origin> origins = Origins.in(new LinkedHashSet<>(files), encoding);
        for (Origin origin : origins) {
            Sample sample = Sample.of(origin, fault -> {
                if (faulty.add(origin.file())) {
                    Errors.warn(err, origin.file() + " has records that cannot be read; the first is on " + fault);
                }
            });
            if (!sample.columns().isEmpty()) {
                samples.add(sample);
            }
        }
        for (Origin origin : origins) {
            // A workbook may have empty sheets beside its tables.
            if (samples.stream().noneMatch(sample -> sample.origin().file().equals(origin.file()))) {
                throw new CommandException(origin.file() + " has no records to draft from");
            }
        }
        return DraftWriter.write(Draft.of(samples));
    }
}
