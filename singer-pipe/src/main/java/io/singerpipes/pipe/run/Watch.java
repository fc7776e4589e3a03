package io.singerpipes.pipe.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.pipe.definition.Definition;
import io.singerpipes.pipe.definition.PipelineSettings;
import io.singerpipes.pipe.process.StepProcess;
import io.singerpipes.pipe.relay.Relay;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides, each time that it is asked to look, what the steps of a run are to be told. To stop a run it signals only
 * the tap. The others learn of it from their input, after the lines that are on their way, and can still store those.
 */
final class Watch {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final Failure STOPPED = Failure.of("stopped before the end of the input");

    private final Definition pipeline;
    private final Wiring wiring;
    private final StateKeeper state;
    private final List<StepProcess> steps;
    private final Stopwatch sinceStart = new Stopwatch();
    private final Stopwatch sinceOutputEnded = new Stopwatch();
    private @Nullable Stopwatch sinceStop;
    private boolean failing;

    /** The reason for a stop that no step has caused. It is what the run reports, if it then fails. */
    private @Nullable Failure ownReason;

    Watch(Definition pipeline, Wiring wiring, StateKeeper state) {
        this.pipeline = pipeline;
        this.wiring = wiring;
        this.state = state;
        this.steps = wiring.steps();
    }

    /** Acts on what has happened so far. False once every step has ended, and their last state is saved. */
    boolean look(boolean stopWanted) {
        List<StepProcess> running =
                steps.stream().filter(step -> !step.hasEnded()).toList();
        if (steps.stream().anyMatch(StepProcess::hasFailed)
                || wiring.relayFailure().isPresent()) {
            fail(null);
        } else if (stopWanted) {
            stop(pipeline.isEndless() ? null : STOPPED);
        }
        try {
            state.save();
        } catch (RunException unsaved) {
            LOG.debug("the state is not saved", unsaved);
            fail(Failure.of(unsaved));
        }
        wiring.passEndOn(failing);
        if (!running.isEmpty()) {
            keepDeadlines(running);
        }
        return !running.isEmpty();
    }

    /** Why the run has failed, once it is over. */
    Optional<Failure> failure() {
        if (!failing) {
            warnOfSilentTargets();
            return Optional.empty();
        }
        long stoppedAt = requireNonNull(sinceStop).started();
        return Optional.ofNullable(ownReason).or(() -> Blame.find(steps, wiring.relayFailure(), stoppedAt));
    }

    private void keepDeadlines(List<StepProcess> running) {
        if (!wiring.hasTapOutputEnded()) {
            sinceOutputEnded.restart();
        }
        Settings settings = pipeline.settings();
        boolean overdue = settings.find(PipelineSettings.TIMEOUT)
                .filter(sinceStart::hasPassed)
                .isPresent();
        boolean unfinished =
                wiring.hasTapOutputEnded() && sinceOutputEnded.hasPassed(settings.get(PipelineSettings.FINISH_TIMEOUT));
        if (sinceStop != null && sinceStop.hasPassed(settings.get(PipelineSettings.STOP_TIMEOUT))) {
            fail(null);
            running.forEach(StepProcess::kill);
        } else if (!failing && (overdue || unfinished)) {
            String names =
                    running.stream().map(step -> step.definition().name()).collect(joining(", "));
            fail(Failure.of(
                    (overdue ? "timeout" : "finish_timeout") + " has passed, with " + names + " still running"));
        }
    }

    private void fail(@Nullable Failure reason) {
        if (!failing && reason != null) {
            ownReason = reason;
        }
        failing = true;
        stop(reason);
    }

    /** Other vendors' taps may exit with status 0 on a signal, which is a success only if they have no other end. */
    private void stop(@Nullable Failure reason) {
        if (sinceStop == null) {
            sinceStop = new Stopwatch();
            ownReason = reason;
            failing |= wiring.tap().terminate()
                    && !pipeline.isEndless()
                    && !pipeline.tap().program().isOwn();
        }
    }

    private void warnOfSilentTargets() {
        Relay relay = wiring.relay();
        for (int index = 0;
                relay != null && relay.sawState() && index < wiring.branches().size();
                index++) {
            if (!state.confirmations().hasConfirmedAny(index)) {
                LOG.warn(
                        "{} has printed none of the tap's states, so the next run starts where this one did",
                        wiring.branches().get(index).target().definition().name());
            }
        }
    }
}
