package io.singerpipes.pipe.run;

import static java.util.stream.Collectors.joining;

import io.singerpipes.common.concurrent.Stopwatch;
import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.StopSignal;
import io.singerpipes.pipe.definition.Definition;
import io.singerpipes.pipe.definition.PipelineSettings;
import io.singerpipes.pipe.definition.StepDefinition;
import io.singerpipes.pipe.process.Input;
import io.singerpipes.pipe.process.Launcher;
import io.singerpipes.pipe.process.StepProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs all of a pipeline's own steps with {@code --validate-only}, at once. Other vendors' have no such flag. */
public final class Validation {
    private static final Logger LOG = LoggerFactory.getLogger(Validation.class);
    private static final Duration LONGEST = Duration.ofMinutes(10);

    private Validation() {}

    /** For {@code Pipeline}. The failure names every step that has failed. */
    public static Result of(Definition pipeline) {
        Stopwatch time = new Stopwatch();
        List<Failure> failures;
        try {
            failures = check(pipeline);
        } catch (RuntimeException problem) {
            failures = List.of(Failure.of(problem));
        }
        Failure all = failures.isEmpty()
                ? null
                : new Failure(
                        failures.get(0).step(),
                        failures.stream().map(Failure::message).collect(joining("; ")),
                        failures.stream().anyMatch(Failure::wrongSettings));
        return new Result(Counts.NONE, time.elapsed(), all);
    }

    private static List<Failure> check(Definition pipeline) {
        Semaphore ends = new Semaphore(0);
        try (StateKeeper state = new StateKeeper(pipeline, false);
                Launcher launcher = new Launcher(pipeline, ends::release)) {
            List<StepDefinition> steps = new ArrayList<>(pipeline.steps());
            steps.set(0, state.prepareTap(launcher.workspace()));
            List<StepProcess> checks = new ArrayList<>();
            for (StepDefinition step : steps) {
                if (step.program().isOwn()) {
                    checks.add(launcher.start(step.withArguments("--validate-only"), Input.NONE, null));
                } else {
                    LOG.info(
                            "{}: {} can be run. Its settings cannot be checked.",
                            step.name(),
                            step.program().file());
                }
            }
            await(
                    ends,
                    checks.size(),
                    pipeline.settings().find(PipelineSettings.TIMEOUT).orElse(LONGEST));
            return checks.stream()
                    .filter(check -> !check.hasSucceeded())
                    .map(check -> check.hasEnded()
                            ? Blame.describe(check)
                            : unfinished(check.definition().name()))
                    .toList();
        }
    }

    private static void await(Semaphore ends, int count, Duration longest) {
        Stopwatch waiting = new Stopwatch();
        try {
            while (!ends.tryAcquire(count, 100, TimeUnit.MILLISECONDS) && !waiting.hasPassed(longest)) {
                StopSignal.check();
            }
        } catch (InterruptedException interruption) {
            throw RunException.interrupted(interruption);
        }
    }

    private static Failure unfinished(String step) {
        return new Failure(step, step + " has not finished its check in time", false);
    }
}
