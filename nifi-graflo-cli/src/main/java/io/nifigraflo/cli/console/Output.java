package io.nifigraflo.cli.console;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/** Standard output, through a {@link PrintableWriter}. A format that has no escapes can go past that. */
public final class Output extends PrintWriter {
    private static final Pattern UNUSUAL = Pattern.compile("\\r(?!\\n)|[\\p{Cc}\\p{Cf}&&[^\\r]]");

    private final PrintWriter verbatim;

    public Output(Writer out) {
        super(new PrintableWriter(out));
        this.verbatim = new PrintWriter(out);
    }

    /** The command's standard output, with every character written as it is. */
    public static PrintWriter verbatim(CommandSpec command) {
        return ((Output) command.commandLine().getOut()).verbatim;
    }

    /** The text as a {@link PrintableWriter} writes it, except that a line may end in a carriage return too. */
    public static String printable(String text) {
        return UNUSUAL.matcher(text).replaceAll(found -> {
            char character = found.group().charAt(0);
            return PrintableWriter.steersTerminal(character) ? "\\" + PrintableWriter.escape(character) : "$0";
        });
    }

    @Override
    public boolean checkError() {
        return super.checkError() || verbatim.checkError();
    }
}
