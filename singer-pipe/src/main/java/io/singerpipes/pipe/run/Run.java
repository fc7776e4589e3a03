package io.singerpipes.pipe.run;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.pipe.definition.Definition;
import io.singerpipes.pipe.process.Input;
import io.singerpipes.pipe.process.Launcher;
import io.singerpipes.pipe.process.StepProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A pipeline that is running. Any thread may call it. Closing stops it, if it has not ended, and waits. */
public final class Run implements AutoCloseable {
    private static final long TICK_MILLIS = 100;

    private final Stopwatch time = new Stopwatch();
    private final Semaphore changes = new Semaphore(0);
    private final CompletableFuture<Optional<Wiring>> wiring = new CompletableFuture<>();
    private final CompletableFuture<Result> result = new CompletableFuture<>();
    private volatile boolean stopWanted;
    private volatile @Nullable Instant lastCheckpoint;

    private Run() {}

    /** For {@code Pipeline}, whose methods are the way to start a run. */
    public static Run start(Definition pipeline, Input tapInput) {
        Run run = new Run();
        Daemons.start(pipeline.name(), () -> run.conclude(pipeline, tapInput));
        return run;
    }

    /** The counts so far. */
    public Counts counts() {
        return wiring.getNow(Optional.empty()).map(Wiring::counts).orElse(Counts.NONE);
    }

    /** When this run last saved a state. */
    public Optional<Instant> lastCheckpoint() {
        return Optional.ofNullable(lastCheckpoint);
    }

    /** Asks the run to stop, and returns at once. That is a success only for a tap that has no other end. */
    public void stop() {
        stopWanted = true;
        changes.release();
    }

    /** Waits for the end. An interrupt stops the run, and is kept. */
    public Result await() {
        Optional<Result> ended = Optional.empty();
        while (ended.isEmpty()) {
            ended = await(Duration.ofMinutes(1));
        }
        return ended.get();
    }

    /** Waits for the end, but no longer than {@code longest}. An interrupt stops the run, and is kept. */
    public Optional<Result> await(Duration longest) {
        try {
            return Optional.of(result.get(TimeUnit.NANOSECONDS.convert(longest), TimeUnit.NANOSECONDS));
        } catch (TimeoutException stillRunning) {
            return Optional.empty();
        } catch (InterruptedException interruption) {
            stop();
            Thread.currentThread().interrupt();
            return Optional.of(result.join());
        } catch (ExecutionException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public void close() {
        stop();
        await();
    }

    /** The tap, once it is started. There is none if the run has failed before that. */
    Optional<StepProcess> tap() {
        return wiring.join().map(Wiring::tap);
    }

    private void conclude(Definition pipeline, Input tapInput) {
        Failure failure = Failure.of("an unexpected failure, which is a bug");
        try (StateKeeper state = new StateKeeper(pipeline, true);
                Launcher launcher = new Launcher(pipeline, changes::release)) {
            Wiring steps = Wiring.start(pipeline, tapInput, launcher, state, changes::release);
            wiring.complete(Optional.of(steps));
            failure = watch(pipeline, steps, state).orElse(null);
        } catch (RuntimeException problem) {
            failure = Failure.of(problem);
        } finally {
            wiring.complete(Optional.empty());
            result.complete(new Result(counts(), time.elapsed(), failure));
        }
    }

    private Optional<Failure> watch(Definition pipeline, Wiring steps, StateKeeper state) {
        Watch watch = new Watch(pipeline, steps, state);
        try {
            state.noteSteps(steps.steps());
            while (watch.look(stopWanted)) {
                lastCheckpoint = state.savedAt().orElse(null);
                if (changes.tryAcquire(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                    changes.drainPermits();
                }
            }
            return watch.failure();
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        } finally {
            lastCheckpoint = state.savedAt().orElse(null);
            steps.passEndOn(true);
        }
    }
}
