package io.nifigraflo.cli.console;

import org.jspecify.annotations.Nullable;

/** Ends a command with {@link ExitStatus#FAILURE}. The message is all that the user sees: it names place and cause. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CommandException(String message) {
        this(message, null);
    }

    public CommandException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
