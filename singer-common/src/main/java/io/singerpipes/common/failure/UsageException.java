package io.singerpipes.common.failure;

import java.io.IOException;

/** A wrong call or wrong settings. Ends the run with exit status 2. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }

    public static UsageException wrongSettings(String problem) {
        return new UsageException("wrong settings: " + problem);
    }

    /** A failure such as "cannot read config.json: no such file or folder". */
    public static UsageException cannot(String action, IOException cause) {
        return new UsageException("cannot " + action + ": " + RunException.reason(cause));
    }
}
