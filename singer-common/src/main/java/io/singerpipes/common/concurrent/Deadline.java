package io.singerpipes.common.concurrent;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Cuts short a write that takes too long. A socket's timeout covers reads only, so a stalled write would never end. */
public final class Deadline implements AutoCloseable {
    private final CompletableFuture<Void> done = new CompletableFuture<>();

    /** Runs {@code cut} on another thread, unless this is closed within {@code time}. */
    public Deadline(Duration time, Runnable cut) {
        var unused = done.orTimeout(time.toMillis(), TimeUnit.MILLISECONDS).whenComplete((nothing, late) -> {
            if (late != null) {
                cut.run();
            }
        });
    }

    public boolean hasPassed() {
        return done.isCompletedExceptionally();
    }

    @Override
    public void close() {
        done.complete(null);
    }
}
