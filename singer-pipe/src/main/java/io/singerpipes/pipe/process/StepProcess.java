package io.singerpipes.pipe.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.pipe.definition.StepDefinition;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A step that has been started. */
public final class StepProcess {
    /** How long a child that a step left behind may keep the step's output open. */
    private static final long LINGER_MILLIS = 5000;

    private final StepDefinition definition;
    private final Process process;
    private final Guard guard;
    private final Path inputPipe;
    private final StepLog log;
    private final List<Thread> readers = new CopyOnWriteArrayList<>();
    private volatile @Nullable Ending ending;

    /**
     * How a step has ended.
     *
     * @param early its input was still held, so it cannot have read all of it
     * @param nanoTime when it exited
     */
    public record Ending(int status, boolean early, long nanoTime) {
        public boolean isSuccess() {
            return status == 0 && !early;
        }
    }

    StepProcess(StepDefinition definition, Process process, Guard guard, Path inputPipe) {
        this.definition = definition;
        this.process = process;
        this.guard = guard;
        this.inputPipe = inputPipe;
        this.log = new StepLog(definition);
    }

    public StepDefinition definition() {
        return definition;
    }

    public StepLog log() {
        return log;
    }

    public long pid() {
        return process.pid();
    }

    /** Opens the step's input for writing. */
    public OutputStream openInput() {
        try {
            return new FileOutputStream(inputPipe.toFile());
        } catch (IOException failure) {
            throw RunException.cannot("write to " + definition.name(), failure);
        }
    }

    public InputStream output() {
        return process.getInputStream();
    }

    /** Hands each line of the output to {@code reader}, on a thread of its own. */
    public void readOutput(Consumer<String> reader) {
        read(output(), reader);
    }

    /** Present once the step has exited, and what it printed has been read. */
    public Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    public boolean hasEnded() {
        return ending != null;
    }

    public boolean hasSucceeded() {
        return ending().filter(Ending::isSuccess).isPresent();
    }

    public boolean hasFailed() {
        return hasEnded() && !hasSucceeded();
    }

    /** Gives the end mark, without a value, to one of our steps whose input is held and has no other writer left. */
    public void markEnd() {
        guard.mark();
    }

    /** Tells a step with a held input, whose writer has closed it, whether that input is whole. */
    public void endInput(boolean whole) {
        if (whole) {
            guard.release();
        } else {
            guard.spoil();
        }
    }

    /** Sends SIGTERM. False if the step had already exited. */
    public boolean terminate() {
        return process.isAlive() && process.toHandle().destroy();
    }

    /** Kills the step, and all that it has started. */
    public void kill() {
        guard.dismiss(true);
        process.toHandle().destroyForcibly();
    }

    Path inputPipe() {
        return inputPipe;
    }

    void watch(Runnable onEnd) {
        read(process.getErrorStream(), log::accept);
        Daemons.start(definition.name(), () -> {
            try {
                Ending end = new Ending(process.waitFor(), guard.isHolding(), System.nanoTime());
                guard.dismiss(!end.isSuccess());
                for (Thread reader : readers) {
                    reader.join(LINGER_MILLIS);
                }
                ending = end;
                onEnd.run();
            } catch (InterruptedException interruption) {
                throw RunException.interrupted(interruption);
            }
        });
    }

    private void read(InputStream stream, Consumer<String> reader) {
        readers.add(Daemons.start(definition.name(), () -> {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    reader.accept(line);
                }
            } catch (IOException failure) {
                log.accept("its output cannot be read: " + failure.getMessage());
            }
        }));
    }
}
