package io.nifigraflo.cli.engine;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The flow could not be started, or a component threw while it ran. */
public final class EngineException extends IOException {
    private static final long serialVersionUID = 1L;

    EngineException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
