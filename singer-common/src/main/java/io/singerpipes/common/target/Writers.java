package io.singerpipes.common.target;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.failure.RunException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads that write batches, and the bound on the memory of the batches that wait for them. */
final class Writers implements AutoCloseable {
    private final ExecutorService threads;
    private final long maxBytes;
    private long bytes;
    private volatile int batches;
    private volatile @Nullable Throwable failure;

    Writers(int count, long maxBytes) {
        this.maxBytes = maxBytes;
        this.threads = Executors.newFixedThreadPool(count, Daemons.named("writer"));
    }

    /**
     * Runs {@code work} once {@code previous} is done, unless some work has failed. It first waits for room for
     * {@code size} bytes, which is how a slow store slows the tap.
     */
    CompletableFuture<Void> submit(CompletableFuture<Void> previous, long size, Runnable work) {
        synchronized (this) {
            awaitWhile(() -> batches > 0 && bytes + size > maxBytes);
            bytes += size;
            batches++;
        }
        return previous.thenRunAsync(() -> run(work, size), threads);
    }

    boolean isIdle() {
        return batches == 0;
    }

    /** Waits for all the work, and throws its first failure. */
    synchronized void drain() {
        awaitWhile(() -> batches > 0);
    }

    /** Throws the first failure of any work. */
    void check() {
        Throwable first = failure;
        if (first instanceof RuntimeException exception) {
            throw exception;
        }
        if (first instanceof Error error) {
            throw error;
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void run(Runnable work, long size) {
        Throwable outcome = null;
        try {
            if (failure == null) {
                work.run();
            }
        } catch (RuntimeException | Error thrown) {
            outcome = thrown;
        }
        finished(size, outcome);
    }

    private synchronized void finished(long size, @Nullable Throwable outcome) {
        if (failure == null) {
            failure = outcome;
        }
        bytes -= size;
        batches--;
        notifyAll();
    }

    private synchronized void awaitWhile(BooleanSupplier condition) {
        try {
            while (failure == null && condition.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        }
        check();
    }
}
