package io.singerpipes.pipe.relay;

import io.singerpipes.common.concurrent.Daemons;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.protocol.Line;
import io.singerpipes.common.protocol.LineReader;
import io.singerpipes.common.protocol.MessageWriter;
import io.singerpipes.pipe.definition.Definition;
import io.singerpipes.pipe.process.StepProcess;
import io.singerpipes.pipe.state.Confirmations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Copies one step's output to the inputs of others, on a thread of its own, at the pace of the slowest. */
public final class Relay {
    private static final Duration TICK = Duration.ofSeconds(1);

    private final Marker marker;
    private final int maxLineBytes;
    private final Runnable onChange;
    private final List<MessageWriter> outputs = new ArrayList<>();
    private final CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    private volatile Phase phase = Phase.COPYING;
    private volatile long records;
    private volatile @Nullable String failure;

    /** How far the relay has come. */
    public enum Phase {
        COPYING,
        /** Everything has been passed on, and the relay waits for {@link #end}. */
        DRAINED,
        /** The outputs are closed, after the end mark. */
        WHOLE,
        /** The outputs are closed, without the end mark. */
        BROKEN
    }

    /** {@code onChange} runs, on the relay's thread, after each change of phase. */
    public Relay(Definition pipeline, Confirmations confirmations, ObjectNode initialState, Runnable onChange) {
        this.marker = new Marker(confirmations, initialState, pipeline.isEndless());
        this.maxLineBytes = pipeline.settings().get(LineReader.MAX_LINE_BYTES);
        this.onChange = onChange;
    }

    public void start(StepProcess from, List<StepProcess> to) {
        Daemons.start("relay", () -> {
            boolean whole = false;
            try {
                whole = relay(from, to);
            } catch (RuntimeException | OutOfMemoryError problem) {
                failure = problem instanceof RunException ? problem.getMessage() : problem.toString();
            } finally {
                whole &= closeOutputs();
                enter(whole ? Phase.WHOLE : Phase.BROKEN);
            }
        });
    }

    /** Says whether the input has ended well. The first call counts, and acts once everything has been passed on. */
    public void end(boolean well) {
        verdict.complete(well);
    }

    public Phase phase() {
        return phase;
    }

    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    public long records() {
        return records;
    }

    public boolean sawState() {
        return marker.sawState();
    }

    /** Whether the last STATE so far had the tap's own end mark. */
    public boolean sawEndMark() {
        return marker.sawEndMark();
    }

    private boolean relay(StepProcess from, List<StepProcess> to) {
        to.forEach(step -> outputs.add(new MessageWriter(step.openInput())));
        try (LineReader lines =
                new LineReader(from.output(), maxLineBytes, from.definition().name())) {
            while (lines.fetch(TICK)) {
                copy(lines);
                outputs.forEach(MessageWriter::flush);
                records = marker.records();
            }
        }
        enter(Phase.DRAINED);
        if (!verdict.join()) {
            return false;
        }
        byte[] endMark = marker.endMark();
        outputs.forEach(output -> output.write(endMark));
        return true;
    }

    private void copy(LineReader lines) {
        for (Line line = lines.next(); line != null; line = lines.next()) {
            Line marked = marker.mark(line);
            for (int index = 0; marked != null && index < outputs.size(); index++) {
                outputs.get(index).write(marked);
            }
        }
    }

    private boolean closeOutputs() {
        for (MessageWriter output : outputs) {
            try {
                output.close();
            } catch (RunException problem) {
                failure = failure == null ? problem.getMessage() : failure;
            }
        }
        return failure == null;
    }

    private void enter(Phase next) {
        phase = next;
        onChange.run();
    }
}
