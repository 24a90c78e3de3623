package io.nifigraflo.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command. Each comparison gets a JVM of its own, so that none inherits another's heap or compiled code. */
@Command(
        name = "bin/bench",
        description = "Measures the bundle beside its baselines.",
        sortOptions = false,
        footer = {
            "",
            "JAVA_OPTS goes to each measured JVM. arango-real needs ARANGODB_URL, and also reads ARANGODB_USER and"
                    + " ARANGODB_PASSWORD.",
            "The exit status is 1 if a run failed or gave wrong counts. A missed target is only printed."
        })
public final class Bench implements Callable<Integer> {
    private static final int MIN_ROWS = 1000;
    private static final String HERE = "--in-this-jvm";

    @Parameters(paramLabel = "COMPARISON", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Comparison> chosen = new ArrayList<>();

    @Option(names = "--rows", description = "The size from which all others follow. Default: ${DEFAULT-VALUE}")
    private int rows = 1_000_000;

    @Option(names = "--rounds", description = "Measured runs of each side. Default: ${DEFAULT-VALUE}")
    private int rounds = 5;

    @Option(names = "--warm-ups", description = "Runs of each side before those. Default: ${DEFAULT-VALUE}")
    private int warmUps = 2;

    @Option(names = "--no-baseline", description = "Run only our side, for a clean profile.")
    private boolean noBaseline;

    @Option(names = HERE, hidden = true)
    private boolean here;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    private final CommandLine command = new CommandLine(this);

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new Bench().command.execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (rows < MIN_ROWS || rounds < 1 || warmUps < 0) {
            throw new ParameterException(
                    command, "--rows must be at least " + MIN_ROWS + ", --rounds 1 and --warm-ups 0");
        }
        if (here) {
            try (Workshop workshop = new Workshop()) {
                Comparison comparison = chosen.getFirst();
                comparison.run(workshop, rows, new Rounds(warmUps, rounds, !noBaseline));
            }
            return 0;
        }
        Report.printHeader(rows, rounds);
        int status = 0;
        for (Comparison comparison : chosen.isEmpty() ? Comparison.available() : chosen) {
            if (fork(comparison) != 0) {
                Report.printFailure(comparison);
                status = 1;
            }
        }
        return status;
    }

    private int fork(Comparison comparison) throws Exception {
        List<String> options = new ArrayList<>(Jvms.heap(comparison.heap()));
        options.addAll(Jvms.userOptions());
        List<String> arguments = new ArrayList<>(
                List.of(HERE, comparison.name(), "--rows=" + rows, "--rounds=" + rounds, "--warm-ups=" + warmUps));
        if (noBaseline) {
            arguments.add("--no-baseline");
        }
        return Jvms.likeThis(options, Bench.class, arguments)
                .inheritIO()
                .start()
                .waitFor();
    }
}
