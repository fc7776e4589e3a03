package io.singerpipes.common.concurrent;

import java.time.Duration;

/** Measures a wait on a clock that is never set back. */
public final class Stopwatch {
    private long started = System.nanoTime();

    public void restart() {
        started = System.nanoTime();
    }

    /** The {@link System#nanoTime} of the start. */
    public long started() {
        return started;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - started);
    }

    public boolean hasPassed(Duration wait) {
        return elapsed().compareTo(wait) >= 0;
    }
}
