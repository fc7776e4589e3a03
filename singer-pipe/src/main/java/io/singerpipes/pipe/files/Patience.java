package io.singerpipes.pipe.files;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import java.io.IOException;
import java.time.Duration;

/** Waits for what another process does, where there is nothing to be woken by. */
public final class Patience {
    private static final long PAUSE_MILLIS = 20;

    /** Something that is looked up. */
    @FunctionalInterface
    public interface Condition {
        boolean holds() throws IOException;
    }

    private Patience() {}

    /** False if the condition does not hold within {@code longest}. */
    public static boolean until(Duration longest, Condition condition) throws IOException {
        Stopwatch waiting = new Stopwatch();
        while (!condition.holds()) {
            if (waiting.hasPassed(longest)) {
                return false;
            }
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException interruption) {
                throw RunException.interrupted(interruption);
            }
        }
        return true;
    }
}
