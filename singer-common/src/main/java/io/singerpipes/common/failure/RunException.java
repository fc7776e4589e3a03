package io.singerpipes.common.failure;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Ends the run with a {@link #status} and this message, without a stack trace. */
public class RunException extends RuntimeException {
    public RunException(String message) {
        super(message);
    }

    public RunException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The exit status. One that callers must tell apart has another. */
    public int status() {
        return 1;
    }

    /** A failure such as "cannot read state.json: permission denied". */
    public static RunException cannot(String action, IOException cause) {
        return new RunException("cannot " + action + ": " + reason(cause), cause);
    }

    /** Keeps the thread's interrupt flag, and turns the interruption into the end of the run. */
    public static RunException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new RunException("interrupted", cause);
    }

    static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        return Causes.reason(cause);
    }
}
