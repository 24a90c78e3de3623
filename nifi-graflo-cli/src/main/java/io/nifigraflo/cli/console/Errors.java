package io.nifigraflo.cli.console;

import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Tells the user what went wrong. A {@link ParameterException} is wrong usage; a {@link CommandException},
 * {@link StoreException} or {@link IOException} is a failure with a message; anything else is a defect, and shows its stack trace.
 */
public final class Errors {

    private Errors() {}

    public static void warn(PrintWriter err, String message) {
        err.println("warning: " + message);
    }

    public static void error(PrintWriter err, String message) {
        err.println("error: " + message);
    }

    public static int reportUsage(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        PrintWriter err = command.getErr();
        error(err, String.valueOf(wrong.getMessage()));
        UnmatchedArgumentException.printSuggestions(wrong, err);
        if (command.getParent() == null) {
            command.usage(err);
        } else {
            err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        }
        return ExitStatus.WRONG_USAGE;
    }

    public static int report(Throwable thrown, PrintWriter err) {
        String message = explain(thrown);
        if (message == null) {
            error(err, "this is a defect in nifi-graflo:");
            thrown.printStackTrace(err);
        } else {
            error(err, message);
        }
        return ExitStatus.FAILURE;
    }

    private static @Nullable String explain(@Nullable Throwable thrown) {
        return switch (thrown) {
            case CommandException failure -> failure.getMessage();
            case StoreException failure -> failure.getMessage();
            case IOException failure -> describe(failure);
            case UncheckedIOException failure -> explain(failure.getCause());
            case OutOfMemoryError exhausted -> "out of memory; allow more, as with JAVA_OPTS=-Xmx2g";
            case null, default -> null;
        };
    }

    /** A sentence for the exception, since the JDK's own message is often only a path. */
    public static String describe(IOException failure) {
        return switch (failure) {
            case NoSuchFileException missing -> missing.getFile() + ": no such file or folder";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            case NotDirectoryException file -> file.getFile() + ": not a folder";
            case FileAlreadyExistsException taken -> taken.getFile() + ": a file of that name is in the way";
            default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        };
    }
}
