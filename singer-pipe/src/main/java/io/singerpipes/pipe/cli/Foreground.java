package io.singerpipes.pipe.cli;

import io.singerpipes.common.failure.StopSignal;
import io.singerpipes.common.log.Progress;
import io.singerpipes.pipe.run.Result;
import io.singerpipes.pipe.run.Run;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Sees a run through as the whole work of a process: with its progress, its signals and its summary. */
public final class Foreground {
    private static final Duration TICK = Duration.ofMillis(100);

    private Foreground() {}

    public static Result await(Run run) {
        Progress progress = Progress.ifOnTerminal();
        Optional<Result> result = run.await(TICK);
        for (; result.isEmpty(); result = run.await(TICK)) {
            if (StopSignal.isRaised()) {
                run.stop();
            }
            if (progress != null) {
                progress.show(run.counts().read());
            }
        }
        if (progress != null) {
            progress.close();
        }
        LoggerFactory.getLogger(Foreground.class).info("{}", result.get());
        return result.get();
    }
}
